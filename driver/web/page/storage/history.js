// History: every game, and the weights, books, matches and puzzle files that were replaced. All tabs share it.

import { serialize } from '../tree.js';
import { readAll, remove, write } from './database.js';

export const KINDS = /** @type {const} */ (['game', 'weights', 'book', 'match', 'puzzleSet']);

/** @typedef {typeof KINDS[number]} DataKind */
/**
 * @typedef {object} HistoryRecord
 * @property {DataKind} kind
 * @property {number} time
 * @property {any} value
 * @property {boolean} isMinor A game that was only looked at, or a version before a small edit. Only these are dropped.
 */
/** @typedef {HistoryRecord & {key: string}} HistoryEntry */

const PREFIX = 'history.';
const MAX_MINOR_PER_KIND = 100;

/** @param {string | number} [name] */
export const historyKey = (name = crypto.randomUUID()) => PREFIX + name;

/** @type {(kind: DataKind, value: unknown, options?: {key?: string, isMinor?: boolean, time?: number}) => string} */
export function addToHistory(kind, value, { key = historyKey(), isMinor = false, time = Date.now() } = {}) {
  write(key, { kind, time, isMinor, value });
  return key;
}

/** @returns {Promise<HistoryEntry[]>} The latest first. */
export async function readHistory() {
  return [...await readAll(PREFIX)].map(([key, record]) => ({ ...record, key })).sort((a, b) => b.time - a.time);
}

/** @param {Pick<HistoryRecord, 'kind' | 'value'>} record Equal for records that hold the same, but for a game's running clock. */
export const contentOf = ({ kind, value }) => kind + serialize({ ...value, spent: undefined, paused: undefined });

/** @type {(records: HistoryRecord[]) => Promise<string[]>} Adds those that History lacks, and returns the key of each. */
export async function mergeIntoHistory(records) {
  const known = new Map((await readHistory()).map((entry) => [contentOf(entry), entry]));
  return records.map((record) => {
    const same = known.get(contentOf(record));
    if (same && (record.isMinor || !same.isMinor)) return same.key;
    const key = addToHistory(record.kind, record.value, record);
    known.set(contentOf(record), { ...record, key });
    return key;
  });
}

/** Drops the oldest minor entries, and returns what is left. */
export async function trimHistory() {
  /** @type {Partial<Record<DataKind, number>>} */
  const counts = {};
  const entries = await readHistory();
  const minor = entries.filter(({ isMinor }) => isMinor);
  const dropped = minor.filter(({ kind }) => (counts[kind] = (counts[kind] ?? 0) + 1) > MAX_MINOR_PER_KIND);
  await remove(dropped.map(({ key }) => key));
  return entries.filter((entry) => !dropped.includes(entry));
}
