// Starts the page: restores the last game, then connects each part to the state.

import { followAnalysis } from './analysis.js';
import { ask } from './api.js';
import { loadMen } from './board/men.js';
import { showBoard } from './board/board.js';
import { acceptDrops } from './drop.js';
import { followGame, open } from './game.js';
import { listenForKeys } from './keys.js';
import { complain } from './notice.js';
import { followOpponent } from './opponent.js';
import { showBook } from './panels/book.js';
import { showControls } from './panels/controls.js';
import { showDials } from './panels/dials.js';
import { showFrame } from './panels/frame.js';
import { showLines } from './panels/lines.js';
import { showLoader } from './panels/loader.js';
import { showMatch } from './panels/match.js';
import { showMoves } from './panels/moves.js';
import { showPlot } from './panels/plot.js';
import { showPuzzles } from './panels/puzzles.js';
import { showSetup } from './panels/setup.js';
import { showStatus } from './panels/status.js';
import { showWhy } from './panels/why.js';
import { judgeLastMove } from './solver.js';
import { keepState, recall } from './storage.js';
import { state, update } from './store.js';

const PARTS = [
  showFrame, showBoard, showMoves, showStatus, showControls, showLines, showPlot, showWhy, showDials, showMatch,
  showBook, showPuzzles, showSetup, showLoader, followGame, followOpponent, followAnalysis, acceptDrops,
  listenForKeys, keepState,
];

async function start() {
  const [offer] = await Promise.all([ask('offer'), loadMen()]);
  update({ offer });
  const kept = recall();
  await open(kept.game ?? state.game, kept).catch((error) => {
    complain(error);
    return open(state.game);
  });
  for (const part of PARTS) part();
  document.body.classList.add('ready');
  await judgeLastMove();
}

start().catch(complain);
