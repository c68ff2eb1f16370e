// The work that all tabs share. They see each other's changes at once.

import { state, update, watch } from '../store.js';
import { serialize } from '../tree.js';
import { onOtherTabsWrite, read, write } from './database.js';

export const SHARED_KEYS = /** @type {const} */ ([
  'weights', 'book', 'cards', 'puzzleSet', 'puzzleFilter', 'nextPuzzle', 'counted', 'tally', 'theme', 'setup', 'playerName',
]);

/** @type {Map<string, unknown>} The values as last read or written, which need not be written again. */
const synced = new Map(SHARED_KEYS.map((key) => [key, state[key]]));

/** @param {readonly string[]} keys */
export async function readShared(keys = SHARED_KEYS) {
  await Promise.all(SHARED_KEYS.filter((key) => keys.includes(key)).map(async (key) => {
    const value = await read(key);
    if (value === undefined || serialize(value) === serialize(state[key])) return;
    synced.set(key, value);
    update({ [key]: value });
  }));
}

export function initSharedStorage() {
  for (const key of SHARED_KEYS) {
    watch([key], () => {
      if (synced.get(key) !== state[key]) write(key, state[key]);
      synced.set(key, state[key]);
    });
  }
  onOtherTabsWrite(readShared);
  // A tab that the browser froze has missed what the others did.
  for (const type of ['visibilitychange', 'focus']) addEventListener(type, () => document.hidden || readShared());
}
