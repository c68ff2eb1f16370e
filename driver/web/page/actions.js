// What can be done to the game on the board. Every move and every verdict comes from the server.

import { ask } from './api.js';
import { other } from './format.js';
import { atHead, isHuman, latest, lineTo, solving, timeLeft } from './game.js';
import { state, update, watch } from './store.js';
import { serial } from './tasks.js';
import { branchOf, edited, grown, lineThrough, pathTo, preferred, pruned, siblingsOf } from './tree.js';

/** @import { BareGame, Ending, Game, Ply } from './types.js' */
/** @import { State } from './store.js' */

/**
 * Shows a node of a game.
 * @param {Game} game
 * @param {number} node
 * @param {Partial<State>} [changes] A `line` among them must hold the node.
 */
export function show(game, node, changes = {}) {
  const line = changes.line ?? lineThrough(game.nodes, node);
  const isSame = game.nodes[node].ply === state.game.nodes[state.node]?.ply;
  const left = isSame ? {} : { facts: null, hint: null, pointedMove: '' };
  update({ ...left, ...changes, game, node, line, cursor: line.indexOf(node) });
}

/**
 * Puts a game on the board, at its head unless `changes` gives a node.
 * @param {BareGame} bare
 * @param {Partial<State>} [changes]
 */
export async function open(bare, changes = {}) {
  /** @type {Ply[]} */
  const plies = await ask('tree', { start: bare.start, chess960: bare.chess960, nodes: bare.nodes });
  const nodes = bare.nodes.map((node, id) => ({ ...node, move: plies[id].uci, ply: plies[id] }));
  const node = changes.node !== undefined && nodes[changes.node] ? changes.node : bare.head;
  const fresh = { paused: false, spent: 0, attempt: null, parked: null };
  show({ ...bare, nodes }, node, { ...fresh, ...changes, sitting: state.sitting + 1 });
}

/** @param {number} ply A place in the line that is being followed. */
export function goTo(ply) {
  const { game, line } = state;
  show(game, line[Math.max(0, Math.min(ply, line.length - 1))], { line });
}

/** @param {number} step To another move that was tried in place of the one on the board. */
export function goToSibling(step) {
  const siblings = siblingsOf(state.game.nodes, state.node);
  show(state.game, siblings[(siblings.indexOf(state.node) + step + siblings.length) % siblings.length]);
}

/** Goes to the end of the line that was there before the variation on the board, and lets play go on from it. */
export function leaveVariation() {
  const { nodes } = state.game;
  const branch = branchOf(nodes, state.node);
  if (!branch) return;
  const siblings = siblingsOf(nodes, branch);
  playFrom(lineThrough(nodes, siblings[siblings.indexOf(branch) - 1]).at(-1) ?? 0);
}

/** @param {number} head */
export function playFrom(head) {
  show({ ...state.game, head, takenBack: false }, head, { paused: false, spent: head === state.game.head ? state.spent : 0 });
}

/** @type {(parent: number, ply: Ply) => Game} The game with play standing after one more move. */
function continued(parent, ply) {
  const { game } = state;
  const takenBack = game.takenBack && parent === game.head;
  const { nodes: longer, id } = grown(game.nodes, parent, ply);
  let nodes = takenBack ? preferred(longer, id) : longer;
  if (game.control) {
    const before = parent === game.head ? timeLeft(other(ply.turn)) : nodes[nodes[parent].parent]?.left ?? game.control.time;
    nodes = edited(nodes, id, { left: Math.round(before + game.control.increment) });
  }
  return { ...game, nodes, head: id, takenBack };
}

/** @param {Ply} move In the position on the board. */
export function play(move) {
  const game = continued(state.node, move);
  show(game, game.head, { spent: 0, paused: false });
}

/** @param {Ply} move Where play stands. Whoever is looking at another position stays there. */
export function append(move) {
  const game = continued(state.game.head, move);
  const path = pathTo(game.nodes, game.head);
  if (atHead()) show(game, game.head, { spent: 0 });
  else show(game, state.node, { spent: 0, line: path.includes(state.node) ? lineThrough(game.nodes, game.head) : state.line });
}

/** @param {Ending | undefined} ending Where play stands. */
export function end(ending) {
  const { game } = state;
  update({ game: { ...game, nodes: edited(game.nodes, game.head, { ending }) } });
}

export const resign = () => end({
  result: (isHuman(latest().turn) ? latest().turn : other(latest().turn)) === 'white' ? '0-1' : '1-0',
  reason: 'resignation',
});

/** Whether the game has just ended by a resignation or a flag, and not by a move. */
const endedOffBoard = () => atHead() && !state.game.loaded && Boolean(state.game.nodes[state.node].ending);

/** The user's last turn before the position on the board. */
const lastTurn = () => state.line.slice(0, state.cursor).findLast((id) => isHuman(state.game.nodes[id].ply.turn));

export const canUndo = () => !solving() && (endedOffBoard() || lastTurn() !== undefined);

/** The moves that are taken back stay in the tree. */
export function undo() {
  if (endedOffBoard()) {
    update({ spent: 0 });
    return end(undefined);
  }
  const [head, { game, line }] = [lastTurn(), state];
  if (head !== undefined) show({ ...game, head, takenBack: !game.loaded }, head, { line, spent: 0 });
}

/** Makes the line on the board the main line. */
export function promote() {
  const { game, node } = state;
  update({ game: { ...game, nodes: pathTo(game.nodes, node).reduce(preferred, game.nodes) } });
}

/**
 * Removes the move on the board, and all that follows it.
 * @param {Partial<State>} [changes]
 */
export function cut(changes) {
  const { game, node } = state;
  const { parent } = game.nodes[node];
  const { nodes, ids } = pruned(game.nodes, node);
  show({ ...game, nodes, head: ids.get(game.head) ?? parent }, parent, changes);
}

export function followGame() {
  let asked = {};
  const askFacts = serial(async (outdated) => {
    const facts = await ask('facts', { line: lineTo(state.node), ply: state.cursor, book: state.book });
    if (!outdated.aborted) update({ facts });
  });
  watch(['game', 'node'], () => {
    const { ply } = state.game.nodes[state.node];
    if (ply !== asked) askFacts();
    asked = ply;
  });
  watch(['book'], askFacts);
}
