// Helpers for async tasks that follow the state.

import { showError } from './toast.js';

/**
 * Returns a function that starts the task. A start during a run aborts that run's signal, and the task runs
 * once more when it has returned: so it never overlaps itself, and always ends on the newest state.
 * @param {(signal: AbortSignal) => Promise<void>} task
 */
export function restartable(task) {
  /** @type {AbortController | null} */
  let running = null;
  return async () => {
    if (running) return running.abort();
    do {
      running = new AbortController();
      await task(running.signal).catch(showError);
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
