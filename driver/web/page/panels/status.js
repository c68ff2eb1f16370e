// Who plays, whose turn it is, and how the game ended.

import { menOf } from '../board/geometry.js';
import { pictureOf } from '../board/men.js';
import { byId, html } from '../dom.js';
import { capital, other } from '../format.js';
import { atEnd, ending, isHuman, latest, nameOf, shown } from '../game.js';
import { state, watch } from '../store.js';

/** @import { Color, Ending } from '../types.js' */

const PIECES = ['queen', 'rook', 'bishop', 'knight', 'pawn'];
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
  );
  seat.classList.toggle('to-move', shown().turn === color && !ending());
}

/** @param {Ending} ending */
const verdictOf = ({ result, reason }) => [result.replaceAll('1/2', '½'), VERDICTS[result], reason].filter(Boolean).join(' · ');

function turnText() {
  if (!atEnd()) return `Looking back at ${shown().san || 'the start'}.`;
  const { turn, san } = latest();
  const played = san ? `${capital(other(turn))} played ${san}. ` : '';
  if (isHuman(turn)) return played + (isHuman(other(turn)) ? `${capital(turn)} to move.` : 'Your move.');
  return played + (state.paused ? 'Paused.' : `${capital(turn)} is thinking…`);
}

function drawStatus() {
  if (!state.facts) return;
  const end = ending();
  const text = end ? verdictOf(end) : turnText();
  const line = byId('status');
  // A screen reader speaks whatever is written here, even the same text again.
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle('over', end !== null);
}

export function showStatus() {
  watch(['game', 'cursor', 'facts', 'bottom'], () => {
    drawSeat('seat-bottom', state.bottom);
    drawSeat('seat-top', other(state.bottom));
  });
  watch(['game', 'facts', 'paused'], drawStatus);
}
