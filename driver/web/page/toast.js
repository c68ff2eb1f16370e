// The toast: a short message or error that disappears by itself.

import { byId, html } from './dom.js';

const DURATION_MS = 8000;
const toast = byId('toast');
let timer = 0;

toast.onclick = () => toast.hidePopover();

/**
 * @param {string} text
 * @param {() => unknown} [undo] Offered as a button.
 */
export function showToast(text, undo) {
  toast.replaceChildren(html('span', {}, text));
  if (undo) {
    const button = toast.appendChild(html('button', { id: 'toast-undo', title: 'Undo (Z)' }, 'Undo'));
    button.onclick = (event) => {
      event.stopPropagation();
      toast.hidePopover();
      toast.replaceChildren();
      Promise.resolve(undo()).catch(showError);
    };
  }
  // Showing it again puts it above any dialog that has opened since.
  toast.hidePopover();
  toast.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => toast.hidePopover(), DURATION_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const showError = (error) => showToast(messageOf(error));
