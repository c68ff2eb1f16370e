// The puzzles of a file: choosing the next one, and telling how the solver is doing.

import { buttonById, byId, html, inputById } from '../dom.js';
import { chooseFile, upload } from '../files.js';
import { capital, counted } from '../format.js';
import { solving } from '../game.js';
import { complain, notify } from '../notice.js';
import { leavePuzzles, showSolution, startPuzzle } from '../solver.js';
import { state, update, watch } from '../store.js';

/** @import { Attempt, Puzzle } from '../types.js' */

const themeMenu = byId('puzzle-theme', HTMLSelectElement);

/** @param {Puzzle} puzzle */
function isWanted({ themes, rating }) {
  const [least, most] = ['puzzle-min', 'puzzle-max'].map((id) => inputById(id).valueAsNumber);
  return (!themeMenu.value || themes.includes(themeMenu.value))
    && (Number.isNaN(least) || (rating !== null && rating >= least))
    && (Number.isNaN(most) || (rating !== null && rating <= most));
}

/** Starts the first wanted puzzle after the last one, going round at the end of the file. */
async function next() {
  const puzzles = state.puzzleSet?.puzzles ?? [];
  const turned = [...puzzles.slice(state.nextPuzzle), ...puzzles.slice(0, state.nextPuzzle)];
  const puzzle = turned.find(isWanted);
  if (!puzzle) return;
  update({ nextPuzzle: puzzles.indexOf(puzzle) + 1 });
  await startPuzzle(puzzle);
}

/** @param {File} file */
export async function openPuzzles(file) {
  const { puzzles, warning } = await upload('read-puzzles', file);
  if (warning) notify(`${file.name}: ${warning}`);
  update({ puzzleSet: { name: file.name, puzzles }, nextPuzzle: 0, panel: 'puzzles' });
  await next();
}

function drawCount() {
  const count = state.puzzleSet?.puzzles.filter(isWanted).length ?? 0;
  byId('puzzle-count').textContent = `${counted(count, 'puzzle')} in ${state.puzzleSet?.name}`;
  buttonById('next-puzzle').disabled = count === 0;
}

function drawSet() {
  byId('puzzle-set').hidden = !state.puzzleSet;
  const themes = [...new Set(state.puzzleSet?.puzzles.flatMap((puzzle) => puzzle.themes))].sort();
  themeMenu.replaceChildren(html('option', { value: '' }, 'Any theme'), ...themes.map((theme) => html('option', {}, theme)));
  drawCount();
}

/** @param {Attempt} attempt */
const verdictOf = ({ progress, solver, flawless }) => ({
  asked: `Find the best move for ${capital(solver)}.`,
  right: 'Right. Keep going.',
  wrong: 'That is not it. Try again.',
  solved: flawless ? 'Solved!' : 'Solved, with help.',
  shown: 'Step through the solution.',
})[progress];

function drawAttempt() {
  const { attempt, tally } = state;
  byId('puzzle').hidden = !attempt;
  byId('puzzle-tally').textContent = tally.tried ? `${tally.solved} of ${tally.tried}, streak ${tally.streak}` : '';
  if (!attempt) return;
  const { id, rating, themes } = attempt.puzzle;
  byId('puzzle-verdict').textContent = verdictOf(attempt);
  byId('puzzle-verdict').className = attempt.progress;
  // The themes would give the idea away.
  const about = [id && `Puzzle ${id}`, rating && `rated ${rating}`, !solving() && themes.join(', ')];
  byId('puzzle-about').textContent = about.filter(Boolean).join(' · ');
  buttonById('puzzle-solution').disabled = !solving();
}

export function showPuzzles() {
  byId('open-puzzles').onclick = () => chooseFile(openPuzzles);
  byId('next-puzzle').onclick = () => next().catch(complain);
  byId('puzzle-solution').onclick = () => showSolution().catch(complain);
  byId('leave-puzzles').onclick = () => leavePuzzles().catch(complain);
  byId('puzzle-set').oninput = drawCount;
  watch(['puzzleSet'], drawSet);
  watch(['attempt', 'tally'], drawAttempt);
}
