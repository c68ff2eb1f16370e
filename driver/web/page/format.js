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
