// Requests to the server, which knows the rules and runs the engines. While it is down, they wait for it.

import { byId } from './dom.js';
import { update } from './store.js';
import { sleep } from './tasks.js';
import { showToast } from './toast.js';
import { serialize } from './tree.js';

const ENGINE_FAILED = 502;
const MAX_TRIES = 3;
const RETRY_MS = 500;
/** How often an idle page makes sure that the server is there. */
const HEARTBEAT_MS = 3000;

/** Engines belong to a tab, and end with it. */
let tabId = crypto.randomUUID();
addEventListener('pagehide', () => navigator.sendBeacon(`api/close?${tabId}`));
// The back/forward cache may restore a page that has already sent `close`.
addEventListener('pageshow', ({ persisted }) => persisted && (tabId = crypto.randomUUID()));

/** @type {(route: string, body?: BodyInit) => Promise<{status: number, text: string} | null>} Null on a network error. */
const post = (route, body) => fetch(`api/${route}?${tabId}`, { method: 'POST', body })
  .then(async (response) => ({ status: response.status, text: await response.text() }))
  .catch(() => null);

/** @param {boolean} online */
function setOnline(online) {
  byId('offline').hidden = online;
  document.body.classList.toggle('offline', !online);
  update({ online });
}

async function awaitServer() {
  while (!await post('offer')) {
    setOnline(false);
    await sleep(RETRY_MS);
  }
  setOnline(true);
}

/** @type {Promise<void> | null} */
let reconnecting = null;
const untilOnline = () => (reconnecting ??= awaitServer().finally(() => (reconnecting = null)));

/**
 * Sends a file as it is, and anything else as JSON. When an engine dies, says so and retries with a new one.
 * @param {string} route
 * @param {object} [request]
 * @returns {Promise<any>}
 */
export async function api(route, request = {}) {
  const body = request instanceof Blob ? request : serialize(request);
  for (let tries = 1; ; tries++) {
    const response = await post(route, body);
    if (response?.status === 200) return JSON.parse(response.text);
    if (response && response.status < 500) throw new Error(response.text);
    // The rest is what the engine last printed.
    const [cause] = (response?.text ?? 'The request did not reach the server.').split('\n');
    const died = response?.status === ENGINE_FAILED;
    if (tries === MAX_TRIES) throw new Error(died ? `The engine keeps failing: ${cause}` : cause);
    if (died) showToast(`The engine stopped and was restarted: ${cause}`);
    else if (response) await sleep(RETRY_MS);
    await untilOnline();
  }
}

export function initHeartbeat() {
  setInterval(() => document.hidden || untilOnline(), HEARTBEAT_MS);
}
