// Small screens and touch.

import assert from 'node:assert/strict';
import { PUZZLES, gameOf } from './harness.js';

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** In the page: the texts of the controls and labels that overflow their boxes or the screen. */
function overflowing() {
  const elements = document.querySelectorAll(':is(header, #game, #panels, dialog) :is(button, .title, label, select, td)');
  return [...elements].filter((each) => each.checkVisibility() && (
    each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > document.documentElement.clientWidth
  )).map((each) => each.id || each.textContent);
}

/** Whether the element is on the screen whole, with nothing over its middle. */
const isInView = (user, selector) => user.page.$eval(selector, (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  return isOnTop && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
});

async function swipe(user, [x, y], [dx, dy]) {
  const session = await user.page.context().newCDPSession(user.page);
  const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', [{ x, y }]);
  for (let step = 1; step <= 6; step++) await touch('touchMove', [{ x: x + (dx * step) / 6, y: y + (dy * step) / 6 }]);
  await touch('touchEnd', []);
}

export const tests = {
  async 'in portrait or landscape, a small phone shows the whole board, and no label overflows'(visit) {
    for (const [width, height] of [[320, 568], [568, 320]]) {
      const user = await visit({ game: gameOf('') }, phone(width, height));
      assert.ok(await isInView(user, '#board'));
      for (const square of ['d2', 'd4']) await user.page.touchscreen.tap(...await user.centerOf(square));
      await user.see('#moves', 'd4');
      const panels = { why: '.theme', book: '.book-move', review: '', puzzles: '', weights: '.weight-row' };
      for (const [panel, content] of Object.entries(panels)) {
        await user.page.tap(`#tab-${panel}`);
        if (content) await user.see(content);
        assert.deepEqual(await user.page.evaluate(overflowing), [], panel);
      }
      await user.page.locator('.weight-row').last().scrollIntoViewIfNeeded();
      assert.ok(await isInView(user, '#board'));
      await user.page.tap('#new-game');
      assert.deepEqual(await user.page.evaluate(overflowing), []);
    }
  },

  async 'a comment in a long game is seen together with the board and the arrow buttons'(visit) {
    const game = gameOf('g1f3 g8f6 f3g1 f6g8 '.repeat(15));
    for (const node of game.nodes) node.comment = 'A remark that goes on. '.repeat(6);
    const user = await visit({ game, node: 30 }, phone(390, 664));
    for (const selector of ['#board', '#navigation', '#comment']) assert.ok(await isInView(user, selector), selector);
  },

  async "a term's squares, a puzzle's prompt and the step buttons are each in view when they are needed"(visit) {
    for (const [width, height] of [[320, 568], [390, 664]]) {
      const user = await visit({ game: gameOf('g1f3 g8f6 b1c3 b8c6 e2e4 e7e5 d2d4 d7d5'), panel: 'dials' }, phone(width, height));
      const seesAll = async (...selectors) => {
        for (const selector of selectors) assert.ok(await isInView(user, selector), `${selector} at ${width}`);
      };
      await user.page.$eval('#moves', (moves) => scrollBy(0, Math.ceil(moves.getBoundingClientRect().bottom - innerHeight) + 1));
      await seesAll('#board', '#navigation', '#moves .pair:last-child');

      await user.see('.weight-row');
      await user.page.tap('#term-count');
      await user.page.keyboard.type('own.knights');
      await user.see('.highlight');
      await seesAll('#board', '#term-count', '#term-squares');
      assert.ok((await user.page.locator('#term-count').boundingBox()).y < height / 2, 'room for the keyboard');

      await user.page.tap('#tab-puzzles');
      await user.choose('one.csv', PUZZLES.backRank, () => user.page.tap('#open-puzzles'));
      await user.see('#puzzle:not([hidden])');
      await user.see('#moves', 'b6');
      await seesAll('#board', '#puzzle-verdict');
    }
  },

  async 'a finger that scrolls over a slider leaves it alone, and one that drags along it changes it'(visit) {
    const user = await visit({ panel: 'dials' }, phone(390, 760));
    const track = user.page.locator('[data-key="themes.mobility"] [type=range]');
    const place = async (share) => {
      await track.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await track.boundingBox();
      return [x + share * width, y + height / 2];
    };
    await swipe(user, await place(0.4), [40, 0]);
    await user.see('#reset-weights:enabled');
    const [changed, start] = [await track.inputValue(), await place(0.1)];
    const before = await user.page.evaluate(() => scrollY);
    await swipe(user, start, [3, -90]);
    await user.page.waitForFunction((before) => scrollY > before, before);
    assert.equal(await track.inputValue(), changed);
    assert.match(await user.download('#download-weights'), new RegExp(`mobility = ${changed}\\b`));
  },
};
