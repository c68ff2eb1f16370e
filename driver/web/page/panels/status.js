// Who plays, whose turn it is, their clocks, and how the game ended.

import { piecesOf } from '../board/geometry.js';
import { pieceImage } from '../board/pieces.js';
import { isClockRunning } from '../clock.js';
import { byId, html, setText } from '../dom.js';
import { capitalize, formatClock, formatResult, moveNumber, opposite } from '../format.js';
import { atHead, headPly, inAnalysis, isHuman, playerName, shownPly, timeLeft } from '../game.js';
import { resultOf } from '../scoresheet.js';
import { state, watchDeferred } from '../store.js';

/** @import { Color, Outcome } from '../types.js' */

const KINDS = ['queen', 'rook', 'bishop', 'knight', 'pawn'];
const LOW_TIME_MS = 10_000;
/** @type {Record<string, string>} */
const RESULT_NAMES = { '1-0': 'White wins', '0-1': 'Black wins', '1/2-1/2': 'Draw' };

/**
 * The material difference: the pieces that a side is ahead by, drawn as captured enemy pieces.
 * @param {Color} color
 */
function materialLead(color) {
  const pieces = [...piecesOf(shownPly().fen).values()];
  /** @type {(side: Color, kind: string) => number} */
  const count = (side, kind) => pieces.filter((piece) => piece === `${side}-${kind}`).length;
  return KINDS.flatMap((kind) => {
    const length = Math.max(0, count(color, kind) - count(opposite(color), kind));
    return Array.from({ length }, () => pieceImage(`${opposite(color)}-${kind}`));
  });
}

/** @type {(id: string, color: Color) => void} */
function drawPlayer(id, color) {
  const bar = byId(id);
  bar.replaceChildren(
    html('span', { class: `color-dot ${color}`, role: 'img', 'aria-label': capitalize(color) }),
    html('span', { class: 'name' }, playerName(color)),
    html('span', { class: 'material', 'aria-hidden': 'true' }, ...materialLead(color)),
    html('span', { class: 'clock', role: 'timer' }),
  );
  bar.classList.toggle('to-move', shownPly().turn === color && !(atHead() && resultOf(state.game)));
  drawClock(id, color);
}

/** @type {(id: string, color: Color) => void} */
function drawClock(id, color) {
  const clock = byId(id).children[3];
  setText(clock, state.game.control ? formatClock(timeLeft(color)) : '');
  clock.classList.toggle('running', isClockRunning() && headPly().turn === color);
  clock.classList.toggle('low', timeLeft(color) < LOW_TIME_MS);
}

/** @param {typeof drawPlayer} draw */
const forBothPlayers = (draw) => () => {
  draw('player-bottom', state.bottom);
  draw('player-top', opposite(state.bottom));
};

/** @param {Outcome} ending */
const outcomeText = ({ result, reason }) => [formatResult(result), RESULT_NAMES[result], reason].filter(Boolean).join(' · ');

/** The game's state, whatever position is on the board. */
function gameText() {
  const { turn, san } = headPly();
  const now = !state.online ? 'Waiting for the server.'
    : state.game.paused ? 'Paused.'
      : !isHuman(turn) ? `${capitalize(turn)} is thinking…`
        : isHuman(opposite(turn)) ? `${capitalize(turn)} to move.` : 'Your move.';
  if (atHead()) return san ? `${capitalize(opposite(turn))} played ${san}. ${now}` : now;
  return `The game is ${san ? `after ${moveNumber(headPly())} ${san}` : 'at its start'}. ${now}`;
}

function drawStatus() {
  const [result, { outcome }] = [resultOf(state.game), shownPly()];
  setText(byId('status'), result ? outcomeText(result) : gameText());
  byId('status').classList.toggle('over', result !== null);
  const note = `Analysis: ${outcome?.reason ?? 'you move both sides'}.`;
  setText(byId('analysis-note'), inAnalysis() ? note : '');
}

export function initStatus() {
  watchDeferred(['game', 'node', 'bottom'], forBothPlayers(drawPlayer));
  watchDeferred(['spent', 'online'], forBothPlayers(drawClock));
  watchDeferred(['game', 'node', 'online'], drawStatus);
}
