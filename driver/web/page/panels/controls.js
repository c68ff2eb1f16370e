// The buttons under the move list, typed moves, and the game as a download.

import { ask } from '../api.js';
import { arrowOf } from '../board/arrows.js';
import { buttonById, byId, inputById } from '../dom.js';
import { download } from '../files.js';
import { capital, other } from '../format.js';
import { atEnd, ending, goTo, isHuman, lastTurn, lineTo, movers, nameOf, open, resign, shown, solving, undo } from '../game.js';
import { complain, messageOf } from '../notice.js';
import { computerToMove } from '../opponent.js';
import { hintPuzzle } from '../solver.js';
import { state, update, watch } from '../store.js';
import { submit } from '../submit.js';

/** @import { Color } from '../types.js' */

const usersTurn = () => movers().includes(shown().turn);

async function hint() {
  if (solving()) return hintPuzzle();
  const asked = shown();
  const { move } = await ask('hint', { line: lineTo(state.cursor), weights: state.weights });
  if (move && shown() === asked) update({ hint: arrowOf(move, 'hint') });
}

async function playTyped() {
  const field = inputById('typed');
  if (!field.value.trim()) return;
  if (!usersTurn()) throw new Error(atEnd() && ending() ? 'The game is over.' : 'It is not your move.');
  const [asked, text] = [shown(), field.value];
  const { move, facts } = await ask('typed', { line: lineTo(), ply: state.cursor, book: state.book, text });
  if (shown() !== asked) return;
  if (field.value === text) field.value = '';
  update({ facts });
  submit(move);
}

async function downloadGame() {
  const { tags, comments } = state.game;
  const names = /** @type {Color[]} */ (['white', 'black']).map((color) => [capital(color), nameOf(color)]);
  const { text } = await ask('pgn', { line: lineTo(), tags: [...tags, ...names], comments, ending: ending() });
  download('game.pgn', text);
}

function enable() {
  const humans = Number(isHuman('white')) + Number(isHuman('black'));
  for (const id of ['first', 'back']) buttonById(id).disabled = state.cursor === 0;
  for (const id of ['forward', 'last']) buttonById(id).disabled = atEnd();
  buttonById('undo').disabled = lastTurn() < 0 && state.game.ending?.reason !== 'resignation';
  buttonById('hint').disabled = !usersTurn();
  buttonById('resign').disabled = ending() !== null || state.attempt !== null;
  for (const id of ['undo', 'hint', 'resign', 'typing']) byId(id).hidden = humans === 0;
  byId('pause').hidden = humans > 0 && !state.paused;
  byId('pause').textContent = state.paused ? 'Go on' : 'Pause';
  buttonById('pause').disabled = !state.paused && !computerToMove();
  byId('unshelve').hidden = state.shelved === null;
}

export function showControls() {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    first: () => goTo(0),
    back: () => goTo(state.cursor - 1),
    forward: () => goTo(state.cursor + 1),
    last: () => goTo(Infinity),
    flip: () => update({ bottom: other(state.bottom) }),
    pause: () => update({ paused: !state.paused }),
    unshelve: () => state.shelved && open(state.shelved, { attempt: state.attempt }),
    'download-game': downloadGame,
    undo,
    hint,
    resign,
  };
  for (const [id, act] of Object.entries(actions)) byId(id).onclick = () => Promise.resolve(act()).catch(complain);

  const refusal = byId('typing-error');
  byId('typed').oninput = () => (refusal.textContent = '');
  byId('typed').addEventListener('keydown', (event) => event.key === 'Escape' && byId('typed').blur());
  byId('typing').onsubmit = (event) => {
    event.preventDefault();
    playTyped().catch((error) => (refusal.textContent = messageOf(error)));
  };
  watch(['plies', 'cursor'], () => (refusal.textContent = ''));
  watch(['game', 'cursor', 'facts', 'paused', 'shelved', 'attempt'], enable);
}
