// Games, weights, books, matches and puzzle files, as a list names them.

import { formatElo, formatResult, pluralize } from './format.js';
import { gameLine } from './scoresheet.js';
import { state } from './store.js';

/** @import * as T from './types.js' */
/** @import { DataKind } from './storage/history.js' */
/** @typedef {{title: string, details: string}} Description */

/** @type {(game: T.GameRecord, name: string) => string} Empty if it is missing or unknown. */
export const tagOf = ({ tags }, name) => tags.find(([each, value]) => each === name && !/^[?.-]*$/.test(value))?.[1] ?? '';

/** @type {(game: T.GameRecord) => Description} */
export function describeGame(game) {
  const players = ['White', 'Black'].map((side) => tagOf(game, side) || '?').join(' – ');
  const event = tagOf(game, 'ChapterName') || tagOf(game, 'Event');
  const title = players === '? – ?' ? event || game.start || 'No names' : players;
  const { length } = gameLine(game);
  const details = [
    event !== title && event,
    tagOf(game, 'Round') && `round ${tagOf(game, 'Round')}`,
    game.ending && formatResult(game.ending.result),
    length > 1 && pluralize(Math.floor(length / 2), 'move'),
    game.nodes.length > length && 'variations',
    tagOf(game, 'Date').replaceAll('.??', ''),
  ];
  return { title, details: details.filter(Boolean).join(' · ') };
}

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
