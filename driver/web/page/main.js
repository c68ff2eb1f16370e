// Starts the page: restores the last game, then connects each component to the state.

import { initPositionInfo, openGame } from './actions.js';
import { initAnalysis } from './analysis.js';
import { api, initHeartbeat } from './api.js';
import { initBoard } from './board/board.js';
import { loadSprites } from './board/pieces.js';
import { initClock } from './clock.js';
import { initFileDrop } from './drop.js';
import { judgeLastMove } from './exercises.js';
import { STANDARD_START, newGame } from './game.js';
import { initShortcuts } from './keys.js';
import { initOpponent } from './opponent.js';
import { initBook } from './panels/book.js';
import { initBookLines } from './panels/book-lines.js';
import { initControls } from './panels/controls.js';
import { initDrill } from './panels/drill.js';
import { initEngineLines } from './panels/engine-lines.js';
import { initEvalGraph } from './panels/eval-graph.js';
import { initHeadline } from './panels/headline.js';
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
import { initStatus } from './panels/status.js';
import { initTabs } from './panels/tabs.js';
import { initWeights } from './panels/weights.js';
import { initWhy } from './panels/why.js';
import { initStorage, loadState } from './storage/storage.js';
import { HUMAN, LUCENA, update } from './store.js';
import { showError } from './toast.js';

const COMPONENTS = [
  initTabs, initBoard, initMoveList, initStatus, initControls, initMoveInput, initEngineLines, initEvalGraph, initWhy,
  initHeadline, initIdeas, initReasons, initWeights, initOwnTerms, initMatch, initReview, initBook, initBookLines,
  initDrill, initPuzzles, initNewGameDialog, initLoadDialog, initPositionInfo, initClock, initOpponent, initAnalysis,
  initFileDrop, initShortcuts, initStorage, initHeartbeat,
];

const firstGame = () => newGame(STANDARD_START, { white: HUMAN, black: LUCENA });

async function restoreGame() {
  const { game = firstGame(), ...rest } = loadState();
  await openGame(game, rest);
}

async function start() {
  const [config] = await Promise.all([api('offer'), loadSprites()]);
  update({ config });
  await restoreGame().catch((error) => {
    showError(error);
    return openGame(firstGame());
  });
  for (const init of COMPONENTS) init();
  document.body.classList.add('ready');
  await judgeLastMove();
}

start().catch(showError);
