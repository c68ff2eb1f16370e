// Starts the page: restores the last game, then connects each part to the state.

import { followGame, open } from './actions.js';
import { followAnalysis } from './analysis.js';
import { ask, watchServer } from './api.js';
import { loadMen } from './board/men.js';
import { showBoard } from './board/board.js';
import { followClock } from './clock.js';
import { acceptDrops } from './drop.js';
import { USUAL_START, newGame } from './game.js';
import { listenForKeys } from './keys.js';
import { complain } from './notice.js';
import { followOpponent } from './opponent.js';
import { showBook } from './panels/book.js';
import { showBookLines } from './panels/book-lines.js';
import { showControls } from './panels/controls.js';
import { showDials } from './panels/dials.js';
import { showDrill } from './panels/drill.js';
import { showFrame } from './panels/frame.js';
import { showLines } from './panels/lines.js';
import { showLoader } from './panels/loader.js';
import { showMatch } from './panels/match.js';
import { showMoves } from './panels/moves.js';
import { showOwnTerms } from './panels/own-terms.js';
import { showPlot } from './panels/plot.js';
import { showPuzzles } from './panels/puzzles.js';
import { showReasons } from './panels/reasons.js';
import { showReview } from './panels/review.js';
import { showSetup } from './panels/setup.js';
import { showStatus } from './panels/status.js';
import { showTyping } from './panels/typing.js';
import { showWhy } from './panels/why.js';
import { judgeLastMove } from './solver.js';
import { keepState, recall } from './storage/storage.js';
import { HUMAN, LUCENA, update } from './store.js';

const PARTS = [
  showFrame, showBoard, showMoves, showStatus, showControls, showTyping, showLines, showPlot, showWhy, showReasons,
  showDials, showOwnTerms, showMatch, showReview, showBook, showBookLines, showDrill, showPuzzles, showSetup, showLoader,
  followGame, followClock, followOpponent, followAnalysis, acceptDrops, listenForKeys, keepState, watchServer,
];

const firstGame = () => newGame(USUAL_START, { white: HUMAN, black: LUCENA });

async function restore() {
  const { game = firstGame(), ...rest } = recall();
  await open(game, rest);
}

async function start() {
  const [offer] = await Promise.all([ask('offer'), loadMen()]);
  update({ offer });
  await restore().catch((error) => {
    complain(error);
    return open(firstGame());
  });
  for (const part of PARTS) part();
  document.body.classList.add('ready');
  await judgeLastMove();
}

start().catch(complain);
