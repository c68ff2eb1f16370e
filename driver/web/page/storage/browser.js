// localStorage and sessionStorage, which may be full or blocked.

import { showToast } from '../toast.js';

/** @typedef {'localStorage' | 'sessionStorage'} StorageArea */

export const PREFIX = 'lucena.2.';
let warned = false;

/** @type {(area: StorageArea, key: string) => string | null} */
export function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(text: string | null) => any} Undefined if there is no text, or it is not JSON. */
export function parse(text) {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(area: StorageArea, key: string, text: string) => boolean} Returns whether it was stored. */
export function write(area, key, text) {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    if (!warned) showToast('The browser storage is full. Download what you need, or remove items from History, under Load.');
    warned = true;
    return false;
  }
}

/** @type {(prefix: string) => string[]} In localStorage, sorted. */
export function keysWithPrefix(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();
  } catch {
    return [];
  }
}
