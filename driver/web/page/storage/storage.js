// Keeps the state over a reload. Dials, book and puzzles are shared by all tabs, which see each other's changes at once.
// The game and the quick match are a tab's own; a new tab starts from the last one that was used.

import { state, update, watch } from '../store.js';
import { bare } from '../tree.js';
import { isWork } from '../work.js';
import { PREFIX, parse, read, write } from './browser.js';
import { shelve } from './shelf.js';
import { stored1, tab1 } from './version1.js';

/** @import { State } from '../store.js' */

/** @type {(keyof State)[]} */
const SHARED = ['weights', 'book', 'puzzleSet', 'puzzleFilter', 'nextPuzzle', 'counted', 'tally', 'theme'];
/** @type {(keyof State)[]} */
const OWN = ['game', 'node', 'paused', 'bottom', 'analysing', 'match', 'attempt', 'parked', 'panel'];
const TAB = `${PREFIX}tab`;
/** A click is drawn before its game is written. */
const DELAY_MS = 150;

/** @type {Map<string, unknown>} The shared values as the store has them, which need no writing back. */
const inStep = new Map();

/** Takes over what other tabs have changed. */
function readShared() {
  const changes = SHARED.flatMap((key) => {
    const value = parse(read('localStorage', PREFIX + key)) ?? stored1('localStorage', key);
    // A value that the browser refused to store is newer than the stored one.
    const isAhead = inStep.has(key) && inStep.get(key) !== state[key];
    if (value === undefined || isAhead || bare(value) === bare(state[key])) return [];
    inStep.set(key, value);
    return [[key, value]];
  });
  update(Object.fromEntries(changes));
}

/** @returns {Partial<Omit<State, 'game'>> & {game?: import('../types.js').BareGame}} */
export function recall() {
  readShared();
  const own = parse(read('sessionStorage', TAB));
  if (own) return own;
  // In the first release each tab had dials, a book and puzzles of its own.
  for (const kind of /** @type {const} */ (['weights', 'book', 'puzzleSet'])) {
    const value = stored1('sessionStorage', kind);
    if (isWork(kind, value) && bare(value) !== bare(state[kind])) shelve(kind, value);
  }
  return tab1('sessionStorage') ?? parse(read('localStorage', TAB)) ?? tab1('localStorage') ?? {};
}

/**
 * Gives a function that brings the shelf's copy of work under way up to date.
 * @param {'game' | 'match'} kind
 * @param {() => {work: unknown, identity: unknown}} current
 */
function draft(kind, current) {
  /** @type {string | undefined} */
  let key;
  /** @type {{work?: unknown, identity?: unknown, saved?: unknown}} */
  let last = {};
  const save = () => {
    if (last.work !== last.saved && isWork(kind, last.work)) key = shelve(kind, last.work, key) ?? key;
    last.saved = last.work;
  };
  watch([kind], () => {
    const now = current();
    const isAnother = now.identity !== last.identity;
    if (isAnother) {
      save();
      key = undefined;
    }
    last = { ...last, ...now };
    // Saved as it was opened, it takes over the entry that it came from.
    if (isAnother) save();
  });
  return save;
}

export function keepState() {
  for (const key of SHARED) {
    inStep.set(key, state[key]);
    watch([key], () => {
      if (inStep.get(key) !== state[key] && write('localStorage', PREFIX + key, bare(state[key]))) inStep.set(key, state[key]);
    });
  }
  addEventListener('storage', ({ key }) => SHARED.some((shared) => key === PREFIX + shared) && readShared());

  const drafts = [
    draft('game', () => ({ work: state.parked?.game ?? state.game, identity: state.sitting })),
    draft('match', () => ({ work: state.match, identity: state.match?.seed })),
  ];
  let timer = 0;
  const flush = () => {
    clearTimeout(timer);
    timer = 0;
    const text = bare({ ...Object.fromEntries(OWN.map((key) => [key, state[key]])), spent: state.spent });
    write('sessionStorage', TAB, text);
    write('localStorage', TAB, text);
    for (const save of drafts) save();
  };
  watch(OWN, () => (timer ||= setTimeout(flush, DELAY_MS)));
  addEventListener('pagehide', flush);
  // A tab that the browser froze has missed what the others did.
  document.addEventListener('visibilitychange', () => (document.hidden ? flush() : readShared()));
}
