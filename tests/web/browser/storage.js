// Nothing that the user made is lost: not to a click, a file, another tab or a new release.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PUZZLES, gameOf } from './harness.js';

/** The browser's storage at two points of a visit, as each version of the stored format really wrote it. */
const [VERSION_1, VERSION_2] = [1, 2].map((n) => JSON.parse(readFileSync(new URL(`version${n}.json`, import.meta.url))));

const movesOf = async (user) => (await user.pgn()).replace(/^.*"\] /, '');

export const tests = {
  async 'every line that was tried stays, and can be promoted, deleted and restored'(visit) {
    const user = await visit({ game: gameOf('e2e4 e7e5 g1f3') });
    await user.goTo('e4');
    await user.play('c7c5 b1c3 d7d6');
    await user.goTo('c5');
    await user.play('c2c3');
    await user.goTo('d6');
    await user.see('#moves [aria-current]', 'd6');
    assert.equal(await movesOf(user), '1. e4 e5 (1... c5 2. Nc3 (2. c3) 2... d6) 2. Nf3 *');

    await user.page.click('#promote');
    await user.goTo('Nc3');
    await user.page.keyboard.press('ArrowDown');
    await user.see('#moves .variation [aria-current]', '2. c3');
    await user.page.keyboard.press('Delete');
    assert.equal(await movesOf(user), '1. e4 c5 (1... e5 2. Nf3) 2. Nc3 d6 *');
    await user.page.keyboard.press('z');
    await user.see('#moves [aria-current]', '2. c3');

    await user.drop({ 'one.csv': PUZZLES.backRank });
    await user.page.click('#leave-puzzles');
    await user.see('#moves [aria-current]', '2. c3');
    await user.page.click('#next-puzzle');
    await user.see('#puzzle:not([hidden])');
    await user.startGame();
    await user.seeAll('#moves button', '');
    await user.reload();
    await user.restore('variations');
    await user.see('#moves', '2. c3');
    assert.equal(await movesOf(user), '1. e4 c5 (1... e5 2. Nf3) 2. Nc3 (2. c3) 2... d6 *');
  },

  async 'a loaded game comes back whole, whatever is undone or played in it'(visit) {
    const user = await visit({});
    const tags = '[Event "?"] [Site "?"] [Date "????.??.??"] [Round "?"] [White "A"] [Black "B"]';
    const annotated = `${tags} [Result "1-0"] [Annotator "C"] {Hello} 1. e4 $1 {best} 1... e5 `
      + '({Or} 1... c5 $5 2. Nf3 (2. -- d5) 2... d6 $10) 2. Qh5 $6 Ke7 $4 1-0';
    await user.load(annotated);
    await user.see('#moves', 'Ke7??');
    await user.goTo('d5');
    await user.see('[data-square=d5][data-piece=black-pawn]');
    await user.goTo('Qh5?!');
    await user.page.click('#undo');
    await user.see('#moves [aria-current]', 'e5');
    assert.equal(await user.pgn(), annotated);

    await user.load(`${tags} [Termination "time forfeit"] ${'Nf3 Nf6 Ng1 Ng8 '.repeat(2)} 0-1`);
    await user.see('#status', '0-1 · Black wins · time forfeit');
    assert.match(await user.pgn(), /Ng8 0-1$/);

    await user.load(`${tags} [FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"] 1-0`);
    await user.play('e1d2');
    assert.match(await user.pgn(), /\[White "A"\] \[Black "B"\].* 1\. Kd2 1-0$/);
  },

  async 'two tabs share the book and the puzzle score, and each keeps its game'(visit) {
    const older = await visit({ game: gameOf('e2e4'), panel: 'book' });
    const newer = await older.openTab();
    await newer.play('h7h5');
    await newer.page.click('#add-to-book');
    await newer.see('.book-line', 'h5');
    await newer.drop({ 'two.csv': PUZZLES.underpromotion });
    await newer.see('#puzzle-about', 'Puzzle two');
    await newer.type('e8=N');
    await newer.see('#puzzle-score', '1 of 1');
    await newer.page.goto('about:blank');

    await older.play('a7a5');
    await older.page.click('#add-to-book');
    await older.see('#line-count', '2');
    await older.reload();
    await older.seeAll('#moves button', 'e4 a5');
    for (const line of ['1. e4 h5', '1. e4 a5']) await older.see('.book-line', line);
    await older.see('#puzzle-score', '1 of 1');
    await older.restore('Game');
    await older.seeAll('#moves button', 'e4 h5');
  },

  async 'weights, their file with its comments, and a match result survive being replaced'(visit) {
    const user = await visit({});
    await user.drop({ 'mine.toml': '# Mine\n[end]\nfork = 9  # why\n' });
    await user.page.click('[data-stage=end]');
    await user.page.fill('[data-key="end.fork"] [type=number]', '12');
    await user.page.click('#quick-match');
    await user.see('#match-result', /\d+ games/);
    await user.page.click('#quick-match');
    const result = await user.page.textContent('#match-result');

    await user.page.press('#preset', 'ArrowUp');
    await user.page.press('#preset', 'ArrowUp');
    await user.see('#reset-weights:disabled');
    await user.reload();
    await user.see('#match-result', result);
    await user.see('#match-weights:not([hidden])');
    await user.restore('Weights: mine.toml');
    await user.see('#match-weights[hidden]');
    assert.equal(await user.download('#download-weights'), '# Mine\n[end]\nfork = 12  # why\n');
  },

  async 'the warnings about dropped files stay, beside the offer to undo, until they are closed'(visit) {
    const user = await visit({ game: gameOf('e2e4') });
    const latin1 = (text) => [...Buffer.from(text, 'latin1')];
    await user.drop({
      'a.pgn': latin1('[White "Hélène"] 1. d4 *\n1. e5 *'),
      'b.book': latin1('Hélène: 1. e4'),
      'c.toml': latin1('# Hélène'),
      'd.csv': latin1(PUZZLES.backRank.replace('one', 'Hélène')),
    });
    await user.see('#toast:popover-open', /a\.pgn: 1 game skipped.*UTF-8.*b\.book: .*UTF-8.*c\.toml: .*UTF-8.*d\.csv: .*UTF-8/s);
    await user.see('#puzzle:not([hidden])');
    await user.page.click('#toast-close');
    await user.drop({ 'e.book': latin1('Hélène: 1. d4') });
    await user.see('#toast:popover-open', /^Book replaced[^\n]*\ne\.book: [^\n]*UndoClose$/);
    await user.page.click('#toast-undo');
    await user.see('#book-name', 'b.book');
  },

  async 'each of several dropped files is opened as what it is, and an empty one replaces nothing'(visit) {
    const user = await visit({ game: gameOf('e2e4') });
    await user.drop({ 'mine.book': 'Mine: 1. e4 h6', 'mine.toml': '[end]\nfork = 9' });
    await user.see('#book-name', 'mine.book');
    await user.see('#preset :checked', 'mine.toml');
    await user.drop({ 'empty.txt': '', 'empty.toml': '\n' });
    await user.see('#toast', /empty\.txt: .*empty\.toml: /s);
    await user.see('#book-name', 'mine.book');
    await user.see('#preset :checked', 'mine.toml');
    await user.seeAll('#moves button', 'e4');
    await user.drop({ 'a.pgn': '[White "A"] 1. a3 *', 'b.pgn': '[White "B"] 1. b3 *' });
    await user.page.click('#loaded-games :nth-child(2):is(button)');
    await user.seeAll('#moves button', 'b3');
    await user.page.click('#toast-undo');
    await user.seeAll('#moves button', 'e4');
  },

  async 'when the browser can store no more, what would be lost is replaced only on request'(visit) {
    const user = await visit({ game: gameOf('') });
    await user.page.evaluate(() => (Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    }));
    await user.play('e2e4');
    await user.see('#toast', 'storage is full');
    const [question] = await Promise.all([user.page.waitForEvent('dialog'), user.drop({ 'other.pgn': '1. d4 *' })]);
    assert.match(question.message(), /no room/);
    await question.dismiss();
    assert.equal(await movesOf(user), '1. e4 *');
  },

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
    assert.equal(await movesOf(user), '{Vienna} 1. e4 c6 {solid} (1... e5 2. f4) 2. d4 1-0');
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
      assert.equal(await movesOf(user), game);
      await user.page.click('#tab-book');
      assert.equal(await user.download('#download-book'), 'base: default\nMine: 1. e4 c6 2. d4 @1 white\n');
      await user.page.click('#tab-weights');
      await user.see('#own-terms [data-weight=rim]');
      await user.see('#match-result', '+0 =0 −2');
      assert.equal(await user.download('#download-weights'), weights);

      await user.restore('Weights: old.toml');
      assert.equal(await user.download('#download-weights'), '# Old\n[end]\nfork = 9\n');
      await user.restore('Lucena rated 900');
      await user.see('#status', 'resignation');
      assert.equal(await movesOf(user), '1. d4 {[%clk 0:30:05]} 1... Nf6 {[%clk 0:30:04]} 0-1');
      await user.restore('Fool – Sage');
      await user.page.click('#tab-review');
      await user.see('#accuracy .percent', '26%100%');
      await user.see('.review-move', /2\. g4\?\?.*Allows mate in 1/);
    }
    const user = await visit({}, { stored: VERSION_2.inVariation });
    await user.see('#weights:not([hidden]) #match-result', '+0 =0 −2');
    await user.see('#moves [aria-current]', 'e5');
    assert.equal(await movesOf(user), game);
  },
};
