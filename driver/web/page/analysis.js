// Keeps the engine's explanation, book moves and best lines in step with the board and the dials.

import { ask } from './api.js';
import { lineTo, shown, solving } from './game.js';
import { state, update, watch } from './store.js';
import { serial, sleep } from './tasks.js';

const POLL_MS = 150;

/** Analysis would give a puzzle away. */
export const analysisShown = () => state.analysing && !solving();

/** The best lines, if they are those of the position on the board. */
export const currentLines = () => (analysisShown() && state.analysis?.fen === shown().fen ? state.analysis.lines : []);

/** What the engine says of the position on the board, once it has. */
export const currentStudy = () => (state.study?.fen === shown().fen ? state.study : null);

export function followAnalysis() {
  const analyse = serial(async (outdated) => {
    const search = analysisShown() && !document.hidden;
    const { weights, book } = state;
    const { study, analysis: first } = await ask('study', { line: lineTo(state.node), weights, book, search });
    // While a slider moves every answer is outdated, and still better than the last.
    if (study.fen === shown().fen) update({ study, analysis: first });
    for (let analysis = first; analysis && !analysis.done;) {
      await sleep(POLL_MS, outdated);
      if (outdated.aborted) return;
      analysis = await ask('analysis');
      // The engine that was searching has gone.
      if (!analysis) return void analyse();
      if (!outdated.aborted) update({ analysis });
    }
  });

  let studied = '';
  watch(['game', 'node', 'analysing', 'attempt'], () => {
    const subject = `${shown().fen} ${analysisShown()}`;
    if (subject !== studied) analyse();
    studied = subject;
  });
  watch(['weights', 'book'], analyse);
  document.addEventListener('visibilitychange', analyse);
}
