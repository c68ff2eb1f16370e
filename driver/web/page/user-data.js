// Replacing the user's game, weights, book, match or puzzles. The old value stays in History, and Undo is offered.

import { showGame, withPositions } from './actions.js';
import { describe, isWorthSaving } from './describe.js';
import { orientationFor, usersGame } from './game.js';
import { addToHistory } from './storage/history.js';
import { currentGameKey, reopenGame, storeNewGame } from './storage/own-game.js';
import { state, update } from './store.js';
import { showToast } from './toast.js';
import { serialize } from './tree.js';

/** @import { StoredGame } from './types.js' */
/** @import { State } from './store.js' */
/** @import { DataKind, HistoryEntry } from './storage/history.js' */

/** @type {(text: string, isUnchanged: () => boolean, undo: () => unknown) => void} Undo never discards later work. */
export function offerUndo(text, isUnchanged, undo) {
  showToast(text, () => (isUnchanged() ? undo() : showToast('Nothing was undone, since it has changed again.')));
}

/**
 * @template {Exclude<DataKind, 'game'>} K
 * @param {K} kind
 * @param {State[K]} value
 * @param {string} [edit] What has happened, if it is only an edit. History keeps fewer of those.
 */
export function replace(kind, value, edit) {
  const old = state[kind];
  const isKept = isWorthSaving(kind, old) && serialize(old) !== serialize(value);
  if (isKept) addToHistory(kind, old, { isMinor: edit !== undefined });
  update({ [kind]: value });
  if (!isKept) return;
  const text = `${edit ?? `${describe(kind, old).label} replaced.`} The previous version is in History, under Load.`;
  offerUndo(text, () => state[kind] === value, () => restoreValue(kind, old));
}

/** @type {(kind: Exclude<DataKind, 'game'>, value: any) => void} */
function restoreValue(kind, value) {
  const { label, title } = describe(kind, value);
  showToast(`${label} restored: ${title}.`);
  replace(kind, value);
}

/** @param {() => Promise<void>} open Puts another game on the board. */
async function leaveGame(open) {
  const [key, { game, node, bottom }] = [currentGameKey(), usersGame()];
  await open();
  if (!isWorthSaving('game', game)) return;
  showToast('The previous game is in History, under Load.', () => restoreGame(key, { node, bottom }));
}

/** @type {(stored: StoredGame, changes?: Partial<State>) => Promise<void>} */
export const replaceGame = (stored, changes) => leaveGame(async () => {
  const game = await withPositions(stored);
  storeNewGame(game);
  showGame(game, { bottom: orientationFor(game), ...changes });
});

/** @type {(key: string, changes?: Partial<State>) => Promise<void>} */
export const restoreGame = (key, changes) => leaveGame(async () => {
  await reopenGame(key, (game, spent) => showGame(game, { bottom: orientationFor(game), spent, ...changes }));
  showToast('Game restored.');
});

/** @param {HistoryEntry} entry */
export const restore = ({ key, kind, value }) => (kind === 'game' ? restoreGame(key) : restoreValue(kind, value));

/**
 * Has the server make another book of the present one. If that changes meanwhile, it asks again.
 * @type {<Reply>(ask: (book: State['book']) => Promise<Reply>, apply: (reply: Reply) => void) => Promise<Reply>}
 */
export async function editBook(ask, apply) {
  for (;;) {
    const { book } = state;
    const reply = await ask(book);
    if (state.book !== book) continue;
    apply(reply);
    return reply;
  }
}
