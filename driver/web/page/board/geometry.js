// Where the squares are drawn.

/** @import { Color } from '../types.js' */

const FILES = 'abcdefgh';

/** From a8 to h1, as a FEN lists them. */
export const SQUARES = [...'87654321'].flatMap((rank) => [...FILES].map((file) => file + rank));

/**
 * A square's column and row, from the top left.
 * @param {string} square
 * @param {Color} bottom
 */
export function placeOf(square, bottom) {
  const [x, y] = [FILES.indexOf(square[0]), 8 - Number(square[1])];
  return bottom === 'white' ? { x, y } : { x: 7 - x, y: 7 - y };
}

/**
 * The square under a point, measured in squares from the top left; empty off the board.
 * @param {{x: number, y: number}} point
 * @param {Color} bottom
 */
export function squareAt({ x, y }, bottom) {
  if (!(x >= 0 && x < 8 && y >= 0 && y < 8)) return '';
  const index = Math.floor(y) * 8 + Math.floor(x);
  return SQUARES[bottom === 'white' ? index : 63 - index];
}

/** @type {Record<string, string>} */
export const PIECES = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

/**
 * The men of a FEN by their squares, each named like its picture: `white-king`.
 * @param {string} fen
 */
export function menOf(fen) {
  const letters = fen.split(' ')[0].replaceAll('/', '').replace(/\d/g, (run) => '.'.repeat(Number(run)));
  /** @type {Map<string, string>} */
  const men = new Map();
  [...letters].forEach((letter, index) => {
    const piece = PIECES[letter.toLowerCase()];
    if (piece) men.set(SQUARES[index], `${letter < 'a' ? 'white' : 'black'}-${piece}`);
  });
  return men;
}
