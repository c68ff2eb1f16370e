// Asks the computer players for their moves.

import { appendMove, endGame } from './actions.js';
import { api } from './api.js';
import { outOfTime } from './clock.js';
import { opposite } from './format.js';
import { COLORS, computerToMove, headPly, isHuman, movesTo, timeLeft } from './game.js';
import { state, update, watch } from './store.js';
import { restartable, sleep } from './tasks.js';

/** The minimum delay before a move, so that the eye can follow: against a human, and between two engines. */
const REPLY_DELAY_MS = 250;
const ENGINE_GAME_DELAY_MS = 600;
/** The delay is at most the remaining time divided by this, so that an engine in time trouble moves at once. */
const DELAY_DIVISOR = 100;

export function initOpponent() {
  const wanted = () => !state.paused && computerToMove() && !outOfTime();
  const move = restartable(async () => {
    if (!wanted()) return;
    const { game, book } = state;
    const position = headPly();
    const { turn } = position;
    const seat = { ...game[turn], weights: game[turn].weights ?? state.weights };
    const clock = game.control && { ...game.control, left: COLORS.map((color) => Math.round(timeLeft(color))) };
    const stillWanted = () => headPly() === position && wanted();
    const maxDelay = clock ? timeLeft(turn) / DELAY_DIVISOR : Infinity;
    const delay = sleep(Math.min(isHuman(opposite(turn)) ? REPLY_DELAY_MS : ENGINE_GAME_DELAY_MS, maxDelay));
    try {
      const response = await api('move', { line: movesTo(game.head), seat, book, clock });
      await delay;
      if (!stillWanted()) return;
      if (response.ply) appendMove(response.ply);
      else endGame(response.ending);
    } catch (error) {
      if (stillWanted()) update({ paused: true });
      throw error;
    }
  });
  watch(['game', 'paused'], move);
}
