// Opens files that are dropped on the page, each according to its extension.

import { openBook } from './panels/book.js';
import { openGames } from './panels/load-dialog.js';
import { openPuzzles } from './panels/puzzles.js';
import { openWeights } from './panels/weights.js';
import { openWork } from './storage/work-file.js';
import { messageOf, showToast } from './toast.js';

/** @type {Map<string | undefined, (file: File) => Promise<void>>} */
const OPENERS = new Map(Object.entries({
  csv: openPuzzles, tsv: openPuzzles, toml: openWeights, txt: openBook, book: openBook, bin: openBook, json: openWork,
}));

/** @param {File} file */
const openerOf = (file) => OPENERS.get(file.name.toLowerCase().replace(/\.(gz|zst)$/, '').split('.').pop());

/** @param {File[]} files An error in one does not stop the others. */
async function openAll(files) {
  /** @type {string[]} */
  const errors = [];
  const collect = (/** @type {unknown} */ error) => errors.push(messageOf(error));
  const games = files.filter((file) => !openerOf(file));
  if (games.length > 0) await openGames(...games).catch(collect);
  for (const file of files) await openerOf(file)?.(file).catch(collect);
  if (errors.length > 0) showToast(errors.join('\n'));
}

export function initFileDrop() {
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
