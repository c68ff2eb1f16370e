// Above the chart: the threats, and who stands better. Only a search may say either.

import { analysisShown, currentEvalInfo, currentHeadline, isCurrent, unbiased } from '../analysis.js';
import { backgroundApi } from '../api.js';
import { byId, setText } from '../dom.js';
import { formatResult } from '../format.js';
import { isSolving, movesTo, shownPly } from '../game.js';
import { state, update, watchDeferred } from '../store.js';
import { restartable, sleep } from '../tasks.js';

/** @import { Subject } from '../types.js' */

/** So that stepping through a game does not send a request for each move. */
const DEBOUNCE_MS = 100;
/** The rows get a warning if their total is this many centipawns from the search's score. */
const MISLEADING_GAP = 100;
const CAVEAT = 'The rows differ, since they count the board as it stands and see no moves ahead.';

/** @type {Subject | null} What the request under way is about. */
let asked = null;

const isNeeded = () => state.panel === 'why' && analysisShown() && !shownPly().outcome && !currentHeadline();

/** What stands in for a headline. */
function notice() {
  const { outcome } = shownPly();
  if (outcome) return `The game is over: ${formatResult(outcome.result)}, ${outcome.reason}.`;
  if (isSolving()) return 'No analysis during an exercise.';
  return state.analysing ? 'Looking ahead…' : 'Turn analysis on to see the threats, and who stands better.';
}

function draw() {
  const headline = currentHeadline();
  const info = currentEvalInfo();
  const score = headline?.result === 'draw' ? 0 : headline?.cp;
  const misleads = score !== undefined && info && Math.abs(score - unbiased(info).total) >= MISLEADING_GAP;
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
  const request = backgroundApi('headline', { line: movesTo(state.node), weights: subject.weights });
  update({ headline: { ...subject, ...await request.finally(() => (asked = null)) } });
});

export function initHeadline() {
  watchDeferred(['game', 'node', 'weights', 'analysing', 'attempt', 'panel'], () => {
    draw();
    if (isNeeded() && !isCurrent(asked)) search();
  });
  watchDeferred(['evalInfo', 'headline'], draw);
}
