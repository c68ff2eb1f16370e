// Runs the clock of the side to move, from the first move on. It stops while the game is paused or the server is down.

import { endGame } from './actions.js';
import { api } from './api.js';
import { headPly, movesTo, outcomeAt, timeLeft } from './game.js';
import { state, update, watch } from './store.js';
import { showError } from './toast.js';

const TICK_MS = 100;

export function isClockRunning() {
  const { game, paused, online } = state;
  return Boolean(game.control) && game.nodes[game.head].left !== undefined && !outcomeAt(game.head) && !paused && online;
}

async function claimTimeout() {
  const position = headPly();
  const ending = await api('flag', { line: movesTo(state.game.head) });
  if (headPly() === position && outOfTime()) endGame(ending);
}

export const outOfTime = () => isClockRunning() && timeLeft(headPly().turn) === 0;

export function initClock() {
  let timer = 0;
  watch(['game', 'paused', 'online'], () => {
    clearInterval(timer);
    if (!isClockRunning()) return;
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
