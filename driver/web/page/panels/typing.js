// The field in which a move is typed. One that is typed while the opponent thinks waits for the user's turn.

import { ask } from '../api.js';
import { byId, inputById } from '../dom.js';
import { atHead, endingAt, lineTo, movers, shown, usersTurn } from '../game.js';
import { messageOf } from '../notice.js';
import { state, update, watch } from '../store.js';
import { submit } from '../submit.js';

const field = inputById('typed');
const refusal = byId('typing-error');

/** @typedef {{node: number, sitting: number}} Place */

/** @type {Place | null} Where the move in the field began to wait. */
let ahead = null;

/** @param {Place | null} place */
function wait(place) {
  ahead = place;
  byId('typed-ahead').textContent = place ? `${field.value} will be played when it is your turn.` : '';
}

async function playTyped() {
  const [asked, text] = [shown(), field.value];
  if (!text.trim()) return;
  if (!usersTurn()) {
    if (atHead() && movers().length > 0) return wait({ node: state.node, sitting: state.sitting });
    throw new Error(endingAt(state.node) ? 'The game is over.' : 'It is not your move.');
  }
  const { move, facts } = await ask('typed', { line: lineTo(state.node), ply: state.cursor, book: state.book, text });
  if (shown() !== asked) return;
  if (field.value === text) field.value = '';
  update({ facts });
  submit(move);
}

const tryTyped = () => playTyped().catch((error) => (refusal.textContent = messageOf(error)));

function followBoard() {
  refusal.textContent = '';
  const isAnswer = ahead?.sitting === state.sitting && atHead() && state.game.nodes[state.node].parent === ahead.node;
  wait(null);
  if (isAnswer) tryTyped();
}

export function showTyping() {
  field.oninput = () => {
    refusal.textContent = '';
    wait(null);
  };
  field.addEventListener('keydown', (event) => event.key === 'Escape' && field.blur());
  byId('typing').onsubmit = (event) => {
    event.preventDefault();
    tryTyped();
  };
  watch(['node', 'sitting'], followBoard);
}
