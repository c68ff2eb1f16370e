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
 * @property {Ending | null} outcome If the rules end the game here.
 */

/** @typedef {{result: string, reason: string}} Ending */
/** @typedef {Record<string, number | string>} Settings By the keys of `lucena weights set`. */
/** @typedef {{name: string, text: string, dials: Settings}} Weights A file, and changes to it. */
/** @typedef {{name: string, text: string | null, added: string[]}} Book No text means the shipped book. */

/**
 * @typedef {object} Seat
 * @property {string} player `human`, `lucena`, or a name that the server offers.
 * @property {number} level
 * @property {number | null} [elo] A rating, which goes before the level.
 * @property {Weights | null} weights With none, Lucena follows the dials.
 */

/**
 * @typedef {object} Score From White's side.
 * @property {number} cp
 * @property {string} text
 */

/** @typedef {'inaccuracy' | 'mistake' | 'blunder'} Judgement */
/** @typedef {{judgement: Judgement, mark: number, text: string, best: string}} Fault What a review holds against a move. */

/**
 * A move in a game's tree, as it is stored and sent. Its id is its index; node 0 is the start, and has no move.
 * @typedef {object} BareNode
 * @property {number} parent Less than its own id; -1 for the start.
 * @property {number[]} children The main line first.
 * @property {string} move
 * @property {string} [intro] The comment before the move.
 * @property {string} [comment]
 * @property {number[]} [marks] PGN's numbered annotations.
 * @property {Ending} [ending] One that the board does not show, such as a resignation.
 * @property {number} [left] The mover's time after the move, in milliseconds.
 * @property {Fault} [fault]
 */
/** @typedef {BareNode & {ply: Ply}} Node */

/** @typedef {{start: string | null, chess960: boolean}} Start No FEN means the usual start. */
/** @typedef {Start & {moves: string[]}} Path A line of play, as the server takes it. */
/** @typedef {Start & {tags: [string, string][], nodes: BareNode[]}} GameRecord */
/** @typedef {{time: number, increment: number}} TimeControl In milliseconds. */

/**
 * @typedef {object} Play How a game is being played.
 * @property {Seat} white
 * @property {Seat} black
 * @property {number} head The node at which play stands. The clock runs there, and a program moves there.
 * @property {boolean} [takenBack] The moves after the head were taken back, so a new move there becomes the main line.
 * @property {boolean} [loaded] It comes from a file, and is looked through and not played.
 * @property {TimeControl | null} [control]
 * @property {Record<Color, number | null>} [accuracy] From a review.
 */
/** @typedef {GameRecord & Play} BareGame */
/** @typedef {Omit<BareGame, 'nodes'> & {nodes: Node[]}} Game */

/** @typedef {{legal: Ply[], opening: string | null}} Facts */
/** @typedef {{score: Score, move: string, text: string, pv: string[]}} Line */
/** @typedef {{fen: string, depth: number, nps: number, score: Score | null, lines: Line[], done: boolean}} Analysis */

/**
 * @typedef {object} Term
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {string} theme
 * @property {number} score
 * @property {number} [white]
 * @property {number} [black]
 * @property {string[]} [squares]
 */
/** @typedef {{name: string, title: string, score: number, text: string, squares: string[]}} Theme */
/** @typedef {{total: number, summary: string, themes: Theme[], terms: Term[], stages: Record<Stage, number>}} Explanation */
/** @typedef {{text: string, squares: string[]}} Reason */
/** @typedef {{move: string, san: string, share: number, name: string | null}} BookMove */
/** @typedef {{fen: string, explanation: Explanation, book: BookMove[]}} Study */
/** @typedef {{name: string, title: string, description: string} & Record<Stage, number>} Dial */
/** @typedef {{name: string, title: string, description: string, own: number, enemy: number}} Emphasis In percent. */
/** @typedef {{at: number, name: string | null, moves: string, side: Color | null, line: Path}} BookLine */

/** @typedef {{id: string, fen: string, moves: string[], rating: number | null, themes: string[]}} Puzzle */
/** @typedef {{name: string, puzzles: Puzzle[]}} PuzzleSet */
/** @typedef {{theme: string, least: number | null, most: number | null}} PuzzleFilter */

/** @typedef {{kind: 'puzzle', puzzle: Puzzle} | {kind: 'drill'} | {kind: 'retry', played: string}} Exercise */
/**
 * @typedef {object} Attempt
 * @property {Exercise} exercise
 * @property {Color} solver
 * @property {'asked' | 'right' | 'wrong' | 'solved' | 'shown'} progress
 * @property {boolean} flawless
 * @property {string} answer A move that is right in the solver's turn; empty until the server has told one.
 * @property {string} remark What the judge said of the last move.
 */

/**
 * @typedef {object} Standing Of the quick match, from the side of the dials.
 * @property {number[][]} pairs
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} elo
 * @property {number | null} error
 */

/** @typedef {Pick<Standing, 'elo' | 'error'>} Estimate */
/** @typedef {{weights: Weights, seed: number, standing: Standing | null, estimates: Estimate[]}} Match */

/** @typedef {{from: string, to: string, kind: string, promotion?: string}} Arrow From a square to itself, it is a ring. */

/**
 * @typedef {object} Offer
 * @property {string[]} players
 * @property {{name: string, text: string}[]} presets
 * @property {number} levels
 * @property {number[]} ratings The lowest and the highest.
 * @property {{name: string, title: string}[]} odds
 * @property {number} maxBytes
 */

export {};
