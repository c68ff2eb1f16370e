// What the page teaches: themes and reasons, terms of one's own, reviews and drills.

import assert from 'node:assert/strict';
import { gameOf } from './harness.js';

const FOOLS_MATE = 'f2f3 e7e5 g2g4 d8h4';

/** The sum of the figures in some rows, in centipawns. */
const sumOf = async (user, selector) => (await user.page.locator(selector).allTextContents())
  .reduce((sum, text) => sum + Math.round(100 * Number(text.replace('−', '-'))), 0);

export const tests = {
  async 'themes show their sentences, expand into terms, add up, and disappear when the game is over'(visit) {
    const game = gameOf('', { start: 'r1bq1rk1/pp2bppp/2n1pn2/8/3P4/2NB1N2/PP3PPP/R1BQ1RK1 w - - 0 10' });
    const user = await visit({ game, weights: { name: 'mine', text: '[all]\npawn_isolated.open.d_e = -99', dials: {} } });
    await user.see('.theme[data-theme=pawn_structure] .sentence', /isolated/);
    await user.page.hover('.theme[data-theme=pawn_structure]');
    await user.see('[data-square=d4].highlight');
    assert.equal(await sumOf(user, '.theme .value'), await sumOf(user, '#total'));
    for (const theme of await user.page.locator('.theme').all()) {
      const name = await theme.getAttribute('data-theme');
      await theme.click();
      assert.equal(await sumOf(user, '.term .value'), await sumOf(user, `.theme[data-theme=${name}] .value`), name);
      await theme.click();
    }
    await user.load(FOOLS_MATE);
    await user.see('#summary', 'checkmate');
    await user.see('#terms:empty');
  },

  async 'the threat comes first, the hint gives its reason, and neither outlasts the position'(visit) {
    const user = await visit({ game: gameOf('e2e4 e7e5 d1h5 b8c6 f1c4') });
    await user.see('#summary', 'Turn analysis on');
    await user.page.click('#analysing');
    await user.see('#headline', /^White threatens Qxf7#\. \S/);
    await user.page.click('#hint');
    await user.see('#hint-reason', /stops the threat of Qxf7#/);
    await user.play('a7a6');
    await user.see('#headline', /White mates in 1.*The rows differ/);
    assert.ok(await user.page.isHidden('#hint-reason'));
  },

  async 'weights that favour their own side leave the start level, and their bias is told apart'(visit) {
    const user = await visit({ game: gameOf(''), analysing: true, panel: 'dials' });
    await user.page.selectOption('#preset', 'aggressive');
    await user.page.click('#tab-why');
    await user.see('#bias', /Playing White, these weights add a bias of −/);
    await user.see('#summary', 'about level');
    await user.see('#total', /^\+?0\./);
    await user.see('#score', /^\+?0\./);
    await user.see('.theme:last-child[data-theme=other]');
  },

  async 'the best move and a move that is tried each get their reason'(visit) {
    const user = await visit({ game: gameOf('', { start: 'r3k3/pp6/8/3N4/8/8/PP6/4K3 w - - 0 1' }), analysing: true });
    await user.see('#why-best:not([hidden])', /Nc7\+.*fork/);
    await user.play('a2a3');
    await user.see('#why-tried:not([hidden])', /1\. a3.*Nc7\+/);
  },

  async 'a theme is scaled for one side, and a term is typed, highlighted, weighted and downloaded'(visit) {
    const user = await visit({ game: gameOf('g1h3 b8a6 b1a3'), panel: 'dials' });
    await user.page.fill('[data-key="themes.king_safety.own"] [type=number]', '200');
    await user.page.fill('#term-count', 'own.knight');
    await user.see('#term-squares.error', 'knights');
    await user.page.fill('#term-count', 'own.knights & (file_a | file_h)');
    await user.see('#term-squares', /White: 2 squares.*Black: 1 square/);
    await user.page.mouse.move(0, 0);
    await user.seeAll('.highlight', 'a3 h3 a6');
    await user.page.fill('#term-name', 'rim');
    await user.page.fill('#term-weight', '-300');
    await user.page.click('#add-term');
    await user.see('[data-weight=rim] small', '−3.00');
    const file = await user.download('#download-weights');
    assert.match(file, /\[terms\.rim\]\ncount = "own\.knights & \(file_a \| file_h\)"\ntheme = "mobility"/);
    assert.match(file, /\[all\]\nrim = -300/);
    assert.match(file, /king_safety\W+own = 200/);
    await user.page.click('[data-weight=rim] .remove');
    assert.doesNotMatch(await user.download('#download-weights'), /rim/);
    await user.drop({ 'mine.toml': file });
    await user.see('#file-terms [data-weight=rim] small', '−3.00');
  },

  async 'a review marks the blunder with its reason and a better line, and lets the user try again'(visit) {
    const user = await visit({ game: gameOf(FOOLS_MATE), panel: 'review' });
    await user.page.click('#review-game');
    await user.see('.review-move', /2\. g4\?\?.*mate/);
    await user.see('#moves .blunder', 'g4??');
    await user.see('#accuracy .percent', /\d+%\d+%/);
    assert.match(await user.pgn(), /2\. g4 \$4 \{Blunder\. .*\} \(2\. .*\) 2\.\.\. Qh4# 0-1$/);

    await user.page.locator('.review-move', { hasText: 'g4' }).locator('.retry').click();
    await user.seeAll('#moves button', 'f3 e5');
    await user.play('h2h3');
    await user.see('#retry-verdict.wrong');
    await user.seeAll('#moves button', 'f3 e5');
    await user.page.click('#hint');
    await user.page.click('#hint');
    await user.play(await user.page.getAttribute('#arrows polygon.hint', 'data-move'));
    await user.see('#retry-verdict.solved');
    await user.page.click('#leave-retry');
    await user.see('#moves .blunder');
    await user.page.click('#analysing');
    await user.see('#eval-graph .dot.blunder');
  },

  async 'a repertoire comes from PGN, and is drilled'(visit) {
    const user = await visit({ game: gameOf('c2c4'), panel: 'book' });
    const repertoire = '[Event "Mine"] 1. e4 (1. d4 g6 2. c4 d6) g6 2. d4 d6 *';
    await user.choose('black.pgn', repertoire, () => user.page.click('#open-repertoire'));
    await user.see('#toast', 'Added 2 lines for Black');
    await user.see('#drill-white:disabled');
    await user.page.click('#drill-black');
    await user.see('#moves [data-ply="1"]', /^[de]4$/);
    await user.play('a7a6');
    await user.see('#drill-verdict', 'a6 leaves your lines');
    await user.see('[data-square=a7][data-piece=black-pawn]');
    await user.play('g7g6');
    await user.see('#moves [data-ply="3"]');
    await user.play('d7d6');
    await user.see('#drill-verdict', 'That is the whole line');
    await user.page.click('#leave-drill');
    await user.seeAll('#moves button', 'c4');
  },
};
