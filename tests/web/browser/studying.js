// Analysis, weights, books, puzzles, and files that users bring.

import assert from 'node:assert/strict';
import { LUCENA, PUZZLES, gameOf } from './harness.js';

const MARKUP = '<img src=x onerror=alert(1)>';

export const tests = {
  async 'a weight changes the explanation and the best move, and is downloaded'(visit) {
    // White can win a knight, but only by doubling pawns.
    const start = '7k/6pp/8/8/8/1n6/PP4PP/7K w - - 0 1';
    const user = await visit({ game: gameOf('', { start }), panel: 'dials' });
    await user.page.selectOption('#preset', 'classic');
    await user.page.click('#analysing');
    await user.seeAll('#arrows .best', 'a2b3');
    await user.see('#eval-graph .curve[points*=","]');

    await user.page.click('[data-stage=end]');
    await user.page.fill('[data-weight=pawn_doubled] [type=number]', '-5000');
    await user.see('#arrows .best:not([data-move=a2b3])');
    await user.page.click('#analysing');
    await user.page.fill('[data-weight=king_center] [type=range]', '0');
    const file = await user.download('#download-weights');
    assert.equal(file, 'base = "classic"\n\n[end]\nking_center = 0\npawn_doubled = -5000\n');

    await user.play('a2b3');
    await user.page.click('#tab-why');
    await user.page.click('.theme:first-child[data-theme=pawn_structure]');
    await user.see('.theme:first-child + [data-term=pawn_doubled] .bar .black');
    await user.page.hover('[data-term=pawn_doubled]');
    await user.see('[data-square=b3].highlight');
    await user.seeAll('.highlight:not([data-square^=b])', '');
  },

  async 'a dropped puzzle is solved after a wrong try, and the game comes back'(visit) {
    const user = await visit({ game: gameOf('e2e4') });
    await user.drop({ 'mine.csv': [
      'PuzzleId,FEN,Moves,Rating,Themes',
      'one,r5k1/1p3ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1,b7b6 e2e8 a8e8 e1e8,900,mateIn2',
      `${MARKUP},2rr2k1/5ppp/8/8/8/8/P4PPP/6K1 w - - 0 1,a2a3 d8d1,600,mateIn1`,
    ].join('\n') });
    await user.see('#puzzle-verdict', 'Find the best move for White');
    await user.play('h2h3');
    await user.see('#puzzle-verdict.wrong');
    await user.see('[data-square=h2][data-piece=white-pawn]');
    await user.play('e2e8');
    await user.see('#moves', 'Rxe8');
    await user.play('e1e8');
    await user.see('#puzzle-verdict.solved', 'with help');

    await user.page.click('#next-puzzle');
    await user.see('#puzzle-about', MARKUP);
    // Another mate than the stored one.
    await user.play('c8c1');
    await user.see('#puzzle-verdict', 'Solved!');
    await user.see('#puzzle-score', '1 of 2');
    await user.page.click('#leave-puzzles');
    await user.seeAll('#moves button', 'e4');
  },

  async 'a loaded game and the book show names as text, and a line is added'(visit) {
    const user = await visit({ panel: 'book' });
    await user.see('.book-move[data-move=e2e4]', '%');
    await user.load(`[White "${MARKUP}"]\n\n1. e4 c5 {${MARKUP}} 0-1`);
    await user.see('#opening', 'Sicilian');
    await user.see('#player-bottom', MARKUP);
    await user.see('#comment', MARKUP);

    await user.drop({ 'mine.txt': `${MARKUP}: 1. e4 e5 @3` });
    await user.page.click('#back');
    await user.see('.book-move[data-move=e7e5]', MARKUP);
    await user.play('a7a6');
    await user.page.fill('#line-name', 'St George');
    await user.page.click('#add-to-book');
    await user.see('#toast', 'As Black, Lucena follows it in 50% of games');
    await user.see('#opening', 'St George');
    await user.page.click('#back');
    await user.see('.book-move[data-move=a7a6]', /50%.*St George/);
    assert.equal(await user.download('#download-book'), `${MARKUP}: 1. e4 e5 @3\nSt George: 1. e4 a6 @3 black\n`);
    assert.equal(await user.page.locator('img').count(), 0);

    await user.goTo('a6');
    await user.page.keyboard.press('ArrowUp');
    await user.see('#moves [aria-current]', 'c5');
    await user.drop({ 'bad.toml': '[end]\nfrok = 1' });
    await user.see('#toast', /bad\.toml: line 2.*fork/);
  },

  async 'the engine plays a reply that was added over the shipped book, until it is removed'(visit) {
    const user = await visit({ game: gameOf('d2d4 b7b5', { black: LUCENA }), panel: 'book' });
    await user.page.click('#add-to-book');
    await user.see('#toast', 'As Black, Lucena follows it always');
    await user.startGame();
    await user.see('.book-move[data-move=e2e4]');
    await user.play('d2d4');
    await user.see('#moves [data-ply="2"]', 'b5');

    await user.page.fill('.book-line input', 'Polish');
    await user.page.press('.book-line input', 'Enter');
    await user.see('#opening', /^Polish$/);
    assert.equal(await user.download('#download-book'), 'base: default\nPolish: 1. d4 b5 @1 black\n');
    await user.page.click('#back');
    await user.seeAll('.book-move', 'b7b5');
    await user.page.click('.book-line .remove');
    await user.see('.book-move[data-move=g8f6]');
    await user.page.click('#toast-undo');
    await user.seeAll('.book-move', 'b7b5');
  },

  async 'puzzles keep their filter, score once, and hint at the piece to promote to'(visit) {
    const user = await visit({});
    await user.drop({ 'both.csv': PUZZLES.backRank + PUZZLES.underpromotion });
    await user.see('#puzzle-about', 'Puzzle one');
    await user.page.fill('#puzzle-min', '1000');
    await user.reload();
    await user.see('#puzzle-count', '1 puzzle in');
    await user.page.click('#next-puzzle');
    await user.see('#puzzle-about', 'Puzzle two');
    await user.page.click('#hint');
    await user.page.click('#hint');
    await user.see('#arrows [data-piece=knight]');
    await user.see('#puzzle-score', '0 of 1');

    await user.page.click('#next-puzzle');
    await user.see('#toast', 'no longer score');
    await user.seeAll('#arrows .hint', '');
    await user.type('e8=N');
    await user.see('#puzzle-verdict', 'Solved!');
    await user.see('#puzzle-score', '0 of 1');
  },

  async 'the arrow follows the line under the pointer as the search deepens'(visit) {
    const user = await visit({ game: gameOf('') });
    let move = 'a2a3';
    await user.page.route(/api\/(study|analysis)\?/, async (route) => {
      const json = await (await route.fetch()).json();
      const lines = ['e2e4', move].map((first) => ({ score: { cp: 0, text: '0.00' }, move: first, pv: [first], text: first }));
      Object.assign(json.analysis ?? json, { lines, done: false });
      await route.fulfill({ json });
    });
    await user.page.click('#analysing');
    await user.page.hover('.line:nth-child(2):enabled');
    await user.seeAll('#arrows .best', 'a2a3');
    move = 'h2h3';
    await user.seeAll('#arrows .best', 'h2h3');
    await user.page.unrouteAll({ behavior: 'ignoreErrors' });
  },
};
