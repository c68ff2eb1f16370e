// A slider that a finger turns only by moving along it, so that scrolling over it changes nothing.

import { html } from './dom.js';

/** A finger has chosen its direction when it has moved this many pixels. */
const SLACK = 8;

/**
 * @param {Record<string, string | number>} attributes
 * @param {(value: number) => void} turn
 */
export function slider(attributes, turn) {
  const input = html('input', { type: 'range', ...attributes });
  /** @type {{x: number, y: number, value: string, scrolls: boolean} | null} A finger that has not moved along it. */
  let resting = null;
  input.onpointerdown = ({ pointerType, clientX, clientY }) => {
    resting = pointerType === 'touch' ? { x: clientX, y: clientY, value: input.value, scrolls: false } : null;
  };
  input.onpointermove = ({ clientX, clientY }) => {
    if (!resting || resting.scrolls) return;
    const [along, across] = [Math.abs(clientX - resting.x), Math.abs(clientY - resting.y)];
    if (across > Math.max(SLACK, along)) resting.scrolls = true;
    else if (along > SLACK) resting = null;
  };
  // The browser takes the finger over to scroll.
  input.onpointercancel = () => resting && (resting.scrolls = true);
  input.onkeydown = input.onblur = () => void (resting = null);
  input.oninput = () => (resting ? (input.value = resting.value) : turn(input.valueAsNumber));
  return input;
}
