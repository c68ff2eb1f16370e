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
export function coordsOf(square, bottom) {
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
export const PIECE_NAMES = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

/**
 * A letter of a FEN, named like its sprite: `white-king`. Empty for any other character.
 * @param {string} letter
 */
export function pieceOf(letter) {
  const kind = PIECE_NAMES[letter.toLowerCase()];
  return kind ? `${letter < 'a' ? 'white' : 'black'}-${kind}` : '';
}

/**
 * The pieces of a FEN by square.
 * @param {string} fen
 */
export function piecesOf(fen) {
  const letters = fen.split(' ')[0].replaceAll('/', '').replace(/\d/g, (run) => '.'.repeat(Number(run)));
  /** @type {Map<string, string>} */
  const pieces = new Map();
  [...letters].forEach((letter, index) => {
    const piece = pieceOf(letter);
    if (piece) pieces.set(SQUARES[index], piece);
  });
  return pieces;
}
