// Starts the page: restores the last game, then connects each component to the state.

import { initPositionInfo } from './actions.js';
import { initAnalysis } from './analysis.js';
import { api, initHeartbeat } from './api.js';
import { initBoard } from './board/board.js';
import { loadSprites } from './board/pieces.js';
import { initClock } from './clock.js';
import { initFileDrop } from './drop.js';
import { initExercises } from './exercises.js';
import { initShortcuts } from './keys.js';
import { initOpponent } from './opponent.js';
import { initBook } from './panels/book.js';
import { initBookLines } from './panels/book-lines.js';
import { initControls } from './panels/controls.js';
import { initDeparture } from './panels/departure.js';
import { initDrill } from './panels/drill.js';
import { initEngineLines } from './panels/engine-lines.js';
import { initEvalGraph } from './panels/eval-graph.js';
import { initHeadline } from './panels/headline.js';
import { initHint } from './panels/hint.js';
import { initIdeas } from './panels/ideas.js';
import { initLoadDialog } from './panels/load-dialog.js';
import { initMatch } from './panels/match.js';
import { initMoveInput } from './panels/move-input.js';
import { initMoveList } from './panels/moves.js';
import { initNewGameDialog } from './panels/new-game-dialog.js';
import { initOwnTerms } from './panels/own-terms.js';
import { initPuzzles } from './panels/puzzles.js';
import { initReasons } from './panels/reasons.js';
import { initReview } from './panels/review.js';
import { initSaving } from './panels/saving.js';
import { initStatus } from './panels/status.js';
import { initTabs } from './panels/tabs.js';
import { initWeights } from './panels/weights.js';
import { initWhy } from './panels/why.js';
import { trimHistory } from './storage/history.js';
import { initGameStorage } from './storage/own-game.js';
import { initSharedStorage, readShared } from './storage/shared.js';
import { initTabStorage, openTab } from './storage/tab.js';
import { migrateShared, migrateThisTab } from './storage/version2.js';
import { update } from './store.js';
import { showError } from './toast.js';

/** Storage comes first, so that it sees whatever the others change. */
const COMPONENTS = [
  initGameStorage, initTabStorage, initSaving,
  initTabs, initBoard, initMoveList, initStatus, initControls, initHint, initMoveInput, initEngineLines, initEvalGraph, initWhy,
  initHeadline, initIdeas, initReasons, initWeights, initOwnTerms, initMatch, initReview, initBook, initBookLines,
  initDrill, initDeparture, initPuzzles, initExercises, initNewGameDialog, initLoadDialog, initPositionInfo, initClock,
  initOpponent, initAnalysis, initFileDrop, initShortcuts, initHeartbeat,
];

async function start() {
  const [config] = await Promise.all([api('offer'), loadSprites(), migrateShared().catch(showError)]);
  update({ config });
  initSharedStorage();
  await readShared();
  await openTab(migrateThisTab);
  for (const init of COMPONENTS) init();
  document.body.classList.add('ready');
  await trimHistory();
}

start().catch(showError);
