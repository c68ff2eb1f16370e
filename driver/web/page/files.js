// Files in and out: choosing, uploading and downloading.

import { ask } from './api.js';
import { html, inputById } from './dom.js';
import { complain, messageOf } from './notice.js';
import { state } from './store.js';

/** @param {(file: File) => Promise<void>} take */
export function chooseFile(take) {
  const chooser = inputById('chooser');
  chooser.value = '';
  chooser.onchange = () => chooser.files?.[0] && take(chooser.files[0]).catch(complain);
  chooser.click();
}

/**
 * Has the server read a file; an error names it.
 * @param {string} route
 * @param {File} file
 */
export async function upload(route, file) {
  try {
    // The server reads only the start of a long collection, and refuses any other file that fills the limit.
    return await ask(route, file.slice(0, state.offer.maxBytes));
  } catch (error) {
    throw new Error(messageOf(error).replace(/^(file: )?/, () => `${file.name}: `), { cause: error });
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
