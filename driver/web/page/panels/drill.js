// Drilling the user's lines: the page plays the other side, and says when the user leaves them.

import { byId, drawVerdict } from '../dom.js';
import { leaveExercise, startExercise } from '../exercises.js';
import { capitalize } from '../format.js';
import { COLORS, STANDARD_START, isSolving } from '../game.js';
import { state, watch } from '../store.js';
import { showError } from '../toast.js';

/** @import { Attempt, Color } from '../types.js' */

/** @param {Color} color */
const start = (color) => startExercise({ kind: 'drill' }, STANDARD_START, color, '').catch(showError);

/** @param {Attempt} attempt */
function verdictOf({ progress, solver, flawless, remark }) {
  if (progress === 'solved') return flawless ? 'That is the whole line.' : 'That is the whole line, with help.';
  if (progress === 'wrong') return `${remark} Try again.`;
  return progress === 'right' ? 'Right. Keep going.' : `Play your line as ${capitalize(solver)}.`;
}

function draw() {
  const { attempt } = state;
  const isDrill = attempt?.exercise.kind === 'drill';
  byId('drill').hidden = !isDrill;
  // The lists would give the moves away.
  byId('book').classList.toggle('drilling', isDrill && isSolving());
  if (isDrill) drawVerdict('drill-verdict', verdictOf(attempt), attempt.progress);
}

export function initDrill() {
  for (const color of COLORS) byId(`drill-${color}`).onclick = () => start(color);
  byId('next-drill').onclick = () => state.attempt && start(state.attempt.solver);
  byId('leave-drill').onclick = () => leaveExercise().catch(showError);
  watch(['attempt'], draw);
}
