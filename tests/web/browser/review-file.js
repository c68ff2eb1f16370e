// The file that `review --html` writes.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

const GAMES = `[White "</script><b>Ann"]
[FEN "8/2q1P1k1/8/8/8/8/PP6/K7 w - - 0 1"]

1. a3 {e8=N+ was best. <img src=x>} Qxe7 *

[Variant "Chess960"]
[FEN "1r2k3/3p4/8/4P3/8/8/8/5KR1 b Gb - 0 1"]

1... d5 2. exd6 O-O-O 3. O-O *

[FEN "8/2q1P1k1/8/8/8/8/PP6/K7 w - - 0 1"]

1. b3 Qd8 *
`;

export const tests = {
  async 'a review lets its reader try the better move, and step through the lines and the game'(_, server, openText) {
    const words = ['review', '-', '--engine', 'lucena nodes=8000', '--jobs', '1', '--html', '-'];
    const user = await openText(execFileSync(server.driver, words, { input: GAMES, stdio: 'pipe' }));
    const { page } = user;
    const press = async (keys) => {
      for (const key of keys.split(' ')) await page.keyboard.press(key);
    };
    const piecesOn = (game) => page.locator(`${game} .board [data-square]`).evaluateAll((pieces) => (
      pieces.map((piece) => `${piece.dataset.square}${piece.getAttribute('href')}`).sort().join(' ')
    ));
    const click = async (...squares) => {
      const { x, y, width } = await page.locator('#game1 .board').boundingBox();
      for (const [file, rank] of squares) {
        await page.mouse.click(x + (width * ('abcdefgh'.indexOf(file) + 0.5)) / 8, y + (width * (8.5 - rank)) / 8);
      }
    };

    await user.see('h2', '</script><b>Ann');
    await user.see('#game1 .arrows .reply[data-move^=c7]');
    await page.click('#game1 button:text("Try a better move")');
    await click('a2', 'a4');
    await user.see('#game1 .status', 'has not judged a4');
    await page.fill('#game1 input', 'e8q');
    await press('Enter');
    await user.see('#game1 .status', 'e8=Q allows mate by Qc1');
    assert.doesNotMatch(await page.innerText('#game1'), /e8=N/);
    assert.equal(await page.locator('#game1 .better:visible').count(), 0);

    await page.click('#game1 button:text("Try again")');
    await click('e7', 'e8');
    await page.click('#game1 .choices [aria-label="e8=N"]');
    await user.see('#game1 .status', "Yes, e8=N+ is the engine's choice.");
    await press('ArrowRight ArrowRight');
    assert.match(await piecesOn('#game1'), /c7#white-knight/);
    await press('Escape ArrowRight');
    assert.match(await piecesOn('#game1'), /a3#white-pawn.*e7#black-queen/);

    await page.locator('#game2').scrollIntoViewIfNeeded();
    await page.click('#game2 button:text("»")');
    assert.equal(await piecesOn('#game2'), 'c8#black-king d6#white-pawn d8#black-rook f1#white-rook g1#white-king');
    await press('Home ArrowRight');
    assert.match(await piecesOn('#game2'), /^b8#black-rook d5#black-pawn e5#white-pawn e8#black-king f1#white-king g1/);

    // What punishes 1. b3 is the answer to the next move.
    await page.locator('#game3').scrollIntoViewIfNeeded();
    await user.see('#game3 .status', 'After 1. b3??');
    assert.doesNotMatch(await page.innerText('#game3'), /Qc1/);
    assert.equal(await page.locator('#game3 .reply:visible').count(), 0);
    await page.click('#game3 .current summary');
    await user.see('#game3 .arrows .better[data-move=e7e8]');
    assert.match(await page.innerText('#game3'), /Qc1#/);
  },
};
