// A range input that a finger changes only by dragging along it, so that scrolling over it changes nothing.

import { html } from './dom.js';

/** A touch counts as a drag or a scroll once it has moved this many pixels. */
const DRAG_THRESHOLD = 8;

/** @type {(attributes: Record<string, string | number>, onChange: (value: number) => void) => HTMLInputElement} */
export function slider(attributes, onChange) {
  const input = html('input', { type: 'range', ...attributes });
  /** @type {{x: number, y: number, value: string, scrolls: boolean} | null} A touch that is not yet a drag. */
  let touch = null;
  input.onpointerdown = ({ pointerType, clientX, clientY }) => {
    touch = pointerType === 'touch' ? { x: clientX, y: clientY, value: input.value, scrolls: false } : null;
  };
  input.onpointermove = ({ clientX, clientY }) => {
    if (!touch || touch.scrolls) return;
    const [along, across] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (across > Math.max(DRAG_THRESHOLD, along)) touch.scrolls = true;
    else if (along > DRAG_THRESHOLD) touch = null;
  };
  // The browser cancels the pointer when it starts to scroll.
  input.onpointercancel = () => touch && (touch.scrolls = true);
  input.onkeydown = input.onblur = () => void (touch = null);
  input.oninput = () => (touch ? (input.value = touch.value) : onChange(input.valueAsNumber));
  return input;
}
