// Requests to the server, which knows the rules and runs the engines.

import { byId } from './dom.js';
import { state, update } from './store.js';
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

/**
 * Null on a network error.
 * @type {(route: string, body?: BodyInit, signal?: AbortSignal) => Promise<{status: number, text: string} | null>}
 */
const post = (route, body, signal) => fetch(`api/${route}?${tabId}`, { method: 'POST', body, signal })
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

/** Sends a click's request again only if the server is still there. Else it would take effect long after the click. */
async function failIfOffline() {
  if (state.online && await post('offer')) return;
  untilOnline();
  throw new Error('The server is not responding, so that was not done.');
}

/**
 * Sends a file as it is, and anything else as JSON. When an engine dies, says so and retries with a new one.
 * @type {(route: string, request: object, beforeRetry: () => Promise<void>, signal?: AbortSignal) => Promise<any>}
 */
async function send(route, request, beforeRetry, signal) {
  const body = request instanceof Blob ? request : serialize(request);
  for (let tries = 1; ; tries++) {
    const response = await post(route, body, signal);
    signal?.throwIfAborted();
    if (response?.status === 200) return JSON.parse(response.text);
    if (response && response.status < 500) throw new Error(response.text);
    // The rest is what the engine last printed.
    const [cause] = (response?.text ?? 'The request did not reach the server.').split('\n');
    const died = response?.status === ENGINE_FAILED;
    if (tries === MAX_TRIES) throw new Error(died ? `The engine keeps failing: ${cause}` : cause);
    if (died) showToast(`The engine stopped and was restarted: ${cause}`);
    else if (response) await sleep(RETRY_MS);
    await beforeRetry();
  }
}

/** @type {(route: string, request?: object) => Promise<any>} For what the user asks. It fails if the server is down. */
export const api = (route, request = {}) => send(route, request, failIfOffline);

/** @type {(route: string, request?: object, signal?: AbortSignal) => Promise<any>} For what follows the state. It waits. */
export const backgroundApi = (route, request = {}, signal) => send(route, request, untilOnline, signal);

export function initHeartbeat() {
  byId('serve-command').textContent = `lucena-driver serve --port ${location.port}`;
  setInterval(() => document.hidden || untilOnline(), HEARTBEAT_MS);
}
