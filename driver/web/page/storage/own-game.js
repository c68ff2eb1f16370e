// Keeps the user's game in History as it is played. One tab holds a game's lock. Another that opens it has a copy,
// which becomes a game of its own at its first change.

import { withPositions } from '../actions.js';
import { usersGame } from '../game.js';
import { awaitsComputer, isOnTheClock } from '../scoresheet.js';
import { watch } from '../store.js';
import { read, save } from './database.js';
import { addToHistory, historyKey } from './history.js';

/** @import { Game } from '../types.js' */
/** @typedef {{isGranted: Promise<boolean>, release: () => void}} Lock */

/** After a reload, the page before may not have let go yet. */
const RELOAD_WAIT_MS = 2000;

/** @type {{key: string, lock: Lock | null, game: Game | null, spent: number}} With the game as it was last stored. */
let current = { key: '', lock: null, game: null, spent: 0 };

export const currentGameKey = () => current.key;
export const ownsGame = () => current.lock !== null;

/** @type {(key: string, options?: LockOptions) => Lock} */
function requestLock(key, options = {}) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  const isGranted = new Promise((resolve) => {
    navigator.locks.request(key, options, (lock) => (resolve(lock !== null), released)).catch(() => resolve(false));
  });
  return { isGranted, release };
}

/** @type {(game: Game, spent: number) => void} */
function store(game, spent) {
  const key = current.lock ? current.key : historyKey();
  current = { key, lock: current.lock ?? requestLock(key), game, spent };
  addToHistory('game', { ...game, spent }, { key, isMinor: game.nodes.length === 1 });
}

/** Stores the user's game, if it or its clock has changed. */
export function storeGame() {
  const { game, spent } = usersGame();
  if (current.game && (game !== current.game || spent !== current.spent)) store(game, spent);
}

/** @param {typeof current} next */
function switchTo(next) {
  storeGame();
  const { lock } = current;
  current = next;
  save().then(() => lock?.release());
}

/** @param {Game} game It is about to go on the board. Until it changes, it has only been looked at. */
export function storeNewGame(game) {
  const key = addToHistory('game', { ...game, spent: 0 }, { isMinor: true });
  switchTo({ key, lock: requestLock(key), game, spent: 0 });
}

/** @param {{isMinor: boolean}} options */
export function storeCopyOfGame(options) {
  const { game, spent } = usersGame();
  addToHistory('game', { ...game, spent }, options);
}

/**
 * Takes a game from History. Unless this tab had it before a reload, no clock or computer starts unasked.
 * @param {string} key
 * @param {(game: Game, spent: number) => void} show
 * @param {boolean} [wasOwned]
 */
export async function reopenGame(key, show, wasOwned = false) {
  await save();
  const lock = requestLock(key, wasOwned ? { signal: AbortSignal.timeout(RELOAD_WAIT_MS) } : { ifAvailable: true });
  try {
    const [isOwned, record] = [await lock.isGranted, await read(key)];
    if (!record) throw new Error('That game is no longer in History.');
    const { spent = 0, ...stored } = record.value;
    const found = await withPositions(stored);
    const pauses = !(wasOwned && isOwned) && !found.paused && (isOnTheClock(found) || awaitsComputer(found));
    const game = pauses ? { ...found, paused: true } : found;
    switchTo({ key, lock: isOwned ? lock : null, game, spent });
    if (pauses && isOwned) store(game, spent);
    show(game, spent);
  } catch (error) {
    lock.release();
    throw error;
  }
}

export function initGameStorage() {
  watch(['game', 'parked'], storeGame);
}
