// Above the chart: the threats, and who stands better. Only a search may say either.

import { analysisShown, currentEvalInfo, unbiased } from '../analysis.js';
import { api } from '../api.js';
import { byId, setText } from '../dom.js';
import { formatResult } from '../format.js';
import { isSolving, movesTo, shownPly } from '../game.js';
import { state, watchDeferred } from '../store.js';
import { restartable, sleep } from '../tasks.js';

/** @import { Headline, Ply, Weights } from '../types.js' */
/** @typedef {{ply: Ply, weights: Weights}} Subject */

/** So that stepping through a game does not send a request for each move. */
const DEBOUNCE_MS = 100;
/** The rows get a warning if their total is this many centipawns from the search's score. */
const MISLEADING_GAP = 100;
const CAVEAT = 'The rows differ, since they count the board as it stands and see no moves ahead.';

/** @type {Subject & {headline: Headline} | null} */
let found = null;
/** @type {Subject | null} What the request under way is about. */
let asked = null;

/** @param {Subject | null} subject */
const isCurrent = (subject) => subject?.ply === shownPly() && subject.weights === state.weights;
const isSearched = () => analysisShown() && !shownPly().outcome;
const isNeeded = () => state.panel === 'why' && isSearched() && !isCurrent(found);

/** What stands in for a headline. */
function notice() {
  const { outcome } = shownPly();
  if (outcome) return `The game is over: ${formatResult(outcome.result)}, ${outcome.reason}.`;
  if (isSolving()) return 'No analysis during an exercise.';
  return state.analysing ? 'Looking ahead…' : 'Turn analysis on to see the threats, and who stands better.';
}

function draw() {
  const headline = isSearched() && isCurrent(found) ? found?.headline : null;
  const info = currentEvalInfo();
  const misleads = headline && info && Math.abs(headline.cp - unbiased(info).total) >= MISLEADING_GAP;
  setText(byId('threats'), headline?.threats.join(' ') ?? '');
  setText(byId('summary'), headline?.text ?? notice());
  setText(byId('caveat'), misleads ? CAVEAT : '');
  byId('summary').classList.toggle('muted', !headline && !shownPly().outcome);
}

const search = restartable(async (signal) => {
  await sleep(DEBOUNCE_MS, signal);
  if (signal.aborted || !isNeeded()) return;
  const subject = { ply: shownPly(), weights: state.weights };
  asked = subject;
  const request = api('headline', { line: movesTo(state.node), weights: subject.weights });
  found = { ...subject, headline: await request.finally(() => (asked = null)) };
  draw();
});

export function initHeadline() {
  watchDeferred(['game', 'node', 'weights', 'analysing', 'attempt', 'panel'], () => {
    draw();
    if (isNeeded() && !isCurrent(asked)) search();
  });
  watchDeferred(['evalInfo'], draw);
}
