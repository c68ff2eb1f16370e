// What one tab shows: its game, exercise and quick match. A reload comes back to it, and a new tab starts from the
// one that was used last.

import { showGame, withPositions } from '../actions.js';
import { isWorthSaving } from '../describe.js';
import { usersGame } from '../game.js';
import { STANDARD_START, newGame } from '../scoresheet.js';
import { state, update, watch } from '../store.js';
import { showError } from '../toast.js';
import { serialize } from '../tree.js';
import { read, save, write } from './database.js';
import { addToHistory, historyKey } from './history.js';
import { currentGameKey, ownsGame, reopenGame, storeGame, storeNewGame } from './own-game.js';
import { readWebStorage, writeSession } from './web-storage.js';

/** @import { TabRecord } from '../types.js' */

export const LAST_TAB = 'tab';
const THIS_TAB = 'lucena.3.tab';

/** @returns {TabRecord} */
function tabRecord() {
  const { game, node, bottom, attempt, analysing, match, panel } = state;
  const view = { node: usersGame().node, bottom: usersGame().bottom };
  const exercise = attempt && { game, node, bottom, attempt };
  return { game: currentGameKey(), view, exercise, settings: { analysing, match, panel } };
}

/** @type {(record: TabRecord, wasOwned: boolean) => Promise<void>} */
async function showTab({ game: key, view, exercise, settings }, wasOwned) {
  update(settings);
  if (!key) return;
  await reopenGame(key, (game, spent) => showGame(game, { ...view, spent }), wasOwned);
  if (!exercise) return;
  const { game, ...rest } = exercise;
  showGame(await withPositions(game), { ...rest, parked: usersGame() });
}

/** @param {() => Promise<TabRecord | undefined>} migrated What an earlier release stored for this tab. */
export async function openTab(migrated) {
  const own = readWebStorage('sessionStorage', THIS_TAB);
  const record = own ?? await migrated() ?? await read(LAST_TAB);
  if (record) await showTab(record, Boolean(own?.isOwner)).catch(showError);
  if (state.gameId > 0) return;
  const game = await withPositions(newGame(STANDARD_START, state.setup));
  storeNewGame(game);
  showGame(game);
}

const storeThisTab = () => writeSession(THIS_TAB, serialize({ ...tabRecord(), isOwner: ownsGame() }));

export function initTabStorage() {
  let { match } = state;
  watch(['match'], () => {
    if (state.match === match) return;
    ({ match } = state);
    if (match && isWorthSaving('match', match)) addToHistory('match', match, { key: historyKey(match.seed) });
  });
  // Only a change makes this the tab that was used last. Opening or closing it does not.
  let isOpen = false;
  watch(['game', 'node', 'bottom', 'analysing', 'match', 'attempt', 'panel'], () => isOpen && write(LAST_TAB, tabRecord()));
  isOpen = true;
  watch(['isSaving'], () => state.isSaving || storeThisTab());
  const saveNow = () => {
    storeGame();
    storeThisTab();
    save();
  };
  addEventListener('pagehide', saveNow);
  document.addEventListener('visibilitychange', () => document.hidden && saveNow());
}
