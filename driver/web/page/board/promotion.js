// The choice of a piece for a pawn, laid down the file on which it promotes.

import { byId, html } from '../dom.js';
import { placeOf } from './geometry.js';
import { pictureOf, put } from './men.js';

/** @import { Color, Ply } from '../types.js' */

const ORDER = ['queen', 'knight', 'rook', 'bishop'];
const veil = byId('promotion');

export function closePromotion() {
  veil.hidden = true;
  veil.replaceChildren();
}

/**
 * @param {Ply[]} moves The same step of a pawn, once for each piece.
 * @param {Color} color
 * @param {Color} bottom
 * @param {(move: Ply, byKeyboard: boolean) => void} choose Not called if the user backs out.
 */
export function askPromotion(moves, color, bottom, choose) {
  const { x, y } = placeOf(moves[0].to, bottom);
  const choices = ORDER.flatMap((piece) => moves.filter((move) => move.promotion === piece)).map((move, index) => {
    const piece = move.promotion ?? '';
    const button = html('button', { 'aria-label': piece, 'data-piece': piece }, pictureOf(`${color}-${piece}`));
    put(button, { x, y: y === 0 ? index : 7 - index });
    // The press that opened the choice ends on the queen, so a pointer chooses by pressing anew.
    button.onpointerdown = () => choose(move, false);
    button.onclick = (event) => event.detail === 0 && choose(move, true);
    return button;
  });
  veil.replaceChildren(...choices);
  veil.onpointerdown = closePromotion;
  veil.hidden = false;
  choices[0].focus({ preventScroll: true });
}
