// The browser's IndexedDB, as JSON by key. What is written stays in memory until it is safely there.

import { state, update } from '../store.js';
import { serialize } from '../tree.js';
import { openDB } from '../vendor/idb.js';

const [NAME, STORE] = ['lucena', 'work'];
/** So that a click is painted first. */
const DELAY_MS = 50;
const RETRY_MS = 3000;

/** If it cannot be opened it is not tried again: the page would then write over work that it has not read. */
const database = Promise.resolve().then(() => openDB(NAME, 1, { upgrade: (db) => db.createObjectStore(STORE) }));
/** @type {Awaited<typeof database> | null} A closing page cannot wait for the promise. */
let connection = null;
const opened = database.then((db) => (connection = db), () => null);

/** @type {Map<string, unknown>} */
const unsaved = new Map();
let timer = 0;
const otherTabs = new BroadcastChannel(NAME);

/** @param {(keys: string[]) => unknown} listener */
export const onOtherTabsWrite = (listener) => otherTabs.addEventListener('message', ({ data }) => listener(data));

/** @type {(key: string) => Promise<any>} Undefined if there is none. */
export async function read(key) {
  const text = await (await opened)?.get(STORE, key);
  return unsaved.has(key) ? unsaved.get(key) : text && JSON.parse(text);
}

/** @type {(prefix: string) => Promise<Map<string, any>>} */
export async function readAll(prefix) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const store = (await opened)?.transaction(STORE).store;
  const [keys, texts] = store ? await Promise.all([store.getAllKeys(range), store.getAll(range)]) : [[], []];
  const records = new Map(keys.map((key, index) => [String(key), JSON.parse(texts[index])]));
  for (const [key, value] of unsaved) if (key.startsWith(prefix)) records.set(key, value);
  return records;
}

/** @type {(key: string, value: unknown) => void} */
export function write(key, value) {
  unsaved.set(key, value);
  update({ isSaving: true });
  timer ||= setTimeout(save, DELAY_MS);
}

/** @param {string[]} keys It does not wait for the writes, which may need the room. */
export async function remove(keys) {
  for (const key of keys) unsaved.delete(key);
  await Promise.all(keys.map((key) => connection?.delete(STORE, key)));
  await save();
}

/** @param {[string, unknown][]} records All or none, so that nothing is replaced unless its old version is kept. */
async function commit(records) {
  const transaction = (connection ?? await database).transaction(STORE, 'readwrite', { durability: 'strict' });
  const requests = records.map(([key, value]) => transaction.store.put(serialize(value), key));
  const announce = () => otherTabs.postMessage(records.map(([key]) => key));
  // A page that is closing gets no further than these two lines, and the browser would drop its transaction.
  transaction.commit();
  announce();
  await Promise.all([transaction.done, ...requests]);
  announce();
}

/** Writes now. Returns whether all that was written before is safe. */
export async function save() {
  clearTimeout(timer);
  timer = 0;
  const records = [...unsaved];
  try {
    if (records.length > 0) await commit(records);
  } catch (error) {
    const isFull = error instanceof Error && error.name === 'QuotaExceededError';
    update({ saveFailure: isFull ? 'full' : 'refused' });
    timer ||= setTimeout(save, RETRY_MS);
    return false;
  }
  for (const [key, value] of records) if (unsaved.get(key) === value) unsaved.delete(key);
  update({ isSaving: unsaved.size > 0, saveFailure: null });
  return true;
}

addEventListener('beforeunload', (event) => state.saveFailure && event.preventDefault());
