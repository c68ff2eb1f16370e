// Selecting a piece and moving it. A move made during the opponent's turn becomes a premove.

import { isLive, isReplyTo, movableColors, playableMoves, shownPly } from '../game.js';
import { state, watch } from '../store.js';
import { submitMove } from '../submit.js';
import { piecesOf } from './geometry.js';
import { askPromotion, closePromotion } from './promotion.js';
import { focusSquare, markSquares } from './squares.js';

let selected = '';
/** @type {string[]} */
let premove = [];

/** The squares of the pieces that the user may move. */
function movable() {
  const [colors, pieces] = [movableColors(), piecesOf(shownPly().fen)];
  return [...pieces].flatMap(([square, piece]) => (colors.some((color) => piece.startsWith(color)) ? [square] : []));
}

/** @type {(from: string, to: string) => import('../types.js').Ply[]} In Chess960, a plain step of the king may rival castling. */
function movesBetween(from, to) {
  const moves = playableMoves().filter((move) => move.from === from && from !== to && [move.to, move.rook].includes(to));
  return moves.length > 1 ? moves.filter(({ rook }) => !rook || rook === to) : moves;
}

function draw() {
  markSquares('selected', [selected]);
  const moves = playableMoves().filter((move) => move.from === selected);
  const targets = moves.flatMap(({ to, rook }) => (rook && state.game.chess960 ? [to, rook] : [to]));
  markSquares('legal', targets.filter((square) => square !== selected));
  markSquares('premove', premove);
  markSquares('movable', movable());
}

/** @param {string} square Empty to deselect. */
export function select(square) {
  selected = square;
  premove = [];
  closePromotion();
  draw();
}

export const isSelected = (/** @type {string} */ square) => selected === square;

/** @param {import('../types.js').Ply[]} moves */
function submitOrPromote(moves) {
  if (moves.length === 1) return submitMove(moves[0].uci);
  askPromotion(moves, shownPly().turn, state.bottom, (move, byKeyboard) => {
    submitMove(move.uci);
    if (byKeyboard) focusSquare(move.to);
  });
}

/**
 * Moves the selected piece to a square. Returns false if that is neither a move nor a premove.
 * @param {string} to
 */
export function moveSelectedTo(to) {
  const from = selected;
  if (!from || !to || from === to) return false;
  const moves = movesBetween(from, to);
  select('');
  if (moves.length > 0) submitOrPromote(moves);
  else if (playableMoves().length === 0 && (isLive() || !state.positionInfo)) premove = [from, to];
  draw();
  return moves.length > 0 || premove.length > 0;
}

/**
 * A press on a square moves the selected piece there, or else selects the piece on it. Returns whether it selected one.
 * @param {string} square
 */
export function press(square) {
  const selects = movable().includes(square) && movesBetween(selected, square).length === 0;
  if (selects || !moveSelectedTo(square)) select(selects ? square : '');
  return selects;
}

export function initSelection() {
  let node = state.node;
  watch(['game', 'node', 'positionInfo', 'attempt'], () => {
    // Any change of position but the opponent's reply cancels a premove.
    if ((state.node !== node && !isReplyTo(node)) || movableColors().length === 0) premove = [];
    node = state.node;
    if (!movable().includes(selected)) selected = '';
    if (playableMoves().length === 0) closePromotion();
    const moves = movesBetween(premove[0], premove[1]);
    if (playableMoves().length > 0) premove = [];
    draw();
    if (moves.length > 0) queueMicrotask(() => submitOrPromote(moves));
  });
}
