// Mouse, pen and finger on the board: clicks and drags move men, and the right button draws.

import { byId } from '../dom.js';
import { state } from '../store.js';
import { squareAt } from './geometry.js';
import { leaveGhost, manOn, put } from './men.js';
import { isSelected, press, putDown, select } from './selection.js';
import { mark } from './squares.js';

/** A press that strays less than this, in squares, is a click. */
const CLICK_SLACK = 0.08;
const grid = byId('squares');

/** @param {PointerEvent} event */
function pointOf(event) {
  const { left, top, width } = grid.getBoundingClientRect();
  return { x: ((event.clientX - left) / width) * 8, y: ((event.clientY - top) / width) * 8 };
}

/**
 * Follows a press to its end. `release` gets the square that it ended on: empty off the board or if cancelled.
 * @param {PointerEvent} down
 * @param {(point: {x: number, y: number}) => void} move
 * @param {(square: string) => void} release
 */
function follow(down, move, release) {
  const over = new AbortController();
  /** @param {PointerEvent} event */
  const listen = (event) => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === 'pointermove') return move(pointOf(event));
    over.abort();
    release(event.type === 'pointerup' ? squareAt(pointOf(event), state.bottom) : '');
  };
  for (const type of /** @type {const} */ (['pointermove', 'pointerup', 'pointercancel'])) {
    addEventListener(type, listen, { signal: over.signal });
  }
}

/** @type {(down: PointerEvent, from: string, redraw: () => void) => void} */
function pickUp(down, from, redraw) {
  const again = isSelected(from);
  if (!press(from)) return;
  const man = manOn(from);
  const start = pointOf(down);
  /** @type {HTMLElement | undefined} */
  let ghost;
  /** @param {{x: number, y: number}} point */
  const carry = ({ x, y }) => {
    if (!man || (!ghost && Math.hypot(x - start.x, y - start.y) < CLICK_SLACK)) return;
    ghost ??= leaveGhost(man);
    man.classList.add('held');
    document.body.classList.add('carrying');
    put(man, { x: x - 0.5, y: y - 0.5 });
    mark('under', [squareAt({ x, y }, state.bottom)]);
  };
  follow(down, carry, (to) => {
    const carried = man?.classList.replace('held', 'dropped');
    ghost?.remove();
    document.body.classList.remove('carrying');
    mark('under', []);
    if (to === from ? again : !putDown(to)) select('');
    redraw();
    // A man that was carried lands at once: it may slide again only when its new place has taken hold.
    if (carried) man?.getBoundingClientRect();
    man?.classList.remove('dropped');
  });
}

/**
 * @param {() => void} redraw Puts every man on its square.
 * @param {(from: string, to: string) => void} sketch Called with empty squares to wipe the drawing.
 */
export function listenToPointer(redraw, sketch) {
  grid.oncontextmenu = (event) => event.preventDefault();
  // No square takes the focus from a mouse, so that the arrow keys go on stepping through the game.
  grid.onmousedown = (event) => event.preventDefault();
  grid.onpointerdown = (event) => {
    const square = squareAt(pointOf(event), state.bottom);
    if (!square || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.button === 0) {
      sketch('', '');
      pickUp(event, square, redraw);
    } else if (event.button === 2) {
      select('');
      follow(event, () => {}, (to) => to && sketch(square, to));
    }
  };
}
