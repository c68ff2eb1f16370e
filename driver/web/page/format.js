// Numbers and names as the page shows them.

/** @import { Color } from './types.js' */

/**
 * @param {number} value
 * @param {number} digits
 */
export function signed(value, digits) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value > 0 ? '+' : '−') + size;
}

/** @param {number} centipawns */
export const pawns = (centipawns) => signed(centipawns / 100, 2);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(color: Color) => Color} */
export const other = (color) => (color === 'white' ? 'black' : 'white');

/**
 * White's part of a bar or a plot, from 0 to 1. It moves most where a game is still open.
 * @param {number} centipawns
 */
export const whiteShare = (centipawns) => 1 / (1 + Math.exp(-centipawns / 270));

/** @param {import('./types.js').Standing} standing */
export function eloText({ wins, losses, elo, error }) {
  if (elo === null) return wins > losses ? 'Every game won' : 'Every game lost';
  return `${signed(elo, 0)}${error === null ? '' : ` ± ${error.toFixed(0)}`} Elo`;
}

/** @param {number} milliseconds Tenths show in the last ten seconds. */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = seconds < 10 ? `.${Math.floor(milliseconds / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}

/** @type {(ply: import('./types.js').Ply) => string} The number of the move that led to a position: `3.` or `3…`. */
export const moveNumber = ({ turn, number }) => (turn === 'black' ? `${number}.` : `${number - 1}…`);

/**
 * Rounds parts so that they add up to their rounded total. The difference goes to those that were nearest to it.
 * @param {number[]} parts
 * @param {number} total A whole number.
 */
export function apportion(parts, total) {
  const rounded = parts.map(Math.round);
  const missing = total - rounded.reduce((sum, part) => sum + part, 0);
  /** @param {number} index */
  const claim = (index) => Math.sign(missing) * (parts[index] - rounded[index]);
  const order = [...parts.keys()].filter((index) => parts[index] !== 0).sort((a, b) => claim(b) - claim(a));
  for (let step = 0; order.length > 0 && step < Math.abs(missing); step++) {
    rounded[order[step % order.length]] += Math.sign(missing);
  }
  return rounded;
}

/** @type {Record<number, string | undefined>} PGN's numbered annotations that have a customary sign. */
const MARKS = {
  1: '!', 2: '?', 3: '!!', 4: '??', 5: '!?', 6: '?!', 7: ' □', 10: ' =', 13: ' ∞',
  14: ' +=', 15: ' =+', 16: ' ±', 17: ' ∓', 18: ' +−', 19: ' −+',
};
const LAST_MOVE_MARK = 6;

/** @param {import('./types.js').BareNode} node The annotator's own verdict on a move goes before a review's. */
export function markOf({ marks = [], fault }) {
  const all = fault && marks.every((mark) => mark > LAST_MOVE_MARK) ? [fault.mark, ...marks] : marks;
  return all.map((mark) => MARKS[mark] ?? '').join('');
}
