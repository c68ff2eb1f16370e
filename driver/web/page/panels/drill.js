// Drilling the user's lines: the page plays the other side, and says when the user leaves them.

import { byId } from '../dom.js';
import { capital } from '../format.js';
import { COLORS, USUAL_START, solving } from '../game.js';
import { complain } from '../notice.js';
import { leaveExercise, startExercise } from '../solver.js';
import { state, watch } from '../store.js';

/** @import { Attempt, Color } from '../types.js' */

/** @param {Color} color */
const start = (color) => startExercise({ kind: 'drill' }, USUAL_START, color, '').catch(complain);

/** @param {Attempt} attempt */
function verdictOf({ progress, solver, flawless, remark }) {
  if (progress === 'solved') return flawless ? 'That is the whole line.' : 'That is the whole line, with help.';
  if (progress === 'wrong') return `${remark} Try again.`;
  return progress === 'right' ? 'Right. Keep going.' : `Play your line as ${capital(solver)}.`;
}

function draw() {
  const { attempt } = state;
  const isDrill = attempt?.exercise.kind === 'drill';
  byId('drill').hidden = !isDrill;
  // The lists would give the moves away.
  byId('book').classList.toggle('drilling', isDrill && solving());
  if (!isDrill) return;
  byId('drill-verdict').textContent = verdictOf(attempt);
  byId('drill-verdict').className = `verdict ${attempt.progress}`;
}

export function showDrill() {
  for (const color of COLORS) byId(`drill-${color}`).onclick = () => start(color);
  byId('next-drill').onclick = () => state.attempt && start(state.attempt.solver);
  byId('leave-drill').onclick = () => leaveExercise().catch(complain);
  watch(['attempt'], draw);
}
