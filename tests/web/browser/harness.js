// A server on a free port, a headless Chromium, and a user at the page.
// With PAGE_FROM_DISK=1 the page's files come from the source tree, so that a change needs no rebuild.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const PAGE = fileURLToPath(new URL('../../../driver/web/page', import.meta.url));
/** Only a guard against a hang. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('there is no chromium on PATH');
  return found;
}

export async function launch(driver) {
  const server = spawn(driver, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  const [url] = await once(createInterface(server.stdout), 'line');
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  return {
    server,
    /** `kept` is state that the page finds as if from an earlier visit; the rest are options of the browser's context. */
    visit: (options) => visit(browser, url, options),
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

async function visit(browser, url, { kept = {}, ...options } = {}) {
  const localStorage = Object.entries(kept).map(([key, value]) => ({ name: `lucena.1.${key}`, value: JSON.stringify(value) }));
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript((entries) => {
    if (location.protocol !== 'http:') return;
    for (const { name, value } of entries) window.localStorage.setItem(name, value);
  }, localStorage);
  if (process.env.PAGE_FROM_DISK) {
    await context.route(/(\/|\.js|\.css)$/, (route) => (
      route.fulfill({ path: join(PAGE, new URL(route.request().url()).pathname.replace(/\/$/, '/index.html')) })
    ));
  }
  const user = new User(await context.newPage());
  await user.page.goto(url);
  await user.see('body.ready');
  return user;
}

class User {
  /** Exceptions, and whatever the browser refused to load or run. */
  errors = [];

  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.stack));
    page.on('console', (message) => {
      if (message.type() === 'error' && !/status of (400|502)/.test(message.text())) this.errors.push(message.text());
    });
  }

  async leave() {
    await this.page.goto('about:blank');
    await this.page.context().close();
  }

  /** Waits for an element, with this text in it if one is given. */
  see(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: 'attached' });
  }

  /** Waits until the elements' squares, moves or texts are these, in any order. */
  async seeAll(selector, expected) {
    const isSo = ([selector, expected]) => (
      [...document.querySelectorAll(selector)].map((each) => each.dataset.square ?? each.dataset.move ?? each.textContent)
        .sort().join(' ') === expected.split(' ').sort().join(' ')
    );
    await this.page.waitForFunction(isSo, [selector, expected], { polling: 20 }).catch((cause) => {
      throw new Error(`${selector} never was ${expected}`, { cause });
    });
  }

  async middleOf(square) {
    const { x, y, width, height } = await this.page.locator(`[data-square=${square}]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...squares) {
    for (const square of squares) await this.page.mouse.click(...await this.middleOf(square));
  }

  async drag(from, to) {
    await this.page.mouse.move(...await this.middleOf(from));
    await this.page.mouse.down();
    await this.page.mouse.move(...await this.middleOf(to), { steps: 3 });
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
    await this.page.fill('#typed', move);
    await this.page.press('#typed', 'Enter');
  }

  async load(text) {
    await this.page.click('#load');
    await this.page.fill('#pasted', text);
    await this.page.click('#load-pasted');
    await this.see('#loader:not([open])');
  }

  drop(name, text) {
    return this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, text]);
  }

  /** Presses a button, and gives the text of the file that it downloads. */
  async download(selector) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.page.click(selector)]);
    return readFileSync(await file.path(), 'utf8');
  }
}

export const HUMAN = { player: 'human', level: 1, weights: null };
export const LUCENA = { ...HUMAN, player: 'lucena' };

/** A game as the page keeps it. */
export function gameOf(moves, { start = null, white = HUMAN, black = HUMAN } = {}) {
  return { start, chess960: false, moves: moves.split(' ').filter(Boolean), tags: [], comments: [], ending: null, white, black };
}
