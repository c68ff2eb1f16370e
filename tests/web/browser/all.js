// Runs every browser test in one server and one browser. LUCENA_DRIVER names the program.

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch } from './harness.js';
import * as ideas from './ideas.js';
import * as learning from './learning.js';
import * as oneGame from './one-game.js';
import * as phones from './phones.js';
import * as playing from './playing.js';
import * as randomActions from './random-actions.js';
import * as reviewFile from './review-file.js';
import * as storage from './storage.js';
import * as studying from './studying.js';
import * as trainer from './trainer.js';
import * as versions from './versions.js';

const IDEAS = fileURLToPath(new URL('ideas.toml', import.meta.url));
const site = await launch(process.env.LUCENA_DRIVER, ['--ideas', IDEAS]);
after(site.close);

function addTests(...suites) {
  for (const [name, run] of suites.flatMap(({ tests }) => Object.entries(tests))) {
    test(name, async (context) => {
      const users = [];
      if (!site.server.process) await site.server.start();
      context.after(() => Promise.all(users.map((user) => user.close())));
      const remember = (user) => users[users.push(user) - 1];
      // Analysis and animation take time that most tests have no use for.
      const visit = async (state, options) => (
        remember(await site.visit({ state: { analysing: false, ...state }, reducedMotion: 'reduce', ...options }))
      );
      await run(visit, site.server, async (text) => remember(await site.openText(text)));
      assert.deepEqual(users.flatMap((user) => user.errors), []);
    });
  }
}

describe('tests that stop the server or its engines', () => addTests(playing));
// Much of a test is waiting.
describe('tests that share the server', { concurrency: 3 }, () => {
  addTests(randomActions, oneGame, storage, versions, studying, ideas, learning, trainer, phones, reviewFile);
});
