// Undo, Promote and Delete: the only actions that change moves already played. A finished game is kept as it was.

import { showNode } from './actions.js';
import { atHead, inAnalysis, isHuman, isSolving } from './game.js';
import { gameLine, lineEnd, resultOf, withHead, withoutMove } from './scoresheet.js';
import { storeCopyOfGame } from './storage/own-game.js';
import { state } from './store.js';
import { offerUndo } from './user-data.js';

/** @import { Game } from './types.js' */

const FINISHED_IS_KEPT = 'The finished game is in History, under Load.';

/** @type {(game: Game, node: number, message?: string) => void} With a message, it offers to go back. */
function revise(game, node, message = '') {
  const before = { ...state };
  const isSameGame = game.nodes[game.head].ply === before.game.nodes[before.game.head].ply && game.ending === before.game.ending;
  const reopens = !isSameGame && resultOf(before.game) !== null && !before.attempt;
  if (!before.attempt && (reopens || game.nodes.length < before.game.nodes.length)) storeCopyOfGame({ isMinor: isSameGame });
  showNode(game, node, isSameGame ? {} : { spent: 0 });
  if (!message && !reopens) return;
  const text = reopens ? `${message} ${FINISHED_IS_KEPT}`.trim() : message;
  offerUndo(text, () => state.game === game, () => showNode(before.game, before.node, isSameGame ? {} : { spent: before.spent }));
}

/** Where Undo takes the game back to: its end, if no move ended it, or else the user's last turn. */
function undoTarget() {
  const { game } = state;
  if (resultOf(game) && (game.loaded || !atHead())) return undefined;
  if (game.ending && !game.nodes[game.head].ply.outcome) return game.head;
  return gameLine(game).slice(0, -1).findLast((id) => isHuman(game.nodes[id].ply.turn));
}

export const canUndo = () => !isSolving() && (inAnalysis() || undoTarget() !== undefined);

/** The moves that it takes back stay as analysis. In analysis, it only steps back. */
export function undo() {
  const { game, node } = state;
  if (inAnalysis()) return showNode(game, game.nodes[node].parent);
  const head = undoTarget();
  if (head !== undefined) revise(withHead(game, head), head);
}

export const canPromote = () => !state.attempt && inAnalysis()
  && !gameLine(state.game).includes(lineEnd(state.game.nodes, state.node));

/** Makes the line on the board the game. */
export function promote() {
  const { game, node } = state;
  if (canPromote()) revise(withHead(game, lineEnd(game.nodes, node)), node, 'This line is now the game.');
}

/** Deletes the move on the board, and all that follows it. */
export function deleteMoves() {
  const { game, node, attempt } = state;
  if (node === 0 || attempt) return;
  // A parent comes before its children, so it keeps its id.
  revise(withoutMove(game, node), game.nodes[node].parent, `Deleted from ${game.nodes[node].ply.san} on.`);
}
