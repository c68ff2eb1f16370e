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
/**
 * What a review says of a move.
 * @typedef {object} Note
 * @property {Judgement | 'praise'} kind
 * @property {number} mark
 * @property {string} text
 * @property {string} [fault] What is wrong with an error, without the better move.
 * @property {string} [best] An error's better move.
 */
/** @typedef {Record<Color, number | null>} Accuracy */

/**
 * A move in a game's tree, as it is stored and sent. Its id is its index; node 0 is the start, and has no move.
 * @typedef {object} StoredNode
 * @property {number} parent Less than its own id; -1 for the start.
 * @property {number[]} children The main line first.
 * @property {string} move
 * @property {string} [intro] The comment before the move.
 * @property {string} [comment]
 * @property {number[]} [marks] NAGs: PGN's numeric annotation glyphs.
 * @property {number} [left] The mover's remaining time after the move, in milliseconds.
 * @property {Note} [note]
 * @property {object} [score] A review's score after the move. Only the server reads it.
 */
/** @typedef {StoredNode & {ply: Ply}} Node */

/** @typedef {{start: string | null, chess960: boolean}} StartPosition No FEN means the standard starting position. */
/** @typedef {StartPosition & {moves: string[]}} MoveSequence As the server takes it. */
/**
 * @typedef {object} Moves
 * @property {[string, string][]} tags
 * @property {StoredNode[]} nodes
 * @property {number} head The game's last move. The path to it takes each node's first child.
 * @property {Outcome | null} ending A file's result, or one that the position does not show, such as a resignation.
 */
/** @typedef {StartPosition & Moves} GameRecord */
/** @typedef {GameRecord & {preview: string}} ListedGame With its first moves as text. */
/** @typedef {{time: number, increment: number}} TimeControl In milliseconds. */
/** @typedef {Record<Color, PlayerSettings> & {control?: TimeControl | null}} Setup */

/**
 * @typedef {object} PlayState
 * @property {boolean} [loaded] It comes from a file or a book, and is browsed, not played.
 * @property {boolean} [paused]
 * @property {{moves: string, accuracy: Accuracy}} [review] The moves that it saw, with spaces between.
 */
/** @typedef {GameRecord & Setup & PlayState} StoredGame In History it also has `spent`, as in the state. */
/** @typedef {Omit<StoredGame, 'nodes'> & {nodes: Node[]}} Game */

/**
 * What a tab shows, as it is stored.
 * @typedef {object} TabRecord
 * @property {string} game The key of the user's game in History.
 * @property {{node: number, bottom: Color}} view
 * @property {{game: StoredGame, node: number, bottom: Color, attempt: Attempt} | null} exercise
 * @property {{analysing: boolean, match: Match | null, panel: string}} settings
 */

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
/**
 * @typedef {object} Headline
 * @property {string[]} threats
 * @property {string[]} threatMoves Those against the side to move.
 * @property {string} text
 * @property {number} cp
 * @property {KnownResult | null} result
 * @property {Idea[]} ideas
 * @property {Plan[]} plans
 */
/** @typedef {{ply: Ply, weights: Weights}} Subject What a headline is about. */
/** @typedef {{text: string, squares: string[]}} Reason */
/** @typedef {{move: string, san: string, share: number, name: string | null}} BookMove */
/** @typedef {{fen: string, explanation: Explanation, book: BookMove[], ideas: Idea[], opening: Opening | null}} EvalInfo */
/** @typedef {{name: string, title: string, description: string} & Record<Stage, number>} TermWeights */
/** @typedef {TermWeights & Record<'count' | 'theme' | 'when' | 'direction' | 'about', string | null>} OwnTerm */
/** @typedef {{name: string, title: string, description: string, own: number, enemy: number}} ThemeScale In percent. */
/** @typedef {{text: string, name: string | null, moves: string, side: Color | null, line: MoveSequence}} BookLine */

/** @typedef {{due: number, streak: number, seen: number}} Card What is remembered of a position of the repertoire. */
/** @typedef {Record<string, Card>} Cards By the names that the server gives them. */
/** @typedef {{cards: string[], lines: {at: number, cards: number[]}[]}} Deck One side's cards, and those of each line. */
/** @typedef {{move: string, isRight: boolean, isMarked: boolean, comment: string}} Choice A move that the user's lines have. */
/** @typedef {{kind: 'drill', name: string | null, steps: {move: Ply, card: string | null, choices: Choice[]}[]}} Drill */

/** @typedef {{id: string, fen: string, moves: string[], rating: number | null, themes: string[]}} Puzzle */
/** @typedef {{name: string, puzzles: Puzzle[]}} PuzzleSet */
/** @typedef {{theme: string, least: number | null, most: number | null}} PuzzleFilter */

/** @typedef {{kind: 'puzzle', puzzle: Puzzle} | Drill | {kind: 'retry', played: string}} Exercise */
/**
 * @typedef {object} Attempt
 * @property {Exercise} exercise
 * @property {Color} solver
 * @property {'asked' | 'judging' | 'right' | 'other' | 'wrong' | 'solved' | 'shown'} progress `other`: right in another line.
 * @property {boolean} flawless
 * @property {string} answer A correct move for the solver.
 * @property {string} remark The feedback on the last move.
 * @property {string} [correction] It names the move that was wanted.
 * @property {number} [toldAt] The number of plies before the last move that was given away.
 */
/** @typedef {{verdict: Attempt['progress'], reply?: Ply, answer?: string, remark?: string, correction?: string}} MoveVerdict */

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
