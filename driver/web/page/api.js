// Requests to the server, which knows the rules and runs the engines. While it is gone, they wait for it.

import { byId } from './dom.js';
import { notify } from './notice.js';
import { update } from './store.js';
import { sleep } from './tasks.js';
import { bare } from './tree.js';

const ENGINE_FAILED = 502;
const TRIES = 3;
const RETRY_MS = 500;
/** How often an idle page makes sure that the server is there. */
const PULSE_MS = 3000;

/** Engines belong to a tab, and end with it. */
let tab = crypto.randomUUID();
addEventListener('pagehide', () => navigator.sendBeacon(`api/close?${tab}`));
// The back button may revive a page that has said goodbye.
addEventListener('pageshow', ({ persisted }) => persisted && (tab = crypto.randomUUID()));

/** @type {(route: string, body?: BodyInit) => Promise<{status: number, text: string} | null>} Nothing if no answer came. */
const post = (route, body) => fetch(`api/${route}?${tab}`, { method: 'POST', body })
  .then(async (response) => ({ status: response.status, text: await response.text() }))
  .catch(() => null);

/** @param {boolean} online */
function tell(online) {
  byId('offline').hidden = online;
  document.body.classList.toggle('offline', !online);
  update({ online });
}

async function awaitServer() {
  while (!await post('offer')) {
    tell(false);
    await sleep(RETRY_MS);
  }
  tell(true);
}

/** @type {Promise<void> | null} */
let outage = null;
const untilOnline = () => (outage ??= awaitServer().finally(() => (outage = null)));

/**
 * Sends a file as it is, and anything else as JSON. When an engine dies, says so and asks a new one.
 * @param {string} route
 * @param {object} [request]
 * @returns {Promise<any>}
 */
export async function ask(route, request = {}) {
  const body = request instanceof Blob ? request : bare(request);
  for (let tries = 1; ; tries++) {
    const answer = await post(route, body);
    if (answer?.status === 200) return JSON.parse(answer.text);
    if (answer && answer.status < 500) throw new Error(answer.text);
    // The rest is what the engine last printed.
    const [cause] = (answer?.text ?? 'The request did not reach the server.').split('\n');
    const died = answer?.status === ENGINE_FAILED;
    if (tries === TRIES) throw new Error(died ? `The engine keeps failing: ${cause}` : cause);
    if (died) notify(`The engine stopped, and a new one takes over: ${cause}`);
    else if (answer) await sleep(RETRY_MS);
    await untilOnline();
  }
}

export function watchServer() {
  setInterval(() => document.hidden || untilOnline(), PULSE_MS);
}
