// Keeps the state over a reload. Each tab keeps its own, and a new tab starts from the last one that was used.

import { notify } from './notice.js';
import { state, watch } from './store.js';

/** @type {(keyof typeof state)[]} */
const KEPT = [
  'game', 'cursor', 'shelved', 'paused', 'bottom', 'analysing', 'weights', 'book',
  'puzzleSet', 'nextPuzzle', 'attempt', 'tally', 'panel', 'theme',
];
const PREFIX = 'lucena.1.';

/** @returns {Partial<typeof state>} */
export function recall() {
  try {
    const storage = sessionStorage.getItem(`${PREFIX}game`) ? sessionStorage : localStorage;
    const texts = KEPT.map((key) => [key, storage.getItem(PREFIX + key)]);
    return Object.fromEntries(texts.flatMap(([key, text]) => (text ? [[key, JSON.parse(text)]] : [])));
  } catch {
    return {};
  }
}

export function keepState() {
  let warned = false;
  /** @type {(storage: () => Storage, key: keyof typeof state) => void} */
  const keep = (storage, key) => {
    try {
      storage().setItem(PREFIX + key, JSON.stringify(state[key]));
    } catch {
      if (!warned) notify('The browser will not store this much, so a reload may lose it. Download what you need.');
      warned = true;
    }
  };
  for (const key of KEPT) watch([key], () => keep(() => sessionStorage, key));
  // Tabs share this storage: written all at once, it never mixes one tab's game with another's puzzle.
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) for (const key of KEPT) keep(() => localStorage, key);
  });
}
