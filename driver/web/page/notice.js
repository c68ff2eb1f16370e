// The one line in which the page tells of something that happened or went wrong.

import { byId, html } from './dom.js';

const SHOWN_MS = 8000;
const line = byId('notice');
let timer = 0;

line.onclick = () => line.hidePopover();

/**
 * @param {string} text
 * @param {() => unknown} [undo] Offered as a button.
 */
export function notify(text, undo) {
  line.replaceChildren(html('span', {}, text));
  if (undo) {
    const button = line.appendChild(html('button', { id: 'notice-undo', title: 'Undo (Z)' }, 'Undo'));
    button.onclick = (event) => {
      event.stopPropagation();
      line.hidePopover();
      line.replaceChildren();
      Promise.resolve(undo()).catch(complain);
    };
  }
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
