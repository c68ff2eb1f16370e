// Plays the user's move, whether it was made on the board, typed, or picked from a list.

import { playMove } from './actions.js';
import { outOfTime } from './clock.js';
import { atHead, playableMoves } from './game.js';

/** @param {string} uci A move that the user may not make now is ignored. */
export function submitMove(uci) {
  const move = playableMoves().find((legal) => legal.uci === uci);
  if (!move || (atHead() && outOfTime())) return;
  playMove(move);
}
