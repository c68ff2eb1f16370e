// What the page teaches: themes and reasons, terms of one's own, hints and reviews.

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

  async 'the threat comes first, the hint comes in steps, and neither outlasts the position'(visit) {
    const user = await visit({ game: gameOf('e2e4 e7e5 d1h5 b8c6 f1c4') });
    await user.see('#summary', 'Turn analysis on');
    await user.page.click('#analysing');
    await user.see('#headline', /^White threatens Qxf7#\. \S/);
    await user.seeAll('#arrows .threat', 'h5f7');
    await user.page.click('#hint');
    await user.see('#hint-text', 'Another hint names the piece');
    await user.seeAll('#arrows .hint', '');
    await user.page.click('#hint');
    await user.see('#hint-text', /Move the \w+ on/);
    await user.see('#arrows circle.hint');
    await user.page.click('#hint');
    await user.see('#hint-text', /stops the threat of Qxf7#/);
    await user.see('#arrows polygon.hint');
    await user.play('a7a6');
    await user.see('#headline', /White mates in 1.*The rows differ/);
    assert.ok(await user.page.isHidden('#hint-text'));
    await user.seeAll('#arrows .threat[data-move=h5f7]', '');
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

  async 'a theme is scaled for both sides or one, and a term is typed, highlighted, weighted and downloaded'(visit) {
    const user = await visit({ game: gameOf('g1h3 b8a6 b1a3'), panel: 'dials' });
    await user.page.fill('[data-key="themes.mobility"] [type=number]', '150');
    assert.ok(await user.page.isHidden('[data-key="themes.king_safety.own"]'));
    await user.page.click('.theme-scale[data-theme=king_safety] .title');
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
    await user.see('[data-weight=rim] small', '−4.50');
    const file = await user.download('#download-weights');
    assert.match(file, /\[terms\.rim\]\ncount = "own\.knights & \(file_a \| file_h\)"\ntheme = "mobility"/);
    assert.match(file, /\[all\]\nrim = -300/);
    assert.match(file, /king_safety\W+own = 200/);
    assert.match(file, /\nmobility = 150\n/);
    await user.page.click('[data-weight=rim] .remove');
    await user.seeAll('[data-weight=rim]', '');
    assert.doesNotMatch(await user.download('#download-weights'), /rim/);
    await user.drop({ 'mine.toml': file });
    await user.see('[data-weight=rim] small', '−4.50');
  },

  async 'a review marks the blunder with its reason and a better line, and lets the user try again'(visit) {
    const user = await visit({ game: gameOf(FOOLS_MATE), panel: 'review' });
    await user.page.click('#review-game');
    await user.see('.review-move', /2\. g4\?\?.*mate/);
    assert.doesNotMatch(await user.page.textContent('#mistakes'), /best/);
    await user.see('#moves .blunder', 'g4??');
    await user.see('#accuracy .percent', /\d+%\d+%/);
    const reviewed = await user.pgn();
    assert.match(reviewed, /WhiteAccuracy "\d.* 2\. g4 \$4 \{\[%eval #-1\] Blunder\. .*\} \(2\. .*\) 2\.\.\. Qh4# 0-1$/);

    await user.page.locator('.review-move', { hasText: 'g4' }).locator('.retry').click();
    await user.seeAll('#moves button', 'f3 e5');
    await user.play('h2h3');
    await user.see('#retry-verdict.wrong');
    await user.seeAll('#moves button', 'f3 e5');
    assert.equal(await user.pgn(), reviewed);
    const release = await user.hold('retry');
    await user.play('g2g4');
    await user.see('#retry-verdict.judging + #retry-remark:empty');
    release();
    await user.see('#retry-remark', 'the move of the game');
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

  async 'a term is changed, renamed and removed alike, whether it came from the page or from a file'(visit) {
    const text = 'base = "textbook"\n[terms.rim]\ncount = "own.knights & file_a"\nwhen = "own.queens"\ntheme = "mobility"\n'
      + 'about = "Dim."\n[middle]\nrim = -7\n';
    const user = await visit({ panel: 'dials', weights: { name: 'mine.toml', text, dials: {} } });
    const submit = async (fields) => {
      for (const [id, value] of Object.entries(fields)) await user.page.fill(`#term-${id}`, value);
      await user.page.click('#add-term');
    };
    await user.see('[data-weight=rim]');
    await submit({ count: 'own.pawns', name: 'rim', weight: '5' });
    await user.see('#term-error', 'There is a term rim already');

    await user.page.click('[data-weight=rim] .title');
    await submit({ count: 'own.knights & file_h', name: 'edge' });
    await user.see('[data-weight=edge]');
    const renamed = await user.download('#download-weights');
    assert.doesNotMatch(renamed, /rim/);
    for (const part of ['file_h', 'when = "own.queens"', 'about = "Dim."', /\[middle\]\nedge = -7/]) {
      assert.match(renamed, RegExp(part));
    }

    await user.page.click('[data-weight=edge] .title');
    await submit({ name: 'rim', weight: '-20' });
    await user.see('#own-terms [data-weight=rim]');
    await user.seeAll('[data-weight=edge]', '');
    await user.page.click('[data-stage=middle]');
    assert.equal(await user.page.inputValue('[data-weight=rim] [type=number]'), '-20');
    assert.deepEqual((await user.download('#download-weights')).match(/(rim|edge) = .*/g), ['rim = -20', 'rim = -20']);

    await user.page.click('[data-weight=pawn] .remove');
    await user.see('#toast', "comes from the file's base");
    await user.page.click('[data-weight=rim] .remove');
    await user.seeAll('[data-weight=rim]', '');
    assert.doesNotMatch(await user.download('#download-weights'), /rim|edge/);
  },

  async 'a review praises a sound sacrifice, in the list and in the download'(visit) {
    const user = await visit({ panel: 'review' });
    await user.load('[WhiteElo "400"] [FEN "3q1r1k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1"] 1. Qg8+ Rxg8 2. Nf7# 1-0');
    await user.page.click('#review-game');
    await user.see('.review-move', /Qg8\+!!.*A sound sacrifice/);
    await user.see('#moves .praise', 'Qg8+!!');
    assert.match(await user.movetext(), /Qg8\+ \$3 \{\[%eval #1\] A sound sacrifice\.\}/);
  },
};
