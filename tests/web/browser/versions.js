// What each version of the page stored in a browser opens whole.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { LUCENA, gameOf } from './harness.js';

/** The browser's storage at two points of a visit, as each version of the stored format really wrote it. */
const [VERSION_1, VERSION_2] = [1, 2].map((n) => JSON.parse(readFileSync(new URL(`version${n}.json`, import.meta.url))));

export const tests = {
  async 'what version 1 stored opens whole, in its own tab and in a new one'(visit) {
    for (const stored of [VERSION_1.inPuzzle, { localStorage: VERSION_1.inPuzzle.localStorage }]) {
      const user = await visit({}, { stored });
      await user.see('html[data-theme=dark]');
      await user.see('#puzzle-score', '1 of 1');
      await user.see('#moves', 'Rxe8');
      await user.play('e1e8');
      await user.see('#puzzle-score', '2 of 2');
      await user.page.click('#leave-puzzles');
      await user.see('#player-bottom', 'Réti');
      assert.match(await user.pgn(), /\[White "Réti"\].* \{Vienna\} 1\. e4 c6 \{solid\} 2\. d4 1-0$/);
      await user.page.click('#tab-book');
      assert.equal(await user.download('#download-book'), 'base: default\nMine: 1. e4 c6 2. d4\n');
      await user.page.click('#tab-weights');
      assert.equal(await user.download('#download-weights'), 'base = "classic"\n\n[end]\nfork = 77\n');
    }
    const user = await visit({}, { stored: VERSION_1.inSideLine });
    await user.see('#moves [aria-current]', 'e5');
    assert.equal(await user.movetext(), '{Vienna} 1. e4 c6 {solid} (1... e5 2. f4) 2. d4 1-0');
  },

  async 'what version 2 stored opens whole, in its own tab and in a new one'(visit) {
    const game = '{Vienna} 1. e4 c6 $1 {solid} ({Or} 1... e5 2. f4) 2. d4 1-0';
    const weights = 'base = "classic"\n\n[terms.rim]\ncount = "own.knights & file_a"\ntheme = "mobility"\n\n'
      + '[themes]\nking_safety.own = 200\n\n[all]\nrim = -30\n\n[end]\nfork = 77\n';
    for (const stored of [VERSION_2.inPuzzle, { localStorage: VERSION_2.inPuzzle.localStorage }]) {
      const user = await visit({}, { stored });
      await user.see('html[data-theme=dark]');
      await user.see('#analysing:not(:checked)');
      await user.see('#puzzles:not([hidden]) #puzzle-score', '1 of 1');
      await user.see('#puzzle-count', '2 puzzles in mine.csv');
      assert.deepEqual([await user.page.inputValue('#puzzle-min'), await user.page.inputValue('#puzzle-max')], ['800', '1600']);
      await user.see('#moves', 'Rxe8');
      await user.play('e1e8');
      await user.see('#puzzle-score', '2 of 2');
      await user.page.click('#next-puzzle');
      await user.see('#toast', 'no longer score');
      await user.see('#puzzle-about', 'Puzzle two');

      await user.page.click('#leave-puzzles');
      await user.see('#player-top', 'Réti');
      await user.see('#moves [aria-current]', 'e5');
      assert.equal(await user.movetext(), game);
      await user.page.click('#tab-book');
      assert.equal(await user.download('#download-book'), 'base: default\nMine: 1. e4 c6 2. d4 @1 white\n');
      await user.page.click('#tab-weights');
      await user.see('#own-terms [data-weight=rim]');
      await user.see('#match-result', '+0 =0 −2');
      assert.equal(await user.download('#download-weights'), weights);

      await user.reload();
      await user.restore('Weights: old.toml');
      assert.equal(await user.download('#download-weights'), '# Old\n[end]\nfork = 9\n');
      await user.restore('Lucena rated 900');
      await user.see('#status', 'resignation');
      assert.equal(await user.movetext(), '1. d4 {[%clk 0:30:05]} 1... Nf6 {[%clk 0:30:04]} 0-1');
      await user.restore('Fool – Sage');
      await user.page.click('#tab-review');
      await user.see('#accuracy .percent', '26%100%');
      await user.see('.review-move', '2. g4??');
      await user.goTo('g4');
      await user.see('#comment', 'Allows mate in 1');
    }
    const user = await visit({}, { stored: VERSION_2.inVariation });
    await user.see('#weights:not([hidden]) #match-result', '+0 =0 −2');
    await user.see('#moves [aria-current]', 'e5');
    assert.equal(await user.movetext(), game);
  },

  async 'a game of version 2 is its main line, up to its result or to where it was taken back'(visit) {
    const resigned = { result: '0-1', reason: 'resignation' };
    const edited = (changes, edit) => {
      const game = { ...gameOf('e2e4 e7e5 d1h5'), ...changes };
      edit?.(game.nodes);
      return game;
    };
    const sideLine = (move, more) => (nodes) => {
      nodes[1].children.splice(more?.isFirst ? 0 : 1, 0, nodes.push({ parent: 1, children: [], move, ...more }) - 1);
    };
    const promotedOver = (nodes) => {
      nodes[3].ending = resigned;
      sideLine('c7c5', { isFirst: true })(nodes);
    };
    for (const [game, expected] of [
      [edited({ head: 2, takenBack: true, black: LUCENA }), '1. e4 e5 (1... e5 2. Qh5) *'],
      [edited({ head: 2, takenBack: true }, (nodes) => (nodes[2].ending = resigned)), '1. e4 e5 (1... e5 2. Qh5) 0-1'],
      [edited({ head: 4 }, sideLine('c7c5', { ending: resigned })), '1. e4 e5 (1... c5 {0-1, resignation}) 2. Qh5 *'],
      [edited({ loaded: true }, promotedOver), '1. e4 e5 (1... c5) 2. Qh5 0-1'],
      [edited({}, sideLine('--', { isFirst: true })), '1. e4 e5 (1... --) 2. Qh5 *'],
    ]) {
      assert.equal(await (await visit({ game })).movetext(), expected);
    }
  },

  async 'the work of an earlier version is taken once, and does not come back over what was done since'(visit) {
    const user = await visit({}, { stored: { localStorage: VERSION_2.inPuzzle.localStorage } });
    await user.page.click('#tab-book');
    await user.page.click('.book-line .remove');
    await user.see('#own-lines[hidden]');
    await user.saved();
    const later = await user.openTab();
    assert.equal(await later.download('#download-book'), 'base: default\n');
  },

  async 'a file of work from version 3 opens whole'(visit) {
    const user = await visit({});
    await user.drop({ 'work.json': readFileSync(new URL('version3.json', import.meta.url), 'utf8') });
    await user.see('#toast', 'Opened work.json');
    await user.see('#player-bottom', 'Réti');
    assert.equal(await user.movetext(), '{Vienna} 1. e4 c6 $1 {solid} ({Or} 1... e5 2. f4) 2. d4 1-0');
    await user.page.click('#tab-book');
    await user.see('#due-white', '1 due, 1 new');
    await user.see('#puzzle-score', '1 of 1');
    await user.restore('Lucena rated 900');
    await user.see('#status', 'resignation');
  },
};
