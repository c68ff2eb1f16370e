// Files in and out: choosing, uploading and downloading.

import { api } from './api.js';
import { html, inputById } from './dom.js';
import { state } from './store.js';
import { messageOf, showError } from './toast.js';

/** @param {(file: File) => Promise<void>} onChosen */
export function chooseFile(onChosen) {
  const input = inputById('file-input');
  input.value = '';
  input.onchange = () => input.files?.[0] && onChosen(input.files[0]).catch(showError);
  input.click();
}

/**
 * Sends a file to the server to parse. An error gets the file's name.
 * @param {string} route
 * @param {File} file
 */
export async function upload(route, file) {
  try {
    // The server reads only the start of a long collection, and rejects any other file that reaches the limit.
    return await api(route, file.slice(0, state.config.maxBytes));
  } catch (error) {
    throw new Error(messageOf(error).replace(/^(file: )?/, () => `${file.name}: `), { cause: error });
  }
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
