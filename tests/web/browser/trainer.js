// The repertoire: its drill, what it remembers, and where games leave it.

import assert from 'node:assert/strict';
import { LUCENA, gameOf } from './harness.js';

const bookOf = (text) => ({ panel: 'book', book: { name: 'mine.txt', text, added: [] } });

/** Plays each move of the user's, once the reply to the one before has come. */
async function playLine(user, moves) {
  await user.see('#drill:not([hidden])');
  for (const move of moves.split(' ')) {
    await user.see('#hint:enabled');
    await user.play(move);
  }
}

export const tests = {
  async 'a repertoire comes from PGN once, and a miss in its drill gets the move with its comment'(visit) {
    const user = await visit({ game: gameOf('c2c4'), panel: 'book' });
    const repertoire = '[Event "Mine"] [Orientation "black"] 1. e4 g6 {The <b>Modern</b>.} 2. d4 d6 *';
    for (const message of ['Added 1 line for Black', 'has every line of black.pgn already']) {
      await user.choose('black.pgn', repertoire, () => user.page.click('#open-repertoire'));
      await user.see('#toast', message);
    }
    await user.see('#drill-white:disabled', 'No lines for this side');
    await user.see('#due-black', '2 new');
    await user.page.click('#drill-black');
    await playLine(user, 'a7a6');
    await user.see('#drill-verdict', 'a6 leaves your lines. Your move is g6.');
    await user.see('#drill-remark', 'g6: The <b>Modern</b>.');
    await user.seeAll('#arrows .hint', 'g7g6');
    await user.reload();
    await playLine(user, 'g7g6 d7d6');
    await user.see('#drill-verdict', 'That is the whole line, with help');
    await user.see('#due-black', /^1 due$/);
    await user.page.click('#leave-drill');
    await user.seeAll('#moves button', 'c4');
  },

  async 'a position that was missed comes back first, and one that is known after longer and longer'(visit) {
    const user = await visit(bookOf('1. e4 e5 2. Nf3 Nc6 3. Bb5 @white'));
    const onDay = async (day) => {
      await user.page.clock.setFixedTime(new Date(2030, 0, day, 15));
      await user.reload();
    };
    await onDay(1);
    await user.page.click('#drill-white');
    await playLine(user, 'e2e4 g1f3 f1c4');
    await user.see('#arrows .hint');
    await playLine(user, 'f1b5');
    await user.see('#due', '1');
    await user.page.click('#next-drill');
    await user.seeAll('#moves button', 'e4 e5 Nf3 Nc6');
    await playLine(user, 'f1b5');
    await user.see('#due-white', 'None due until Jan 2');
    for (const [day, next] of [[2, 'Jan 5'], [4, 'Jan 5'], [5, 'Jan 12']]) {
      await user.page.click('#leave-drill');
      await onDay(day);
      await user.see('#due-white', day === 4 ? 'None due' : '3 due');
      await user.page.click('#drill-white');
      await playLine(user, 'e2e4 g1f3 f1b5');
      await user.see('#drill-verdict.solved');
      await user.see('#due-white', `None due until ${next}`);
    }
  },

  async 'a marked move, a repetition and a chapter from a FEN are drilled to their ends'(visit) {
    for (const [line, moves, last] of [
      ['1. e4 e5 2. f4?! exf4 3. Nf3', 'e2e4 f2f4 g1f3', 'Nf3'],
      [`${'Nf3 Nf6 Ng1 Ng8 '.repeat(2)} Nf3`, 'g1f3 f3g1 g1f3 f3g1 g1f3', 'Nf3'],
      ['[4k3/8/8/8/8/8/4P3/4K3 b - - 0 1] Ke7 Kd2 Ke6 Ke3', 'e1d2 d2e3', 'Ke3'],
    ]) {
      const user = await visit(bookOf(line));
      await user.page.click('#drill-white');
      await playLine(user, moves);
      await user.see('#drill-verdict', /^That is the whole line\.$/);
      await user.see('#moves .pair:last-child [aria-current]', last);
    }
  },

  async 'another move of the repertoire is no miss, and a hint is one'(visit) {
    const user = await visit(bookOf('1. e4 e5 2. f4 @white\n1. d4 @white'));
    await user.page.click('#drill-white');
    await playLine(user, 'd2d4');
    await user.see('#drill-verdict', 'd4 is in your lines too. This one goes on with e4.');
    await user.see('#arrows .hint');
    await playLine(user, 'e2e4');
    await user.see('#drill-about', /^1 new$/);
    await user.see('#moves', 'e5');
    await user.page.click('#hint');
    await playLine(user, 'f2f4');
    await user.see('#drill-about', /^1 due$/);
  },

  async "the engine's reply is entered for the book a step back, with a comment, and only once"(visit) {
    const user = await visit({ game: gameOf('e2e4 c7c5', { black: LUCENA }), panel: 'book' });
    await user.page.click('#back');
    await user.type('b6');
    await user.see('#moves .variation', 'b6');
    for (const [name, message] of [['Owen', 'Added to the book'], ['Again', 'has that line already']]) {
      await user.page.fill('#line-name', name);
      await user.page.fill('#line-comment', 'For the bishop');
      await user.page.click('#add-to-book');
      await user.see('#toast', message);
    }
    assert.equal(await user.download('#download-book'), 'base: default\nOwen: 1. e4 b6 {For the bishop} @1 black\n');
  },

  async "each of one's own games says where it left the repertoire, and who left it"(visit) {
    const user = await visit(bookOf('1. e4 e5 2. Nf3 Nc6 3. Bb5 @white\n1. d4 d5 2. c4 e6 @black'));
    const games = [['Me', 'A', 'e4 e5 Bc4'], ['Me', 'B', 'e4 c5 Nf3'], ['C', 'Me', 'd4 d5 c4 e6 Nc3'], ['D', 'Me', 'e4 e5']];
    await user.drop({ 'mine.pgn': games.map(([w, b, moves]) => `[White "${w}"] [Black "${b}"] ${moves} 1-0\n`).join('') });
    await user.see('.departure:not(:empty)');
    assert.deepEqual(await user.page.locator('.departure').allTextContents(), [
      'You left your repertoire with 2. Bc4. It has Nf3.',
      'Your opponent left your repertoire with 1... c5. It has e5.',
      'Your repertoire ends before 3. Nc3.',
      'Your opponent left your repertoire with 1. e4. It has d4.',
    ]);
    await user.page.selectOption('#player-name', '');
    await user.see('.departure', 'Black left your repertoire for White with 1... c5.');
    await user.page.click('#loaded-games .choice:nth-child(2)');
    await user.page.click('#departure');
    await user.see('#moves [aria-current]', 'c5');
  },
};
