// Actions on the game on the board. Every legal move and every outcome comes from the server.

import { api } from './api.js';
import { opposite } from './format.js';
import { atHead, headPly, isHuman, isSolving, movesTo, timeLeft } from './game.js';
import { state, update, watch } from './store.js';
import { restartable } from './tasks.js';
import { addMove, lineThrough, pathTo, promoteNode, removeSubtree, siblingsOf, updateNode } from './tree.js';

/** @import { Game, Outcome, Ply, StoredGame } from './types.js' */
/** @import { State } from './store.js' */

/**
 * Shows a node of a game.
 * @param {Game} game
 * @param {number} node
 * @param {Partial<State>} [changes] If they include a `line`, it must contain the node.
 */
export function showNode(game, node, changes = {}) {
  const line = changes.line ?? lineThrough(game.nodes, node);
  const isSame = game.nodes[node].ply === state.game.nodes[state.node]?.ply;
  const cleared = isSame ? {} : { positionInfo: null, hint: null, hintReason: '', hoveredMove: '' };
  update({ ...cleared, ...changes, game, node, line, cursor: line.indexOf(node) });
}

/**
 * Puts a game on the board, at its head unless `changes` gives a node.
 * @param {StoredGame} stored
 * @param {Partial<State>} [changes]
 */
export async function openGame(stored, changes = {}) {
  /** @type {Ply[]} */
  const plies = await api('tree', { start: stored.start, chess960: stored.chess960, nodes: stored.nodes });
  const nodes = stored.nodes.map((node, id) => ({ ...node, move: plies[id].uci, ply: plies[id] }));
  const node = changes.node !== undefined && nodes[changes.node] ? changes.node : stored.head;
  const defaults = { paused: false, spent: 0, attempt: null, parked: null };
  showNode({ ...stored, nodes }, node, { ...defaults, ...changes, gameId: state.gameId + 1 });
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

/** @param {number} head */
export function playFrom(head) {
  showNode({ ...state.game, head, takenBack: false }, head, { paused: false, spent: head === state.game.head ? state.spent : 0 });
}

/** @type {(parent: number, ply: Ply) => Game} The game with the move added, as its new head. */
function withMove(parent, ply) {
  const { game } = state;
  const takenBack = game.takenBack && parent === game.head;
  const { nodes: extended, id } = addMove(game.nodes, parent, ply);
  let nodes = takenBack ? promoteNode(extended, id) : extended;
  if (game.control) {
    const before = parent === game.head ? timeLeft(opposite(ply.turn)) : nodes[nodes[parent].parent]?.left ?? game.control.time;
    nodes = updateNode(nodes, id, { left: Math.round(before + game.control.increment) });
  }
  return { ...game, nodes, head: id, takenBack };
}

/** @param {Ply} move In the position on the board. */
export function playMove(move) {
  const game = withMove(state.node, move);
  showNode(game, game.head, { spent: 0, paused: false });
}

/** @param {Ply} move At the head. A user who is viewing another position stays there. */
export function appendMove(move) {
  const { node, line } = state;
  const game = withMove(state.game.head, move);
  const path = pathTo(game.nodes, game.head);
  if (atHead()) showNode(game, game.head, { spent: 0 });
  else showNode(game, node, { spent: 0, line: path.includes(node) ? lineThrough(game.nodes, game.head) : line });
}

/** @param {Outcome | undefined} ending Recorded at the head. */
export function endGame(ending) {
  const { game } = state;
  update({ game: { ...game, nodes: updateNode(game.nodes, game.head, { ending }) } });
}

export const resign = () => endGame({
  result: (isHuman(headPly().turn) ? headPly().turn : opposite(headPly().turn)) === 'white' ? '0-1' : '1-0',
  reason: 'resignation',
});

/** Whether the game has just ended by resignation or on time, and not by a move. */
const endedOffBoard = () => atHead() && !state.game.loaded && Boolean(state.game.nodes[state.node].ending);

/** The user's last turn before the position on the board. */
const lastTurn = () => state.line.slice(0, state.cursor).findLast((id) => isHuman(state.game.nodes[id].ply.turn));

export const canUndo = () => !isSolving() && (endedOffBoard() || lastTurn() !== undefined);

/** Takes back the user's last move, which stays in the tree. */
export function undo() {
  if (endedOffBoard()) {
    update({ spent: 0 });
    return endGame(undefined);
  }
  const [head, { game, line }] = [lastTurn(), state];
  if (head !== undefined) showNode({ ...game, head, takenBack: !game.loaded }, head, { line, spent: 0 });
}

/** Makes the line on the board the main line. */
export function promote() {
  const { game, node } = state;
  update({ game: { ...game, nodes: pathTo(game.nodes, node).reduce(promoteNode, game.nodes) } });
}

/**
 * Removes the move on the board, and all that follows it.
 * @param {Partial<State>} [changes]
 */
export function deleteNode(changes) {
  const { game, node } = state;
  const { parent } = game.nodes[node];
  const { nodes, ids } = removeSubtree(game.nodes, node);
  showNode({ ...game, nodes, head: ids.get(game.head) ?? parent }, parent, changes);
}

export function initPositionInfo() {
  let loadedFor = {};
  const load = restartable(async (signal) => {
    const positionInfo = await api('facts', { line: movesTo(state.node), book: state.book });
    if (!signal.aborted) update({ positionInfo });
  });
  watch(['game', 'node'], () => {
    const { ply } = state.game.nodes[state.node];
    if (ply !== loadedFor) load();
    loadedFor = ply;
  });
  watch(['book'], load);
}
