// Who plays, whose turn it is, their clocks, and how the game ended.

import { menOf } from '../board/geometry.js';
import { pictureOf } from '../board/men.js';
import { clockRuns } from '../clock.js';
import { byId, html, setText } from '../dom.js';
import { capital, clockText, other } from '../format.js';
import { atHead, endingAt, isHuman, latest, nameOf, shown, timeLeft } from '../game.js';
import { state, watchSoon } from '../store.js';

/** @import { Color, Ending } from '../types.js' */

const PIECES = ['queen', 'rook', 'bishop', 'knight', 'pawn'];
const LOW_MS = 10_000;
/** @type {Record<string, string>} */
const VERDICTS = { '1-0': 'White wins', '0-1': 'Black wins', '1/2-1/2': 'Draw' };

/**
 * The men that a side has more of than the other, drawn as if it had taken them.
 * @param {Color} color
 */
function surplus(color) {
  const men = [...menOf(shown().fen).values()];
  /** @type {(side: Color, piece: string) => number} */
  const count = (side, piece) => men.filter((man) => man === `${side}-${piece}`).length;
  return PIECES.flatMap((piece) => {
    const length = Math.max(0, count(color, piece) - count(other(color), piece));
    return Array.from({ length }, () => pictureOf(`${other(color)}-${piece}`));
  });
}

/** @type {(id: string, color: Color) => void} */
function drawSeat(id, color) {
  const seat = byId(id);
  seat.replaceChildren(
    html('span', { class: `token ${color}`, role: 'img', 'aria-label': capital(color) }),
    html('span', { class: 'name' }, nameOf(color)),
    html('span', { class: 'surplus', 'aria-hidden': 'true' }, ...surplus(color)),
    html('span', { class: 'clock', role: 'timer' }),
  );
  seat.classList.toggle('to-move', shown().turn === color && !endingAt(state.node));
  drawClock(id, color);
}

/** @type {(id: string, color: Color) => void} */
function drawClock(id, color) {
  const clock = byId(id).children[3];
  setText(clock, state.game.control ? clockText(timeLeft(color)) : '');
  clock.classList.toggle('running', clockRuns() && latest().turn === color);
  clock.classList.toggle('low', timeLeft(color) < LOW_MS);
}

/** @param {typeof drawSeat} draw */
const bothSeats = (draw) => () => {
  draw('seat-bottom', state.bottom);
  draw('seat-top', other(state.bottom));
};

/** @param {Ending} ending */
const verdictOf = ({ result, reason }) => [result.replaceAll('1/2', '½'), VERDICTS[result], reason].filter(Boolean).join(' · ');

function turnText() {
  const { turn, san } = shown();
  if (!atHead()) return `Looking at ${san || 'the start'}.`;
  const played = san ? `${capital(other(turn))} played ${san}. ` : '';
  if (!state.online) return `${played}Waiting for the server.`;
  if (state.paused) return `${played}Paused.`;
  if (!isHuman(turn)) return `${played}${capital(turn)} is thinking…`;
  return played + (isHuman(other(turn)) ? `${capital(turn)} to move.` : 'Your move.');
}

function drawStatus() {
  const lineEnd = state.line[state.line.length - 1];
  const end = endingAt(atHead() && !state.game.loaded ? state.node : lineEnd);
  const line = byId('status');
  setText(line, end ? verdictOf(end) : turnText());
  line.classList.toggle('over', end !== null);
}

export function showStatus() {
  watchSoon(['game', 'node', 'bottom'], bothSeats(drawSeat));
  watchSoon(['spent', 'paused', 'online'], bothSeats(drawClock));
  watchSoon(['game', 'node', 'line', 'paused', 'online'], drawStatus);
}
