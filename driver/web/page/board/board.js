// The board: shows the position at the cursor, with its highlights and arrows, and takes the user's moves.

import { currentEvalInfo, currentHeadline, currentLines, unbiased } from '../analysis.js';
import { byId } from '../dom.js';
import { shownPly } from '../game.js';
import { state, watch } from '../store.js';
import { arrowOf, drawArrows } from './arrows.js';
import { piecesOf } from './geometry.js';
import { drawPieces } from './pieces.js';
import { listenToPointer } from './pointer.js';
import { initSelection, isSelected, press, select } from './selection.js';
import { drawSquares, listenToSquares, markSquares } from './squares.js';

/** @type {import('../types.js').Arrow[]} What the user drew with the right button. */
let userArrows = [];

function drawPosition() {
  const { fen, from, to, check } = shownPly();
  const pieces = piecesOf(fen);
  byId('board').dataset.fen = fen;
  drawSquares(pieces, state.bottom);
  drawPieces(pieces, state.bottom);
  markSquares('last-move', [from, to]);
  markSquares('check', [check]);
}

function drawAllArrows() {
  const move = state.hoveredMove || currentLines()[0]?.move;
  const suggestion = state.hint ?? (move ? arrowOf(move, 'best') : null);
  const planned = state.hoveredIdea?.moves.map((step) => arrowOf(step, 'plan')) ?? [];
  const threats = currentHeadline()?.threatMoves.map((threat) => arrowOf(threat, 'threat')) ?? [];
  const usual = suggestion ? [...threats, suggestion] : threats;
  drawArrows([...(planned.length > 0 ? planned : usual), ...userArrows], state.bottom);
}

function highlightSquares() {
  const info = currentEvalInfo();
  const explanation = info && unbiased(info);
  const hovered = state.hoveredIdea
    ?? explanation?.terms.find(({ name }) => name === state.hoveredTerm)
    ?? explanation?.themes.find(({ name }) => name === state.hoveredTheme);
  const { white = [], black = [] } = state.highlights ?? {};
  markSquares('highlight', hovered?.squares ?? [...white, ...black]);
  markSquares('for-black', hovered ? [] : black.filter((square) => !white.includes(square)));
}

/** @type {(from: string, to: string) => void} Drawing an arrow twice removes it. */
function toggleUserArrow(from, to) {
  const others = userArrows.filter((arrow) => arrow.from !== from || arrow.to !== to);
  userArrows = !from ? [] : others.length < userArrows.length ? others : [...others, { from, to, kind: 'drawn' }];
  drawAllArrows();
}

export function initBoard() {
  watch(['game', 'node', 'bottom'], drawPosition);
  watch(['node', 'gameId'], () => toggleUserArrow('', ''));
  watch(['bottom', 'analysis', 'headline', 'analysing', 'attempt', 'hint', 'hoveredMove', 'hoveredIdea'], drawAllArrows);
  watch(['game', 'node', 'evalInfo', 'hoveredTheme', 'hoveredTerm', 'hoveredIdea', 'highlights'], highlightSquares);
  watch(['bottom', 'gameId'], () => select(''));
  initSelection();
  listenToPointer(drawPosition, toggleUserArrow);
  listenToSquares((square) => (isSelected(square) ? select('') : press(square)));
  byId('board').addEventListener('keydown', (event) => event.key === 'Escape' && select(''));
}
