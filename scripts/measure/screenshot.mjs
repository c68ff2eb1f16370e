// Remakes docs/web.png.
// Usage: npm ci --prefix tests/web/browser && node scripts/measure/screenshot.mjs FOLDER_OF_THE_BINARIES

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LUCENA, gameOf, launch } from '../../tests/web/browser/harness.js';

/** Botvinnik against Capablanca, 1938, before the famous combination. */
const MOVES = 'd4 Nf6 c4 e6 Nc3 Bb4 e3 d5 a3 Bxc3+ bxc3 c5 cxd5 exd5 Bd3 O-O Ne2 b6 O-O Ba6 Bxa6 Nxa6 Bb2 Qd7 a4 Rfe8 '
  + 'Qd3 c4 Qc2 Nb8 Rae1 Nc6 Ng3 Na5 f3 Nb3 e4 Qxa4 e5 Nd7 Qf2 g6 f4 f5 exf6 Nxf6 f5 Rxe1 Rxe1 Re8 Re6 Rxe6 fxe6 Kg7 Qf4 Qe8';
const THINKING_MS = 12_000;

const site = await launch(join(process.argv[2] ?? 'target/release', 'lucena-driver'));
try {
  const state = { game: gameOf(MOVES, { black: { ...LUCENA, level: 12 } }) };
  const user = await site.visit({ state, viewport: { width: 1440, height: 776 } });
  await user.see('#arrows .best');
  await user.see('#summary:not(.muted)');
  await user.page.click('.theme[data-theme=passed_pawns]');
  await user.page.waitForTimeout(THINKING_MS);
  await user.page.screenshot({ path: fileURLToPath(new URL('../../docs/web.png', import.meta.url)) });
} finally {
  await site.close();
}
