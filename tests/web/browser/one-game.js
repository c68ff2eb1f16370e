// One line is the game, and all else is analysis.

import assert from 'node:assert/strict';
import { LUCENA, PUZZLES, gameOf } from './harness.js';

const FOOLS_MATE = 'f2f3 e7e5 g2g4 d8h4';
const TIMED = { control: { time: 600_000, increment: 0 } };

export const tests = {
  async 'side lines of a finished game leave it as it is, with their Undo, their mates and their time'(visit) {
    const user = await visit({ game: { ...gameOf(''), ...TIMED } });
    await user.play(FOOLS_MATE);
    await user.page.clock.install();
    await user.goTo('e5');
    await user.play('a2a3');
    await user.page.click('#undo');
    await user.play('h2h3 d8h4');
    await user.see('#analysis-note', 'you move both sides');
    await user.page.clock.fastForward('20:00');
    await user.seeAll('.clock.running', '');
    await user.see('#status', '0-1 · Black wins · checkmate');
    const movetext = (await user.movetext()).replace(/ \{[^}]*\}/g, '');
    assert.equal(movetext, '1. f3 1... e5 2. g4 (2. a3) (2. h3 Qh4+) 2... Qh4# 0-1');
  },

  async 'a mate in a side line is no result, and one cannot resign there'(visit) {
    const user = await visit({ game: gameOf('f2f3 e7e5 e2e4 d7d5', { black: LUCENA }) });
    await user.goTo('e5');
    await user.play('g2g4');
    await user.see('#resign:disabled');
    await user.type('Qh4');
    await user.see('#analysis-note', 'checkmate');
    await user.see('#status:not(.over)', 'The game is after 2… d5. Your move.');
    assert.equal(await user.movetext(), '1. f3 e5 2. e4 (2. g4 Qh4#) 2... d5 *');
    await user.page.click('#promote');
    await user.see('#status.over', 'checkmate');
    assert.equal(await user.movetext(), '1. f3 e5 2. g4 (2. e4 d5) 2... Qh4# 0-1');
  },

  async 'moves that were taken back are not downloaded as played'(visit) {
    const user = await visit({ game: gameOf('e2e4 e7e5 f1a6 b7a6', { black: LUCENA }) });
    await user.page.click('#undo');
    await user.page.click('#resign');
    await user.seeAll('#moves .pair button', 'e4 e5');
    assert.equal(await user.movetext(), '1. e4 e5 (1... e5 2. Ba6 bxa6) 0-1');
  },

  async 'a loaded game is not changed by a move after its end; changed on request, it loses its result, and is kept'(visit) {
    const user = await visit({});
    const loaded = '1. e4 e5 (1... c5) 2. Nf3 {Flag.} 1-0';
    await user.load(`[White "A"] [Termination "time forfeit"] ${loaded}`);
    await user.see('#status.over');
    await user.play('b8c6');
    const analysed = '1. e4 e5 (1... c5) 2. Nf3 {Flag.} (2. Nf3 Nc6) 1-0';
    assert.equal(await user.movetext(), analysed);
    for (const [move, key, expected] of [
      ['c5', 'p', '1. e4 c5 (1... e5 2. Nf3 {Flag.} 2... Nc6) *'],
      ['Nf3', 'Delete', '1. e4 e5 (1... c5) *'],
    ]) {
      await user.goTo(move);
      await user.page.keyboard.press(key);
      await user.see('#toast', 'The finished game is in History');
      assert.doesNotMatch(await user.pgn(), /Termination|1-0/);
      assert.equal(await user.movetext(), expected);
      await user.reload();
      await user.restore('1-0');
      await user.see('#status', 'time forfeit');
      assert.equal(await user.movetext(), analysed);
    }
  },

  async 'a second tab gets a copy whose clock stands, and a third gets the game as it went on'(visit) {
    const first = await visit({ game: { ...gameOf(''), ...TIMED } });
    await first.play('e2e4');
    await first.saved();
    const second = await first.openTab();
    await second.see('#status', 'Paused');
    await first.play('e7e5 g1f3');
    await first.saved();
    await second.goTo('e4');
    await second.page.close({ runBeforeUnload: true });
    const third = await first.openTab();
    await third.seeAll('#moves button', 'e4 e5 Nf3');
    await third.seeAll('.clock.running', '');
    await first.reload();
    await first.see('.clock.running');
  },

  async 'the accuracy is shown and downloaded only for the moves that the review saw'(visit) {
    const user = await visit({ game: gameOf('f2f3'), panel: 'review' });
    await user.page.click('#review-game');
    await user.see('#accuracy:not([hidden])');
    await user.play('e7e5');
    await user.see('#review-about', 'has changed since');
    await user.see('#accuracy[hidden]');
    assert.doesNotMatch(await user.pgn(), /Accuracy/);
    await user.page.click('#undo');
    await user.see('#accuracy:not([hidden])');
    assert.match(await user.pgn(), /WhiteAccuracy/);
  },

  async 'a pause outlasts a puzzle, and the opponent and the clock outlast a loaded game'(visit) {
    const user = await visit({});
    await user.startGame({ '[name=black-elo]': '900', '#clock-minutes': '30' });
    await user.page.click('#pause');
    await user.drop({ 'one.csv': PUZZLES.backRank });
    await user.page.click('#leave-puzzles');
    await user.see('#status', 'Paused');
    await user.load('[White "A"] 1. e4 1-0');
    await user.see('#player-bottom', 'A');
    await user.startGame();
    await user.see('#player-top', /Lucena rated 900.*30:00/);
  },

  async 'a new opponent moves while the last one is still thinking'(visit) {
    const user = await visit({ game: gameOf('', { black: LUCENA }) });
    await user.page.route('**/api/move?*', () => {}, { times: 1 });
    await Promise.all([user.page.waitForRequest('**/api/move?*'), user.play('e2e4')]);
    await user.startGame();
    await user.seeAll('#moves button', '');
    await user.play('d2d4');
    await user.see('#moves [data-ply="2"]');
  },

  async 'a long list of games can be searched, and no two of its rows look alike'(visit) {
    const user = await visit({});
    const chapters = ['e4', 'd4', 'c4'].map((move) => `[Event "Study"] [ChapterName "On ${move}"] 1. ${move} *\n`);
    await user.drop({ 'all.pgn': `${chapters.join('')}${'1. e4 *\n'.repeat(1996)}[White "Réti"] [Site "Baden"] 1. Nf3 *` });
    await user.see('#loaded-games .choice', '2. On d4');
    assert.equal(new Set(await user.page.locator('#loaded-games .choice').allTextContents()).size, 2000);
    await user.page.fill('#load-search', 'baden reti');
    await user.page.click('#loaded-games .choice:visible', { strict: true });
    await user.seeAll('#moves button', 'Nf3');
  },
};
