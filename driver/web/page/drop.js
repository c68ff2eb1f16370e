// A file that is dropped on the page goes where its extension says.

import { complain } from './notice.js';
import { openBook } from './panels/book.js';
import { openWeights } from './panels/dials.js';
import { openGames } from './panels/loader.js';
import { openPuzzles } from './panels/puzzles.js';

/** @type {Record<string, (file: File) => Promise<void>>} */
const OPENERS = { csv: openPuzzles, tsv: openPuzzles, toml: openWeights, txt: openBook, bin: openBook };

export function acceptDrops() {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const extension = file.name.toLowerCase().replace(/\.(gz|zst)$/, '').split('.').pop() ?? '';
    (Object.hasOwn(OPENERS, extension) ? OPENERS[extension] : openGames)(file).catch(complain);
  });
}
