// Nothing that the user made is lost: not to a click, a file, another tab or a full disk.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { PUZZLES, gameOf } from './harness.js';

/** Lets the page's site store this many bytes; with none, as many as usual. */
async function setQuota(user, quotaSize) {
  user.session ??= await user.page.context().newCDPSession(user.page);
  await user.session.send('Storage.overrideQuotaForOrigin', { origin: user.url.replace(/\/$/, ''), quotaSize });
}

/** About a megabyte, which does not compress much. */
const manyPuzzles = () => PUZZLES.backRank
  + Array.from({ length: 200 }, () => PUZZLES.backRank.replace('one', randomBytes(2500).toString('hex'))).join('');

async function historyOf(user) {
  await user.page.click('#load');
  await user.see('#history-list .choice');
  const titles = await user.page.locator('#history-list .choice').allTextContents();
  await user.page.click('#cancel-load');
  return titles;
}

export const tests = {
  async 'every line that was tried stays, and can be promoted, deleted and restored'(visit) {
    const user = await visit({ game: gameOf('e2e4 e7e5 g1f3') });
    await user.goTo('e4');
    await user.play('c7c5 b1c3 d7d6');
    await user.goTo('c5');
    await user.play('c2c3');
    await user.goTo('d6');
    await user.see('#moves [aria-current]', 'd6');
    assert.equal(await user.movetext(), '1. e4 e5 (1... c5 2. Nc3 (2. c3) 2... d6) 2. Nf3 *');

    await user.page.click('#promote');
    await user.goTo('Nc3');
    await user.page.keyboard.press('ArrowDown');
    await user.see('#moves .variation [aria-current]', '2. c3');
    await user.page.keyboard.press('Delete');
    await user.see('#moves:not(:has-text("2. c3"))');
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
    assert.equal(await user.movetext(), '1. e4 c5 (1... e5 2. Nf3) 2. Nc3 (2. c3) 2... d6 *');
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
    await user.see('#undo:disabled');
    assert.equal(await user.pgn(), annotated);

    await user.load(`${tags} [Termination "time forfeit"] ${'Nf3 Nf6 Ng1 Ng8 '.repeat(2)} 0-1`);
    await user.see('#status', '0-1 · Black wins · time forfeit');
    assert.match(await user.pgn(), /Ng8 0-1$/);

    await user.load(`${tags} [FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"] 1-0`);
    await user.play('e1d2');
    assert.match(await user.pgn(), /\[White "A"\] \[Black "B"\].* \{Analysis: 1\. Kd2\} 1-0$/);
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
    await older.page.bringToFront();
    await older.see('#puzzle-score', '1 of 1');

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

  async 'more than five megabytes are kept, and a move that is made just before a reload'(visit) {
    const user = await visit({ game: gameOf('e2e4') });
    for (let file = 0; file < 6; file++) {
      await user.drop({ [`p${file}.csv`]: manyPuzzles() });
      await user.see('#puzzle-count', `p${file}.csv`);
      await user.see('#puzzle:not([hidden])');
      await user.page.click('#leave-puzzles');
    }
    await user.page.click('#tab-book');
    await user.page.click('#add-to-book');
    await user.see('#toast', 'Added to the book');
    await user.click('e7');
    await user.see('[data-square=e5].legal');
    const reloaded = user.page.waitForEvent('load');
    await user.page.evaluate(() => {
      document.querySelector('[data-square=e5]').click();
      location.reload();
    });
    await reloaded;
    await user.see('.book-line', '1. e4');
    await user.seeAll('#moves button', 'e4 e5');
    assert.equal((await historyOf(user)).filter((title) => title.startsWith('Puzzles')).length, 5);
  },

  async 'a write that fails is shown until it is mended, and nothing says Added meanwhile'(visit) {
    const user = await visit({ game: gameOf('e2e4'), panel: 'book' }, { beforeOpening: (first) => setQuota(first, 300_000) });
    await user.drop({ 'many.csv': manyPuzzles() });
    await user.see('#unsaved:not([hidden])', 'no room');
    await user.page.click('#leave-puzzles');
    await user.page.click('#tab-book');
    await user.page.click('#add-to-book');
    await user.see('#toast', 'not saved');
    assert.deepEqual(JSON.parse(await user.download('#rescue-work')).book.added, ['1. e4 @1 white']);
    await user.see('#unsaved:not([hidden])');
    await setQuota(user);
    await user.see('#unsaved[hidden]');
    await user.reload();
    await user.see('.book-line', '1. e4');
    await user.see('#puzzle-count', 'many.csv');
  },

  async 'a browser that refuses to store still plays, says so, and gives the work as a file'(visit) {
    const script = () => (IDBFactory.prototype.open = () => {
      throw new DOMException('denied', 'SecurityError');
    });
    const user = await visit({ game: gameOf('e2e4') }, { script });
    await user.play('e7e5');
    await user.see('#unsaved:not([hidden])', 'refuses');
    assert.equal(JSON.parse(await user.download('#rescue-work')).game.nodes.length, 3);
    user.page.on('dialog', (question) => question.accept());
  },

  async 'browsing and small edits push no played game and no replaced book out of History'(visit) {
    const user = await visit({ game: gameOf(''), book: { name: 'old.txt', text: '1. a3', added: [] } });
    await user.play('h2h4');
    const lines = Array.from({ length: 105 }, (_, index) => `Line ${index}: 1. e4 @${index + 1}`);
    await user.drop({ 'new.txt': lines.join('\n') });
    await user.see('#line-count', '105');
    await user.drop({ 'many.pgn': lines.map((_, index) => `[White "Seen ${index}"] 1. d4 *`).join('\n') });
    await user.see('#loaded-games .choice');
    await user.page.evaluate(async () => {
      const until = async (isDone) => {
        while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 5));
      };
      for (const [index, row] of [...document.querySelectorAll('#loaded-games .choice')].entries()) {
        row.click();
        await until(() => document.querySelector('#player-bottom .name').textContent === `Seen ${index}`);
        document.querySelector('.book-line .remove').click();
        await until(() => document.querySelectorAll('.book-line').length === 104 - index);
      }
    });
    const titles = await historyOf(user);
    const count = (text) => titles.filter((title) => title.includes(text)).length;
    assert.deepEqual(['Game: No names', 'Book: old.txt'].map(count), [1, 1]);
    assert.ok(count('Seen') <= 100 && count('new.txt') <= 100 && count('Seen') > 90, String(titles));
  },

  async 'all work goes to another browser in one file, and what was there stays in History'(visit) {
    const book = { name: 'mine.txt', text: '1. e4 e5 2. f4 @white', added: [] };
    const first = await visit({ game: gameOf('e2e4 e7e5'), book });
    await first.drop({ 'mine.toml': '[end]\nfork = 9' });
    await first.see('#preset :checked', 'mine.toml');
    await first.page.click('#tab-book');
    await first.page.click('#drill-white');
    await first.see('#drill:not([hidden])');
    await first.play('a2a3');
    await first.see('#due', '1');
    await first.load('[White "Later"] 1. c4 *');
    await first.page.click('#load');
    const work = await first.download('#save-work');

    const second = await visit({ game: gameOf('b2b3'), book: { name: 'other.txt', text: '1. b3', added: [] } });
    for (const [text, cause] of [
      ['{"format": "lucena-work", "version": 3', /bad\.json: .*JSON/],
      ['{"weights": 1}', 'not a file from Save all work'],
      [work.replace('"version":3', '"version":4'), 'later release'],
      [work.replace('"added":[]', '"added":7'), 'work.book.added is not a list'],
      [work.replace('fork = 9', 'frok = 9'), /bad\.json: .*frok/],
      [work.replace('"children":[1]', '"children":[0]'), 'work.game is not a tree'],
    ]) {
      await second.drop({ 'bad.json': text });
      await second.see('#toast', cause);
    }
    await second.see('#book-name', 'other.txt');
    for (let times = 0; times < 2; times++) {
      await second.page.click('#load');
      await second.choose(`work${times}.json`, `\ufeff${work}`, () => second.page.click('#open-work'));
      await second.see('#toast', `Opened work${times}.json`);
      await second.see('#load-dialog:not([open])');
    }
    await second.reload();
    await second.see('#player-bottom', 'Later');
    await second.see('#book-name', 'mine.txt');
    await second.see('#preset :checked', 'mine.toml');
    await second.see('#due', '1');
    const kinds = (await historyOf(second)).map((title) => title.split(':')[0]);
    assert.deepEqual(kinds.sort(), ['Book', 'Game', 'Game']);
  },

  async 'Z undoes only what its message offers, and never work that was done since'(visit) {
    const user = await visit({ game: gameOf('e2e4'), panel: 'book', book: { name: 'old.txt', text: '1. a3', added: [] } });
    await user.drop({ 'new.txt': '1. b3' });
    await user.page.click('#toast span');
    await user.page.keyboard.press('z');
    await user.see('#toast:empty');
    await user.see('#book-name', 'new.txt');

    const other = await user.openTab();
    // A warning keeps the message up, however slow the other tab is.
    await user.drop({ 'newer.txt': [...Buffer.from('Hélène: 1. c3', 'latin1')] });
    await other.see('#book-name', 'newer.txt');
    await other.page.click('#add-to-book');
    await user.see('#line-count', '2');
    await user.page.keyboard.press('z');
    await user.see('#toast', 'Nothing was undone');
    await user.see('#book-name', 'newer.txt, and 1 line');
  },

  async 'typing goes on in the next line when one is renamed, and is no shortcut if its field vanishes'(visit) {
    const user = await visit({ game: gameOf('e2e4'), panel: 'book', book: { name: 'b', text: '1. a3\n1. b3', added: [] } });
    const fields = user.page.locator('.book-line input');
    await fields.first().fill('Larsen');
    const listed = user.page.waitForResponse(/book-lines/);
    await fields.last().click();
    await listed;
    await user.page.keyboard.type('fun and zany', { delay: 10 });
    await Promise.all([user.page.waitForResponse(/book-lines/), user.page.keyboard.press('Enter')]);
    assert.equal(await user.download('#download-book'), 'fun and zany: 1. a3\nLarsen: 1. b3\n');

    await fields.last().click();
    await user.page.evaluate(() => document.activeElement.remove());
    await user.page.keyboard.type('fun');
    await user.seeAll('dialog[open], #moves .variation', '');
    await user.page.keyboard.press('Escape');
    await user.page.keyboard.press('n');
    await user.see('#new-game-dialog[open]');
  },
};
