// Games on the board: by mouse, finger and keyboard, against people and engines.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { LUCENA, gameOf } from './harness.js';

/** The ids of the server's own engines. */
function enginesOf(server) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8' }).split('\n');
  const children = rows.map((row) => row.trim().split(/\s+/)).filter(([, parent]) => Number(parent) === server.pid);
  return children.filter((fields) => fields.at(-1).endsWith('lucena')).map(([id]) => Number(id));
}

function killEngines(server) {
  for (const engine of enginesOf(server)) {
    try {
      process.kill(engine, 'SIGKILL');
    } catch (error) {
      // An earlier tab's engine may have just ended.
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

export const tests = {
  async 'a whole game by clicks, with castling, en passant and a promotion, survives a reload'(visit) {
    const user = await visit({ game: gameOf('') });
    await user.click('g1');
    await user.seeAll('.legal', 'f3 h3');
    await user.click('e2');
    await user.seeAll('.legal', 'e3 e4');
    await user.click('e2');
    await user.seeAll('.legal, .selected', '');

    await user.play('e2e4 a7a6 e4e5 f7f5 e5f6 a6a5 f6g7 a5a4 f1e2 a4a3 g1f3 b7b6');
    await user.click('e1');
    await user.seeAll('.legal', 'f1 g1');
    await user.click('g1');
    await user.see('[data-square=f1][data-man=white-rook]');
    await user.play('b6b5 g7h8');
    await user.page.click('#promotion [data-piece=knight]');
    await user.see('[data-square=h8][data-man=white-knight]');
    await user.play('b5b4 f3d4 c7c5');
    await user.drag('e2', 'h5');
    await user.seeAll('.check', 'e8');
    await user.seeAll('.last-move', 'e2 h5');
    await user.see('#status.over', '1-0 · White wins · checkmate');

    await user.page.reload();
    await user.see('#status.over', 'checkmate');
    const pgn = (await user.download('#download-game')).replace(/\s+/g, ' ');
    assert.match(pgn, /3\. exf6 a5 .* 7\. O-O b5 8\. gxh8=N b4 9\. Nd4 c5 10\. Bh5# 1-0/);
    await user.page.click('#moves [data-ply="1"]');
    await user.seeAll('.last-move', 'e2 e4');
  },

  async 'the engine answers, takes a premove, hints and undoes; dead, it is replaced; closed, it ends'(visit, server) {
    const user = await visit({});
    await user.page.click('#new-game');
    await user.page.click('text=Play Black');
    await user.page.fill('[name=white-level]', '1');
    await user.page.click('#start-game');
    await user.see('#seat-top', 'Lucena level 1');
    await user.see('#squares > [data-square=h1]:first-child');
    await user.click('g8', 'f6');
    await user.see('#moves [data-ply="2"]', 'Nf6');
    await user.see('#moves [data-ply="3"]');
    await user.page.click('#undo');
    await user.see('#moves [data-ply="1"]:last-child');
    await user.page.click('#hint');
    await user.see('#arrows .hint');

    killEngines(server);
    await user.type('Nc6');
    await user.see('#notice', 'The engine stopped, and a new one takes over');
    await user.see('#moves [data-ply="3"]');
    await user.page.click('#resign');
    await user.see('#status.over', '1-0 · White wins · resignation');

    assert.notDeepEqual(enginesOf(server), []);
    await user.page.goto('about:blank');
    // Well within the minute after which an idle engine would end anyway.
    for (let tries = 0; tries < 300 && enginesOf(server).length > 0; tries++) await user.page.waitForTimeout(100);
    assert.deepEqual(enginesOf(server), []);
  },

  async 'the analysis goes on after its engine has died'(visit, server) {
    const user = await visit({ game: gameOf('f2f3 e7e5'), analysing: true });
    await user.see('#arrows .best');
    killEngines(server);
    await user.play('g2g4');
    await user.see('#notice', /^The engine stopped.{0,120}$/);
    await user.see('#score', '#−1');
    await user.see('#lines .line', 'Qh4#');
    await user.seeAll('#arrows .best', 'd8h4');
  },

  async 'the keyboard alone plays, promotes and steps, and a refused move says why'(visit) {
    const user = await visit({ game: gameOf('', { start: '4k3/8/8/8/8/8/3p4/7K b - - 0 1' }) });
    const press = async (keys) => {
      for (const key of keys.split(' ')) await user.page.keyboard.press(key);
    };
    await user.page.focus('[data-square][tabindex="0"]');
    await press('ArrowLeft Enter');
    await user.seeAll('.legal', 'd1');
    await press('ArrowDown Enter Tab Tab Enter');
    await user.see('#moves', 'd1=R+');
    await press('m K g 1 Enter');
    await user.see('#typing-error', /Illegal move.*check/);
    await press('Backspace 2 Enter');
    await user.see('#moves', 'Kg2');
    await press('Escape ArrowLeft f');
    await user.see('#moves [aria-current]', 'd1=R+');
    await user.see('#squares > [data-square=h1]:first-child');
  },

  async 'on a phone the page fits, and taps play'(visit) {
    const user = await visit({ game: gameOf('') }, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
    for (const square of ['d2', 'd4']) await user.page.touchscreen.tap(...await user.middleOf(square));
    await user.see('#moves', 'd4');
    for (const panel of ['dials', 'book', 'puzzles']) {
      await user.page.tap(`#tab-${panel}`);
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    await user.page.tap('#tab-dials');
    await user.page.locator('.dial').last().scrollIntoViewIfNeeded();
    assert.equal((await user.page.locator('#board').boundingBox()).y, 0);
  },

  async 'two programs play each other, each with its own weights'(visit) {
    const user = await visit({ game: gameOf('', { start: '4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1', black: LUCENA }) });
    await user.page.click('#new-game');
    await user.page.click('text=Watch');
    await user.page.selectOption('[name=white-weights]', 'classic');
    const [chooser] = await Promise.all([
      user.page.waitForEvent('filechooser'),
      user.page.selectOption('[name=black-weights]', 'Open a file…'),
    ]);
    await chooser.setFiles({ name: 'mine.toml', mimeType: 'text/plain', buffer: Buffer.from('[end]\nfork = 9') });
    await user.see('[name=black-weights] :checked', 'mine.toml');
    await user.page.check('#from-here');
    await user.page.click('#start-game');
    await user.see('#moves [data-ply="2"]');
    await user.page.click('#pause');
    await user.see('#status', 'Paused');
    await user.see('#seat-bottom', 'classic');
    await user.see('#seat-top', 'mine.toml');
  },
};
