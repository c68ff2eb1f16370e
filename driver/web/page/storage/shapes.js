// Checks that a file of work holds what the page expects. A wrong value, once stored, would break every later visit.

import { lineThrough } from '../tree.js';

/** @typedef {(value: any, path: string) => void} Shape Throws an error that names the path. */

/** @type {(what: string, test: (value: any) => boolean) => Shape} */
const is = (what, test) => (value, path) => {
  if (!test(value)) throw new Error(`${path} is not ${what}`);
};

/** @type {(...shapes: Shape[]) => Shape} */
const all = (...shapes) => (value, path) => shapes.forEach((shape) => shape(value, path));
/** @type {(shape: Shape) => Shape} */
const optional = (shape) => (value, path) => value === undefined || value === null || shape(value, path);
/** @type {(shape: Shape) => Shape} */
const each = (shape) => (value, path) => Object.entries(value).forEach(([key, item]) => shape(item, `${path}.${key}`));

const text = is('a text', (value) => typeof value === 'string');
const number = is('a number', Number.isFinite);
const flag = is('true or false', (value) => typeof value === 'boolean');
const anyObject = is('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));

/** @param {Shape} shape */
const list = (shape) => all(is('a list', Array.isArray), each(shape));
/** @type {(fields: Record<string, Shape>) => Shape} */
const object = (fields) => all(anyObject, (value, path) => (
  Object.entries(fields).forEach(([key, shape]) => shape(value[key], `${path}.${key}`))
));

const dial = is('a number or a text', (value) => Number.isFinite(value) || typeof value === 'string');
const weights = object({ name: text, text, dials: all(anyObject, each(dial)) });
const book = object({ name: text, text: optional(text), added: list(text) });
const player = object({ player: text, level: number, elo: optional(number), weights: optional(weights) });
const setup = object({ white: player, black: player, control: optional(object({ time: number, increment: number })) });
const node = object({
  parent: number, children: list(number), move: text, intro: optional(text), comment: optional(text),
  marks: optional(list(number)), left: optional(number), note: optional(object({ kind: text, mark: number, text })),
});

/** @param {import('../types.js').GameRecord} game The server checks its moves, when it is opened. */
const isTree = ({ nodes, head }) => nodes.length > 0 && nodes.every(({ parent, children }, id) => (
  (id === 0 ? parent === -1 : parent < id && nodes[parent]?.children.includes(id))
  && children.every((child) => nodes[child]?.parent === id)
)) && lineThrough(nodes, 0).includes(head);

const game = all(setup, object({
  start: optional(text), chess960: flag, tags: list(all(list(text), is('a name and a value', ({ length }) => length === 2))),
  nodes: list(node), head: number, ending: optional(object({ result: text, reason: text })), spent: optional(number),
  review: optional(object({ moves: text, accuracy: all(anyObject, each(optional(number))) })),
}), is('a tree of moves', isTree));

const estimate = object({ elo: optional(number), error: optional(number) });
const standing = all(estimate, object({ pairs: list(list(number)), wins: number, draws: number, losses: number }));
const match = object({ weights, seed: number, standing, estimates: list(estimate) });
const puzzle = object({ id: text, fen: text, moves: list(text), rating: optional(number), themes: list(text) });
const puzzleSet = object({ name: text, puzzles: list(puzzle) });

/** @type {Record<string, Shape>} */
const KINDS = { game, weights, book, match, puzzleSet };
const historyRecord = all(
  object({ kind: is('a kind of work', (kind) => Object.hasOwn(KINDS, kind)), time: number, isMinor: flag }),
  (record, path) => KINDS[record.kind](record.value, `${path}.value`),
);

export const checkWork = object({
  game, weights, book, setup, theme: text, playerName: text, history: list(historyRecord),
  cards: all(anyObject, each(object({ due: number, streak: number, seen: number }))),
  puzzleSet: optional(puzzleSet), puzzleFilter: object({ theme: text, least: optional(number), most: optional(number) }),
  nextPuzzle: number, counted: list(text), tally: object({ tried: number, solved: number, streak: number }),
});
