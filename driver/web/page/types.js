// The types that the page stores, and those that the server sends. Only the type checker reads this file.

/** @typedef {'white' | 'black'} Color */
/** @typedef {'opening' | 'middle' | 'end'} Stage */

/**
 * A position, with the move that led to it. At the start of a game the move's fields are empty strings.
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
 * @property {Outcome | null} outcome If the rules end the game here.
 */

/** @typedef {{result: string, reason: string}} Outcome */
/** @typedef {Record<string, number | string>} WeightChanges By the keys of `lucena weights set`. */
/** @typedef {{name: string, text: string, dials: WeightChanges}} Weights A file's text, and the user's changes to it. */
/** @typedef {{name: string, text: string | null, added: string[]}} Book No text means the shipped book. */

/**
 * @typedef {object} PlayerSettings
 * @property {string} player `human`, `lucena`, or a name that the server offers.
 * @property {number} level
 * @property {number | null} [elo] A rating, which overrides the level.
 * @property {Weights | null} weights If null, Lucena uses those of the Weights tab.
 */

/**
 * @typedef {object} Score From White's side.
 * @property {number} cp
 * @property {string} text
 */

/** @typedef {'inaccuracy' | 'mistake' | 'blunder'} Judgement */
/** @typedef {{judgement: Judgement, mark: number, text: string, best: string}} Mistake A move that a review flagged. */

/**
 * A move in a game's tree, as it is stored and sent. Its id is its index; node 0 is the start, and has no move.
 * @typedef {object} StoredNode
 * @property {number} parent Less than its own id; -1 for the start.
 * @property {number[]} children The main line first.
 * @property {string} move
 * @property {string} [intro] The comment before the move.
 * @property {string} [comment]
 * @property {number[]} [marks] NAGs: PGN's numeric annotation glyphs.
 * @property {Outcome} [ending] A result that the position does not show, such as a resignation.
 * @property {number} [left] The mover's remaining time after the move, in milliseconds.
 * @property {Mistake} [fault] What a review found wrong with the move.
 */
/** @typedef {StoredNode & {ply: Ply}} Node */

/** @typedef {{start: string | null, chess960: boolean}} StartPosition No FEN means the standard starting position. */
/** @typedef {StartPosition & {moves: string[]}} MoveSequence As the server takes it. */
/** @typedef {StartPosition & {tags: [string, string][], nodes: StoredNode[]}} GameRecord */
/** @typedef {{time: number, increment: number}} TimeControl In milliseconds. */

/**
 * @typedef {object} PlayState How a game is being played.
 * @property {PlayerSettings} white
 * @property {PlayerSettings} black
 * @property {number} head The node of the live position: the clock runs there, and the computer moves there.
 * @property {boolean} [takenBack] The moves after the head were taken back, so a new move there becomes the main line.
 * @property {boolean} [loaded] It comes from a file, and is being browsed, not played.
 * @property {TimeControl | null} [control]
 * @property {Record<Color, number | null>} [accuracy] From a review.
 */
/** @typedef {GameRecord & PlayState} StoredGame */
/** @typedef {Omit<StoredGame, 'nodes'> & {nodes: Node[]}} Game */

/** @typedef {{legal: Ply[], opening: string | null}} PositionInfo */
/** @typedef {{score: Score, move: string, text: string, pv: string[]}} EngineLine */
/** @typedef {{fen: string, depth: number, nps: number, score: Score | null, lines: EngineLine[], done: boolean}} Analysis */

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
/** @typedef {{total: number, themes: Theme[], terms: Term[]}} Evaluation */
/** @typedef {Evaluation & {unbiased?: Evaluation, stages: Record<Stage, number>}} Explanation As the search uses it. */
/** @typedef {'win' | 'draw' | 'loss'} KnownResult For White, with best play. */
/**
 * A structure, an ending or a pattern that holds for one side.
 * @typedef {object} Idea
 * @property {string} title
 * @property {string} text
 * @property {string[]} squares
 * @property {KnownResult | null} result
 * @property {{side: Color, text: string}[]} advice What each side should do in general.
 * @property {string} [move] Its textbook move, where a search has found that best.
 * @property {string} [move_text]
 */
/** @typedef {{squares: string[], moves: string[]}} Marks What an idea or a plan shows on the board. */
/** @typedef {Marks & {text: string}} Plan */
/** @typedef {{name: string, text: string | null}} Opening */
/** @typedef {{threats: string[], text: string, cp: number, result: KnownResult | null, ideas: Idea[], plans: Plan[]}} Headline */
/** @typedef {{ply: Ply, weights: Weights}} Subject What a headline is about. */
/** @typedef {{text: string, squares: string[]}} Reason */
/** @typedef {{move: string, san: string, share: number, name: string | null}} BookMove */
/** @typedef {{fen: string, explanation: Explanation, book: BookMove[], ideas: Idea[], opening: Opening | null}} EvalInfo */
/** @typedef {{name: string, title: string, description: string} & Record<Stage, number>} TermWeights */
/** @typedef {{name: string, title: string, description: string, own: number, enemy: number}} ThemeScale In percent. */
/** @typedef {{at: number, name: string | null, moves: string, side: Color | null, line: MoveSequence}} BookLine */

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
 * @property {string} answer A correct move for the solver; empty until the server has sent one.
 * @property {string} remark The server's feedback on the last move.
 */

/**
 * @typedef {object} MatchScore Of the quick match, from the side of the user's weights.
 * @property {number[][]} pairs
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} elo
 * @property {number | null} error
 */

/** @typedef {Pick<MatchScore, 'elo' | 'error'>} EloEstimate */
/** @typedef {{weights: Weights, seed: number, standing: MatchScore | null, estimates: EloEstimate[]}} Match */

/** @typedef {{from: string, to: string, kind: string, promotion?: string}} Arrow If `from` is `to`, a circle. */

/**
 * @typedef {object} ServerConfig
 * @property {string[]} players
 * @property {{name: string, text: string}[]} presets
 * @property {number[]} levels The rating of each.
 * @property {{name: string, title: string}[]} odds
 * @property {number} maxBytes
 */

export {};
