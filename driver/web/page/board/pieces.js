// The pieces on the board. Between two positions, each slides from the nearest square that a piece of its kind has left.

import { byId, html, svg } from '../dom.js';
import { coordsOf } from './geometry.js';

/** @import { Color } from '../types.js' */

const layer = byId('pieces');
/** @type {Map<string, HTMLElement>} */
let elements = new Map();

/** Fetches the sprites, which are the ones that `--svg` draws with. */
export async function loadSprites() {
  const text = await (await fetch('pieces.svg')).text();
  byId('sprites', SVGSVGElement).append(...new DOMParser().parseFromString(text, 'image/svg+xml').documentElement.children);
}

/** @param {string} piece */
export const pieceImage = (piece) => svg('svg', { viewBox: '0 0 100 100' }, svg('use', { href: `#${piece}` }));

/** @type {(element: HTMLElement, place: {x: number, y: number}) => void} */
export function placeAt(element, { x, y }) {
  element.style.transform = `translate(${x * 100}%, ${y * 100}%)`;
}

/** @type {(a: string, b: string) => number} */
const distance = (a, b) => Math.hypot(a.charCodeAt(0) - b.charCodeAt(0), a.charCodeAt(1) - b.charCodeAt(1));

/** @type {(pieces: Map<string, string>, bottom: Color) => void} */
export function drawPieces(pieces, bottom) {
  const vacated = new Map([...elements].filter(([square, element]) => pieces.get(square) !== element.dataset.piece));
  const unmoved = new Map([...elements].filter(([square]) => !vacated.has(square)));
  /** @type {(square: string, piece: string) => HTMLElement} */
  const elementFor = (square, piece) => {
    const sameKind = [...vacated].filter(([, element]) => element.dataset.piece === piece);
    const [nearest] = sameKind.sort(([a], [b]) => distance(a, square) - distance(b, square));
    if (!nearest) return layer.appendChild(html('div', { class: 'piece', 'data-piece': piece }, pieceImage(piece)));
    vacated.delete(nearest[0]);
    return nearest[1];
  };
  elements = new Map([...pieces].map(([square, piece]) => [square, unmoved.get(square) ?? elementFor(square, piece)]));
  for (const [square, element] of elements) {
    if (!element.classList.contains('dragging')) placeAt(element, coordsOf(square, bottom));
  }
  for (const element of vacated.values()) {
    element.classList.add('captured');
    setTimeout(() => element.remove(), 200);
  }
}

/** @param {string} square */
export const pieceAt = (square) => elements.get(square);

/**
 * Leaves a translucent copy of a dragged piece on its square.
 * @param {HTMLElement} piece
 */
export function leaveGhost(piece) {
  const ghost = html('div', { class: 'piece ghost' }, pieceImage(piece.dataset.piece ?? ''));
  ghost.style.transform = piece.style.transform;
  return layer.appendChild(ghost);
}
