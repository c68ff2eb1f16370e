// The field in which a move is typed. One that is typed while the opponent thinks waits for the user's turn.

import { api } from '../api.js';
import { byId, inputById } from '../dom.js';
import { atHead, isReplyTo, isUsersTurn, movableColors, movesTo, shownPly } from '../game.js';
import { state, update, watch } from '../store.js';
import { submitMove } from '../submit.js';
import { messageOf } from '../toast.js';

const field = inputById('move-input');
const errorLine = byId('move-error');

/** @typedef {{node: number, gameId: number}} Origin */

/** @type {Origin | null} Where the move in the field was entered, if it is a premove. */
let premove = null;

/** @param {Origin | null} origin */
function setPremove(origin) {
  premove = origin;
  byId('typed-premove').textContent = origin ? `${field.value} will be played when it is your turn.` : '';
}

async function playTyped() {
  const [asked, text] = [shownPly(), field.value];
  if (!text.trim()) return;
  if (!isUsersTurn()) {
    if (atHead() && movableColors().length > 0) return setPremove({ node: state.node, gameId: state.gameId });
    throw new Error(shownPly().outcome ? 'There is no legal move.' : 'It is not your move.');
  }
  const { move, facts } = await api('typed', { line: movesTo(state.node), book: state.book, text });
  if (shownPly() !== asked) return;
  if (field.value === text) field.value = '';
  update({ positionInfo: facts });
  submitMove(move);
}

const tryTyped = () => playTyped().catch((error) => (errorLine.textContent = messageOf(error)));

function onPositionChange() {
  errorLine.textContent = '';
  const isReply = premove?.gameId === state.gameId && isReplyTo(premove.node);
  setPremove(null);
  if (isReply) tryTyped();
}

export function initMoveInput() {
  field.oninput = () => {
    errorLine.textContent = '';
    setPremove(null);
  };
  field.addEventListener('keydown', (event) => event.key === 'Escape' && field.blur());
  byId('move-form').onsubmit = (event) => {
    event.preventDefault();
    tryTyped();
  };
  watch(['node', 'gameId'], onPositionChange);
}
