// The history of games, weights and so on, shared by all tabs. An entry is never rewritten, so no tab can overwrite another's.

import { serialize } from '../tree.js';
import { PREFIX, keysWithPrefix, parse, read, write } from './browser.js';

/** @typedef {'game' | 'weights' | 'book' | 'match' | 'puzzleSet'} DataKind */
/** @typedef {{key: string, kind: DataKind, time: number, value: any}} HistoryEntry */

/** `shelf` is part of the stored keys. */
const HISTORY_PREFIX = `${PREFIX}shelf.`;
const MAX_PER_KIND = 100;

/** @param {string} key */
export const removeFromHistory = (key) => localStorage.removeItem(key);

/**
 * Returns the entry's key, or undefined if it cannot be stored. A duplicate replaces the older entry.
 * @param {DataKind} kind
 * @param {unknown} value
 * @param {string} [previousKey] The key of an earlier version of the same item, which is removed.
 */
export function addToHistory(kind, value, previousKey) {
  const text = serialize(value);
  const keys = keysWithPrefix(`${HISTORY_PREFIX}${kind}.`);
  const key = `${HISTORY_PREFIX}${kind}.${Date.now()}.${crypto.randomUUID().slice(0, 8)}`;
  const duplicate = keys.find((each) => read('localStorage', each) === text);
  if (!write('localStorage', key, text)) return duplicate;
  const kept = keys.filter((each) => each !== previousKey && each !== duplicate).slice(1 - MAX_PER_KIND);
  keys.filter((each) => !kept.includes(each)).forEach(removeFromHistory);
  return key;
}

/** @returns {HistoryEntry[]} The latest first. */
export function readHistory() {
  const entries = keysWithPrefix(HISTORY_PREFIX).map((key) => {
    const [kind, time] = key.slice(HISTORY_PREFIX.length).split('.');
    return { key, kind: /** @type {DataKind} */ (kind), time: Number(time), value: parse(read('localStorage', key)) };
  });
  return entries.filter(({ value }) => value).sort((a, b) => b.time - a.time);
}
