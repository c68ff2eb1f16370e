// The page's state. Values are replaced, never changed, and whoever watches them is told at once.

/** @import * as T from './types.js' */

/** @type {T.Seat} */
export const HUMAN = { player: 'human', level: 5, weights: null };
/** @type {T.Seat} */
export const LUCENA = { ...HUMAN, player: 'lucena' };
/** @type {T.GameRecord} */
export const NEW_RECORD = { start: null, chess960: false, moves: [], tags: [], comments: [], ending: null };
/** @type {T.Book} */
export const SHIPPED_BOOK = { name: 'Shipped book', text: null, added: [] };

export const state = {
  offer: /** @type {T.Offer} */ ({ players: [], presets: [], levels: 1, maxBytes: 0 }),

  game: /** @type {T.Game} */ ({ ...NEW_RECORD, white: HUMAN, black: LUCENA }),
  /** The start, and the position after each of the game's moves. */
  plies: /** @type {T.Ply[]} */ ([]),
  /** Which of them is on the board. */
  cursor: 0,
  /** What the server says of the game and the cursor; none while it is being asked. */
  facts: /** @type {T.Facts | null} */ (null),
  /** The game as it was before a move from an earlier position cut it short. */
  shelved: /** @type {T.Game | null} */ (null),
  paused: false,

  bottom: /** @type {T.Color} */ ('white'),
  hint: /** @type {T.Arrow | null} */ (null),
  /** A move, and the name of a term, that the user points at. */
  pointedMove: '',
  pointedTerm: '',

  analysing: true,
  analysis: /** @type {T.Analysis | null} */ (null),
  study: /** @type {T.Study | null} */ (null),
  weights: /** @type {T.Weights} */ ({ name: 'default', text: 'base = "default"\n', dials: {} }),
  book: SHIPPED_BOOK,

  puzzleSet: /** @type {T.PuzzleSet | null} */ (null),
  nextPuzzle: 0,
  attempt: /** @type {T.Attempt | null} */ (null),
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
