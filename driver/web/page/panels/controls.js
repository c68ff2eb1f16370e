// The buttons under the move list, and the game as a download.

import { canUndo, goTo, playFrom, promote, resign, undo } from '../actions.js';
import { api } from '../api.js';
import { arrowOf } from '../board/arrows.js';
import { buttonById, byId } from '../dom.js';
import { hintExercise } from '../exercises.js';
import { download } from '../files.js';
import { opposite } from '../format.js';
import { COLORS, atEnd, atHead, gameResult, isHuman, isSolving, isUsersTurn, movesTo, outcomeAt, shownPly } from '../game.js';
import { state, update, watch } from '../store.js';
import { showError } from '../toast.js';
import { siblingsOf, variationStart } from '../tree.js';
import { deleteMoves } from '../user-data.js';

async function hint() {
  if (isSolving()) return hintExercise();
  const asked = shownPly();
  const { move, san, reason } = await api('hint', { line: movesTo(state.node), weights: state.weights });
  if (shownPly() === asked) update({ hint: arrowOf(move, 'hint'), hintReason: `Hint: ${reason ?? `${san}.`}` });
}

function drawHintReason() {
  Object.assign(byId('hint-reason'), { textContent: state.hintReason, hidden: !state.hintReason });
}

async function downloadGame() {
  const { text } = await api('write-game', { ...state.game, ending: gameResult() });
  download('game.pgn', text);
}

/** At the end of a line other than the live one, the computer moves only when the user clicks Resume. */
const awaitsResume = () => !atHead() && atEnd() && !isHuman(shownPly().turn) && !outcomeAt(state.node);

function drawButtons() {
  const { game, node, paused, attempt } = state;
  const humans = COLORS.filter(isHuman).length;
  const isOver = outcomeAt(game.head) !== null;
  for (const id of ['first', 'back']) buttonById(id).disabled = node === 0;
  for (const id of ['forward', 'last']) buttonById(id).disabled = atEnd();
  buttonById('undo').disabled = !canUndo();
  buttonById('hint').disabled = !isUsersTurn();
  buttonById('resign').disabled = isOver || attempt !== null || Boolean(game.loaded);
  for (const id of ['undo', 'hint', 'resign', 'move-form']) byId(id).hidden = humans === 0;
  const isStopped = paused || awaitsResume();
  byId('pause').hidden = humans > 0 && !game.control && !isStopped;
  byId('pause').textContent = isStopped ? 'Resume' : 'Pause';
  buttonById('pause').disabled = !isStopped && isOver;

  const inVariation = variationStart(game.nodes, node) !== undefined;
  const isTakenBack = game.takenBack && !atHead() && state.line.slice(0, state.cursor).includes(game.head);
  byId('variation-tools').hidden = attempt !== null || !(inVariation || isTakenBack || siblingsOf(game.nodes, node).length > 1);
  byId('promote').hidden = !inVariation;
}

export function initControls() {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    first: () => goTo(0),
    back: () => goTo(state.cursor - 1),
    forward: () => goTo(state.cursor + 1),
    last: () => goTo(Infinity),
    flip: () => update({ bottom: opposite(state.bottom) }),
    pause: () => (awaitsResume() ? playFrom(state.node) : update({ paused: !state.paused })),
    'delete-moves': deleteMoves,
    'download-game': downloadGame,
    promote,
    undo,
    hint,
    resign,
  };
  for (const [id, act] of Object.entries(actions)) byId(id).onclick = () => Promise.resolve(act()).catch(showError);
  watch(['game', 'node', 'line', 'positionInfo', 'paused', 'attempt'], drawButtons);
  watch(['hintReason'], drawHintReason);
}
