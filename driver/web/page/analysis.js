// Keeps the engine's explanation, book moves and best lines in sync with the board and the weights.

import { backgroundApi } from './api.js';
import { isSolving, movesTo, shownPly } from './game.js';
import { state, update, watch } from './store.js';
import { restartable, sleep } from './tasks.js';

const POLL_MS = 150;
const MAX_IDEAS = 2;

/** Analysis would give a puzzle away. */
export const analysisShown = () => state.analysing && !isSolving();

/** The best lines, if they are those of the position on the board. */
export const currentLines = () => (analysisShown() && state.analysis?.fen === shownPly().fen ? state.analysis.lines : []);

/** The explanation and book moves, if they are those of the position on the board. */
export const currentEvalInfo = () => (state.evalInfo?.fen === shownPly().fen ? state.evalInfo : null);

/** @param {import('./types.js').Subject | null} subject */
export const isCurrent = (subject) => subject?.ply === shownPly() && subject.weights === state.weights;

/** What the short search has found, if that is about the position on the board. */
export const currentHeadline = () => (analysisShown() && isCurrent(state.headline) ? state.headline : null);

/** The ideas come at once. The search adds their moves. */
export const currentIdeas = () => (currentHeadline() ?? currentEvalInfo())?.ideas.slice(0, MAX_IDEAS) ?? [];

/** The result with best play, where it is known. The search has the last word, but runs only for the Why tab. */
export function knownResult() {
  const headline = currentHeadline();
  return headline ? headline.result : currentIdeas().find(({ result }) => result)?.result ?? null;
}

/** @type {(info: import('./types.js').EvalInfo) => import('./types.js').Evaluation} With both sides weighed alike. */
export const unbiased = ({ explanation }) => explanation.unbiased ?? explanation;

export function initAnalysis() {
  const analyse = restartable(async (signal) => {
    const search = analysisShown() && !document.hidden;
    const { weights, book } = state;
    const { study, analysis: first } = await backgroundApi('study', { line: movesTo(state.node), weights, book, search });
    // Used even if aborted: while a slider is dragged every response is outdated, but newer than what is shown.
    if (study.fen === shownPly().fen) update({ evalInfo: study, analysis: first });
    for (let analysis = first; analysis && !analysis.done;) {
      await sleep(POLL_MS, signal);
      if (signal.aborted) return;
      analysis = await backgroundApi('analysis');
      // The engine that was searching has ended, so start again.
      if (!analysis) return void analyse();
      if (!signal.aborted) update({ analysis });
    }
  });

  let analysed = '';
  watch(['game', 'node', 'analysing', 'attempt'], () => {
    const subject = `${shownPly().fen} ${analysisShown()}`;
    if (subject !== analysed) analyse();
    analysed = subject;
  });
  watch(['weights', 'book'], analyse);
  document.addEventListener('visibilitychange', analyse);
}
