// The toast: a short message or error that disappears by itself, and warnings about files, which stay until it is closed.

import { byId, html } from './dom.js';

const DURATION_MS = 8000;
const toast = byId('toast');
let timer = 0;
/** @type {Map<string, string>} By the name of the file. */
const warnings = new Map();

function close() {
  warnings.clear();
  toast.hidePopover();
  // Its Undo goes with it, since the shortcut would find a hidden button too.
  toast.replaceChildren();
}

toast.onclick = close;

/**
 * @param {string} text
 * @param {() => unknown} [undo] Offered as a button.
 */
export function showToast(text, undo) {
  toast.replaceChildren(html('span', {}, [text, ...warnings.values()].filter(Boolean).join('\n')));
  if (undo) {
    const button = toast.appendChild(html('button', { id: 'toast-undo', title: 'Undo (Z)' }, 'Undo'));
    button.onclick = (event) => {
      event.stopPropagation();
      close();
      Promise.resolve(undo()).catch(showError);
    };
  }
  if (warnings.size > 0) toast.append(html('button', { id: 'toast-close' }, 'Close'));
  // Showing it again puts it above any dialog that has opened since.
  toast.hidePopover();
  toast.showPopover();
  clearTimeout(timer);
  if (warnings.size === 0) timer = setTimeout(close, DURATION_MS);
}

/** @type {(name: string, warning: string) => void} It replaces an earlier warning about that file, even if it is empty. */
export function showWarning(name, warning) {
  if (!warnings.delete(name) && !warning) return;
  if (warning) warnings.set(name, warning);
  if (warnings.size > 0) showToast('');
  else close();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const showError = (error) => showToast(messageOf(error));
