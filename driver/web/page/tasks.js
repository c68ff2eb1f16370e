// Background work that follows the state without falling behind it.

import { complain } from './notice.js';

/**
 * Gives a function that starts the task. A start during a run aborts that run's signal, and the task runs
 * once more when it has returned: so it never overlaps itself, and always ends on the newest state.
 * @param {(outdated: AbortSignal) => Promise<void>} task
 */
export function serial(task) {
  /** @type {AbortController | null} */
  let running = null;
  return async () => {
    if (running) return running.abort();
    do {
      running = new AbortController();
      await task(running.signal).catch(complain);
    } while (running.signal.aborted);
    running = null;
  };
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Ends the wait early.
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener('abort', wake);
  });
}
