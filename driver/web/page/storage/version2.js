// Migrates what version 2 of the page stored, and through it version 1. Their keys are only read, never changed.

import { isWorthSaving } from '../describe.js';
import { formatResult } from '../format.js';
import { gameMoves } from '../scoresheet.js';
import { state } from '../store.js';
import { NULL_MOVE, promotePath, serialize } from '../tree.js';
import { read, save, write } from './database.js';
import { mergeIntoHistory } from './history.js';
import { SHARED_KEYS } from './shared.js';
import { LAST_TAB } from './tab.js';
import { readTabV1, readV1 } from './version1.js';
import { localKeys, readWebStorage } from './web-storage.js';

/** @import * as T from '../types.js' */
/** @import { DataKind, HistoryRecord } from './history.js' */
/** @import { StorageArea } from './web-storage.js' */
/** @typedef {T.StoredNode & {ending?: T.Outcome, fault?: Omit<T.Note, 'kind'> & {judgement: T.Judgement}}} NodeV2 */
/**
 * Its head was wherever the last move had been made, and any node could have a result.
 * @typedef {Omit<T.StoredGame, 'nodes' | 'ending'> & {nodes: NodeV2[], takenBack?: boolean, accuracy?: T.Accuracy}} GameV2
 */

const PREFIX = 'lucena.2.';
const HISTORY_PREFIX = `${PREFIX}shelf.`;
const MIGRATED = 'migrated';

/** @type {(game: GameV2) => number} The game is the main line, up to its result or to where it was taken back. */
function headOf({ nodes, head, takenBack, loaded }) {
  const main = [];
  for (let id = 0; id >= 0; id = nodes[id].children.find((child) => nodes[child].move !== NULL_MOVE) ?? -1) main.push(id);
  // A file has one result, so that marks its game even if another line was promoted over it.
  const ended = (loaded ? [...nodes.keys()] : main).find((id) => nodes[id].ending);
  return ended ?? (takenBack && main.includes(head) ? head : main[main.length - 1]);
}

/** @type {(node: NodeV2, isHead: boolean) => T.StoredNode} A result in a side line becomes a comment. */
function migrateNode({ ending, fault, ...node }, isHead) {
  const remark = ending && !isHead && [formatResult(ending.result), ending.reason].filter(Boolean).join(', ');
  return {
    ...node,
    ...(remark && { comment: `${node.comment ?? ''} ${remark}`.trim() }),
    ...(fault && { note: { kind: fault.judgement, mark: fault.mark, text: fault.text, best: fault.best } }),
  };
}

/** @type {(old: GameV2) => T.StoredGame} */
function migrateGame(old) {
  const { start, chess960, tags, white, black, control, loaded, accuracy } = old;
  const head = headOf(old);
  const nodes = promotePath(old.nodes.map((node, id) => migrateNode(node, id === head)), head);
  const game = { start, chess960, tags, nodes, head, ending: old.nodes[head].ending ?? null, white, black, control, loaded };
  return accuracy ? { ...game, review: { moves: gameMoves(game).join(' '), accuracy } } : game;
}

/** @type {(kind: DataKind, value: any, time?: number) => HistoryRecord} */
const recordOf = (kind, value, time = Date.now()) => ({ kind, value, time, isMinor: false });

/** @param {StorageArea} area */
const readTab = (area) => readWebStorage(area, `${PREFIX}tab`) ?? readTabV1(area);

/** @type {(old: any) => Promise<T.TabRecord>} Its game goes to History. */
async function migrateTab(old) {
  const { analysing = state.analysing, match = null, panel = state.panel, attempt, parked } = old;
  const { game, node, bottom = 'white', spent, paused } = parked ?? old;
  const clock = { ...(paused && { paused }), ...(spent && { spent }) };
  const [key = ''] = await mergeIntoHistory(game ? [recordOf('game', { ...migrateGame(game), ...clock })] : []);
  // A drill had no line to follow, and no progress to keep.
  const exercise = attempt && parked && attempt.exercise.kind !== 'drill'
    ? { game: { ...migrateGame(old.game), loaded: true }, node: old.node, bottom: old.bottom ?? attempt.solver, attempt }
    : null;
  return { game: key, view: { node, bottom }, exercise, settings: { analysing, match, panel } };
}

/** Moves the work that the tabs share, once. */
export const migrateShared = () => navigator.locks.request(MIGRATED, async () => {
  if (await read(MIGRATED)) return;
  const records = localKeys(HISTORY_PREFIX).flatMap((key) => {
    const [[kind, time], value] = [key.slice(HISTORY_PREFIX.length).split('.'), readWebStorage('localStorage', key)];
    return value ? [recordOf(/** @type {DataKind} */ (kind), kind === 'game' ? migrateGame(value) : value, Number(time))] : [];
  });
  await mergeIntoHistory(records);
  const tab = readTab('localStorage');
  if (tab) write(LAST_TAB, await migrateTab(tab));
  const played = (tab?.parked ?? tab)?.game;
  if (played && !played.loaded) write('setup', { white: played.white, black: played.black, control: played.control });
  for (const key of SHARED_KEYS) {
    const value = readWebStorage('localStorage', PREFIX + key) ?? readV1('localStorage', key);
    if (value !== undefined) write(key, value);
  }
  write(MIGRATED, true);
  await save();
});

/** What an earlier release stored for this very tab, if it was open then. */
export async function migrateThisTab() {
  // In version 1 each tab had weights, a book and puzzles of its own.
  const kinds = /** @type {const} */ (['weights', 'book', 'puzzleSet']);
  const own = kinds.map((kind) => recordOf(kind, readV1('sessionStorage', kind)));
  const others = own.filter(({ kind, value }) => isWorthSaving(kind, value) && serialize(value) !== serialize(state[kind]));
  if (others.length > 0) await mergeIntoHistory(others);
  const tab = readTab('sessionStorage');
  return tab && migrateTab(tab);
}
