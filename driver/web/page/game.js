// Read-only queries about the game on the board, and the position that is shown of it.

import { capitalize } from './format.js';
import { defaultName, gameLine, isPlayedByUser, resultOf, timeAfterMove } from './scoresheet.js';
import { state } from './store.js';
import { NULL_MOVE, pathTo } from './tree.js';

/** @import { Color, MoveSequence, Setup } from './types.js' */

/** @type {Color[]} */
export const COLORS = ['white', 'black'];

export const shownPly = () => state.game.nodes[state.node].ply;
/** The game's last position, which may not be the one on the board. */
export const headPly = () => state.game.nodes[state.game.head].ply;
export const atHead = () => state.node === state.game.head;
export const atEnd = () => state.cursor === state.line.length - 1;
export const isSolving = () => state.attempt !== null && !['solved', 'shown'].includes(state.attempt.progress);

/** Whether the position on the board is not one of the game. */
export const inAnalysis = () => !gameLine(state.game).includes(state.node);

/** Whether a move on the board now would be the game's next. Any other is analysis. */
export const isLive = () => atHead() && !resultOf(state.game);

/** @param {Color} color */
export const isHuman = (color) => isPlayedByUser(state.game, color);

/** @type {(players: Setup) => Color} The colour to put at the bottom of the board. */
export const orientationFor = ({ white, black }) => (white.player !== 'human' && black.player === 'human' ? 'black' : 'white');

/** The colours whose pieces the user may move. */
export function movableColors() {
  if (isSolving()) return atHead() && state.attempt ? [state.attempt.solver] : [];
  if (isLive()) return COLORS.filter(isHuman);
  return state.positionInfo?.legal.length === 0 ? [] : COLORS;
}

export const isUsersTurn = () => movableColors().includes(shownPly().turn);

/** The moves that the user may make now. */
export const playableMoves = () => (isUsersTurn() && state.positionInfo?.legal) || [];

/** @param {number} node Whether the board shows the game's next move after this node, so that a premove is due. */
export const isReplyTo = (node) => isLive() && state.game.nodes[state.node].parent === node;

/** @param {Color} color */
export function playerName(color) {
  const tag = state.game.tags.find(([name]) => name === capitalize(color))?.[1];
  return tag && tag !== '?' ? tag : defaultName(state.game, color);
}

/** @type {(id: number) => MoveSequence} The moves that lead to a node. After a null move they start from its FEN. */
export function movesTo(id) {
  const { start, chess960, nodes } = state.game;
  const path = pathTo(nodes, id).map((each) => nodes[each]);
  const from = Math.max(0, path.findLastIndex(({ move }) => move === NULL_MOVE));
  return { start: from > 0 ? path[from].ply.fen : start, chess960, moves: path.slice(from + 1).map(({ move }) => move) };
}

/** @param {Color} color The milliseconds on a side's clock in the game. */
export const timeLeft = (color) => Math.max(0, timeAfterMove(state.game, color) - (headPly().turn === color ? state.spent : 0));

/** The user's game and how it is shown: the one that waits for an exercise to end, or else the one on the board. */
export const usersGame = () => state.parked ?? { game: state.game, node: state.node, spent: state.spent, bottom: state.bottom };
