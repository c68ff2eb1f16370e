// Persists the state across reloads. Weights, book and puzzles are shared by all tabs, which see each other's changes at once.
// The game and the quick match belong to one tab; a new tab starts from the last one that was used.

import { state, update, watch } from '../store.js';
import { serialize } from '../tree.js';
import { isWorthSaving } from '../user-data.js';
import { PREFIX, parse, read, write } from './browser.js';
import { addToHistory } from './history.js';
import { readTabV1, readV1 } from './version1.js';

/** @import { State } from '../store.js' */

/** @type {(keyof State)[]} */
const SHARED_KEYS = ['weights', 'book', 'puzzleSet', 'puzzleFilter', 'nextPuzzle', 'counted', 'tally', 'theme'];
/** @type {(keyof State)[]} */
const TAB_KEYS = ['game', 'node', 'paused', 'bottom', 'analysing', 'match', 'attempt', 'parked', 'panel'];
const TAB_STORAGE_KEY = `${PREFIX}tab`;
/** Writes are delayed, so that a click is painted first. */
const DELAY_MS = 150;

/** @type {Map<string, unknown>} The shared values as last read or written, which need not be written again. */
const synced = new Map();

/** Loads what other tabs have changed. */
function readShared() {
  const changes = SHARED_KEYS.flatMap((key) => {
    const value = parse(read('localStorage', PREFIX + key)) ?? readV1('localStorage', key);
    // A value that the browser refused to store is newer than the stored one.
    const isUnsaved = synced.has(key) && synced.get(key) !== state[key];
    if (value === undefined || isUnsaved || serialize(value) === serialize(state[key])) return [];
    synced.set(key, value);
    return [[key, value]];
  });
  update(Object.fromEntries(changes));
}

/** @returns {Partial<Omit<State, 'game'>> & {game?: import('../types.js').StoredGame}} */
export function loadState() {
  readShared();
  const tabState = parse(read('sessionStorage', TAB_STORAGE_KEY));
  if (tabState) return tabState;
  // In version 1 each tab had weights, a book and puzzles of its own.
  for (const kind of /** @type {const} */ (['weights', 'book', 'puzzleSet'])) {
    const value = readV1('sessionStorage', kind);
    if (isWorthSaving(kind, value) && serialize(value) !== serialize(state[kind])) addToHistory(kind, value);
  }
  return readTabV1('sessionStorage') ?? parse(read('localStorage', TAB_STORAGE_KEY)) ?? readTabV1('localStorage') ?? {};
}

/**
 * Returns a function that updates the history's copy of the game or match in progress.
 * @param {'game' | 'match'} kind
 * @param {() => {value: unknown, identity: unknown}} current
 */
function autosave(kind, current) {
  /** @type {string | undefined} */
  let key;
  /** @type {{value?: unknown, identity?: unknown, saved?: unknown}} */
  let last = {};
  const save = () => {
    if (last.value !== last.saved && isWorthSaving(kind, last.value)) key = addToHistory(kind, last.value, key) ?? key;
    last.saved = last.value;
  };
  watch([kind], () => {
    const now = current();
    const isAnother = now.identity !== last.identity;
    if (isAnother) {
      save();
      key = undefined;
    }
    last = { ...last, ...now };
    // Saving it before any change makes it replace the history entry that it came from.
    if (isAnother) save();
  });
  return save;
}

export function initStorage() {
  for (const key of SHARED_KEYS) {
    synced.set(key, state[key]);
    watch([key], () => {
      const value = state[key];
      if (synced.get(key) !== value && write('localStorage', PREFIX + key, serialize(value))) synced.set(key, value);
    });
  }
  addEventListener('storage', ({ key }) => SHARED_KEYS.some((shared) => key === PREFIX + shared) && readShared());

  const autosaves = [
    autosave('game', () => ({ value: state.parked?.game ?? state.game, identity: state.gameId })),
    autosave('match', () => ({ value: state.match, identity: state.match?.seed })),
  ];
  let timer = 0;
  const flush = () => {
    clearTimeout(timer);
    timer = 0;
    const text = serialize({ ...Object.fromEntries(TAB_KEYS.map((key) => [key, state[key]])), spent: state.spent });
    write('sessionStorage', TAB_STORAGE_KEY, text);
    write('localStorage', TAB_STORAGE_KEY, text);
    for (const save of autosaves) save();
  };
  watch(TAB_KEYS, () => (timer ||= setTimeout(flush, DELAY_MS)));
  addEventListener('pagehide', flush);
  // A tab that the browser froze has missed what the others did.
  document.addEventListener('visibilitychange', () => (document.hidden ? flush() : readShared()));
}
