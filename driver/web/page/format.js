// Numbers and names as the page shows them.

/** @import { Color } from './types.js' */

/** @type {(value: number, digits: number) => string} */
function formatSigned(value, digits) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value > 0 ? '+' : '−') + size;
}

/** @param {number} centipawns */
export const formatPawns = (centipawns) => formatSigned(centipawns / 100, 2);

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const pluralize = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === 'white' ? 'black' : 'white');

/**
 * White's share of the evaluation bar or graph, from 0 to 1: a sigmoid, steepest near equality.
 * @param {number} centipawns
 */
export const whiteShare = (centipawns) => 1 / (1 + Math.exp(-centipawns / 270));

/** @param {import('./types.js').MatchScore} standing */
export function formatElo({ wins, losses, elo, error }) {
  if (elo === null) return wins > losses ? 'Every game won' : 'Every game lost';
  return `${formatSigned(elo, 0)}${error === null ? '' : ` ± ${error.toFixed(0)}`} Elo`;
}

/** @param {string} result */
export const formatResult = (result) => result.replaceAll('1/2', '½');

/** @param {number} milliseconds Tenths show in the last ten seconds. */
export function formatClock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = seconds < 10 ? `.${Math.floor(milliseconds / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}

/** @type {(ply: import('./types.js').Ply) => string} The number of the move that led to a position: `3.` or `3…`. */
export const moveNumber = ({ turn, number }) => (turn === 'black' ? `${number}.` : `${number - 1}…`);

/**
 * Rounds parts so that they add up to their rounded total. This is the largest remainder method.
 * @param {number[]} parts
 * @param {number} total A whole number.
 */
export function apportion(parts, total) {
  const rounded = parts.map(Math.round);
  const missing = total - rounded.reduce((sum, part) => sum + part, 0);
  /** @param {number} index */
  const remainder = (index) => Math.sign(missing) * (parts[index] - rounded[index]);
  const order = [...parts.keys()].filter((index) => parts[index] !== 0).sort((a, b) => remainder(b) - remainder(a));
  for (let step = 0; order.length > 0 && step < Math.abs(missing); step++) {
    rounded[order[step % order.length]] += Math.sign(missing);
  }
  return rounded;
}

/** @type {Record<number, string | undefined>} The NAGs that have a customary symbol. */
const NAG_SYMBOLS = {
  1: '!', 2: '?', 3: '!!', 4: '??', 5: '!?', 6: '?!', 7: ' □', 10: ' =', 13: ' ∞',
  14: ' +=', 15: ' =+', 16: ' ±', 17: ' ∓', 18: ' +−', 19: ' −+',
};
const MAX_MOVE_NAG = 6;

/** @param {import('./types.js').StoredNode} node The annotator's own `!` or `?` overrides a review's. */
export function annotationOf({ marks = [], note }) {
  const all = note && marks.every((mark) => mark > MAX_MOVE_NAG) ? [note.mark, ...marks] : marks;
  return all.map((mark) => NAG_SYMBOLS[mark] ?? '').join('');
}
