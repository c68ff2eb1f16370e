// The 64 squares: their labels, their highlights, and keyboard navigation.

import { byId, html } from '../dom.js';
import { SQUARES, coordsOf, squareAt } from './geometry.js';

/** @import { Color } from '../types.js' */

/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grid = byId('squares');
const buttons = new Map(SQUARES.map((square) => {
  const { x, y } = coordsOf(square, 'white');
  const attributes = { class: (x + y) % 2 ? 'dark' : 'light', 'data-square': square, tabindex: square === 'e2' ? 0 : -1 };
  return [square, html('button', attributes)];
}));
/** @type {Color | undefined} */
let drawnBottom;

/** @type {(pieces: Map<string, string>, bottom: Color) => void} */
export function drawSquares(pieces, bottom) {
  if (bottom !== drawnBottom) {
    for (const [square, button] of buttons) {
      const { x, y } = coordsOf(square, bottom);
      button.dataset.rank = x === 0 ? square[1] : '';
      button.dataset.file = y === 7 ? square[0] : '';
    }
    grid.append(...(bottom === 'white' ? buttons.values() : [...buttons.values()].reverse()));
    drawnBottom = bottom;
  }
  for (const [square, button] of buttons) {
    const piece = pieces.get(square) ?? '';
    if (button.dataset.piece === piece) continue;
    button.dataset.piece = piece;
    button.ariaLabel = piece ? `${square}, ${piece.replace('-', ' ')}` : square;
  }
}

/**
 * Gives a class to these squares and to no other.
 * @param {string} name
 * @param {(string | null | undefined)[]} squares
 */
export function markSquares(name, squares) {
  for (const [square, button] of buttons) button.classList.toggle(name, squares.includes(square));
}

/** @param {string} square */
export function focusSquare(square) {
  for (const [each, button] of buttons) button.tabIndex = each === square ? 0 : -1;
  buttons.get(square)?.focus();
}

/** @param {(square: string) => void} press Called for Enter, Space and assistive devices, not for pointers. */
export function listenToSquares(press) {
  for (const [square, button] of buttons) {
    button.addEventListener('click', (event) => event.detail === 0 && press(square));
    button.onkeydown = (event) => {
      const step = DIRECTIONS[event.key];
      if (!step || !drawnBottom) return;
      event.preventDefault();
      const { x, y } = coordsOf(square, drawnBottom);
      focusSquare(squareAt({ x: x + step[0], y: y + step[1] }, drawnBottom) || square);
    };
  }
}
