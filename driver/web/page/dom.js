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
 * Calls back when the pointer or the keyboard focus enters or leaves.
 * @param {HTMLElement} target
 * @param {(hovered: boolean) => void} callback
 */
export function onHover(target, callback) {
  for (const type of ['pointerenter', 'focusin']) target.addEventListener(type, () => callback(true));
  target.addEventListener('focusout', () => callback(false));
  // A touch fires pointerleave right after the tap, so ignore that.
  target.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || callback(false));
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

/** @type {(list: HTMLElement, rows: HTMLElement[]) => void} Rows that stay are not touched, so they keep the focus. */
export function placeRows(list, rows) {
  const wanted = new Set(rows);
  for (const row of [...list.children]) if (!wanted.has(/** @type {HTMLElement} */ (row))) row.remove();
  let next = list.firstElementChild;
  for (const row of rows) {
    if (row === next) next = next.nextElementSibling;
    else list.insertBefore(row, next);
  }
}

const DIM_AFTER_MS = 250;
/** @type {Map<HTMLElement, number>} */
const dimTimers = new Map();

/**
 * Dims content that is out of date, after a short delay. A delay in CSS would make the click miss its frame.
 * @param {HTMLElement} element
 * @param {boolean} isStale
 */
export function dim(element, isStale) {
  if (isStale === dimTimers.has(element)) return;
  if (isStale) return void dimTimers.set(element, setTimeout(() => element.classList.add('stale'), DIM_AFTER_MS));
  clearTimeout(dimTimers.get(element));
  dimTimers.delete(element);
  element.classList.remove('stale');
}

/** @type {(id: string, text: string, progress: string) => void} The feedback on an exercise, coloured by its progress. */
export function drawVerdict(id, text, progress) {
  Object.assign(byId(id), { textContent: text, className: `verdict ${progress}` });
}

/** @type {(name: string, onclick: () => unknown) => HTMLElement} */
export const removeButton = (name, onclick) => Object.assign(
  html('button', { type: 'button', class: 'remove', 'aria-label': `Remove ${name}`, title: 'Remove' }, '×'), { onclick },
);

/** @type {(element: Element, text: string) => void} Skips unchanged text, which a screen reader would repeat. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
