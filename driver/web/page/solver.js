// Solving a puzzle on the board. The server judges each move.

import { ask } from './api.js';
import { append, cutTo, latest, open, sideOf, solving } from './game.js';
import { HUMAN, NEW_RECORD, state, update } from './store.js';
import { sleep } from './tasks.js';

/** @import { Attempt, Ply, Puzzle } from './types.js' */

/** How long a move stands before the reply comes, or before it is taken back. */
const BEAT_MS = 400;

/** @type {(puzzle: Puzzle, plies: number) => import('./types.js').Game} */
const gameOf = (puzzle, plies) => (
  { ...NEW_RECORD, start: puzzle.fen, moves: puzzle.moves.slice(0, plies), white: HUMAN, black: HUMAN }
);

/** @param {Puzzle} puzzle */
export async function startPuzzle(puzzle) {
  const solver = puzzle.fen.split(' ')[1] === 'w' ? 'black' : 'white';
  const parked = state.attempt?.parked ?? state.game;
  /** @type {Attempt} */
  const attempt = { puzzle, solver, progress: 'asked', flawless: true, parked };
  await open(gameOf(puzzle, 1), { attempt, bottom: solver, panel: 'puzzles' });
}

export async function leavePuzzles() {
  if (!state.attempt) return;
  const { parked } = state.attempt;
  await open(parked, { bottom: sideOf(parked) });
}

/**
 * A puzzle counts once: as failed at its first wrong move or hint, or else as solved at its end.
 * @param {Attempt} attempt
 * @param {Attempt['progress']} progress
 * @param {boolean} flawless
 */
function advance(attempt, progress, flawless) {
  let { tally } = state;
  if (attempt.flawless && (!flawless || progress === 'solved')) {
    tally = { tried: tally.tried + 1, solved: tally.solved + Number(flawless), streak: flawless ? tally.streak + 1 : 0 };
  }
  update({ attempt: { ...attempt, progress, flawless: attempt.flawless && flawless }, tally });
}

/** @param {Ply} move */
export async function tryMove(move) {
  append(move);
  await judgeLastMove();
}

/** Also called after a reload, which may have come between a move and its verdict. */
export async function judgeLastMove() {
  const { attempt, game } = state;
  if (!attempt || !solving() || latest().turn === attempt.solver) return;
  const { verdict, reply } = await ask('judge', { puzzle: attempt.puzzle, played: game.moves });
  if (state.game !== game) return;
  advance(attempt, verdict, verdict !== 'wrong');
  if (verdict === 'solved') return;
  await sleep(BEAT_MS);
  if (state.game !== game) return;
  if (reply) append(reply);
  else cutTo(game.moves.length - 1);
}

/** Rings the man to move; asked again, shows the move. */
export function hintPuzzle() {
  const { attempt, game, hint } = state;
  if (!attempt || latest().turn !== attempt.solver) return;
  const move = attempt.puzzle.moves[game.moves.length];
  advance(attempt, attempt.progress, false);
  update({ hint: { from: move.slice(0, 2), to: hint ? move.slice(2, 4) : move.slice(0, 2), kind: 'hint' } });
}

export async function showSolution() {
  const { attempt, game } = state;
  if (!attempt) return;
  advance(attempt, 'shown', false);
  const nextMove = game.moves.length + Number(latest().turn === attempt.solver);
  await open(gameOf(attempt.puzzle, Infinity), { attempt: state.attempt, cursor: nextMove });
}
