// Thousands of random actions. After each, the downloaded PGN must be the game that is shown, and no finished game may
// have changed unasked. SEED and ACTIONS choose another run.

import assert from 'node:assert/strict';
import { gameOf } from './harness.js';

const [SEED, ACTIONS] = [process.env.SEED ?? 1, process.env.ACTIONS ?? 2000].map(Number);

/** In the page, before it starts: no painting, no waits for the eye, no engine, and downloads into a variable. */
function speedUp() {
  const { setTimeout: later, fetch: send } = window;
  const soon = (callback) => scheduler.postTask(callback, { priority: 'background' });
  window.requestAnimationFrame = soon;
  window.setTimeout = (callback, ms = 0) => (ms === 0 ? void soon(callback) : later(callback, [250, 400].includes(ms) ? 1 : ms));
  URL.createObjectURL = (blob) => window.onDownload(blob.text());
  HTMLAnchorElement.prototype.click = () => {};
  addEventListener('DOMContentLoaded', () => (document.documentElement.style.visibility = 'hidden'));

  async function legalAfter(line, plies) {
    const body = JSON.stringify({ line: { ...line, moves: line.moves.slice(0, plies) } });
    return (await (await send('api/facts?test', { method: 'POST', body })).json()).legal;
  }
  // The replies depend only on the request, so that a seed repeats its run.
  const engines = {
    async move({ line }) {
      const legal = await legalAfter(line);
      return { ply: legal.find(({ outcome }) => outcome) ?? legal[(7 * line.moves.length) % legal.length] };
    },
    async review({ line }) {
      const at = line.moves.length >> 1;
      const better = (await legalAfter(line, at)).filter(({ uci }) => uci !== line.moves[at]).slice(0, 1);
      const note = better[0] && { kind: 'blunder', mark: 4, text: 'Blunder.', best: better[0].uci };
      const moves = line.moves.map((_, ply) => ({ score: { cp: ply }, ...(ply === at ? { note, better } : { better: [] }) }));
      // The accuracy tells how many moves the review saw.
      return { review: { accuracy: { white: line.moves.length, black: 50 }, moves } };
    },
    retry: async () => ({ verdict: 'wrong', remark: 'No.' }),
  };
  async function answer(route, url, options) {
    const reply = await engines[route]?.(JSON.parse(options.body));
    return reply ? JSON.stringify(reply) : (await send(url, options)).text();
  }
  // The server keeps no state, and a request costs the browser more than an action does.
  const replies = new Map();
  window.requests = new Set();
  window.fetch = async (url, options) => {
    const route = /api\/([\w-]+)/.exec(url)?.[1];
    if (route === 'study') return new Promise(() => {});
    const key = `${url} ${options?.body}`;
    const reply = replies.get(key) ?? answer(route, url, options);
    replies.set(key, reply);
    window.requests.add(reply);
    await reply.finally(() => window.requests.delete(reply));
    return { status: 200, text: () => reply };
  };
}

/** In the page: does one action by the page's controls, and returns what is then shown and downloaded. */
async function act([action, chance]) {
  const [$, $$] = [(selector) => document.querySelector(selector), (selector) => [...document.querySelectorAll(selector)]];
  const pick = (items) => items[Math.floor(chance * items.length)];
  const isBusy = () => window.requests.size > 0 || /thinking/.test($('#status').textContent) || $('#retry:not([hidden]) .judging')
    || ($('#retry:not([hidden])') && $('#hint:disabled') && $('#forward:disabled')) || $('#review-progress:not([hidden])');
  async function settle() {
    for (let calm = 0; calm < 4; calm = isBusy() ? 0 : calm + 1) {
      await Promise.all([...window.requests, new Promise((resolve) => setTimeout(resolve, isBusy() ? 2 : 0))]);
    }
  }
  const press = (selector) => $(selector).checkVisibility() && $(selector).click();
  const actions = {
    move() {
      const own = $$('[data-square].movable');
      for (const from of [...own.splice(Math.floor(chance * own.length)), ...own]) {
        if (!from.matches('.selected')) from.click();
        const targets = $$('[data-square].legal');
        targets[Math.floor(chance * 1000) % targets.length]?.click();
        if (targets.length > 0) return $('#promotion:not([hidden]) button')?.click();
        $('#board').dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
      }
    },
    back: () => press('#back'),
    jump: () => pick($$('#moves button'))?.click(),
    toGame: () => ($('#to-game').checkVisibility() ? press('#to-game') : press('#last')),
    undo: () => press('#undo'),
    promote: () => press('#promote'),
    delete: () => $('#delete-moves').click(),
    resign: () => press('#resign'),
    pause: () => press('#pause'),
    review: () => press('#review-game'),
    retry: () => ($('#leave-retry').checkVisibility() ? press('#leave-retry') : $('.retry')?.click()),
    load() {
      $('#pasted').value = pick([
        '[Termination "time forfeit"] 1. e4 e5 (1... c5 2. Nf3 (2. -- d5)) 2. Nf3 {Flag.} 1-0',
        '1. f3 e5 2. g4 Qh4# 0-1',
        '1. d4 d5 (1... Nf6 2. c4) *',
        '7k/8/5KQ1/8/8/8/8/8 w - - 0 1',
        '7k/RR6/8/8/8/8/r6r/K7 w - - 0 1',
      ]);
      $('#load-form').requestSubmit();
    },
    newGame() {
      press('#new-game');
      $('#pairings').children[pick([0, 1, 3])].click();
      $('#clock-minutes').value = Math.floor(chance * 100) % 2 ? '600' : '';
      press('#start-game');
    },
  };
  if (['look', 'reload', 'secondTab'].includes(action)) await settle();
  actions[action]?.();
  await settle();
  const pgn = await new Promise((resolve) => {
    window.onDownload = resolve;
    $('#download-game').click();
  });
  const texts = (selector) => $$(selector).map((each) => each.textContent);
  const { readHistory } = await import('/storage/history.js');
  const [{ gameMoves }, { usersGame }] = [await import('/scoresheet.js'), await import('/game.js')];
  const keyOf = (game) => `${game.start} ${gameMoves(game)} ${game.ending?.result}`;
  return {
    pgn,
    moves: texts('#moves .pair button'),
    others: texts('#moves .variation button'),
    status: $('#status').textContent,
    clocks: texts('.clock'),
    runningClocks: $$('.clock.running').length,
    accuracy: $('#accuracy').hidden ? null : texts('#accuracy .percent td')[0],
    isExercise: !$('#retry').hidden,
    isAnalysis: $('#analysis-note').textContent !== '',
    atEnd: $$('#moves .pair button').at(-1)?.matches('[aria-current]') ?? true,
    key: keyOf(usersGame().game),
    kept: action === 'history' ? (await readHistory()).map(({ value }) => keyOf(value)) : null,
  };
}

/** A reader of its own, so that the check does not rest on the code that it checks. */
function readPgn(pgn) {
  const tags = Object.fromEntries([...pgn.matchAll(/^\[(\w+) "(.*)"\]$/gm)].map(([, name, value]) => [name, value]));
  const [moves, others, clocks] = [[], [], []];
  let depth = 0;
  const words = pgn.replace(/^\[\w+ .*$/gm, '').match(/\{[^}]*\}|[()]|[^\s(){}]+/g);
  for (const word of words.slice(0, -1)) {
    if ('()'.includes(word)) depth += word === '(' ? 1 : -1;
    else if (/^([A-Za-z]|--)/.test(word)) (depth > 0 ? others : moves).push(word);
    else if (depth === 0 && /%clk/.test(word)) clocks[moves.length - 1] = /%clk\s+(\d+):(\d+):(\d+)/.exec(word);
  }
  const lastClock = clocks[moves.length - 1];
  const clock = lastClock && `${60 * lastClock[1] + Number(lastClock[2])}:${lastClock[3]}`;
  return { tags, moves, others, clock, result: words.at(-1) };
}

const sanOf = (text) => text.replace(/^\d+[.…] /, '').replace(/[?!]+$/, '');

function checkAgreement(shown) {
  const { tags, moves, others, clock, result } = readPgn(shown.pgn);
  assert.deepEqual(shown.moves.map(sanOf), moves);
  assert.equal(result, /^(1-0|0-1|½-½)/.exec(shown.status)?.[0].replaceAll('½', '1/2') ?? '*');
  assert.equal(tags.Result, result);
  if (tags.Termination) assert.ok(result !== '*' && shown.status.endsWith(tags.Termination));
  // A line that goes on after the game repeats its last move in PGN.
  const withoutLast = (sans) => sans.filter((san) => san !== moves.at(-1)).sort();
  if (moves.length > 0) assert.deepEqual(withoutLast(shown.others.map(sanOf)), withoutLast(others));
  assert.equal(shown.accuracy, tags.WhiteAccuracy ? `${moves.length}%` : null);
  if (clock) assert.ok(shown.clocks.includes(clock), clock);
  if (result !== '*') assert.equal(shown.runningClocks, 0);
}

const SHARES = {
  move: 80, back: 14, jump: 14, toGame: 20, undo: 14, promote: 12, delete: 6, resign: 8, pause: 2, review: 8, retry: 8, load: 6,
  newGame: 5, reload: 1, secondTab: 1,
};
const BAG = Object.entries(SHARES).flatMap(([action, share]) => Array(share).fill(action));

/** Whether the action, where it was done, asks for another game or for a change of this one's moves. */
function asksForChange(action, { isAnalysis, atEnd }) {
  if (['load', 'newGame', 'promote'].includes(action)) return true;
  return !isAnalysis && (action === 'delete' || (action === 'undo' && atEnd));
}

export const tests = {
  async 'after any actions, the download is the game that is shown, and a finished game stays as it was'(visit) {
    let seed = SEED;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    let user = await visit({ game: gameOf(''), panel: 'review' }, { script: speedUp });
    let other = null;
    let before = await user.page.evaluate(act, ['look', 0]);
    const [done, finished, effects] = [[], new Set(), {}];
    for (let count = 0; count < ACTIONS; count++) {
      const action = BAG[Math.floor(random() * BAG.length)];
      done.push(action);
      if (action === 'reload') await user.reload();
      if (action === 'secondTab') {
        await user.saved();
        await other?.page.close();
        [other, user] = [user, await user.openTab()];
      }
      const shown = await user.page.evaluate(act, [action, random()]);
      try {
        const [old, now] = [before, shown].map(({ pgn }) => readPgn(pgn));
        const isSame = String([old.moves, old.result]) === String([now.moves, now.result]);
        if (!shown.isExercise) checkAgreement(shown);
        if (['reload', 'secondTab', 'back', 'jump', 'review'].includes(action)) assert.ok(isSame, 'the game has changed');
        if (old.result !== '*' && !asksForChange(action, before)) assert.ok(isSame, 'a finished game has changed');
        if (now.result !== '*' && now.tags.Event === 'Casual game' && now.moves.length > 0) finished.add(shown.key);
      } catch (cause) {
        const story = [`seed ${SEED}, action ${count}: ${done.slice(-8)}`, before.pgn, JSON.stringify(shown, null, 1)];
        throw new Error(story.join('\n'), { cause });
      }
      effects[action] = (effects[action] ?? 0) + Number(JSON.stringify(shown) !== JSON.stringify(before));
      before = shown;
    }
    const { kept } = await user.page.evaluate(act, ['history', 0]);
    assert.deepEqual([...finished].filter((game) => !kept.includes(game)), []);
    // A run whose actions did nothing would prove nothing.
    const tested = ['move', 'undo', 'promote', 'delete', 'resign', 'review', 'retry', 'load'];
    const idle = tested.filter((action) => effects[action] < ACTIONS / 200);
    assert.deepEqual([idle, finished.size > ACTIONS / 200], [[], true], JSON.stringify(effects));
  },
};
