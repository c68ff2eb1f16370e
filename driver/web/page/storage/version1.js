// Reads what version 1 of the page stored, in the form of version 2.

import { orientationFor } from '../game.js';
import { newGame } from '../scoresheet.js';
import { treeFromMoves, updateNode } from '../tree.js';
import { readWebStorage } from './web-storage.js';

/** @import * as T from '../types.js' */
/** @import { GameV2, NodeV2 } from './version2.js' */
/** @import { StorageArea } from './web-storage.js' */
/** @typedef {{tags: [string, string][], comments: string[], ending: T.Outcome | null}} AnnotationsV1 */
/** @typedef {T.MoveSequence & Record<T.Color, T.PlayerSettings> & AnnotationsV1} GameV1 */

/** @type {(area: StorageArea, key: string) => any} Weights, books, puzzles and the tally have the same format in version 2. */
export const readV1 = (area, key) => readWebStorage(area, `lucena.1.${key}`);

/** @type {(nodes: NodeV2[], game: GameV1) => {nodes: NodeV2[], path: number[]}} Adds a game's one line to a tree. */
function mergeLine(nodes, { moves, comments, ending }) {
  const path = [0];
  for (const move of moves) {
    const parent = path[path.length - 1];
    const { children } = nodes[parent];
    const id = children.find((child) => nodes[child].move === move) ?? nodes.length;
    path.push(id);
    if (!nodes[id]) nodes = [...updateNode(nodes, parent, { children: [...children, id] }), { parent, children: [], move }];
  }
  path.forEach((id, ply) => comments[ply] && (nodes = updateNode(nodes, id, { comment: comments[ply] })));
  const last = path[moves.length];
  return { nodes: ending ? nodes.with(last, { ...nodes[last], ending }) : nodes, path };
}

/** @type {(game: GameV1, earlier?: GameV1 | null) => {game: GameV2, path: number[]}} `earlier` becomes the main line. */
function migrateGame(game, earlier) {
  const { nodes, path } = mergeLine(earlier ? mergeLine(treeFromMoves([]), earlier).nodes : treeFromMoves([]), game);
  const fresh = newGame(game, { white: game.white, black: game.black });
  const loaded = game.tags.length > 0 && game.white.player === 'human' && game.black.player === 'human';
  const tags = loaded ? game.tags : [...new Map([...fresh.tags, ...game.tags])];
  return { game: { ...fresh, tags, nodes, head: path[path.length - 1], loaded }, path };
}

/** @param {StorageArea} area A tab's state, if version 1 stored any. */
export function readTabV1(area) {
  const [old, cursor, earlier, attempt] = ['game', 'cursor', 'shelved', 'attempt'].map((key) => readV1(area, key));
  const unchanged = ['paused', 'bottom', 'analysing', 'panel'].map((key) => [key, readV1(area, key)]);
  const settings = Object.fromEntries(unchanged.filter(([, value]) => value !== undefined));
  if (!old) return Object.keys(settings).length > 0 ? settings : undefined;
  const { game, path } = migrateGame(old, earlier);
  const tab = { ...settings, game, node: path[cursor] ?? game.head };
  if (!attempt) return tab;
  const { puzzle, solver, progress, flawless } = attempt;
  const answer = puzzle.moves[old.moves.length] ?? '';
  const parked = migrateGame(attempt.parked).game;
  return {
    ...tab,
    attempt: { exercise: { kind: 'puzzle', puzzle }, solver, progress, flawless, answer, remark: '' },
    parked: { game: parked, node: parked.head, spent: 0, bottom: orientationFor(parked) },
  };
}
