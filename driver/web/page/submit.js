// Where the user's move goes, whether it was made on the board, typed, or picked from a list.

import { play, playable, solving } from './game.js';
import { complain } from './notice.js';
import { tryMove } from './solver.js';

/** @param {string} uci A move that the user may not make now is ignored. */
export function submit(uci) {
  const move = playable().find((legal) => legal.uci === uci);
  if (move && solving()) tryMove(move).catch(complain);
  else if (move) play(move);
}
