// The opening, the ideas and the plans in Why. The server has the ideas of ideas.toml.

import assert from 'node:assert/strict';
import { PUZZLES, gameOf } from './harness.js';

const FORTRESS = '6k1/5pn1/8/8/8/8/7P/1N1Q2K1 w - - 0 1';

export const tests = {
  async 'an idea is shown as text, and marks its squares for the pointer and the keyboard'(visit) {
    const user = await visit({ game: gameOf('', { start: FORTRESS }) });
    await user.see('#ideas .idea', /<img src=x onerror=alert\(1\)> fortress.*White's <b>queen<\/b> is of no use/);
    await user.see('#ideas .advice', 'General advice for White: Try <i>anyway</i>.');
    await user.see('#ideas .advice', 'General advice for Black: Wait.');
    assert.equal(await user.page.locator('#why :is(img, b, i)').count(), 0);
    await user.page.hover('#ideas .idea');
    await user.seeAll('.highlight', 'b1 d1');
    await user.page.hover('h1');
    await user.seeAll('.highlight', '');
    await user.page.focus('#ideas .idea');
    await user.seeAll('.highlight', 'b1 d1');

    await user.drop({ 'mine.csv': PUZZLES.backRank });
    await user.see('#puzzle-about', 'Puzzle one');
    await user.page.click('#tab-why');
    await user.seeAll('#ideas .idea, .highlight', '');
  },

  async 'a known draw levels the bar on every tab, and the search adds the move'(visit) {
    const user = await visit({ game: gameOf('', { start: FORTRESS }), analysing: true, panel: 'book' });
    await user.see('#score', 'Draw');
    await user.page.click('#tab-why');
    await user.see('#summary', /draw/i);
    await user.see('#ideas .now', 'tries all the same');
    await user.see('#eval-bar[aria-label="Evaluation: Draw"][style*="0.50"]');
  },

  async 'the opening has its name and idea while the game is in the book'(visit) {
    const user = await visit({ game: gameOf('f2f4') });
    await user.see('#opening-idea', /^Bird.*The <b>pawn<\/b> eyes e5/);
    await user.play('h7h5');
    await user.seeAll('#opening-idea', '');
  },

  async 'a plan draws its moves, until the position changes'(visit) {
    const user = await visit({ game: gameOf('d2d4 d7d5') });
    let plans = [{ side: 'white', moves: ['b2b4', 'b4b5'], squares: ['c6'], text: 'b4-b5' }];
    await user.page.route(/api\/headline\?/, async (route) => {
      await route.fulfill({ json: { ...await (await route.fetch()).json(), plans } });
    });
    await user.page.click('#analysing');
    await user.page.focus('#plans .idea');
    await user.seeAll('#arrows polygon', 'b2b4 b4b5');
    await user.seeAll('.highlight', 'c6');
    plans = [];
    await user.page.keyboard.press('ArrowLeft');
    await user.seeAll('#arrows .plan, .highlight', '');
    await user.page.unrouteAll({ behavior: 'ignoreErrors' });
  },
};
