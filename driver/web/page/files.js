// Files in and out: choosing, uploading and downloading.

import { api } from './api.js';
import { html, inputById } from './dom.js';
import { state } from './store.js';
import { messageOf, showError, showWarning } from './toast.js';

/** @param {(file: File) => Promise<void>} onChosen */
export function chooseFile(onChosen) {
  const input = inputById('file-input');
  input.value = '';
  input.onchange = () => input.files?.[0] && onChosen(input.files[0]).catch(showError);
  input.click();
}

/** @type {(file: File, message: string) => string} */
const withName = (file, message) => message.replace(/^(file: )?/, () => `${file.name}: `);

/**
 * Sends a file to the server to parse. An error, or each line of the reply's `warning`, gets the file's name.
 * @param {string} route
 * @param {File} file
 */
export async function parseFile(route, file) {
  try {
    // The server reads only the start of a long collection, and rejects any other file that reaches the limit.
    const reply = await api(route, file.slice(0, state.config.maxBytes));
    /** @type {string[]} */
    const warnings = reply.warning.split('\n').filter(Boolean);
    return { ...reply, warning: warnings.map((each) => withName(file, each)).join('\n') };
  } catch (error) {
    throw new Error(withName(file, messageOf(error)), { cause: error });
  }
}

/** @type {typeof parseFile} Also shows the warning. */
export async function upload(route, file) {
  const reply = await parseFile(route, file);
  showWarning(file.name, reply.warning);
  return reply;
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
