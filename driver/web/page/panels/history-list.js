// History, in the Load dialog.

import { describe, isWorthSaving } from '../describe.js';
import { byId, html, removeButton } from '../dom.js';
import { usersGame } from '../game.js';
import { remove } from '../storage/database.js';
import { KINDS, contentOf, trimHistory } from '../storage/history.js';
import { state } from '../store.js';
import { showError } from '../toast.js';
import { restore } from '../user-data.js';
import { choiceRow, filterChoices } from './choices.js';

/** @import { HistoryEntry } from '../storage/history.js' */

/** @param {HistoryEntry[]} entries They all hold the same. */
function rowOf(entries) {
  const [latest] = entries;
  const { label, title, details } = describe(latest.kind, latest.value);
  const when = new Date(latest.time).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
  const item = choiceRow({ title: `${label}: ${title}`, details }, () => restore(latest));
  const row = html('div', { class: 'history-item', title: `Saved ${when}` }, item, removeButton(title, () => {
    if (confirm(`Permanently remove “${title}”?`)) remove(entries.map(({ key }) => key)).then(() => row.remove(), showError);
  }));
  return row;
}

/** Each item once, and not what is in use. */
export async function listHistory() {
  byId('history-list').replaceChildren();
  /** @type {Map<string, HistoryEntry[]>} */
  const groups = new Map();
  for (const entry of await trimHistory()) {
    const content = contentOf(entry);
    if (isWorthSaving(entry.kind, entry.value)) groups.set(content, [...groups.get(content) ?? [], entry]);
  }
  const inUse = { ...state, game: usersGame().game };
  for (const kind of KINDS) groups.delete(contentOf({ kind, value: inUse[kind] }));
  byId('history').hidden = groups.size === 0;
  byId('history-list').replaceChildren(...[...groups.values()].map(rowOf));
  filterChoices();
}
