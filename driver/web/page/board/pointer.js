// Mouse, pen and touch on the board: clicks and drags move pieces, and the right button draws.

import { byId } from '../dom.js';
import { state } from '../store.js';
import { squareAt } from './geometry.js';
import { leaveGhost, pieceAt, placeAt } from './pieces.js';
import { isSelected, moveSelectedTo, press, select } from './selection.js';
import { markSquares } from './squares.js';

/** A press that moves less than this, in squares, is a click. */
const DRAG_THRESHOLD = 0.08;
const grid = byId('squares');

/** @param {PointerEvent} event */
function pointOf(event) {
  const { left, top, width } = grid.getBoundingClientRect();
  return { x: ((event.clientX - left) / width) * 8, y: ((event.clientY - top) / width) * 8 };
}

/**
 * Tracks a press until it ends. `release` gets the square that it ended on: empty off the board or if cancelled.
 * @param {PointerEvent} down
 * @param {(point: {x: number, y: number}) => void} move
 * @param {(square: string) => void} release
 */
function trackPress(down, move, release) {
  const finished = new AbortController();
  /** @param {PointerEvent} event */
  const listen = (event) => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === 'pointermove') return move(pointOf(event));
    finished.abort();
    release(event.type === 'pointerup' ? squareAt(pointOf(event), state.bottom) : '');
  };
  for (const type of /** @type {const} */ (['pointermove', 'pointerup', 'pointercancel'])) {
    addEventListener(type, listen, { signal: finished.signal });
  }
}

/** @type {(down: PointerEvent, from: string, redraw: () => void) => void} */
function startDrag(down, from, redraw) {
  const wasSelected = isSelected(from);
  if (!press(from)) return;
  const piece = pieceAt(from);
  const start = pointOf(down);
  /** @type {HTMLElement | undefined} */
  let ghost;
  /** @param {{x: number, y: number}} point */
  const drag = ({ x, y }) => {
    if (!piece || (!ghost && Math.hypot(x - start.x, y - start.y) < DRAG_THRESHOLD)) return;
    ghost ??= leaveGhost(piece);
    piece.classList.add('dragging');
    document.body.classList.add('drag-active');
    placeAt(piece, { x: x - 0.5, y: y - 0.5 });
    markSquares('drag-over', [squareAt({ x, y }, state.bottom)]);
  };
  trackPress(down, drag, (to) => {
    const wasDragged = piece?.classList.replace('dragging', 'dropped');
    ghost?.remove();
    document.body.classList.remove('drag-active');
    markSquares('drag-over', []);
    if (to === from ? wasSelected : !moveSelectedTo(to)) select('');
    redraw();
    // A dropped piece must not slide: force a reflow before its transition is enabled again.
    if (wasDragged) piece?.getBoundingClientRect();
    piece?.classList.remove('dropped');
  });
}

/**
 * @param {() => void} redraw Puts every piece on its square.
 * @param {(from: string, to: string) => void} drawArrow Called with empty squares to clear the arrows.
 */
export function listenToPointer(redraw, drawArrow) {
  grid.oncontextmenu = (event) => event.preventDefault();
  // No square takes the focus from a mouse, so that the arrow keys go on stepping through the game.
  grid.onmousedown = (event) => event.preventDefault();
  grid.onpointerdown = (event) => {
    const square = squareAt(pointOf(event), state.bottom);
    if (!square || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (event.button === 0) {
      drawArrow('', '');
      startDrag(event, square, redraw);
    } else if (event.button === 2) {
      select('');
      trackPress(event, () => {}, (to) => to && drawArrow(square, to));
    }
  };
}
