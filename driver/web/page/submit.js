// Where the user's move goes, whether it was made on the board, typed, or picked from a list.

import { play } from './actions.js';
import { outOfTime } from './clock.js';
import { atHead, playable } from './game.js';
import { complain } from './notice.js';
import { judgeLastMove } from './solver.js';

/** @param {string} uci A move that the user may not make now is ignored. */
export function submit(uci) {
  const move = playable().find((legal) => legal.uci === uci);
  if (!move || (atHead() && outOfTime())) return;
  play(move);
  judgeLastMove().catch(complain);
}
