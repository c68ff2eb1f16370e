// Exercises on the board: a puzzle, a drill of the book, or another try at a mistake. The server judges each move.

import { appendMove, deleteNode, openGame, showNode } from './actions.js';
import { api } from './api.js';
import { arrowOf } from './board/arrows.js';
import { analysisGame, headPly, isSolving, movesTo } from './game.js';
import { state, update } from './store.js';
import { sleep } from './tasks.js';
import { usersGame } from './user-data.js';

/** @import { Attempt, Color, Exercise, MoveSequence, Ply, Puzzle } from './types.js' */
/** @typedef {{verdict: Attempt['progress'], reply?: Ply, answer?: string, remark?: string}} MoveVerdict */

/** The delay before the reply is played, or a wrong move is taken back. */
const REPLY_DELAY_MS = 400;
const MAX_SCORED_PUZZLES = 10_000;

/** @type {(puzzle: Puzzle, plies: number) => MoveSequence} */
const puzzleMoves = (puzzle, plies) => ({ start: puzzle.fen, chess960: false, moves: puzzle.moves.slice(0, plies) });

/** @type {(exercise: Exercise, path: MoveSequence, solver: Color, answer: string) => Promise<void>} */
export async function startExercise(exercise, path, solver, answer) {
  /** @type {Attempt} */
  const attempt = { exercise, solver, progress: 'asked', flawless: true, answer, remark: '' };
  await openGame(analysisGame(path), { attempt, parked: usersGame(), bottom: solver });
  await judgeLastMove();
}

/** @param {Puzzle} puzzle */
export function startPuzzle(puzzle) {
  const solver = puzzle.fen.split(' ')[1] === 'w' ? 'black' : 'white';
  return startExercise({ kind: 'puzzle', puzzle }, puzzleMoves(puzzle, 1), solver, puzzle.moves[1]);
}

export async function leaveExercise() {
  if (!state.parked) return;
  const { game, ...view } = state.parked;
  await openGame(game, view);
}

/** @param {Puzzle} puzzle */
export const puzzleKey = ({ fen, moves }) => `${fen.split(' ')[0]} ${moves[0]}`;

/**
 * A puzzle counts once: as failed at its first wrong move or hint, or else as solved at its end.
 * @param {Attempt} attempt
 * @param {Partial<Attempt>} changes
 */
function updateAttempt(attempt, changes) {
  const next = { ...attempt, ...changes };
  const { exercise, flawless, progress } = next;
  const { tally, counted } = state;
  if (exercise.kind === 'puzzle' && (!flawless || progress === 'solved') && !counted.includes(puzzleKey(exercise.puzzle))) {
    update({
      tally: { tried: tally.tried + 1, solved: tally.solved + Number(flawless), streak: flawless ? tally.streak + 1 : 0 },
      counted: [...counted, puzzleKey(exercise.puzzle)].slice(-MAX_SCORED_PUZZLES),
    });
  }
  update({ attempt: next });
}

/** @type {(attempt: Attempt, line: MoveSequence) => Promise<MoveVerdict>} */
async function judge({ exercise, solver, answer }, line) {
  if (exercise.kind === 'drill') return api('drill', { line, book: state.book, side: solver });
  if (exercise.kind === 'retry') return api('retry', { line, best: answer, played: exercise.played });
  const { puzzle } = exercise;
  return { ...await api('judge', { puzzle, played: line.moves }), answer: puzzle.moves[line.moves.length + 1] };
}

/** Also called after a reload, which may have come between a move and its verdict. */
export async function judgeLastMove() {
  const { attempt, game } = state;
  if (!attempt || !isSolving() || (headPly().turn === attempt.solver && attempt.answer)) return;
  const { verdict, reply, answer, remark = '' } = await judge(attempt, movesTo(game.head));
  if (state.game !== game) return;
  const outcome = verdict === 'wrong' ? { flawless: false } : { answer: answer ?? '' };
  const progress = game.head === 0 && verdict === 'right' ? 'asked' : verdict;
  updateAttempt(state.attempt ?? attempt, { progress, remark, ...outcome });
  if (verdict !== 'wrong' && !reply) return;
  await sleep(REPLY_DELAY_MS);
  if (state.game !== game) return;
  if (reply) return appendMove(reply);
  showNode(game, game.head);
  deleteNode();
}

/** The first hint circles the piece to move; the second shows the move. */
export function hintExercise() {
  const { attempt, hint } = state;
  if (!attempt?.answer || headPly().turn !== attempt.solver) return;
  updateAttempt(attempt, { flawless: false });
  const from = attempt.answer.slice(0, 2);
  update({ hint: arrowOf(hint ? attempt.answer : from + from, 'hint') });
}

export async function showSolution() {
  const { attempt, game, parked } = state;
  if (attempt?.exercise.kind !== 'puzzle') return;
  updateAttempt(attempt, { progress: 'shown', flawless: false });
  const node = game.head + Number(headPly().turn === attempt.solver);
  await openGame(analysisGame(puzzleMoves(attempt.exercise.puzzle, Infinity)), { attempt: state.attempt, parked, node });
}
