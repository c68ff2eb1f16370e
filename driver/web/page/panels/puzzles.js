// The puzzles of a file: choosing the next one, and showing the solver's progress.

import { buttonById, byId, drawVerdict, html, inputById } from '../dom.js';
import { leaveExercise, puzzleKey, showSolution, startPuzzle } from '../exercises.js';
import { chooseFile, upload } from '../files.js';
import { capitalize, pluralize } from '../format.js';
import { isSolving } from '../game.js';
import { NO_FILTER, state, update, watch } from '../store.js';
import { showError, showToast } from '../toast.js';
import { replace } from '../user-data.js';

/** @import { Attempt, Puzzle } from '../types.js' */

const themeMenu = byId('puzzle-theme', HTMLSelectElement);
const ratingFields = ['puzzle-min', 'puzzle-max'].map(inputById);

/** @param {Puzzle} puzzle */
function matchesFilter({ themes, rating }) {
  const { theme, least, most } = state.puzzleFilter;
  return (!theme || themes.includes(theme))
    && (least === null || (rating !== null && rating >= least))
    && (most === null || (rating !== null && rating <= most));
}

/** Starts the next puzzle that matches the filter, wrapping at the end of the file. Untried ones come first. */
async function next() {
  const puzzles = state.puzzleSet?.puzzles ?? [];
  const matching = [...puzzles.slice(state.nextPuzzle), ...puzzles.slice(0, state.nextPuzzle)].filter(matchesFilter);
  const tried = new Set(state.counted);
  const puzzle = matching.find((each) => !tried.has(puzzleKey(each))) ?? matching[0];
  if (!puzzle) return;
  if (tried.has(puzzleKey(puzzle))) showToast('You have tried all of these puzzles. They now repeat, but no longer score.');
  update({ nextPuzzle: puzzles.indexOf(puzzle) + 1 });
  await startPuzzle(puzzle);
}

/** @param {File} file */
export async function openPuzzles(file) {
  const { puzzles } = await upload('read-puzzles', file);
  update({ puzzleFilter: NO_FILTER, nextPuzzle: 0, panel: 'puzzles' });
  replace('puzzleSet', { name: file.name, puzzles });
  await next();
}

function readFilter() {
  const [least, most] = ratingFields.map(({ valueAsNumber }) => (Number.isNaN(valueAsNumber) ? null : valueAsNumber));
  update({ puzzleFilter: { theme: themeMenu.value, least, most } });
}

function drawFilter() {
  const { theme, least, most } = state.puzzleFilter;
  themeMenu.value = theme;
  ratingFields.forEach((field, index) => field === document.activeElement || (field.value = String([least, most][index] ?? '')));
  const count = state.puzzleSet?.puzzles.filter(matchesFilter).length ?? 0;
  byId('puzzle-count').textContent = `${pluralize(count, 'puzzle')} in ${state.puzzleSet?.name}`;
  buttonById('next-puzzle').disabled = count === 0;
}

function drawSet() {
  byId('puzzle-set').hidden = !state.puzzleSet;
  const themes = [...new Set(state.puzzleSet?.puzzles.flatMap((puzzle) => puzzle.themes))].sort();
  themeMenu.replaceChildren(html('option', { value: '' }, 'Any theme'), ...themes.map((theme) => html('option', {}, theme)));
}

/** @param {Attempt} attempt */
const verdictOf = ({ progress, solver, flawless }) => /** @type {Record<string, string>} */ ({
  asked: `Find the best move for ${capitalize(solver)}.`,
  right: 'Right. Keep going.',
  wrong: 'That is not it. Try again.',
  solved: flawless ? 'Solved!' : 'Solved, with help.',
  shown: 'Step through the solution.',
})[progress];

function drawAttempt() {
  const { attempt, tally } = state;
  byId('puzzle').hidden = attempt?.exercise.kind !== 'puzzle';
  byId('puzzle-score').textContent = tally.tried ? `${tally.solved} of ${tally.tried}, streak ${tally.streak}` : '';
  if (attempt?.exercise.kind !== 'puzzle') return;
  const { id, rating, themes } = attempt.exercise.puzzle;
  drawVerdict('puzzle-verdict', verdictOf(attempt), attempt.progress);
  // The themes would give the idea away.
  const about = [id && `Puzzle ${id}`, rating && `rated ${rating}`, !isSolving() && themes.join(', ')];
  byId('puzzle-about').textContent = about.filter(Boolean).join(' · ');
  buttonById('puzzle-solution').disabled = !isSolving();
}

export function initPuzzles() {
  byId('open-puzzles').onclick = () => chooseFile(openPuzzles);
  byId('next-puzzle').onclick = () => next().catch(showError);
  byId('puzzle-solution').onclick = () => showSolution().catch(showError);
  byId('leave-puzzles').onclick = leaveExercise;
  byId('puzzle-set').oninput = readFilter;
  watch(['puzzleSet'], drawSet);
  watch(['puzzleSet', 'puzzleFilter'], drawFilter);
  watch(['attempt', 'tally'], drawAttempt);
}
