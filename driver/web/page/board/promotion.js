// The promotion picker, shown along the file on which the pawn promotes.

import { byId, html } from '../dom.js';
import { coordsOf } from './geometry.js';
import { pieceImage, placeAt } from './pieces.js';

/** @import { Color, Ply } from '../types.js' */

const ORDER = ['queen', 'knight', 'rook', 'bishop'];
const overlay = byId('promotion');

export function closePromotion() {
  overlay.hidden = true;
  overlay.replaceChildren();
}

/**
 * @param {Ply[]} moves The same pawn move, once for each promotion piece.
 * @param {Color} color
 * @param {Color} bottom
 * @param {(move: Ply, byKeyboard: boolean) => void} choose Not called if the user cancels.
 */
export function askPromotion(moves, color, bottom, choose) {
  const { x, y } = coordsOf(moves[0].to, bottom);
  const choices = ORDER.flatMap((piece) => moves.filter((move) => move.promotion === piece)).map((move, index) => {
    const piece = move.promotion ?? '';
    const button = html('button', { 'aria-label': piece, 'data-piece': piece }, pieceImage(`${color}-${piece}`));
    placeAt(button, { x, y: y === 0 ? index : 7 - index });
    // The press that opened the picker is released over the queen, so choose on pointerdown, not on click.
    button.onpointerdown = () => choose(move, false);
    button.onclick = (event) => event.detail === 0 && choose(move, true);
    return button;
  });
  overlay.replaceChildren(...choices);
  overlay.onpointerdown = closePromotion;
  overlay.hidden = false;
  choices[0].focus({ preventScroll: true });
}
