// Picking a man up and putting it down. A move made before the user's turn waits for it, as a premove.

import { atHead, movers, playable, shown } from '../game.js';
import { state, watch } from '../store.js';
import { submit } from '../submit.js';
import { menOf } from './geometry.js';
import { askPromotion, closePromotion } from './promotion.js';
import { focusSquare, mark } from './squares.js';

let selected = '';
/** @type {string[]} */
let premove = [];

/** The squares of the men that the user may pick up. */
function movable() {
  const colors = movers();
  return [...menOf(shown().fen)].flatMap(([square, man]) => (colors.some((color) => man.startsWith(color)) ? [square] : []));
}

/** @type {(from: string, to: string) => import('../types.js').Ply[]} */
const movesBetween = (from, to) => playable().filter((move) => move.from === from && [move.to, move.rook].includes(to));

function draw() {
  mark('selected', [selected]);
  mark('legal', playable().filter((move) => move.from === selected).map((move) => move.to));
  mark('premove', premove);
  mark('movable', movable());
}

/** @param {string} square Empty to put the man back. */
export function select(square) {
  selected = square;
  premove = [];
  closePromotion();
  draw();
}

export const isSelected = (/** @type {string} */ square) => selected === square;

/** @param {import('../types.js').Ply[]} moves */
function make(moves) {
  if (moves.length === 1) return submit(moves[0].uci);
  askPromotion(moves, shown().turn, state.bottom, (move, byKeyboard) => {
    submit(move.uci);
    if (byKeyboard) focusSquare(move.to);
  });
}

/**
 * Puts the selected man down on a square, and tells whether that was a move or a premove.
 * @param {string} to
 */
export function putDown(to) {
  const from = selected;
  if (!from || !to || from === to) return false;
  const moves = movesBetween(from, to);
  select('');
  if (moves.length > 0) make(moves);
  else if (playable().length === 0 && (atHead() || !state.facts)) premove = [from, to];
  draw();
  return moves.length > 0 || premove.length > 0;
}

/**
 * A press on a square moves the selected man there, or else picks up the man on it. Tells whether it picked up.
 * @param {string} square
 */
export function press(square) {
  const picks = movable().includes(square) && movesBetween(selected, square).length === 0;
  if (picks || !putDown(square)) select(picks ? square : '');
  return picks;
}

export function followSelection() {
  let node = state.node;
  watch(['game', 'node', 'facts', 'attempt'], () => {
    // Only the opponent's answer leaves a premove standing.
    const isAnswer = atHead() && state.game.nodes[state.node].parent === node;
    if ((state.node !== node && !isAnswer) || movers().length === 0) premove = [];
    node = state.node;
    if (!movable().includes(selected)) selected = '';
    if (playable().length === 0) closePromotion();
    const moves = movesBetween(premove[0], premove[1]);
    if (playable().length > 0) premove = [];
    draw();
    if (moves.length > 0) queueMicrotask(() => make(moves));
  });
}
