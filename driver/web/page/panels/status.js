// Who plays, whose turn it is, their clocks, and how the game ended.

import { piecesOf } from '../board/geometry.js';
import { pieceImage } from '../board/pieces.js';
import { isClockRunning } from '../clock.js';
import { byId, html, setText } from '../dom.js';
import { capitalize, formatClock, formatResult, opposite } from '../format.js';
import { atHead, headPly, isHuman, outcomeAt, playerName, shownPly, timeLeft } from '../game.js';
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
  bar.classList.toggle('to-move', shownPly().turn === color && !outcomeAt(state.node));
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

function turnText() {
  const { turn, san } = shownPly();
  if (!atHead()) return `Viewing ${san || 'the start'}.`;
  const played = san ? `${capitalize(opposite(turn))} played ${san}. ` : '';
  if (!state.online) return `${played}Waiting for the server.`;
  if (state.paused) return `${played}Paused.`;
  if (!isHuman(turn)) return `${played}${capitalize(turn)} is thinking…`;
  return played + (isHuman(opposite(turn)) ? `${capitalize(turn)} to move.` : 'Your move.');
}

function drawStatus() {
  const lineEnd = state.line[state.line.length - 1];
  const end = outcomeAt(atHead() && !state.game.loaded ? state.node : lineEnd);
  const line = byId('status');
  setText(line, end ? outcomeText(end) : turnText());
  line.classList.toggle('over', end !== null);
}

export function initStatus() {
  watchDeferred(['game', 'node', 'bottom'], forBothPlayers(drawPlayer));
  watchDeferred(['spent', 'paused', 'online'], forBothPlayers(drawClock));
  watchDeferred(['game', 'node', 'line', 'paused', 'online'], drawStatus);
}
