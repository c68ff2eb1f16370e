// Games on the board: by mouse and keyboard, against humans and engines.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { LUCENA, PUZZLES, gameOf } from './harness.js';

/** The ids of the server's own engines. */
function enginesOf(server) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8' }).split('\n');
  const children = rows.map((row) => row.trim().split(/\s+/)).filter(([, parent]) => Number(parent) === server.process.pid);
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
    await user.see('[data-square=f1][data-piece=white-rook]');
    await user.play('b6b5 g7h8');
    await user.page.click('#promotion [data-piece=knight]');
    await user.see('[data-square=h8][data-piece=white-knight]');
    await user.play('b5b4 f3d4 c7c5');
    await user.drag('e2', 'h5');
    await user.seeAll('.check', 'e8');
    await user.seeAll('.last-move', 'e2 h5');
    await user.see('#status.over', '1-0 · White wins · checkmate');

    await user.reload();
    await user.see('#status.over', 'checkmate');
    const pgn = await user.pgn();
    assert.match(pgn, /3\. exf6 a5 .* 7\. O-O b5 8\. gxh8=N b4 9\. Nd4 c5 10\. Bh5# 1-0/);
    await user.page.click('#moves [data-ply="1"]');
    await user.seeAll('.last-move', 'e2 e4');
  },

  async 'premove, undo and hint work against the engine, which restarts if killed and ends with its tab'(visit, server) {
    const user = await visit({});
    await user.page.click('#new-game');
    await user.page.click('text=Play Black');
    await user.page.fill('[name=white-level]', '1');
    await user.page.click('#start-game');
    await user.see('#player-top', 'Lucena level 1');
    await user.see('#squares > [data-square=h1]:first-child');
    await user.click('g8', 'f6');
    await user.see('#moves [data-ply="2"]', 'Nf6');
    await user.see('#moves [data-ply="3"]');
    await user.page.click('#undo');
    await user.see('#moves [data-ply="1"][aria-current]');
    await user.see('#moves .variation', 'Nf6');
    await user.page.click('#hint');
    await user.see('#hint-text:not([hidden])');

    killEngines(server);
    await user.type('Nc6');
    await user.see('#toast', 'The engine stopped and was restarted');
    await user.see('#moves .pair [data-ply="3"][aria-current]');
    await user.see('#moves .variation', 'Nf6');
    await user.page.click('#resign');
    await user.see('#status.over', '1-0 · White wins · resignation');

    let engines = enginesOf(server);
    assert.notDeepEqual(engines, []);
    await user.page.goto('about:blank');
    // Well within the minute after which an idle engine would end anyway. A request that arrives after the tab has
    // closed starts an engine for a moment, so the list is not read again once it is empty.
    for (let tries = 0; tries < 300 && engines.length > 0; tries++) {
      await user.page.waitForTimeout(100);
      engines = enginesOf(server);
    }
    assert.deepEqual(engines, []);
  },

  async 'the analysis goes on after its engine has died'(visit, server) {
    const user = await visit({ game: gameOf('f2f3 e7e5'), analysing: true });
    await user.see('#arrows .best');
    killEngines(server);
    await user.play('g2g4');
    await user.see('#toast', /^The engine stopped.{0,120}$/);
    await user.see('#score', '#−1');
    await user.see('#lines .line', 'Qh4#');
    await user.seeAll('#arrows .best', 'd8h4');
  },

  async 'the keyboard alone plays, promotes and steps, and an illegal move says why'(visit) {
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
    await user.see('#move-error', /Illegal move.*check/);
    await press('Backspace 2 Enter');
    await user.see('#moves', 'Kg2');
    await press('Escape ArrowLeft f');
    await user.see('#moves [aria-current]', 'd1=R+');
    await user.see('#squares > [data-square=h1]:first-child');
  },

  async 'two programs play each other, each with its own weights'(visit) {
    const user = await visit({ game: gameOf('', { start: '4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1', black: LUCENA }) });
    await user.page.click('#new-game');
    await user.page.click('text=Watch');
    await user.page.selectOption('[name=white-weights]', 'classic');
    await user.choose('mine.toml', '[end]\nfork = 9', () => user.page.selectOption('[name=black-weights]', 'Open a file…'));
    await user.see('[name=black-weights] :checked', 'mine.toml');
    await user.page.check('#from-here');
    await user.page.click('#start-game');
    await user.see('#moves [data-ply="2"]');
    await user.page.click('#pause');
    await user.see('#status', 'Paused');
    await user.see('#player-bottom', 'classic');
    await user.see('#player-top', 'mine.toml');
  },

  async 'a premove waits for its turn, but not into another game'(visit) {
    const user = await visit({ game: gameOf('', { black: LUCENA }) });
    let release = await user.hold('move');
    await user.type('1. Nf3');
    await user.see('#status', 'Black is thinking');
    await user.type('2.Rg1');
    await user.see('#typed-premove', 'will be played');
    release();
    await user.see('#moves [data-ply="3"]', 'Rg1');
    await user.see('#moves [data-ply="4"]');

    release = await user.hold('move');
    await user.play('a2a3');
    await user.click('h2', 'h3');
    await user.seeAll('.premove', 'h2 h3');
    await user.startGame();
    await user.seeAll('#moves button, .premove', '');
    release();
    await user.play('b2b3');
    await user.see('#moves [data-ply="1"]', 'b3');
  },

  async 'a new game has a rating, odds or Chess960, and a clock that runs out'(visit) {
    const user = await visit({});
    await user.page.clock.install();
    await user.startGame({ '[name=black-elo]': '900', '#clock-minutes': '100', '#start-from': 'knight black' });
    await user.see('#player-top', 'Lucena rated 900');
    await user.see('[data-square=b8][data-piece=""]');
    await user.see('#player-bottom .clock', '100:00');
    await user.play('e2e4');
    await user.see('#moves [data-ply="2"]');
    await user.see('#player-bottom .clock.running', /^99:/);
    await user.page.clock.fastForward('01:40:00');
    await user.see('#status.over', '0-1 · Black wins · time forfeit');
    assert.match(await user.pgn(), /TimeControl "6000\+0".* 1\. e4 \{\[%clk 1:40:00\]\} .* 0-1$/);

    await user.startGame({ '#clock-minutes': '', '#start-from': 'chess960' });
    await user.seeAll('#moves button', '');
    assert.match(await user.pgn(), /Variant "Chess960"/);
    await user.load('1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w KQkq - 0 1');
    await user.type('O-O');
    await user.see('[data-square=g1][data-piece=white-king]');
    for (const [move, king] of [['e1g1', 'g1'], ['e1h1', 'g1'], ['e1c1', 'c1']]) {
      await user.load('[Variant "Chess960"] [FEN "4k3/8/8/8/8/8/8/1R2K2R w KQ - 0 1"] *');
      await user.see('[data-square=e1][data-piece=white-king]');
      await user.play(move);
      await user.see(`[data-square=${king}][data-piece=white-king]`);
      await user.see('#moves', 'O-O');
    }
  },

  async 'while the server is down the page says so, and then it reconnects by itself'(visit, server) {
    const user = await visit({ game: gameOf('', { black: LUCENA }), analysing: true });
    await user.see('#score', /\d/);
    await user.click('e2');
    await user.see('.legal');
    await server.stop();
    await user.click('e4');
    await user.see('#offline:not([hidden])', `serve --port ${server.port}`);
    await user.startGame();
    await user.see('#toast', 'that was not done');
    await user.see('#status', 'Waiting for the server');
    await user.see('#eval-bar.idle');
    await user.see('#score:empty');
    await user.see('#why.stale');
    await server.start();
    await user.see('#moves [data-ply="2"]');
    await user.see('#offline[hidden]');
    await user.see('#lines:not(.stale) .line', /^\S+2\. /);

    await user.drop({ 'one.csv': PUZZLES.backRank });
    await user.see('[data-square=e2][data-piece=white-rook]');
    await user.click('e2');
    await user.see('[data-square=e8].legal');
    await server.stop();
    await user.click('e8');
    await user.see('#offline:not([hidden])');
    await server.start();
    await user.see('#moves', 'Rxe8');
    await user.play('e1e8');
    await user.see('#puzzle-verdict', 'Solved!');
  },
};
