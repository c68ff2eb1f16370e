// Exercises on the board: a puzzle, a drill of the book, or another try at a mistake. The server judges each move.

import { append, cut, open, show } from './actions.js';
import { ask } from './api.js';
import { arrowOf } from './board/arrows.js';
import { bothSides, latest, lineTo, solving } from './game.js';
import { state, update } from './store.js';
import { sleep } from './tasks.js';
import { realGame } from './work.js';

/** @import { Attempt, Color, Exercise, Path, Ply, Puzzle } from './types.js' */
/** @typedef {{verdict: Attempt['progress'], reply?: Ply, answer?: string, remark?: string}} Verdict */

/** How long a move stands before the reply comes, or before it is taken back. */
const BEAT_MS = 400;
const MOST_COUNTED = 10_000;

/** @type {(puzzle: Puzzle, plies: number) => Path} */
const pathOf = (puzzle, plies) => ({ start: puzzle.fen, chess960: false, moves: puzzle.moves.slice(0, plies) });

/** @type {(exercise: Exercise, path: Path, solver: Color, answer: string) => Promise<void>} */
export async function startExercise(exercise, path, solver, answer) {
  /** @type {Attempt} */
  const attempt = { exercise, solver, progress: 'asked', flawless: true, answer, remark: '' };
  await open(bothSides(path), { attempt, parked: realGame(), bottom: solver });
  await judgeLastMove();
}

/** @param {Puzzle} puzzle */
export function startPuzzle(puzzle) {
  const solver = puzzle.fen.split(' ')[1] === 'w' ? 'black' : 'white';
  return startExercise({ kind: 'puzzle', puzzle }, pathOf(puzzle, 1), solver, puzzle.moves[1]);
}

export async function leaveExercise() {
  if (!state.parked) return;
  const { game, ...place } = state.parked;
  await open(game, place);
}

/** @param {Puzzle} puzzle */
export const keyOf = ({ fen, moves }) => `${fen.split(' ')[0]} ${moves[0]}`;

/**
 * A puzzle counts once: as failed at its first wrong move or hint, or else as solved at its end.
 * @param {Attempt} attempt
 * @param {Partial<Attempt>} changes
 */
function advance(attempt, changes) {
  const next = { ...attempt, ...changes };
  const { exercise, flawless, progress } = next;
  const { tally, counted } = state;
  if (exercise.kind === 'puzzle' && (!flawless || progress === 'solved') && !counted.includes(keyOf(exercise.puzzle))) {
    update({
      tally: { tried: tally.tried + 1, solved: tally.solved + Number(flawless), streak: flawless ? tally.streak + 1 : 0 },
      counted: [...counted, keyOf(exercise.puzzle)].slice(-MOST_COUNTED),
    });
  }
  update({ attempt: next });
}

/** @type {(attempt: Attempt, line: Path) => Promise<Verdict>} */
async function judge({ exercise, solver, answer }, line) {
  if (exercise.kind === 'drill') return ask('drill', { line, book: state.book, side: solver });
  if (exercise.kind === 'retry') return ask('retry', { line, best: answer, played: exercise.played });
  const { puzzle } = exercise;
  return { ...await ask('judge', { puzzle, played: line.moves }), answer: puzzle.moves[line.moves.length + 1] };
}

/** Also called after a reload, which may have come between a move and its verdict. */
export async function judgeLastMove() {
  const { attempt, game } = state;
  if (!attempt || !solving() || (latest().turn === attempt.solver && attempt.answer)) return;
  const { verdict, reply, answer, remark = '' } = await judge(attempt, lineTo(game.head));
  if (state.game !== game) return;
  const outcome = verdict === 'wrong' ? { flawless: false } : { answer: answer ?? '' };
  advance(state.attempt ?? attempt, { progress: game.head === 0 && verdict === 'right' ? 'asked' : verdict, remark, ...outcome });
  if (verdict !== 'wrong' && !reply) return;
  await sleep(BEAT_MS);
  if (state.game !== game) return;
  if (reply) return append(reply);
  show(game, game.head);
  cut();
}

/** Rings the man to move; asked again, shows the move. */
export function hintExercise() {
  const { attempt, hint } = state;
  if (!attempt?.answer || latest().turn !== attempt.solver) return;
  advance(attempt, { flawless: false });
  const from = attempt.answer.slice(0, 2);
  update({ hint: arrowOf(hint ? attempt.answer : from + from, 'hint') });
}

export async function showSolution() {
  const { attempt, game, parked } = state;
  if (attempt?.exercise.kind !== 'puzzle') return;
  advance(attempt, { progress: 'shown', flawless: false });
  const node = game.head + Number(latest().turn === attempt.solver);
  await open(bothSides(pathOf(attempt.exercise.puzzle, Infinity)), { attempt: state.attempt, parked, node });
}
