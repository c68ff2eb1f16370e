// The buttons under the move list, and the game as a download.

import { canUndo, goTo, leaveVariation, playFrom, promote, resign, undo } from '../actions.js';
import { ask } from '../api.js';
import { arrowOf } from '../board/arrows.js';
import { buttonById, byId } from '../dom.js';
import { download } from '../files.js';
import { other } from '../format.js';
import { COLORS, atEnd, atHead, endingAt, isHuman, lineTo, result, shown, solving, usersTurn } from '../game.js';
import { complain } from '../notice.js';
import { hintExercise } from '../solver.js';
import { state, update, watch } from '../store.js';
import { branchOf, siblingsOf } from '../tree.js';
import { deleteMoves } from '../work.js';

async function hint() {
  if (solving()) return hintExercise();
  const asked = shown();
  const { move } = await ask('hint', { line: lineTo(state.node), weights: state.weights });
  if (move && shown() === asked) update({ hint: arrowOf(move, 'hint') });
}

async function downloadGame() {
  const { text } = await ask('write-game', { ...state.game, ending: result() });
  download('game.pgn', text);
}

/** At the end of a line that play has left, a program moves only when it is told to. */
const waitsHere = () => !atHead() && atEnd() && !isHuman(shown().turn) && !endingAt(state.node);

function enable() {
  const { game, node, paused, attempt } = state;
  const humans = COLORS.filter(isHuman).length;
  const isOver = endingAt(game.head) !== null;
  for (const id of ['first', 'back']) buttonById(id).disabled = node === 0;
  for (const id of ['forward', 'last']) buttonById(id).disabled = atEnd();
  buttonById('undo').disabled = !canUndo();
  buttonById('hint').disabled = !usersTurn();
  buttonById('resign').disabled = isOver || attempt !== null || Boolean(game.loaded);
  for (const id of ['undo', 'hint', 'resign', 'typing']) byId(id).hidden = humans === 0;
  const stands = paused || waitsHere();
  byId('pause').hidden = humans > 0 && !game.control && !stands;
  byId('pause').textContent = stands ? 'Go on' : 'Pause';
  buttonById('pause').disabled = !stands && isOver;

  const inVariation = branchOf(game.nodes, node) !== undefined;
  const isTakenBack = game.takenBack && !atHead() && state.line.slice(0, state.cursor).includes(game.head);
  byId('branch').hidden = attempt !== null || !(inVariation || isTakenBack || siblingsOf(game.nodes, node).length > 1);
  byId('unshelve').hidden = byId('promote').hidden = !inVariation;
}

export function showControls() {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    first: () => goTo(0),
    back: () => goTo(state.cursor - 1),
    forward: () => goTo(state.cursor + 1),
    last: () => goTo(Infinity),
    flip: () => update({ bottom: other(state.bottom) }),
    pause: () => (waitsHere() ? playFrom(state.node) : update({ paused: !state.paused })),
    unshelve: leaveVariation,
    'delete-moves': deleteMoves,
    'download-game': downloadGame,
    promote,
    undo,
    hint,
    resign,
  };
  for (const [id, act] of Object.entries(actions)) byId(id).onclick = () => Promise.resolve(act()).catch(complain);
  watch(['game', 'node', 'line', 'facts', 'paused', 'attempt'], enable);
}
