// A server on a free port, a headless Chromium, and a user at the page.
// With PAGE_FROM_DISK=1 the page's files come from the source tree, so that a change needs no rebuild.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { treeFromMoves } from '../../../driver/web/page/tree.js';

const PAGE = fileURLToPath(new URL('../../../driver/web/page', import.meta.url));
/** Only a guard against a hang. */
const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 90_000);

/** The headless shell takes a quarter less time. */
function findChromium() {
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('there is no chromium on PATH');
  return found;
}

const FLAGS = [
  '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
  '--disable-sync',
];

/** The server, which a test may stop and start again on its port. */
class Server {
  port = '0';

  constructor(driver, options) {
    Object.assign(this, { driver, options });
    process.on('exit', () => this.process?.kill());
  }

  async start() {
    const words = ['serve', '--port', this.port, ...this.options];
    this.process = spawn(this.driver, words, { stdio: ['ignore', 'pipe', 'inherit'] });
    [this.url] = await once(createInterface(this.process.stdout), 'line');
    this.port = new URL(this.url).port;
  }

  async stop() {
    const { process: running } = this;
    this.process = null;
    if (running?.kill('SIGINT')) await once(running, 'exit');
  }
}

const startBrowser = () => chromium.launch({ executablePath: findChromium(), args: FLAGS });

export async function launch(driver, serverOptions = []) {
  const server = new Server(driver, serverOptions);
  const [browser] = await Promise.all([startBrowser(), server.start()]);
  return {
    server,
    /**
     * `state` is what the page finds stored, in the short form of version 2. `stored` instead gives the raw contents of
     * localStorage and sessionStorage. `script` runs first in every page, and `beforeOpening` gets the user.
     * The rest are options of the browser's context.
     */
    visit: (options) => visit(browser, server.url, options),
    /** A page that must need nothing from the network. */
    async openText(text) {
      const user = new User(await browser.newPage({ offline: true }), 'about:blank');
      user.page.setDefaultTimeout(TIMEOUT_MS);
      await user.page.setContent(String(text));
      return user;
    },
    close: () => Promise.all([browser.close(), server.stop()]),
  };
}

async function visit(browser, url, { state: { weights, book, ...tab } = {}, stored, script, beforeOpening, ...options } = {}) {
  const entries = Object.entries({ tab, weights, book }).filter(([, value]) => value);
  const localStorage = Object.fromEntries(entries.map(([key, value]) => [`lucena.2.${key}`, JSON.stringify(value)]));
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  await context.addInitScript((areas) => {
    if (location.protocol !== 'http:' || window.localStorage.length > 0) return;
    for (const [area, entries] of Object.entries(areas)) Object.assign(window[area], entries);
  }, stored ?? { localStorage });
  if (script) await context.addInitScript(script);
  if (process.env.PAGE_FROM_DISK) {
    await context.route(/(\/|\.js|\.css)$/, (route) => (
      route.fulfill({ path: join(PAGE, new URL(route.request().url()).pathname.replace(/\/$/, '/index.html')) })
    ));
  }
  const user = new User(await context.newPage(), url);
  await beforeOpening?.(user);
  return user.open();
}

class User {
  /** `errors` collects exceptions, and whatever the browser refused to load or run. */
  constructor(page, url, errors = []) {
    Object.assign(this, { page, url, errors });
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (message) => {
      const isExpected = /status of (400|502|503)|ERR_CONNECTION|ERR_EMPTY_RESPONSE/.test(message.text());
      if (message.type() === 'error' && !isExpected) errors.push(message.text());
    });
  }

  async open() {
    await this.page.goto(this.url);
    await this.see('body.ready');
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.see('body.ready');
  }

  /** Waits until the browser has stored all that was done. */
  saved() {
    return this.see('#saved', 'Saved in this browser');
  }

  async openTab() {
    return new User(await this.page.context().newPage(), this.url, this.errors).open();
  }

  async close() {
    const context = this.page.context();
    await Promise.all(context.pages().map((page) => page.goto('about:blank')));
    await context.close();
  }

  /** Waits for an element, with this text in it if one is given. */
  see(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: 'attached' });
  }

  /** Waits until the elements' squares, moves or texts are these, in any order. */
  async seeAll(selector, expected) {
    const matches = ([selector, expected]) => (
      [...document.querySelectorAll(selector)].map((each) => each.dataset.square ?? each.dataset.move ?? each.textContent)
        .sort().join(' ') === expected.split(' ').sort().join(' ')
    );
    await this.page.waitForFunction(matches, [selector, expected], { polling: 20 }).catch((cause) => {
      throw new Error(`${selector} never was ${expected}`, { cause });
    });
  }

  async centerOf(square) {
    const { x, y, width, height } = await this.page.locator(`[data-square=${square}]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...squares) {
    for (const square of squares) await this.page.mouse.click(...await this.centerOf(square));
  }

  async drag(from, to) {
    await this.page.mouse.move(...await this.centerOf(from));
    await this.page.mouse.down();
    await this.page.mouse.move(...await this.centerOf(to), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Plays moves such as `e2e4` by two clicks each. */
  async play(moves) {
    for (const move of moves.split(' ')) {
      await this.click(move.slice(0, 2));
      await this.see(`[data-square=${move.slice(2)}].legal`);
      await this.click(move.slice(2));
    }
  }

  async type(move) {
    await this.page.fill('#move-input', move);
    await this.page.press('#move-input', 'Enter');
  }

  async load(text) {
    await this.page.click('#load');
    await this.page.fill('#pasted', text);
    await this.page.click('#load-pasted');
    await this.see('#load-dialog:not([open])');
  }

  /** Takes the files by their names, each as a text or as an array of bytes. */
  drop(files) {
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, contents] of Object.entries(files)) {
        dataTransfer.items.add(new File([Array.isArray(contents) ? new Uint8Array(contents) : contents], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** Answers the file dialog that `act` opens. */
  async choose(name, text, act) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), act()]);
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  /** Clicks a move of the list. */
  goTo(san) {
    return this.page.locator('#moves button', { hasText: san }).first().click();
  }

  /** Restores the first item of the history with this in its description. */
  async restore(hasText) {
    await this.page.click('#load');
    await this.page.locator('#history-list .choice', { hasText }).first().click();
  }

  async startGame(fields = {}) {
    await this.page.click('#new-game');
    for (const [selector, value] of Object.entries(fields)) {
      await (selector === '#start-from' ? this.page.selectOption(selector, value) : this.page.fill(selector, value));
    }
    await this.page.click('#start-game');
  }

  /** Delays the requests to a route until the function that it returns is called. */
  async hold(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/api/${route}?*`, (request) => released.then(() => request.continue()).catch(() => {}));
    return release;
  }

  /** The downloaded game, on one line. */
  async pgn() {
    return (await this.download('#download-game')).replace(/\s+/g, ' ').trim();
  }

  /** The downloaded game, without its tags. */
  async movetext() {
    return (await this.pgn()).replace(/^.*"\] /, '');
  }

  /** Presses a button, and returns the text of the file that it downloads. */
  async download(selector) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.page.click(selector)]);
    return readFileSync(await file.path(), 'utf8');
  }
}

export const HUMAN = { player: 'human', level: 1, weights: null };
export const LUCENA = { ...HUMAN, player: 'lucena' };

/** A game as version 2 of the page stored it. */
export function gameOf(text, { start = null, white = HUMAN, black = HUMAN } = {}) {
  const moves = text.split(' ').filter(Boolean);
  return { start, chess960: false, tags: [], nodes: treeFromMoves(moves), head: moves.length, white, black };
}

/** Rows of a puzzle file. */
export const PUZZLES = {
  backRank: 'one,r5k1/1p3ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1,b7b6 e2e8 a8e8 e1e8,900,,,,mateIn2\n',
  underpromotion: 'two,8/2q1P1k1/7p/8/8/8/PP6/K7 b - - 0 1,h6h5 e7e8n,1500,,,,underPromotion\n',
};
