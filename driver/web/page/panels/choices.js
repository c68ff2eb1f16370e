// The rows that the Load dialog offers, and the search in them.

import { byId, html, inputById } from '../dom.js';
import { showError } from '../toast.js';

const search = inputById('load-search');
/** A shorter list needs no search. */
const MIN_SEARCHED = 6;

/** @param {string} text Without case or accents, so that `reti` finds Réti. */
const folded = (text) => text.normalize('NFD').replace(/\p{Mark}/gu, '').toLowerCase();

/** @type {(about: {title: string, details: string}, choose: () => unknown) => HTMLElement} */
export function choiceRow({ title, details }, choose) {
  const cells = [html('span', {}, title), html('small', { class: 'muted' }, details)];
  const row = html('button', { type: 'button', class: 'choice' }, ...cells);
  row.onclick = () => {
    byId('load-dialog', HTMLDialogElement).close();
    Promise.resolve(choose()).catch(showError);
  };
  return row;
}

/** Shows the rows that have every word of the search, in their text or in `data-words`. */
export function filterChoices() {
  const words = folded(search.value).split(/\s+/);
  const rows = [...byId('loaded-games').children, ...byId('history-list').children].filter((row) => row instanceof HTMLElement);
  search.hidden = rows.length < MIN_SEARCHED && !search.value;
  for (const row of rows) {
    const text = folded(`${row.textContent} ${row.dataset.words ?? ''}`);
    row.hidden = !words.every((word) => text.includes(word));
  }
}

export function clearSearch() {
  search.value = '';
  filterChoices();
}

search.oninput = filterChoices;
// Enter would submit the form, and load what is pasted above.
search.addEventListener('keydown', (event) => event.key === 'Enter' && event.preventDefault());
