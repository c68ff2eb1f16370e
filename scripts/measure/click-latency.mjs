// How long a click on the board takes to show, with the engine idle and with it thinking, in a new game and in a long one.
// Usage: npm ci --prefix tests/web/browser && node scripts/measure/click-latency.mjs FOLDER_OF_THE_BINARIES

import { join } from 'node:path';
import { gameOf, launch } from '../../tests/web/browser/harness.js';

/** Morphy's game at the opera, without its mate. */
const MOVES = 'e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 '
  + 'c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8';
const PAUSE_MS = 350;
const LONG_GAME_PLIES = 200;
/** The long game has a variation of this many plies after every fifth. */
const VARIATION_PLIES = 6;

/** Random moves that capture only where they must, so that the board stays full. The server lists the legal ones. */
async function longGame(url, plies) {
  let seed = 1;
  async function extended(moves, count) {
    for (const wanted = moves.length + count; moves.length < wanted;) {
      const body = JSON.stringify({ line: { moves } });
      const { legal } = await (await fetch(`${url}/api/facts`, { method: 'POST', body })).json();
      const open = legal.filter(({ outcome, promotion }) => !outcome && !promotion);
      const quiet = open.filter(({ san }) => !/[x+]/.test(san));
      const choices = quiet.length > 0 ? quiet : open;
      seed = (seed * 48271) % 2147483647;
      moves = [...moves, choices[seed % choices.length].uci];
    }
    return moves;
  }
  const moves = await extended([], LONG_GAME_PLIES + plies);
  const words = [];
  for (const [ply, move] of moves.slice(0, LONG_GAME_PLIES).entries()) {
    words.push(move);
    if (ply % 5 === 0) words.push(`(${(await extended(moves.slice(0, ply), VARIATION_PLIES)).slice(ply).join(' ')})`);
  }
  const name = `${LONG_GAME_PLIES} plies with variations`;
  return { name, pgn: words.join(' '), moves: moves.slice(LONG_GAME_PLIES).join(' ') };
}

/** In the page: times each press, from the event's timestamp until the frame that shows its result is painted. */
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

async function measure(site, { name, pgn, moves }, analysing) {
  const user = await site.visit({ state: { game: gameOf(''), analysing } });
  if (pgn) await user.load(pgn);
  await user.page.evaluate(timePresses);
  for (const square of moves.match(/[a-h][1-8]/g)) {
    await user.page.waitForTimeout(PAUSE_MS);
    await user.click(square);
  }
  await user.see(`#moves [data-ply="${(pgn ? LONG_GAME_PLIES : 0) + moves.split(' ').length}"]`);
  await user.page.waitForTimeout(PAUSE_MS);
  const times = (await user.page.evaluate(() => window.times)).sort((a, b) => a - b);
  await user.close();
  const [median, high, worst] = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
  const figures = `median ${median.toFixed(0)} ms, 95% ${high.toFixed(0)} ms, worst ${worst.toFixed(0)} ms`;
  console.log(`${name}, engine ${analysing ? 'thinking' : 'idle'}: ${times.length} clicks, ${figures}`);
  return median;
}

const site = await launch(join(process.argv[2] ?? 'target/release', 'lucena-driver'));
try {
  for (const game of [{ name: 'a new game', moves: MOVES }, await longGame(site.server.url, MOVES.split(' ').length)]) {
    const [idle, thinking] = [await measure(site, game, false), await measure(site, game, true)];
    console.log(`thinking / idle: ${(thinking / idle).toFixed(2)}`);
  }
} finally {
  await site.close();
}
