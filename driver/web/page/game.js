// The game on the board: what is true of it now.

import { capital, other } from './format.js';
import { HUMAN, state } from './store.js';
import { chain, lineThrough, pathTo } from './tree.js';

/** @import { Color, Ending, Path, Play, Seat } from './types.js' */

/** @type {Color[]} */
export const COLORS = ['white', 'black'];

export const shown = () => state.game.nodes[state.node].ply;
/** The position in which play stands. */
export const latest = () => state.game.nodes[state.game.head].ply;
export const atHead = () => state.node === state.game.head;
export const atEnd = () => state.cursor === state.line.length - 1;
export const solving = () => state.attempt !== null && !['solved', 'shown'].includes(state.attempt.progress);

/** @type {(id: number) => Ending | null} A recorded ending goes before one that a player could only have claimed. */
export function endingAt(id) {
  const { ending, ply: { outcome } } = state.game.nodes[id];
  return !ending || (!ending.reason && ending.result === outcome?.result) ? outcome : ending;
}

/** The result of the whole game. A loaded game keeps its own, unless its main line now ends in mate. */
export function result() {
  const { nodes, loaded } = state.game;
  const main = lineThrough(nodes, 0).map((id) => nodes[id]);
  const { ending, ply } = main[main.length - 1];
  const outcome = loaded && ply.outcome?.reason !== 'checkmate' ? null : ply.outcome;
  return ending ?? outcome ?? (loaded ? nodes : main).find((node) => node.ending)?.ending ?? null;
}

/** @param {Color} color */
export const isHuman = (color) => state.game[color].player === 'human';

export const computerToMove = () => !isHuman(latest().turn) && !endingAt(state.game.head);

/** @type {(seats: Record<Color, Seat>) => Color} The side from which the user would see a game. */
export const sideOf = ({ white, black }) => (white.player !== 'human' && black.player === 'human' ? 'black' : 'white');

/** The colours whose men the user may pick up. A loaded game may be played on past its result. */
export function movers() {
  if (solving()) return atHead() && state.attempt ? [state.attempt.solver] : [];
  const over = state.game.loaded ? state.facts?.legal.length === 0 : endingAt(state.node);
  return over ? [] : COLORS.filter(isHuman);
}

export const usersTurn = () => movers().includes(shown().turn);

/** The moves that the user may make now. */
export const playable = () => (usersTurn() && state.facts?.legal) || [];

/** @type {(seats: Record<Color, Seat>, color: Color) => string} */
function seatName(seats, color) {
  const { player, level, elo, weights } = seats[color];
  if (player === 'lucena') return `Lucena ${elo ? `rated ${elo}` : `level ${level}`}${weights ? `, ${weights.name}` : ''}`;
  return player !== 'human' ? player : seats[other(color)].player === 'human' ? capital(color) : 'You';
}

/** @param {Color} color */
export function nameOf(color) {
  const tag = state.game.tags.find(([name]) => name === capital(color))?.[1];
  return tag && tag !== '?' ? tag : seatName(state.game, color);
}

/** @type {(id: number) => Path} The moves that lead to a node. After an annotator's null move they start anew. */
export function lineTo(id) {
  const { start, chess960, nodes } = state.game;
  const path = pathTo(nodes, id).map((each) => nodes[each]);
  const pass = Math.max(0, path.findLastIndex(({ move }) => move === '--'));
  return { start: pass > 0 ? path[pass].ply.fen : start, chess960, moves: path.slice(pass + 1).map(({ move }) => move) };
}

/**
 * A game that begins today, after some moves.
 * @param {Path} path
 * @param {Pick<Play, 'white' | 'black' | 'control'>} terms
 * @returns {import('./types.js').BareGame}
 */
export function newGame({ start, chess960, moves }, terms) {
  const tags = {
    Event: 'Casual game',
    Date: new Date().toLocaleDateString('sv').replaceAll('-', '.'),
    White: seatName(terms, 'white'),
    Black: seatName(terms, 'black'),
    ...(terms.control && { TimeControl: `${terms.control.time / 1000}+${terms.control.increment / 1000}` }),
  };
  return { start, chess960, tags: Object.entries(tags), nodes: chain(moves), head: moves.length, ...terms };
}

/** @param {Path} path A game in which the user moves for both sides. */
export const bothSides = (path) => newGame(path, { white: HUMAN, black: HUMAN });

/** @type {Path} */
export const USUAL_START = { start: null, chess960: false, moves: [] };

/** @param {Color} color The milliseconds on a side's clock where play stands. */
export function timeLeft(color) {
  const { nodes, head, control } = state.game;
  const lastMove = nodes[latest().turn === color ? Math.max(0, nodes[head].parent) : head];
  return Math.max(0, (lastMove.left ?? control?.time ?? 0) - (latest().turn === color ? state.spent : 0));
}
