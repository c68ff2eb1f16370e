// The one line in which the page tells of something that happened or went wrong.

import { byId } from './dom.js';

const SHOWN_MS = 8000;
const line = byId('notice');
let timer = 0;

line.onclick = () => line.hidePopover();

/** @param {string} text */
export function notify(text) {
  line.textContent = text;
  // Shown anew, it lies above a dialog that has opened since.
  line.hidePopover();
  line.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => line.hidePopover(), SHOWN_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const complain = (error) => notify(messageOf(error));
