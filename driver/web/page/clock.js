// Runs the clock of the side to move, from the first move on. It stands while the game is paused or the server is gone.

import { end } from './actions.js';
import { ask } from './api.js';
import { endingAt, latest, lineTo, timeLeft } from './game.js';
import { complain } from './notice.js';
import { state, update, watch } from './store.js';

const TICK_MS = 100;

export function clockRuns() {
  const { game, paused, online } = state;
  return Boolean(game.control) && game.nodes[game.head].left !== undefined && !endingAt(game.head) && !paused && online;
}

async function dropFlag() {
  const position = latest();
  const ending = await ask('flag', { line: lineTo(state.game.head) });
  if (latest() === position && outOfTime()) end(ending);
}

export const outOfTime = () => clockRuns() && timeLeft(latest().turn) === 0;

export function followClock() {
  let timer = 0;
  watch(['game', 'paused', 'online'], () => {
    clearInterval(timer);
    if (!clockRuns()) return;
    // A hidden tab gets few ticks, so they measure the time and do not count it.
    const started = Date.now() - state.spent;
    timer = setInterval(() => {
      update({ spent: Date.now() - started });
      if (!outOfTime()) return;
      clearInterval(timer);
      dropFlag().catch(complain);
    }, TICK_MS);
  });
}
