// The page's state. Values are replaced, never mutated, and listeners are called synchronously.
// The fields that storage/shared.js lists are stored under these names, so renaming one needs a migration.

/** @import * as T from './types.js' */

/** @type {T.PlayerSettings} */
export const HUMAN = { player: 'human', level: 5, weights: null };
/** @type {T.Setup} */
const FIRST_SETUP = { white: HUMAN, black: { ...HUMAN, player: 'lucena' } };
/** @type {T.Book} */
export const SHIPPED_BOOK = { name: 'Shipped book', text: null, added: [] };
/** @type {T.PuzzleFilter} */
export const NO_FILTER = { theme: '', least: null, most: null };

export const state = {
  config: /** @type {T.ServerConfig} */ ({ players: [], presets: [], levels: [], odds: [], maxBytes: 0 }),
  online: true,
  /** Whether some work is not yet in the browser's storage, and why the last try failed. */
  isSaving: false,
  saveFailure: /** @type {'full' | 'refused' | null} */ (null),

  /** The players and the clock of the last new game. */
  setup: FIRST_SETUP,
  game: /** @type {T.Game} */ ({ start: null, chess960: false, tags: [], nodes: [], head: 0, ending: null, ...FIRST_SETUP }),
  /** Goes up whenever another game is put on the board, so that a late response for the previous one can be ignored. */
  gameId: 0,
  /** The node on the board; the line that the arrow buttons follow, from the start to its end; and the node's index in it. */
  node: 0,
  line: [0],
  cursor: 0,
  /** The legal moves and the opening's name; null while they are loading. */
  positionInfo: /** @type {T.PositionInfo | null} */ (null),
  /** The milliseconds that the side to move has used on this move. */
  spent: 0,

  /** The colour at the bottom of the board. */
  bottom: /** @type {T.Color} */ ('white'),
  hint: /** @type {T.Arrow | null} */ (null),
  hintText: '',
  /** A move, and the names of a theme and a term, that the user hovers over. */
  hoveredMove: '',
  hoveredTheme: '',
  hoveredTerm: '',
  /** The squares and moves of the idea or plan that the user hovers over. */
  hoveredIdea: /** @type {T.Marks | null} */ (null),
  /** Squares that a panel highlights, by the side that they belong to. */
  highlights: /** @type {Record<T.Color, string[]> | null} */ (null),

  analysing: true,
  analysis: /** @type {T.Analysis | null} */ (null),
  evalInfo: /** @type {T.EvalInfo | null} */ (null),
  headline: /** @type {T.Headline & T.Subject | null} */ (null),
  weights: /** @type {T.Weights} */ ({ name: 'default', text: 'base = "default"\n', dials: {} }),
  /** Until the user chooses one, the sliders show the stage that weighs most on the board. */
  chosenStage: /** @type {T.Stage | null} */ (null),
  match: /** @type {T.Match | null} */ (null),
  book: SHIPPED_BOOK,
  cards: /** @type {T.Cards} */ ({}),
  /** The user's name in the files of their games. */
  playerName: '',

  attempt: /** @type {T.Attempt | null} */ (null),
  /** The user's game, suspended while an exercise is on the board. */
  parked: /** @type {{game: T.Game, node: number, spent: number, bottom: T.Color} | null} */ (null),
  puzzleSet: /** @type {T.PuzzleSet | null} */ (null),
  puzzleFilter: NO_FILTER,
  nextPuzzle: 0,
  /** The keys of the puzzles that have been scored. */
  counted: /** @type {string[]} */ ([]),
  tally: { tried: 0, solved: 0, streak: 0 },

  panel: 'why',
  theme: '',
};

/** The Weights tab, as `state.panel` stores it. */
export const WEIGHTS_PANEL = 'dials';

/** @typedef {typeof state} State */

/** @type {{keys: (keyof State)[], listener: () => void}[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  const changed = /** @type {(keyof State)[]} */ (Object.keys(changes)).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, listener } of watchers) {
    if (keys.some((key) => changed.includes(key))) listener();
  }
}

/**
 * Calls the listener now, and whenever one of the keys changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} listener
 */
export function watch(keys, listener) {
  watchers.push({ keys, listener });
  listener();
}

/**
 * Like `watch`, but after the next frame, so that the board shows a click before the rest of the page is redrawn.
 * @type {typeof watch}
 */
export function watchDeferred(keys, listener) {
  let isScheduled = false;
  const run = () => {
    isScheduled = false;
    listener();
  };
  const schedule = () => {
    if (!isScheduled) requestAnimationFrame(() => setTimeout(run));
    isScheduled = true;
  };
  watchers.push({ keys, listener: schedule });
  listener();
}
