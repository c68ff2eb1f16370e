// All of the user's work as one file, for another browser or for safety. Opening one adds to the work here.

import { withPositions } from '../actions.js';
import { api } from '../api.js';
import { isWorthSaving } from '../describe.js';
import { download } from '../files.js';
import { pluralize } from '../format.js';
import { usersGame } from '../game.js';
import { STANDARD_START } from '../scoresheet.js';
import { state, update } from '../store.js';
import { messageOf, showToast } from '../toast.js';
import { serialize } from '../tree.js';
import { replace, restoreGame } from '../user-data.js';
import { save } from './database.js';
import { mergeIntoHistory, readHistory } from './history.js';
import { currentGameKey, storeGame } from './own-game.js';
import { checkWork } from './shapes.js';
import { SHARED_KEYS } from './shared.js';

/** @import { HistoryRecord } from './history.js' */
/** @import { State } from '../store.js' */
/** @typedef {Pick<State, typeof SHARED_KEYS[number]> & {game: unknown, history: HistoryRecord[]}} Work */

const [FORMAT, VERSION] = ['lucena-work', 3];
const MAX_MEGABYTES = 400;

export async function downloadWork() {
  storeGame();
  const entries = (await readHistory()).filter(({ kind, value }) => isWorthSaving(kind, value));
  const history = entries.map(({ kind, time, isMinor, value }) => ({ kind, time, isMinor, value }));
  const { game, spent } = usersGame();
  const shared = Object.fromEntries(SHARED_KEYS.map((key) => [key, state[key]]));
  download(`${FORMAT}.json`, serialize({ format: FORMAT, version: VERSION, ...shared, game: { ...game, spent }, history }));
}

/** @type {(file: File) => Promise<Work>} */
async function readWork(file) {
  try {
    if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`the page takes up to ${MAX_MEGABYTES} MB of work`);
    const work = JSON.parse(await file.text());
    if (work?.format !== FORMAT) throw new Error('it is not a file from Save all work');
    if (work.version > VERSION) throw new Error('it is from a later release of Lucena');
    checkWork(work, 'work');
    // What is about to be used must satisfy the server too.
    await withPositions(work.game);
    await api('dials', { weights: work.weights });
    await api('facts', { line: STANDARD_START, book: work.book });
    return work;
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
  }
}

/** @param {Work} work Of two records of one position, the later counts. */
function mergeProgress({ cards, counted, tally, theme, setup, playerName }) {
  const later = Object.entries(cards).filter(([name, card]) => card.seen > (state.cards[name]?.seen ?? 0));
  update({
    cards: { ...state.cards, ...Object.fromEntries(later) },
    counted: [...new Set([...state.counted, ...counted])],
    tally: tally.tried > state.tally.tried ? tally : state.tally,
    theme: state.theme || theme,
    playerName: state.playerName || playerName,
    setup,
  });
}

/** @param {File} file */
export async function openWork(file) {
  const work = await readWork(file);
  const game = { kind: /** @type {const} */ ('game'), value: work.game, time: Date.now(), isMinor: true };
  const key = (await mergeIntoHistory([...work.history, game])).at(-1) ?? '';
  for (const kind of /** @type {const} */ (['weights', 'book', 'puzzleSet'])) {
    if (isWorthSaving(kind, work[kind])) replace(kind, work[kind]);
  }
  if (work.puzzleSet) update({ puzzleFilter: work.puzzleFilter, nextPuzzle: work.nextPuzzle });
  mergeProgress(work);
  if (isWorthSaving('game', work.game) && key !== currentGameKey()) await restoreGame(key);
  const opened = `Opened ${file.name}, with ${pluralize(work.history.length, 'item')} of History.`;
  showToast(await save() ? `${opened} What it replaced is in History too.` : `${opened} It is not saved.`);
}
