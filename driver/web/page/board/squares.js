// The 64 squares: their labels, their marks, and moving among them by keyboard.

import { byId, html } from '../dom.js';
import { SQUARES, placeOf, squareAt } from './geometry.js';

/** @import { Color } from '../types.js' */

/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const grid = byId('squares');
const buttons = new Map(SQUARES.map((square) => {
  const { x, y } = placeOf(square, 'white');
  const attributes = { class: (x + y) % 2 ? 'dark' : 'light', 'data-square': square, tabindex: square === 'e2' ? 0 : -1 };
  return [square, html('button', attributes)];
}));
/** @type {Color | undefined} */
let drawnFrom;

/**
 * @param {Map<string, string>} men
 * @param {Color} bottom
 */
export function drawSquares(men, bottom) {
  if (bottom !== drawnFrom) {
    for (const [square, button] of buttons) {
      const { x, y } = placeOf(square, bottom);
      button.dataset.rank = x === 0 ? square[1] : '';
      button.dataset.file = y === 7 ? square[0] : '';
    }
    grid.append(...(bottom === 'white' ? buttons.values() : [...buttons.values()].reverse()));
    drawnFrom = bottom;
  }
  for (const [square, button] of buttons) {
    const man = men.get(square) ?? '';
    if (button.dataset.man === man) continue;
    button.dataset.man = man;
    button.ariaLabel = man ? `${square}, ${man.replace('-', ' ')}` : square;
  }
}

/**
 * Gives a class to these squares and to no other.
 * @param {string} name
 * @param {(string | null | undefined)[]} squares
 */
export function mark(name, squares) {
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
      const step = STEPS[event.key];
      if (!step || !drawnFrom) return;
      event.preventDefault();
      const { x, y } = placeOf(square, drawnFrom);
      focusSquare(squareAt({ x: x + step[0], y: y + step[1] }, drawnFrom) || square);
    };
  }
}
