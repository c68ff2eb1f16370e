// The game as a value. Its moves are the path to its head, and every other move of the tree is analysis.
// The status, the move list, the clocks, the review and the download all derive from here.

import { capitalize, opposite } from './format.js';
import { HUMAN } from './store.js';
import { NULL_MOVE, addMove, lineThrough, pathTo, promotePath, removeSubtree, treeFromMoves, updateNode } from './tree.js';

/** @import { Accuracy, Color, Game, GameRecord, MoveSequence, Outcome, Ply, Setup, StoredGame } from './types.js' */

/** They speak of the moves as they were, and would be false of others. */
const RESULT_TAGS = ['Result', 'Termination', 'WhiteAccuracy', 'BlackAccuracy', 'WhiteRatingDiff', 'BlackRatingDiff'];

/** @param {GameRecord} game The start, and then each move of the game. */
export const gameLine = ({ nodes, head }) => pathTo(nodes, head);

/** @param {GameRecord} game */
export const gameMoves = (game) => gameLine(game).slice(1).map((id) => game.nodes[id].move);

/** @type {(game: Game) => Outcome | null} The players of a loaded game may have gone on where they could claim a draw. */
export function resultOf({ nodes, head, ending, loaded }) {
  const { outcome } = nodes[head].ply;
  if (ending) return !ending.reason && ending.result === outcome?.result ? outcome : ending;
  return loaded && outcome?.reason !== 'checkmate' ? null : outcome;
}

/** @type {(game: StoredGame) => Accuracy | null} Null unless a review has seen exactly these moves. */
export const accuracyOf = (game) => (game.review?.moves === gameMoves(game).join(' ') ? game.review.accuracy : null);

/** @type {(game: StoredGame, color: Color) => boolean} */
export const isPlayedByUser = (game, color) => game[color].player === 'human';

/** @type {(game: Game, color: Color) => number} The milliseconds on a side's clock after its last move. */
export function timeAfterMove(game, color) {
  const moves = gameLine(game).map((id) => game.nodes[id]);
  return moves.findLast(({ ply, left }) => ply.turn !== color && left !== undefined)?.left ?? game.control?.time ?? 0;
}

/** @param {Game} game A clock starts with a move, and does not run on after the result. */
export const isOnTheClock = (game) => Boolean(game.control) && game.nodes[game.head].left !== undefined && !resultOf(game);

/** @param {Game} game */
export const awaitsComputer = (game) => !isPlayedByUser(game, game.nodes[game.head].ply.turn) && !resultOf(game);

/** @type {(game: Game, head: number) => Game} The only way to change a game's moves. What was said of its end goes. */
export const withHead = (game, head) => ({
  ...game,
  head,
  nodes: promotePath(game.nodes, head),
  ending: null,
  tags: game.tags.filter(([name]) => !RESULT_TAGS.includes(name)),
});

/** @type {(game: Game, ply: Ply, spent: number) => Game} With one more move, which took `spent` milliseconds. */
export function withMove(game, ply, spent) {
  const { nodes, id } = addMove(game.nodes, game.head, ply);
  if (!game.control) return withHead({ ...game, nodes }, id);
  const left = Math.round(Math.max(0, timeAfterMove(game, opposite(ply.turn)) - spent) + game.control.increment);
  return withHead({ ...game, nodes: updateNode(nodes, id, { left }) }, id);
}

/** @type {(game: Game, id: number) => Game} Without a move and all that follows it. */
export function withoutMove(game, id) {
  const shortened = gameLine(game).includes(id) ? withHead(game, game.nodes[id].parent) : game;
  const { nodes, ids } = removeSubtree(shortened.nodes, id);
  return { ...shortened, nodes, head: ids.get(shortened.head) ?? 0 };
}

/** @type {(nodes: GameRecord['nodes'], id: number) => number} Where the line through a node ends. A game has no null move. */
export function lineEnd(nodes, id) {
  const line = lineThrough(nodes, id);
  return line.find((_, index) => nodes[line[index + 1]]?.move === NULL_MOVE) ?? line[line.length - 1];
}

/** @type {(players: Setup, color: Color) => string} */
export function defaultName(players, color) {
  const { player, level, elo, weights } = players[color];
  if (player === 'lucena') return `Lucena ${elo ? `rated ${elo}` : `level ${level}`}${weights ? `, ${weights.name}` : ''}`;
  return player !== 'human' ? player : players[opposite(color)].player === 'human' ? capitalize(color) : 'You';
}

/** @type {(path: MoveSequence, setup: Setup) => StoredGame} A game with today's date, starting with the given moves. */
export function newGame({ start, chess960, moves }, setup) {
  const tags = {
    Event: 'Casual game',
    Date: new Date().toLocaleDateString('sv').replaceAll('-', '.'),
    White: defaultName(setup, 'white'),
    Black: defaultName(setup, 'black'),
    ...(setup.control && { TimeControl: `${setup.control.time / 1000}+${setup.control.increment / 1000}` }),
  };
  return { start, chess960, tags: Object.entries(tags), nodes: treeFromMoves(moves), head: moves.length, ending: null, ...setup };
}

/** The user moves for both sides, and no draw is claimed. */
export const BROWSING = { white: HUMAN, black: HUMAN, loaded: true };

/** @param {MoveSequence} path */
export const analysisGame = (path) => newGame(path, BROWSING);

/** @type {MoveSequence} */
export const STANDARD_START = { start: null, chess960: false, moves: [] };
