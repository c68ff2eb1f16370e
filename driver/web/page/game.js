// Read-only queries about the game on the board.

import { capitalize, opposite } from './format.js';
import { HUMAN, state } from './store.js';
import { lineThrough, pathTo, treeFromMoves } from './tree.js';

/** @import { Color, MoveSequence, Outcome, PlayState, PlayerSettings } from './types.js' */

/** @type {Color[]} */
export const COLORS = ['white', 'black'];

export const shownPly = () => state.game.nodes[state.node].ply;
/** The live position, which may not be the one on the board. */
export const headPly = () => state.game.nodes[state.game.head].ply;
export const atHead = () => state.node === state.game.head;
export const atEnd = () => state.cursor === state.line.length - 1;
export const isSolving = () => state.attempt !== null && !['solved', 'shown'].includes(state.attempt.progress);

/** @type {(id: number) => Outcome | null} A recorded result overrides one that follows from the position. */
export function outcomeAt(id) {
  const { ending, ply: { outcome } } = state.game.nodes[id];
  return !ending || (!ending.reason && ending.result === outcome?.result) ? outcome : ending;
}

/** The result of the whole game. A loaded game keeps its own, unless its main line now ends in mate. */
export function gameResult() {
  const { nodes, loaded } = state.game;
  const main = lineThrough(nodes, 0).map((id) => nodes[id]);
  const { ending, ply } = main[main.length - 1];
  const outcome = loaded && ply.outcome?.reason !== 'checkmate' ? null : ply.outcome;
  return ending ?? outcome ?? (loaded ? nodes : main).find((node) => node.ending)?.ending ?? null;
}

/** @param {Color} color */
export const isHuman = (color) => state.game[color].player === 'human';

export const computerToMove = () => !isHuman(headPly().turn) && !outcomeAt(state.game.head);

/** @type {(players: Record<Color, PlayerSettings>) => Color} The colour to put at the bottom of the board. */
export const orientationFor = ({ white, black }) => (white.player !== 'human' && black.player === 'human' ? 'black' : 'white');

/** The colours whose pieces the user may move. A loaded game may be played on past its result. */
export function movableColors() {
  if (isSolving()) return atHead() && state.attempt ? [state.attempt.solver] : [];
  const over = state.game.loaded ? state.positionInfo?.legal.length === 0 : outcomeAt(state.node);
  return over ? [] : COLORS.filter(isHuman);
}

export const isUsersTurn = () => movableColors().includes(shownPly().turn);

/** The moves that the user may make now. */
export const playableMoves = () => (isUsersTurn() && state.positionInfo?.legal) || [];

/** @type {(players: Record<Color, PlayerSettings>, color: Color) => string} */
function defaultName(players, color) {
  const { player, level, elo, weights } = players[color];
  if (player === 'lucena') return `Lucena ${elo ? `rated ${elo}` : `level ${level}`}${weights ? `, ${weights.name}` : ''}`;
  return player !== 'human' ? player : players[opposite(color)].player === 'human' ? capitalize(color) : 'You';
}

/** @param {Color} color */
export function playerName(color) {
  const tag = state.game.tags.find(([name]) => name === capitalize(color))?.[1];
  return tag && tag !== '?' ? tag : defaultName(state.game, color);
}

/** @type {(id: number) => MoveSequence} The moves that lead to a node. After a null move (`--`) they start from its FEN. */
export function movesTo(id) {
  const { start, chess960, nodes } = state.game;
  const path = pathTo(nodes, id).map((each) => nodes[each]);
  const from = Math.max(0, path.findLastIndex(({ move }) => move === '--'));
  return { start: from > 0 ? path[from].ply.fen : start, chess960, moves: path.slice(from + 1).map(({ move }) => move) };
}

/**
 * A game with today's date, starting with the given moves.
 * @param {MoveSequence} path
 * @param {Pick<PlayState, 'white' | 'black' | 'control'>} settings
 * @returns {import('./types.js').StoredGame}
 */
export function newGame({ start, chess960, moves }, settings) {
  const tags = {
    Event: 'Casual game',
    Date: new Date().toLocaleDateString('sv').replaceAll('-', '.'),
    White: defaultName(settings, 'white'),
    Black: defaultName(settings, 'black'),
    ...(settings.control && { TimeControl: `${settings.control.time / 1000}+${settings.control.increment / 1000}` }),
  };
  return { start, chess960, tags: Object.entries(tags), nodes: treeFromMoves(moves), head: moves.length, ...settings };
}

/** @param {MoveSequence} path A game in which the user moves for both sides. */
export const analysisGame = (path) => newGame(path, { white: HUMAN, black: HUMAN });

/** @type {MoveSequence} */
export const STANDARD_START = { start: null, chess960: false, moves: [] };

/** @param {Color} color The milliseconds on a side's clock in the live position. */
export function timeLeft(color) {
  const { nodes, head, control } = state.game;
  const lastMove = nodes[headPly().turn === color ? Math.max(0, nodes[head].parent) : head];
  return Math.max(0, (lastMove.left ?? control?.time ?? 0) - (headPly().turn === color ? state.spent : 0));
}
