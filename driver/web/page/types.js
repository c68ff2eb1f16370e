// The shapes that the page keeps, and those that the server sends. Only the type checker reads this file.

/** @typedef {'white' | 'black'} Color */
/** @typedef {'opening' | 'middle' | 'end'} Stage */

/**
 * A position, with the move that led to it. The start of a game has empty texts for the move.
 * @typedef {object} Ply
 * @property {string} fen
 * @property {Color} turn
 * @property {number} number The number of the move that comes next.
 * @property {string | null} check The square of a king in check.
 * @property {string} uci
 * @property {string} san
 * @property {string} from
 * @property {string} to
 * @property {string | null} rook In castling, the rook's square.
 * @property {string | null} promotion
 */

/** @typedef {{result: string, reason: string}} Ending */
/** @typedef {{name: string, text: string, dials: Record<string, number>}} Weights A file, and changes to it. */
/** @typedef {{name: string, text: string | null, added: string[]}} Book No text means the shipped book. */

/**
 * @typedef {object} Seat
 * @property {string} player `human`, `lucena`, or a name that the server offers.
 * @property {number} level
 * @property {Weights | null} weights With none, Lucena follows the dials.
 */

/**
 * @typedef {object} Score From White's side.
 * @property {number} cp
 * @property {string} text
 */

/**
 * @typedef {object} GameRecord
 * @property {string | null} start A FEN; none means the usual start.
 * @property {boolean} chess960
 * @property {string[]} moves
 * @property {[string, string][]} tags
 * @property {string[]} comments One for the start, and one after each move.
 * @property {Ending | null} ending One that the board does not show, such as a resignation.
 */
/** @typedef {GameRecord & Record<Color, Seat>} Game */

/** @typedef {{legal: Ply[], outcome: Ending | null, opening: string | null}} Facts */
/** @typedef {{score: Score, move: string, text: string}} Line */
/** @typedef {{fen: string, depth: number, nps: number, score: Score | null, lines: Line[], done: boolean}} Analysis */

/**
 * @typedef {object} Term
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {number} score
 * @property {number} [white]
 * @property {number} [black]
 * @property {string[]} [squares]
 */
/** @typedef {{total: number, terms: Term[], stages: Record<Stage, number>}} Explanation */
/** @typedef {{move: string, san: string, share: number, name: string | null}} BookMove */
/** @typedef {{fen: string, explanation: Explanation, book: BookMove[]}} Study */
/** @typedef {{name: string, title: string, description: string} & Record<Stage, number>} Dial */

/** @typedef {{id: string, fen: string, moves: string[], rating: number | null, themes: string[]}} Puzzle */
/** @typedef {'asked' | 'right' | 'wrong' | 'solved' | 'shown'} Progress */
/** @typedef {{puzzle: Puzzle, solver: Color, progress: Progress, flawless: boolean, parked: Game}} Attempt */
/** @typedef {{name: string, puzzles: Puzzle[]}} PuzzleSet */

/**
 * @typedef {object} Standing Of the quick match, from the side of the dials.
 * @property {number[][]} pairs
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} elo
 * @property {number | null} error
 */

/** @typedef {{from: string, to: string, kind: string}} Arrow From a square to itself, it is a ring. */
/** @typedef {{players: string[], presets: {name: string, text: string}[], levels: number, maxBytes: number}} Offer */

export {};
