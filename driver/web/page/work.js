// What the user has made. Whatever takes its place puts it on the shelf first, and offers to undo that.

import { cut, open } from './actions.js';
import { counted, eloText } from './format.js';
import { sideOf } from './game.js';
import { notify } from './notice.js';
import { shelve } from './storage/shelf.js';
import { state, update } from './store.js';
import { lineThrough } from './tree.js';

/** @import * as T from './types.js' */
/** @import { Kind } from './storage/shelf.js' */

/** @param {T.GameRecord} record */
export function describeGame({ tags, start, nodes }) {
  const named = new Map(tags);
  const players = ['White', 'Black'].map((side) => named.get(side) ?? '?').join(' – ');
  const main = lineThrough(nodes, 0);
  const length = main.length > 1 && counted(Math.floor(main.length / 2), 'move');
  const facts = [nodes.find((node) => node.ending)?.ending?.result, length, nodes.length > main.length && 'variations'];
  return {
    title: players === '? – ?' ? named.get('Event') ?? start ?? players : players,
    facts: [...facts, named.get('Date')].filter((fact) => fact && !fact.includes('?')).join(' · '),
  };
}

/** @typedef {{title: string, facts: string}} Description */

/** @type {Record<Kind, {label: string, isWork: (value: any) => boolean, describe: (value: any) => Description}>} */
const KINDS = {
  game: {
    label: 'Game',
    isWork: (/** @type {T.BareGame} */ { nodes, start }) => nodes.length > 1 || start !== null,
    describe: describeGame,
  },
  weights: {
    label: 'Dials',
    isWork: (/** @type {T.Weights} */ { text, dials }) => (
      Object.keys(dials).length > 0 || !state.offer.presets.some((preset) => preset.text === text)
    ),
    describe: (/** @type {T.Weights} */ { name, dials }) => (
      { title: name, facts: counted(Object.keys(dials).length, 'change') }
    ),
  },
  book: {
    label: 'Book',
    isWork: (/** @type {T.Book} */ { text, added }) => text !== null || added.length > 0,
    describe: (/** @type {T.Book} */ { name, added }) => ({ title: name, facts: `${counted(added.length, 'line')} added` }),
  },
  match: {
    label: 'Match',
    isWork: (/** @type {T.Match} */ { standing }) => standing !== null,
    describe: (/** @type {T.Match & {standing: T.Standing}} */ { standing }) => (
      { title: eloText(standing), facts: counted(2 * standing.pairs.length, 'game') }
    ),
  },
  puzzleSet: {
    label: 'Puzzles',
    isWork: () => true,
    describe: (/** @type {T.PuzzleSet} */ { name, puzzles }) => ({ title: name, facts: counted(puzzles.length, 'puzzle') }),
  },
};

/** @type {(kind: Kind, value: unknown) => boolean} Whether it holds anything that the page does not start with. */
export const isWork = (kind, value) => Boolean(value) && KINDS[kind].isWork(value);

/** @type {(kind: Kind, value: unknown) => Description & {label: string}} */
export const describe = (kind, value) => ({ label: KINDS[kind].label, ...KINDS[kind].describe(value) });

/** @type {(kind: Kind, value: unknown) => boolean} Tells whether it may be replaced. If it cannot be kept, the user decides. */
const putAside = (kind, value) => !isWork(kind, value) || shelve(kind, value) !== undefined
  || confirm(`${KINDS[kind].label}: the browser has no room to keep what is here now. Replace it anyway?`);

/**
 * @template {Exclude<Kind, 'game'>} K
 * @param {K} kind
 * @param {import('./store.js').State[K]} value
 * @param {string} message Says what has happened, if there was anything to lose.
 */
export function replace(kind, value, message) {
  const old = state[kind];
  if (!putAside(kind, old)) return;
  update({ [kind]: value });
  if (isWork(kind, old)) notify(message, () => bringBack(kind, old));
}

/** The game that the user left for an exercise, or else the one on the board. */
export const realGame = () => state.parked ?? { game: state.game, node: state.node, spent: state.spent, bottom: state.bottom };

/**
 * @param {T.BareGame} game
 * @param {Partial<import('./store.js').State>} [changes]
 */
export async function replaceGame(game, changes) {
  const { game: old, ...place } = realGame();
  if (!putAside('game', old)) return;
  await open(game, { bottom: sideOf(game), ...changes });
  if (isWork('game', old)) notify('The earlier game is kept under Load.', () => replaceGame(old, place));
}

/** Deletes the move on the board, and all that follows it. */
export function deleteMoves() {
  const { game, node, sitting, attempt } = state;
  if (node === 0 || attempt || !putAside('game', game)) return;
  // As a sitting of its own, it leaves the whole game on the shelf.
  cut({ sitting: sitting + 1 });
  notify(`Deleted from ${game.nodes[node].ply.san} on.`, () => open(game, { node }));
}

/** @type {(kind: Kind, value: any) => unknown} */
export const bringBack = (kind, value) => (
  kind === 'game' ? replaceGame(value) : replace(kind, value, `${KINDS[kind].label}: what was here is kept under Load.`)
);
