// How long a click on the board takes to show, with the engine idle and with it thinking.
// Usage: npm ci && node scripts/click-latency.js FOLDER_OF_THE_BINARIES

import { join } from 'node:path';
import { gameOf, launch } from '../tests/web/browser/harness.js';

/** Morphy's game at the opera, without its mate. */
const MOVES = 'e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 '
  + 'c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8';
const PAUSE_MS = 350;

/** In the page: times each press, from the browser's stamp on it until the frame that shows its result is painted. */
function timePresses() {
  const board = document.getElementById('board');
  const look = () => `${board.dataset.fen} ${board.querySelectorAll('.legal').length}`;
  window.times = [];
  addEventListener('pointerdown', ({ timeStamp }) => {
    const before = look();
    const check = () => {
      if (look() === before) return requestAnimationFrame(check);
      // A message that is sent from a frame's callback arrives once that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => window.times.push(performance.now() - timeStamp);
      port2.postMessage(null);
    };
    requestAnimationFrame(check);
  }, { capture: true });
}

async function measure(site, analysing) {
  const user = await site.visit({ kept: { game: gameOf(''), analysing } });
  await user.page.evaluate(timePresses);
  for (const square of MOVES.match(/[a-h][1-8]/g)) {
    await user.page.waitForTimeout(PAUSE_MS);
    await user.click(square);
  }
  await user.see('#moves [data-ply="32"]');
  await user.page.waitForTimeout(PAUSE_MS);
  const times = (await user.page.evaluate(() => window.times)).sort((a, b) => a - b);
  await user.leave();
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
  const figures = `median ${median.toFixed(0)} ms, 95% ${high.toFixed(0)} ms, worst ${worst.toFixed(0)} ms`;
  console.log(`engine ${analysing ? 'thinking' : 'idle'}: ${times.length} clicks, ${figures}`);
  return median;
}

const site = await launch(join(process.argv[2] ?? 'target/release', 'lucena-driver'));
try {
  const [idle, thinking] = [await measure(site, false), await measure(site, true)];
  console.log(`thinking / idle: ${(thinking / idle).toFixed(2)}`);
} finally {
  await site.close();
}
