// Replacing the user's game, weights, book, match or puzzles. The old value goes to the history first, and Undo is offered.

import { deleteNode, openGame } from './actions.js';
import { formatElo, pluralize } from './format.js';
import { orientationFor } from './game.js';
import { addToHistory } from './storage/history.js';
import { state, update } from './store.js';
import { showToast } from './toast.js';
import { lineThrough } from './tree.js';

/** @import * as T from './types.js' */
/** @import { DataKind } from './storage/history.js' */

/** @param {T.GameRecord} record */
export function describeGame({ tags, start, nodes }) {
  const tagValues = new Map(tags);
  const players = ['White', 'Black'].map((side) => tagValues.get(side) ?? '?').join(' – ');
  const main = lineThrough(nodes, 0);
  const length = main.length > 1 && pluralize(Math.floor(main.length / 2), 'move');
  const details = [nodes.find((node) => node.ending)?.ending?.result, length, nodes.length > main.length && 'variations'];
  return {
    title: players === '? – ?' ? tagValues.get('Event') ?? start ?? players : players,
    details: [...details, tagValues.get('Date')].filter((detail) => detail && !detail.includes('?')).join(' · '),
  };
}

/** @typedef {{title: string, details: string}} Description */

/** @type {Record<DataKind, {label: string, isWorthSaving: (value: any) => boolean, describe: (value: any) => Description}>} */
const KINDS = {
  game: {
    label: 'Game',
    isWorthSaving: (/** @type {T.StoredGame} */ { nodes, start }) => nodes.length > 1 || start !== null,
    describe: describeGame,
  },
  weights: {
    label: 'Weights',
    isWorthSaving: (/** @type {T.Weights} */ { text, dials }) => (
      Object.keys(dials).length > 0 || !state.config.presets.some((preset) => preset.text === text)
    ),
    describe: (/** @type {T.Weights} */ { name, dials }) => (
      { title: name, details: pluralize(Object.keys(dials).length, 'change') }
    ),
  },
  book: {
    label: 'Book',
    isWorthSaving: (/** @type {T.Book} */ { text, added }) => text !== null || added.length > 0,
    describe: (/** @type {T.Book} */ { name, added }) => ({ title: name, details: `${pluralize(added.length, 'line')} added` }),
  },
  match: {
    label: 'Match',
    isWorthSaving: (/** @type {T.Match} */ { standing }) => standing !== null,
    describe: (/** @type {T.Match & {standing: T.MatchScore}} */ { standing }) => (
      { title: formatElo(standing), details: pluralize(2 * standing.pairs.length, 'game') }
    ),
  },
  puzzleSet: {
    label: 'Puzzles',
    isWorthSaving: () => true,
    describe: (/** @type {T.PuzzleSet} */ { name, puzzles }) => ({ title: name, details: pluralize(puzzles.length, 'puzzle') }),
  },
};

/** @type {(kind: DataKind, value: unknown) => boolean} Whether it holds anything that the page does not start with. */
export const isWorthSaving = (kind, value) => Boolean(value) && KINDS[kind].isWorthSaving(value);

/** @type {(kind: DataKind, value: unknown) => Description & {label: string}} */
export const describe = (kind, value) => ({ label: KINDS[kind].label, ...KINDS[kind].describe(value) });

/** @type {(kind: DataKind, value: unknown) => boolean} Whether it may now be replaced. If saving fails, the user decides. */
const saveBeforeReplacing = (kind, value) => !isWorthSaving(kind, value) || addToHistory(kind, value) !== undefined
  || confirm(`${KINDS[kind].label}: the browser has no room to save the current one. Replace it anyway?`);

/**
 * @template {Exclude<DataKind, 'game'>} K
 * @param {K} kind
 * @param {import('./store.js').State[K]} value
 * @param {string} [what] What has happened, for the message that offers Undo.
 */
export function replace(kind, value, what = `${KINDS[kind].label} replaced.`) {
  const old = state[kind];
  if (!saveBeforeReplacing(kind, old)) return;
  update({ [kind]: value });
  if (isWorthSaving(kind, old)) showToast(`${what} The previous version is in History, under Load.`, () => restore(kind, old));
}

/** The game that the user left for an exercise, or else the one on the board. */
export const usersGame = () => state.parked ?? { game: state.game, node: state.node, spent: state.spent, bottom: state.bottom };

/**
 * @param {T.StoredGame} game
 * @param {Partial<import('./store.js').State>} [changes]
 */
export async function replaceGame(game, changes) {
  const { game: old, ...view } = usersGame();
  if (!saveBeforeReplacing('game', old)) return;
  await openGame(game, { bottom: orientationFor(game), ...changes });
  if (isWorthSaving('game', old)) showToast('The previous game is in History, under Load.', () => replaceGame(old, view));
}

/** Deletes the move on the board, and all that follows it. */
export function deleteMoves() {
  const { game, node, gameId, attempt } = state;
  if (node === 0 || attempt || !saveBeforeReplacing('game', game)) return;
  // With a new id, the shortened game does not overwrite the full one in the history.
  deleteNode({ gameId: gameId + 1 });
  showToast(`Deleted from ${game.nodes[node].ply.san} on.`, () => openGame(game, { node }));
}

/** @type {(kind: DataKind, value: any) => unknown} */
export const restore = (kind, value) => (kind === 'game' ? replaceGame(value) : replace(kind, value));
