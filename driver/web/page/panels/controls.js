// The buttons under the move list, and the game as a download.

import { goTo, resign, setPaused, showNode } from '../actions.js';
import { api } from '../api.js';
import { buttonById, byId } from '../dom.js';
import { download } from '../files.js';
import { capitalize, opposite } from '../format.js';
import { COLORS, atEnd, inAnalysis, isHuman, isUsersTurn, usersGame } from '../game.js';
import { canPromote, canUndo, deleteMoves, promote, undo } from '../revise.js';
import { accuracyOf, gameMoves, resultOf } from '../scoresheet.js';
import { state, update, watch } from '../store.js';
import { showError, showToast } from '../toast.js';
import { siblingsOf } from '../tree.js';

async function downloadGame() {
  const { game } = usersGame();
  const accuracy = accuracyOf(game);
  const reviewed = COLORS.flatMap((color) => (
    typeof accuracy?.[color] === 'number' ? [[`${capitalize(color)}Accuracy`, String(accuracy[color])]] : []
  ));
  const ending = game.ending ?? resultOf(game);
  const { text } = await api('write-game', { ...game, plies: gameMoves(game).length, tags: [...game.tags, ...reviewed], ending });
  download('game.pgn', text);
  if (state.attempt) showToast('Downloaded your game, not the exercise.');
}

function drawButtons() {
  const { game, node, attempt } = state;
  const [humans, isOver, isAnalysis] = [COLORS.filter(isHuman).length, resultOf(game) !== null, inAnalysis()];
  for (const id of ['first', 'back']) buttonById(id).disabled = node === 0;
  for (const id of ['forward', 'last']) buttonById(id).disabled = atEnd();
  buttonById('undo').disabled = !canUndo();
  buttonById('hint').disabled = !isUsersTurn();
  buttonById('resign').disabled = isOver || isAnalysis || Boolean(game.loaded);
  for (const id of ['undo', 'hint', 'resign', 'move-form']) byId(id).hidden = humans === 0;
  byId('pause').hidden = humans > 0 && !game.control && !game.paused;
  byId('pause').textContent = game.paused ? 'Resume' : 'Pause';
  buttonById('pause').disabled = isOver;

  byId('variation-tools').hidden = attempt !== null || !(isAnalysis || siblingsOf(game.nodes, node).length > 1);
  byId('to-game').hidden = !isAnalysis;
  byId('promote').hidden = !canPromote();
}

export function initControls() {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    first: () => goTo(0),
    back: () => goTo(state.cursor - 1),
    forward: () => goTo(state.cursor + 1),
    last: () => goTo(Infinity),
    flip: () => update({ bottom: opposite(state.bottom) }),
    pause: () => setPaused(!state.game.paused),
    'to-game': () => showNode(state.game, state.game.head),
    'delete-moves': deleteMoves,
    'download-game': downloadGame,
    promote,
    undo,
    resign,
  };
  for (const [id, act] of Object.entries(actions)) byId(id).onclick = () => Promise.resolve(act()).catch(showError);
  watch(['game', 'node', 'line', 'positionInfo', 'attempt'], drawButtons);
}
