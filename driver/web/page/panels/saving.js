// Says whether the user's work is saved, and for as long as it is not, what to do.

import { byId, setText } from '../dom.js';
import { chooseFile } from '../files.js';
import { downloadWork, openWork } from '../storage/work-file.js';
import { state, watch } from '../store.js';
import { showError } from '../toast.js';

const FAILURES = {
  full: 'Your work is not saved: the browser has no room. Free some disk space, or remove items from History, under Load.',
  refused: 'Your work is not saved: the browser refuses to store it.',
};

function draw() {
  const { isSaving, saveFailure } = state;
  byId('unsaved').hidden = !saveFailure;
  setText(byId('unsaved-cause'), saveFailure ? FAILURES[saveFailure] : '');
  setText(byId('saved'), saveFailure ? 'Not saved' : isSaving ? 'Saving…' : 'Saved in this browser');
}

export function initSaving() {
  for (const id of ['save-work', 'rescue-work']) byId(id).onclick = () => downloadWork().catch(showError);
  byId('open-work').onclick = () => chooseFile(async (file) => {
    await openWork(file);
    byId('load-dialog', HTMLDialogElement).close();
  });
  watch(['isSaving', 'saveFailure'], draw);
}
