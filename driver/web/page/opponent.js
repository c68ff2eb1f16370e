// Asks the computer players for their moves.

import { appendMove, endGame, setPaused } from './actions.js';
import { backgroundApi } from './api.js';
import { outOfTime } from './clock.js';
import { opposite } from './format.js';
import { COLORS, headPly, isHuman, movesTo, timeLeft } from './game.js';
import { awaitsComputer } from './scoresheet.js';
import { state, watch } from './store.js';
import { restartable, sleep } from './tasks.js';

/** The minimum delay before a move, so that the eye can follow: against a human, and between two engines. */
const REPLY_DELAY_MS = 250;
const ENGINE_GAME_DELAY_MS = 600;
/** The delay is at most the remaining time divided by this, so that an engine in time trouble moves at once. */
const DELAY_DIVISOR = 100;

/** The position in which the computer is to move now, if there is one. */
const wanted = () => (awaitsComputer(state.game) && !state.game.paused && !outOfTime() ? headPly() : null);

/** The signal ends the request too, and then the search, so that the next opponent need not wait for it. */
const move = restartable(async (signal) => {
  const { game, book } = state;
  const turn = wanted()?.turn;
  if (!turn) return;
  const seat = { ...game[turn], weights: game[turn].weights ?? state.weights };
  const clock = game.control && { ...game.control, left: COLORS.map((color) => Math.round(timeLeft(color))) };
  const maxDelay = clock ? timeLeft(turn) / DELAY_DIVISOR : Infinity;
  const delay = sleep(Math.min(isHuman(opposite(turn)) ? REPLY_DELAY_MS : ENGINE_GAME_DELAY_MS, maxDelay), signal);
  try {
    const response = await backgroundApi('move', { line: movesTo(game.head), seat, book, clock }, signal);
    await delay;
    if (signal.aborted || !wanted()) return;
    if (response.ply) appendMove(response.ply);
    else endGame(response.ending);
  } catch (error) {
    if (signal.aborted) return backgroundApi('stop-move');
    setPaused(true);
    throw error;
  }
});

export function initOpponent() {
  /** @type {unknown} */
  let asked = null;
  watch(['game'], () => {
    if (wanted() === asked) return;
    asked = wanted();
    move();
  });
}
