// The puzzles of a file: choosing the next one, and telling how the solver is doing.

import { buttonById, byId, html, inputById } from '../dom.js';
import { chooseFile, upload } from '../files.js';
import { capital, counted } from '../format.js';
import { solving } from '../game.js';
import { complain, notify } from '../notice.js';
import { keyOf, leaveExercise, showSolution, startPuzzle } from '../solver.js';
import { ANY_PUZZLE, state, update, watch } from '../store.js';
import { replace } from '../work.js';

/** @import { Attempt, Puzzle } from '../types.js' */

const themeMenu = byId('puzzle-theme', HTMLSelectElement);
const ratingFields = ['puzzle-min', 'puzzle-max'].map(inputById);

/** @param {Puzzle} puzzle */
function isWanted({ themes, rating }) {
  const { theme, least, most } = state.puzzleFilter;
  return (!theme || themes.includes(theme))
    && (least === null || (rating !== null && rating >= least))
    && (most === null || (rating !== null && rating <= most));
}

/** Starts the first wanted puzzle after the last one, going round at the end of the file. New ones go first. */
async function next() {
  const puzzles = state.puzzleSet?.puzzles ?? [];
  const wanted = [...puzzles.slice(state.nextPuzzle), ...puzzles.slice(0, state.nextPuzzle)].filter(isWanted);
  const tried = new Set(state.counted);
  const puzzle = wanted.find((each) => !tried.has(keyOf(each))) ?? wanted[0];
  if (!puzzle) return;
  if (tried.has(keyOf(puzzle))) notify('You have tried all of these puzzles. They come round again, but no longer score.');
  update({ nextPuzzle: puzzles.indexOf(puzzle) + 1 });
  await startPuzzle(puzzle);
}

/** @param {File} file */
export async function openPuzzles(file) {
  const { puzzles, warning } = await upload('read-puzzles', file);
  update({ puzzleFilter: ANY_PUZZLE, nextPuzzle: 0, panel: 'puzzles' });
  replace('puzzleSet', { name: file.name, puzzles }, 'The earlier puzzles are kept under Load.');
  if (warning) notify(`${file.name}: ${warning}`);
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
  const count = state.puzzleSet?.puzzles.filter(isWanted).length ?? 0;
  byId('puzzle-count').textContent = `${counted(count, 'puzzle')} in ${state.puzzleSet?.name}`;
  buttonById('next-puzzle').disabled = count === 0;
}

function drawSet() {
  byId('puzzle-set').hidden = !state.puzzleSet;
  const themes = [...new Set(state.puzzleSet?.puzzles.flatMap((puzzle) => puzzle.themes))].sort();
  themeMenu.replaceChildren(html('option', { value: '' }, 'Any theme'), ...themes.map((theme) => html('option', {}, theme)));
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
  byId('puzzle').hidden = attempt?.exercise.kind !== 'puzzle';
  byId('puzzle-tally').textContent = tally.tried ? `${tally.solved} of ${tally.tried}, streak ${tally.streak}` : '';
  if (attempt?.exercise.kind !== 'puzzle') return;
  const { id, rating, themes } = attempt.exercise.puzzle;
  byId('puzzle-verdict').textContent = verdictOf(attempt);
  byId('puzzle-verdict').className = `verdict ${attempt.progress}`;
  // The themes would give the idea away.
  const about = [id && `Puzzle ${id}`, rating && `rated ${rating}`, !solving() && themes.join(', ')];
  byId('puzzle-about').textContent = about.filter(Boolean).join(' · ');
  buttonById('puzzle-solution').disabled = !solving();
}

export function showPuzzles() {
  byId('open-puzzles').onclick = () => chooseFile(openPuzzles);
  byId('next-puzzle').onclick = () => next().catch(complain);
  byId('puzzle-solution').onclick = () => showSolution().catch(complain);
  byId('leave-puzzles').onclick = () => leaveExercise().catch(complain);
  byId('puzzle-set').oninput = readFilter;
  watch(['puzzleSet'], drawSet);
  watch(['puzzleSet', 'puzzleFilter'], drawFilter);
  watch(['attempt', 'tally'], drawAttempt);
}
