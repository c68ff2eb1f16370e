// The browser's two stores, which may be full or forbidden.

import { notify } from '../notice.js';

/** @typedef {'localStorage' | 'sessionStorage'} Area */

export const PREFIX = 'lucena.2.';
let warned = false;

/** @type {(area: Area, key: string) => string | null} */
export function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(text: string | null) => any} Nothing if there is no text, or it is damaged. */
export function parse(text) {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(area: Area, key: string, text: string) => boolean} Tells whether it was stored. */
export function write(area, key, text) {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    if (!warned) notify('The browser will not store this much. Download what you need, or remove earlier work under Load.');
    warned = true;
    return false;
  }
}

/** @type {(prefix: string) => string[]} Of the store that tabs share, sorted. */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();
  } catch {
    return [];
  }
}
