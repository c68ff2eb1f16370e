// Reads the moves that moves.rs writes. They say which squares change, so no rules are needed here.

import { PIECE_NAMES, pieceOf } from '../../web/page/board/geometry.js';

/** @import { Arrow } from '../../web/page/types.js' */

/**
 * @typedef {{name: string, from: string, to: string, promotion?: string, changes: string}} Step
 * @typedef {Step & {rook: string, known: string, mate: string}} Try `known` is empty for a move that nothing has judged.
 * @typedef {{pieces: Map<string, string>, lastMove: string[], check: string}} Position
 */

/** @type {(name: string, code: string) => Step} */
export function stepOf(name, code) {
  const [move, changes] = code.split(' ');
  return { name, from: move.slice(0, 2), to: move.slice(2, 4), promotion: PIECE_NAMES[move[4]], changes };
}

/** @type {(line: Element) => HTMLElement[]} */
export const movesIn = (line) => [.../** @type {NodeListOf<HTMLElement>} */ (line.querySelectorAll('[data-move]'))];

/** @type {(move: HTMLElement) => Step} */
export const stepAt = (move) => stepOf(move.textContent ?? '', move.dataset.move ?? '');

/** @type {(text: string) => Try[]} */
export const triesOf = (text) => text.split(',').map((entry) => {
  const [name, move, changes, rook = '', known = '', mate = ''] = entry.split(' ');
  return { ...stepOf(name, `${move} ${changes}`), rook, known, mate };
});

/** @type {(step: Step, kind: string) => Arrow} */
export const arrowFor = ({ from, to, promotion }, kind) => ({ from, to, promotion, kind });

/** @type {(position: Position, step: Step) => Position} */
export function afterStep(position, { from, to, changes }) {
  const after = { pieces: new Map(position.pieces), lastMove: [from, to], check: '' };
  for (const [, square, letter] of changes.matchAll(/(..)(.)/g)) {
    if (letter === '+') after.check = square;
    else if (letter === '-') after.pieces.delete(square);
    else after.pieces.set(square, pieceOf(letter));
  }
  return after;
}
