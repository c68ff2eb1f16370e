// The board: shows the position at the cursor, with its marks and arrows, and takes the user's moves.

import { currentLines, currentStudy } from '../analysis.js';
import { byId } from '../dom.js';
import { shown } from '../game.js';
import { state, watch } from '../store.js';
import { arrowOf, drawArrows } from './arrows.js';
import { menOf } from './geometry.js';
import { drawMen } from './men.js';
import { listenToPointer } from './pointer.js';
import { followSelection, isSelected, press, select } from './selection.js';
import { drawSquares, listenToSquares, mark } from './squares.js';

/** @type {import('../types.js').Arrow[]} What the user drew with the right button. */
let sketches = [];

function drawPosition() {
  const { fen, from, to, check } = shown();
  const men = menOf(fen);
  byId('board').dataset.fen = fen;
  drawSquares(men, state.bottom);
  drawMen(men, state.bottom);
  mark('last-move', [from, to]);
  mark('check', [check]);
}

function drawAdvice() {
  const move = state.pointedMove || currentLines()[0]?.move;
  const advice = state.hint ?? (move ? arrowOf(move, 'best') : null);
  drawArrows(advice ? [advice, ...sketches] : sketches, state.bottom);
}

function lightSquares() {
  const explanation = currentStudy()?.explanation;
  const pointed = explanation?.terms.find(({ name }) => name === state.pointedTerm)
    ?? explanation?.themes.find(({ name }) => name === state.pointedTheme);
  mark('lit', pointed?.squares ?? [...state.lit?.white ?? [], ...state.lit?.black ?? []]);
  mark('for-black', (!pointed && state.lit?.black.filter((square) => !state.lit?.white.includes(square))) || []);
}

/** @type {(from: string, to: string) => void} Drawing an arrow twice removes it. */
function sketch(from, to) {
  const others = sketches.filter((arrow) => arrow.from !== from || arrow.to !== to);
  sketches = !from ? [] : others.length < sketches.length ? others : [...others, { from, to, kind: 'sketch' }];
  drawAdvice();
}

export function showBoard() {
  watch(['game', 'node', 'bottom'], drawPosition);
  watch(['node', 'sitting'], () => sketch('', ''));
  watch(['bottom', 'analysis', 'analysing', 'attempt', 'hint', 'pointedMove'], drawAdvice);
  watch(['game', 'node', 'study', 'pointedTheme', 'pointedTerm', 'lit'], lightSquares);
  watch(['bottom', 'sitting'], () => select(''));
  followSelection();
  listenToPointer(drawPosition, sketch);
  listenToSquares((square) => (isSelected(square) ? select('') : press(square)));
  byId('board').addEventListener('keydown', (event) => event.key === 'Escape' && select(''));
}
