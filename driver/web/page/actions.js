// Moving about in the game on the board, and playing in it. Every legal move and every outcome comes from the server.

import { api, backgroundApi } from './api.js';
import { opposite } from './format.js';
import { atHead, headPly, isHuman, isLive, movesTo } from './game.js';
import { gameLine, withMove } from './scoresheet.js';
import { state, update, watch } from './store.js';
import { restartable } from './tasks.js';
import { addMove, lineThrough, siblingsOf } from './tree.js';

/** @import { Game, Outcome, Ply, StoredGame } from './types.js' */
/** @import { State } from './store.js' */

/**
 * Shows a node of a game.
 * @param {Game} game
 * @param {number} node
 * @param {Partial<State>} [changes] If they include a `line`, it must contain the node.
 */
export function showNode(game, node, changes = {}) {
  const played = gameLine(game);
  const line = changes.line ?? (played.includes(node) ? played : lineThrough(game.nodes, node));
  const isSame = game.nodes[node].ply === state.game.nodes[state.node]?.ply;
  const cleared = isSame ? {} : { positionInfo: null, hint: null, hintText: '', hoveredMove: '' };
  update({ ...cleared, ...changes, game, node, line, cursor: line.indexOf(node) });
}

/** @type {(stored: StoredGame) => Promise<Game>} */
export async function withPositions(stored) {
  /** @type {Ply[]} */
  const plies = await api('tree', { start: stored.start, chess960: stored.chess960, nodes: stored.nodes });
  return { ...stored, nodes: stored.nodes.map((node, id) => ({ ...node, move: plies[id].uci, ply: plies[id] })) };
}

/**
 * Puts another game on the board, at its head unless `changes` gives a node.
 * @param {Game} game
 * @param {Partial<State>} [changes]
 */
export function showGame(game, changes = {}) {
  const node = changes.node !== undefined && game.nodes[changes.node] ? changes.node : game.head;
  showNode(game, node, { spent: 0, attempt: null, parked: null, ...changes, gameId: state.gameId + 1 });
}

/** @param {number} ply An index into `state.line`. */
export function goTo(ply) {
  const { game, line } = state;
  showNode(game, line[Math.max(0, Math.min(ply, line.length - 1))], { line });
}

/** @param {number} step 1 or -1: to the next or previous alternative to the move on the board. */
export function goToSibling(step) {
  const siblings = siblingsOf(state.game.nodes, state.node);
  showNode(state.game, siblings[(siblings.indexOf(state.node) + step + siblings.length) % siblings.length]);
}

/** @param {Ply} move The game's next. A user who is viewing another position stays there. */
export function appendMove(move) {
  const game = { ...withMove(state.game, move, state.spent), paused: false };
  showNode(game, atHead() ? game.head : state.node, { spent: 0 });
}

/** @param {Ply} move In the position on the board. */
export function playMove(move) {
  if (isLive()) return appendMove(move);
  const { nodes, id } = addMove(state.game.nodes, state.node, move);
  showNode(nodes === state.game.nodes ? state.game : { ...state.game, nodes }, id);
}

/** @param {Outcome} ending */
export const endGame = (ending) => update({ game: { ...state.game, ending, paused: false } });

export function resign() {
  const loser = isHuman(headPly().turn) ? headPly().turn : opposite(headPly().turn);
  endGame({ result: loser === 'white' ? '0-1' : '1-0', reason: 'resignation' });
  showNode(state.game, state.game.head);
}

/** @param {boolean} paused */
export const setPaused = (paused) => update({ game: { ...state.game, paused } });

export function initPositionInfo() {
  let loadedFor = {};
  const load = restartable(async (signal) => {
    const positionInfo = await backgroundApi('facts', { line: movesTo(state.node), book: state.book });
    if (!signal.aborted) update({ positionInfo });
  });
  watch(['game', 'node'], () => {
    const { ply } = state.game.nodes[state.node];
    if (ply !== loadedFor) load();
    loadedFor = ply;
  });
  watch(['book'], load);
}
