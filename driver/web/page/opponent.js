// Asks the computer players for their moves.

import { append, end } from './actions.js';
import { ask } from './api.js';
import { outOfTime } from './clock.js';
import { other } from './format.js';
import { COLORS, computerToMove, isHuman, latest, lineTo, timeLeft } from './game.js';
import { state, update, watch } from './store.js';
import { serial, sleep } from './tasks.js';

/** The least time for a move, so that the eye can follow: against a person, and between two programs. */
const ANSWER_MS = 250;
const WATCHING_MS = 600;
/** A program that is short of time moves at once. */
const PACES_A_CLOCK = 100;

export function followOpponent() {
  const wanted = () => !state.paused && computerToMove() && !outOfTime();
  const move = serial(async () => {
    if (!wanted()) return;
    const { game, book } = state;
    const position = latest();
    const { turn } = position;
    const seat = { ...game[turn], weights: game[turn].weights ?? state.weights };
    const clock = game.control && { ...game.control, left: COLORS.map((color) => Math.round(timeLeft(color))) };
    const stillWanted = () => latest() === position && wanted();
    const leisure = clock ? timeLeft(turn) / PACES_A_CLOCK : Infinity;
    const pace = sleep(Math.min(isHuman(other(turn)) ? ANSWER_MS : WATCHING_MS, leisure));
    try {
      const answer = await ask('move', { line: lineTo(game.head), seat, book, clock });
      await pace;
      if (!stillWanted()) return;
      if (answer.ply) append(answer.ply);
      else end(answer.ending);
    } catch (error) {
      if (stillWanted()) update({ paused: true });
      throw error;
    }
  });
  watch(['game', 'paused'], move);
}
