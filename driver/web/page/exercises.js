// Exercises on the board: a puzzle, a drill of the book, or another try at a mistake. The user's game waits meanwhile.

import { appendMove, showGame, showNode, withPositions } from './actions.js';
import { backgroundApi } from './api.js';
import { arrowOf } from './board/arrows.js';
import { grade, judgeDrill } from './drill.js';
import { headPly, isSolving, movesTo, usersGame } from './game.js';
import { analysisGame, gameMoves, withoutMove } from './scoresheet.js';
import { state, update, watch, watchDeferred } from './store.js';
import { restartable, sleep } from './tasks.js';

/** @import { Attempt, Color, Exercise, MoveSequence, MoveVerdict, Puzzle } from './types.js' */

/** The delay before the reply is played, or a wrong move is taken back. */
const REPLY_DELAY_MS = 400;
const MAX_SCORED_PUZZLES = 10_000;

/** @type {(puzzle: Puzzle, plies: number) => MoveSequence} */
const puzzleMoves = (puzzle, plies) => ({ start: puzzle.fen, chess960: false, moves: puzzle.moves.slice(0, plies) });

/** @type {(exercise: Exercise, path: MoveSequence, solver: Color, answer: string) => Promise<void>} The solver is to move. */
export async function startExercise(exercise, path, solver, answer) {
  /** @type {Attempt} */
  const attempt = { exercise, solver, progress: 'asked', flawless: true, answer, remark: '' };
  showGame(await withPositions(analysisGame(path)), { attempt, parked: usersGame(), bottom: solver });
}

/** @param {Puzzle} puzzle */
export function startPuzzle(puzzle) {
  const solver = puzzle.fen.split(' ')[1] === 'w' ? 'black' : 'white';
  return startExercise({ kind: 'puzzle', puzzle }, puzzleMoves(puzzle, 1), solver, puzzle.moves[1]);
}

export function leaveExercise() {
  if (!state.parked) return;
  const { game, ...view } = state.parked;
  showGame(game, view);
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
async function judge(attempt, line) {
  const { exercise, answer } = attempt;
  if (exercise.kind === 'drill') return judgeDrill(attempt, exercise, line.moves.length - 1, headPly());
  if (exercise.kind === 'retry') {
    updateAttempt(attempt, { progress: 'judging', remark: '' });
    return backgroundApi('retry', { line, best: answer, played: exercise.played });
  }
  const { puzzle } = exercise;
  return { ...await backgroundApi('judge', { puzzle, played: line.moves }), answer: puzzle.moves[line.moves.length + 1] };
}

/** A reload may have come between a move and its verdict, so this follows the game and not the click. */
const judgeLastMove = restartable(async (signal) => {
  const { attempt, game } = state;
  if (!attempt || !isSolving() || headPly().turn === attempt.solver) return;
  const line = movesTo(game.head);
  const { verdict, reply, answer = '', remark = '', correction } = await judge(attempt, line);
  if (signal.aborted) return;
  const isAccepted = verdict === 'right' || verdict === 'solved';
  const flawless = state.attempt?.flawless && verdict !== 'wrong';
  const outcome = isAccepted ? { answer } : correction ? { toldAt: line.moves.length - 1 } : {};
  updateAttempt(state.attempt ?? attempt, { progress: verdict, remark, correction, flawless, ...outcome });
  if (isAccepted && !reply) return;
  await sleep(REPLY_DELAY_MS, signal);
  if (signal.aborted) return;
  if (reply) return appendMove(reply);
  const hint = correction ? arrowOf(attempt.answer, 'hint') : null;
  showNode(withoutMove(game, game.head), game.nodes[game.head].parent, { hint });
});

/** The first hint circles the piece to move; the second shows the move. */
export function hintExercise() {
  const { attempt, hint, game } = state;
  if (!attempt?.answer || headPly().turn !== attempt.solver) return;
  const index = gameMoves(game).length;
  if (attempt.exercise.kind === 'drill' && attempt.toldAt !== index) grade(attempt.exercise.steps[index].card, false);
  updateAttempt(attempt, { flawless: false, toldAt: index });
  const from = attempt.answer.slice(0, 2);
  update({ hint: arrowOf(hint ? attempt.answer : from + from, 'hint') });
}

export async function showSolution() {
  const { attempt, game, gameId } = state;
  if (attempt?.exercise.kind !== 'puzzle') return;
  const node = game.head + Number(headPly().turn === attempt.solver);
  const solution = await withPositions(analysisGame(puzzleMoves(attempt.exercise.puzzle, Infinity)));
  if (state.gameId !== gameId) return;
  updateAttempt(attempt, { progress: 'shown', flawless: false });
  showGame(solution, { attempt: state.attempt, parked: state.parked, node });
}

export function initExercises() {
  watch(['game'], judgeLastMove);
  // On a phone, the button that started the exercise may be far below its prompt.
  watchDeferred(['attempt'], () => {
    document.querySelector('.exercise:not([hidden]) .verdict')?.scrollIntoView({ block: 'nearest' });
  });
}
