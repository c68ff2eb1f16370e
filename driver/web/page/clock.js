// Runs the clock of the side to move, from the first move on. It stops while the game is paused or the server is down.

import { endGame } from './actions.js';
import { backgroundApi } from './api.js';
import { headPly, movesTo, timeLeft } from './game.js';
import { isOnTheClock } from './scoresheet.js';
import { state, update, watch } from './store.js';
import { showError } from './toast.js';

const TICK_MS = 100;

export const isClockRunning = () => isOnTheClock(state.game) && !state.game.paused && state.online;

async function claimTimeout() {
  const position = headPly();
  const ending = await backgroundApi('flag', { line: movesTo(state.game.head) });
  if (headPly() === position && outOfTime()) endGame(ending);
}

export const outOfTime = () => isClockRunning() && timeLeft(headPly().turn) === 0;

export function initClock() {
  let timer = 0;
  /** @type {unknown} The position whose clock is running. Analysis meanwhile must not restart it, and lose a tick. */
  let timed = null;
  watch(['game', 'online'], () => {
    const position = isClockRunning() ? headPly() : null;
    if (position === timed) return;
    timed = position;
    clearInterval(timer);
    if (!position) return;
    // A hidden tab gets few ticks, so measure the elapsed time instead of counting ticks.
    const started = Date.now() - state.spent;
    timer = setInterval(() => {
      update({ spent: Date.now() - started });
      if (!outOfTime()) return;
      clearInterval(timer);
      claimTimeout().catch(showError);
    }, TICK_MS);
  });
}
