// The game on the board, and what can be done to it. Every move and every verdict comes from the server.

import { ask } from './api.js';
import { capital, other } from './format.js';
import { state, update, watch } from './store.js';
import { serial } from './tasks.js';

/** @import { Color, Game, Ply } from './types.js' */
/** @import { State } from './store.js' */

export const shown = () => state.plies[state.cursor];
export const latest = () => state.plies[state.plies.length - 1];
export const atEnd = () => state.cursor === state.plies.length - 1;
export const ending = () => state.facts?.outcome ?? state.game.ending;
export const solving = () => state.attempt !== null && !['solved', 'shown'].includes(state.attempt.progress);

/** @param {Color} color */
export const isHuman = (color) => state.game[color].player === 'human';

/** @type {(game: Game) => Color} The side from which the user would see a game. */
export const sideOf = ({ white, black }) => (white.player !== 'human' && black.player === 'human' ? 'black' : 'white');

/** The colours whose men the user may pick up. */
export function movers() {
  if (solving()) return atEnd() && state.attempt ? [state.attempt.solver] : [];
  return atEnd() && ending() ? [] : /** @type {Color[]} */ (['white', 'black']).filter(isHuman);
}

/** The moves that the user may make now. */
export const playable = () => (movers().includes(shown().turn) && state.facts?.legal) || [];

/** @param {Color} color */
export function nameOf(color) {
  const { player, level, weights } = state.game[color];
  if (player === 'lucena') return `Lucena level ${level}${weights ? `, ${weights.name}` : ''}`;
  if (player !== 'human') return player;
  const tag = state.game.tags.find(([name]) => name === capital(color))?.[1];
  return tag && tag !== '?' ? tag : isHuman(other(color)) ? capital(color) : 'You';
}

/** The game's first moves, as the server takes them. */
export function lineTo(plies = state.game.moves.length) {
  const { start, chess960, moves } = state.game;
  return { start, chess960, moves: moves.slice(0, plies) };
}

/** @param {Partial<State>} changes */
const change = (changes) => update({ facts: null, hint: null, pointedMove: '', ...changes });

/**
 * Puts a game on the board, at its end unless `changes` gives a cursor.
 * @param {Game} game
 * @param {Partial<State>} [changes]
 */
export async function open(game, changes = {}) {
  /** @type {Ply[]} */
  const plies = await ask('plies', { line: game });
  const cursor = Math.min(changes.cursor ?? Infinity, plies.length - 1);
  change({ game, plies, shelved: null, paused: false, attempt: null, ...changes, cursor });
}

/** @param {number} ply */
export function goTo(ply) {
  const cursor = Math.max(0, Math.min(ply, state.plies.length - 1));
  if (cursor !== state.cursor) change({ cursor });
}

/**
 * The state with only the first moves of the game, and then some others.
 * @param {number} kept
 * @param {Ply[]} added
 */
function continued(kept, added) {
  const plies = [...state.plies.slice(0, kept + 1), ...added];
  const moves = plies.slice(1).map((ply) => ply.uci);
  const game = { ...state.game, moves, comments: state.game.comments.slice(0, kept + 1), ending: null };
  return { game, plies, cursor: moves.length };
}

/**
 * Plays a move in the position on the board.
 * @param {Ply} move
 */
export function play(move) {
  if (state.game.moves[state.cursor] === move.uci) return goTo(state.cursor + 1);
  change({ ...continued(state.cursor, [move]), shelved: state.shelved ?? (atEnd() ? null : state.game) });
}

/**
 * Plays a move at the end of the game. Whoever is looking at an earlier position stays there.
 * @param {Ply} move
 */
export function append(move) {
  const next = continued(state.game.moves.length, [move]);
  change(atEnd() ? next : { ...next, cursor: state.cursor });
}

/** @param {number} kept */
export const cutTo = (kept) => change(continued(kept, []));

/** Where an undo leads: the user's last turn, or -1. */
export const lastTurn = () => (solving() ? -1 : state.plies.slice(0, -1).findLastIndex((ply) => isHuman(ply.turn)));

export function undo() {
  if (state.game.ending?.reason === 'resignation') update({ game: { ...state.game, ending: null } });
  else if (lastTurn() >= 0) cutTo(lastTurn());
}

export function resign() {
  const loser = isHuman(latest().turn) ? latest().turn : other(latest().turn);
  update({ game: { ...state.game, ending: { result: loser === 'white' ? '0-1' : '1-0', reason: 'resignation' } } });
}

export function followGame() {
  const askFacts = serial(async (outdated) => {
    const facts = await ask('facts', { line: lineTo(), ply: state.cursor, book: state.book });
    if (!outdated.aborted) update({ facts });
  });
  watch(['plies', 'cursor', 'book'], askFacts);
}
