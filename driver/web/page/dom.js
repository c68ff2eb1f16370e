// Finding and building elements. Text only ever goes in as text, so nothing from a file can become markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/** @param {string} id */
export const buttonById = (id) => byId(id, HTMLButtonElement);
/** @param {string} id */
export const inputById = (id) => byId(id, HTMLInputElement);

/**
 * @template {Element} T
 * @param {T} target
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(target, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  target.append(...children);
  return target;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * Calls back as the pointer or the keyboard's focus comes and goes.
 * @param {HTMLElement} target
 * @param {(pointed: boolean) => void} point
 */
export function onPoint(target, point) {
  for (const type of ['pointerenter', 'focusin']) target.addEventListener(type, () => point(true));
  target.addEventListener('focusout', () => point(false));
  // A finger leaves as soon as it has tapped.
  target.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || point(false));
}

/**
 * Replaces a list's rows. If one had the focus, the row that takes its place gets it.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function replaceRows(list, rows) {
  const focused = [...list.children].findIndex((row) => row === document.activeElement);
  list.replaceChildren(...rows);
  rows[Math.min(focused, rows.length - 1)]?.focus({ preventScroll: true });
}

const DIM_AFTER_MS = 250;
/** @type {Map<HTMLElement, number>} */
const dimming = new Map();

/**
 * Dims what belongs to another position, unless the answer comes at once. A CSS delay would cost the click its frame.
 * @param {HTMLElement} element
 * @param {boolean} isStale
 */
export function dim(element, isStale) {
  if (isStale === dimming.has(element)) return;
  if (isStale) return void dimming.set(element, setTimeout(() => element.classList.add('stale'), DIM_AFTER_MS));
  clearTimeout(dimming.get(element));
  dimming.delete(element);
  element.classList.remove('stale');
}

/** @type {(element: Element, text: string) => void} The same text again would be laid out, and spoken, again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
