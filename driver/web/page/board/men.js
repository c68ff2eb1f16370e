// The men on the board. Between two positions each slides from the nearest square that lost its like.

import { byId, html, svg } from '../dom.js';
import { placeOf } from './geometry.js';

/** @import { Color } from '../types.js' */

const layer = byId('men');
/** @type {Map<string, HTMLElement>} */
let standing = new Map();

/** Fetches the pictures, which are the ones that `--svg` draws with. */
export async function loadMen() {
  const text = await (await fetch('pieces.svg')).text();
  byId('sprites', SVGSVGElement).append(...new DOMParser().parseFromString(text, 'image/svg+xml').documentElement.children);
}

/** @param {string} man */
export const pictureOf = (man) => svg('svg', { viewBox: '0 0 100 100' }, svg('use', { href: `#${man}` }));

/** @type {(element: HTMLElement, place: {x: number, y: number}) => void} */
export function put(element, { x, y }) {
  element.style.transform = `translate(${x * 100}%, ${y * 100}%)`;
}

/** @type {(a: string, b: string) => number} */
const distance = (a, b) => Math.hypot(a.charCodeAt(0) - b.charCodeAt(0), a.charCodeAt(1) - b.charCodeAt(1));

/**
 * @param {Map<string, string>} men
 * @param {Color} bottom
 */
export function drawMen(men, bottom) {
  const left = new Map([...standing].filter(([square, element]) => men.get(square) !== element.dataset.man));
  const stayed = new Map([...standing].filter(([square]) => !left.has(square)));
  /** @type {(square: string, man: string) => HTMLElement} */
  const arrive = (square, man) => {
    const alike = [...left].filter(([, element]) => element.dataset.man === man);
    const [nearest] = alike.sort(([a], [b]) => distance(a, square) - distance(b, square));
    if (!nearest) return layer.appendChild(html('div', { class: 'man', 'data-man': man }, pictureOf(man)));
    left.delete(nearest[0]);
    return nearest[1];
  };
  standing = new Map([...men].map(([square, man]) => [square, stayed.get(square) ?? arrive(square, man)]));
  for (const [square, element] of standing) {
    if (!element.classList.contains('held')) put(element, placeOf(square, bottom));
  }
  for (const element of left.values()) {
    element.classList.add('taken');
    setTimeout(() => element.remove(), 200);
  }
}

/** @param {string} square */
export const manOn = (square) => standing.get(square);

/**
 * Puts a faint copy of a man where it stands.
 * @param {HTMLElement} man
 */
export function leaveGhost(man) {
  const ghost = html('div', { class: 'man ghost' }, pictureOf(man.dataset.man ?? ''));
  ghost.style.transform = man.style.transform;
  return layer.appendChild(ghost);
}
