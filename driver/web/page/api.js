// Requests to the server, which knows the rules and runs the engines.

import { notify } from './notice.js';

const ENGINE_FAILED = 502;
const ENGINE_TRIES = 3;

/** Engines belong to a tab, and end with it. */
let tab = crypto.randomUUID();
addEventListener('pagehide', () => navigator.sendBeacon(`api/close?${tab}`));
// The back button may revive a page that has said goodbye.
addEventListener('pageshow', ({ persisted }) => persisted && (tab = crypto.randomUUID()));

/**
 * Sends a file as it is, and anything else as JSON. When an engine dies, says so and asks a new one.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(route, body = {}) {
  const request = { method: 'POST', body: body instanceof Blob ? body : JSON.stringify(body) };
  for (let tries = 1; ; tries++) {
    const response = await fetch(`api/${route}?${tab}`, request).catch(() => {
      throw new Error('The server does not answer. Is lucena-driver serve still running?');
    });
    if (response.ok) return response.json();
    const message = await response.text();
    if (response.status !== ENGINE_FAILED) throw new Error(message);
    // The rest is what the engine last printed.
    const [cause] = message.split('\n');
    if (tries === ENGINE_TRIES) throw new Error(`The engine keeps failing: ${cause}`);
    notify(`The engine stopped, and a new one takes over: ${cause}`);
  }
}
