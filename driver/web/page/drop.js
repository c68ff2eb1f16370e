// Files that are dropped on the page go where their extensions say.

import { messageOf, notify } from './notice.js';
import { openBook } from './panels/book.js';
import { openWeights } from './panels/dials.js';
import { openGames } from './panels/loader.js';
import { openPuzzles } from './panels/puzzles.js';

/** @type {Map<string | undefined, (file: File) => Promise<void>>} */
const OPENERS = new Map(Object.entries({
  csv: openPuzzles, tsv: openPuzzles, toml: openWeights, txt: openBook, book: openBook, bin: openBook,
}));

/** @param {File} file */
const openerOf = (file) => OPENERS.get(file.name.toLowerCase().replace(/\.(gz|zst)$/, '').split('.').pop());

/** @param {File[]} files One that is refused does not keep the others out. */
async function openAll(files) {
  /** @type {string[]} */
  const refusals = [];
  const refuse = (/** @type {unknown} */ error) => refusals.push(messageOf(error));
  const games = files.filter((file) => !openerOf(file));
  if (games.length > 0) await openGames(...games).catch(refuse);
  for (const file of files) await openerOf(file)?.(file).catch(refuse);
  if (refusals.length > 0) notify(refusals.join('\n'));
}

export function acceptDrops() {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openAll([...event.dataTransfer.files]);
  });
}
