// The page's state. Values are replaced, never changed, and whoever watches them is told at once.

/** @import * as T from './types.js' */

/** @type {T.Seat} */
export const HUMAN = { player: 'human', level: 5, weights: null };
/** @type {T.Seat} */
export const LUCENA = { ...HUMAN, player: 'lucena' };
/** @type {T.Book} */
export const SHIPPED_BOOK = { name: 'Shipped book', text: null, added: [] };
/** @type {T.PuzzleFilter} */
export const ANY_PUZZLE = { theme: '', least: null, most: null };

export const state = {
  offer: /** @type {T.Offer} */ ({ players: [], presets: [], levels: 1, ratings: [], odds: [], maxBytes: 0 }),
  online: true,

  game: /** @type {T.Game} */ ({ start: null, chess960: false, tags: [], nodes: [], head: 0, white: HUMAN, black: LUCENA }),
  /** Counts the times that another game was put on the board. What was meant for an earlier one must not reach it. */
  sitting: 0,
  /** The node on the board; the line that the step buttons follow, from the start to an end; and its place in that line. */
  node: 0,
  line: [0],
  cursor: 0,
  /** What the server says of the position on the board; none while it is being asked. */
  facts: /** @type {T.Facts | null} */ (null),
  paused: false,
  /** The milliseconds that the side to move has taken over its turn. */
  spent: 0,

  bottom: /** @type {T.Color} */ ('white'),
  hint: /** @type {T.Arrow | null} */ (null),
  /** A move, and the names of a theme and a term, that the user points at. */
  pointedMove: '',
  pointedTheme: '',
  pointedTerm: '',
  /** Squares that a panel lights, by the side that they belong to. */
  lit: /** @type {Record<T.Color, string[]> | null} */ (null),

  analysing: true,
  analysis: /** @type {T.Analysis | null} */ (null),
  study: /** @type {T.Study | null} */ (null),
  weights: /** @type {T.Weights} */ ({ name: 'default', text: 'base = "default"\n', dials: {} }),
  match: /** @type {T.Match | null} */ (null),
  book: SHIPPED_BOOK,

  attempt: /** @type {T.Attempt | null} */ (null),
  /** The real game, while an exercise has the board. */
  parked: /** @type {{game: T.BareGame, node: number, spent: number, bottom: T.Color} | null} */ (null),
  puzzleSet: /** @type {T.PuzzleSet | null} */ (null),
  puzzleFilter: ANY_PUZZLE,
  nextPuzzle: 0,
  /** The puzzles that the tally has counted. */
  counted: /** @type {string[]} */ ([]),
  tally: { tried: 0, solved: 0, streak: 0 },

  panel: 'why',
  theme: '',
};

/** @typedef {typeof state} State */

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  const changed = /** @type {(keyof State)[]} */ (Object.keys(changes)).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/**
 * Reacts now, and whenever one of the keys changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/**
 * Like `watch`, but after the next frame: the board shows a click before the rest of the page is redrawn.
 * @type {typeof watch}
 */
export function watchSoon(keys, react) {
  let isDue = false;
  const run = () => {
    isDue = false;
    react();
  };
  const plan = () => {
    if (!isDue) requestAnimationFrame(() => setTimeout(run));
    isDue = true;
  };
  watchers.push({ keys, react: plan });
  react();
}
