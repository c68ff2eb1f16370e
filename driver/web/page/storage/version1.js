// What the first release of the page stored, in today's shapes. Its keys are only read, never changed.

import { newGame, sideOf } from '../game.js';
import { chain, edited } from '../tree.js';
import { parse, read } from './browser.js';

/** @import * as T from '../types.js' */
/** @import { Area } from './browser.js' */
/** @typedef {T.Path & Record<T.Color, T.Seat> & {tags: [string, string][], comments: string[], ending: T.Ending | null}} Game1 */

/** @type {(area: Area, key: string) => any} Weights, books, puzzles and the tally have kept their shapes. */
export const stored1 = (area, key) => parse(read(area, `lucena.1.${key}`));

/** @type {(nodes: T.BareNode[], game: Game1) => {nodes: T.BareNode[], path: number[]}} Adds a game's one line to a tree. */
function merged(nodes, { moves, comments, ending }) {
  const path = [0];
  for (const move of moves) {
    const parent = path[path.length - 1];
    const { children } = nodes[parent];
    const known = children.find((child) => nodes[child].move === move);
    path.push(known ?? nodes.length);
    if (!known) nodes = [...edited(nodes, parent, { children: [...children, nodes.length] }), { parent, children: [], move }];
  }
  path.forEach((id, ply) => comments[ply] && (nodes = edited(nodes, id, { comment: comments[ply] })));
  return { nodes: ending ? edited(nodes, path[moves.length], { ending }) : nodes, path };
}

/** @type {(game: Game1, earlier?: Game1 | null) => {game: T.BareGame, path: number[]}} The earlier line becomes the main one. */
function upgraded(game, earlier) {
  const { nodes, path } = merged(earlier ? merged(chain([]), earlier).nodes : chain([]), game);
  const fresh = newGame(game, { white: game.white, black: game.black });
  const loaded = game.tags.length > 0 && game.white.player === 'human' && game.black.player === 'human';
  const tags = loaded ? game.tags : [...new Map([...fresh.tags, ...game.tags])];
  return { game: { ...fresh, tags, nodes, head: path[path.length - 1], loaded }, path };
}

/** @param {Area} area What belongs to a tab, if that release left any. */
export function tab1(area) {
  const [old, cursor, earlier, attempt] = ['game', 'cursor', 'shelved', 'attempt'].map((key) => stored1(area, key));
  const plain = ['paused', 'bottom', 'analysing', 'panel'].map((key) => [key, stored1(area, key)]);
  const settings = Object.fromEntries(plain.filter(([, value]) => value !== undefined));
  if (!old) return Object.keys(settings).length > 0 ? settings : undefined;
  const { game, path } = upgraded(old, earlier);
  const tab = { ...settings, game, node: path[cursor] ?? game.head };
  if (!attempt) return tab;
  const { puzzle, solver, progress, flawless } = attempt;
  const answer = puzzle.moves[old.moves.length] ?? '';
  const parked = upgraded(attempt.parked).game;
  return {
    ...tab,
    attempt: { exercise: { kind: 'puzzle', puzzle }, solver, progress, flawless, answer, remark: '' },
    parked: { game: parked, node: parked.head, spent: 0, bottom: sideOf(parked) },
  };
}
