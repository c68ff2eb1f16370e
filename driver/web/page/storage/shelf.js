// Earlier work, which all tabs share. An entry is never rewritten, so no tab can overwrite another's.

import { bare } from '../tree.js';
import { PREFIX, keysFrom, parse, read, write } from './browser.js';

/** @typedef {'game' | 'weights' | 'book' | 'match' | 'puzzleSet'} Kind */
/** @typedef {{key: string, kind: Kind, time: number, value: any}} Entry */

const SHELF = `${PREFIX}shelf.`;
const MOST_OF_A_KIND = 100;

/** @param {string} key */
export const discard = (key) => localStorage.removeItem(key);

/**
 * Gives the key under which the work now stands, or nothing if the browser refuses it.
 * What was there already only becomes the latest.
 * @param {Kind} kind
 * @param {unknown} value
 * @param {string} [outdated] The key of an earlier state of the same work, which this takes the place of.
 */
export function shelve(kind, value, outdated) {
  const text = bare(value);
  const keys = keysFrom(`${SHELF}${kind}.`);
  const key = `${SHELF}${kind}.${Date.now()}.${crypto.randomUUID().slice(0, 8)}`;
  const twin = keys.find((each) => read('localStorage', each) === text);
  if (!write('localStorage', key, text)) return twin;
  const kept = keys.filter((each) => each !== outdated && each !== twin).slice(1 - MOST_OF_A_KIND);
  keys.filter((each) => !kept.includes(each)).forEach(discard);
  return key;
}

/** @returns {Entry[]} The latest first. */
export function shelved() {
  const entries = keysFrom(SHELF).map((key) => {
    const [kind, time] = key.slice(SHELF.length).split('.');
    return { key, kind: /** @type {Kind} */ (kind), time: Number(time), value: parse(read('localStorage', key)) };
  });
  return entries.filter(({ value }) => value).sort((a, b) => b.time - a.time);
}
