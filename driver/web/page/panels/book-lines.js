// The user's own lines of the book, to put on the board, rename or remove.

import { api, backgroundApi } from '../api.js';
import { byId, html, placeRows, removeButton } from '../dom.js';
import { capitalize } from '../format.js';
import { analysisGame } from '../scoresheet.js';
import { state, update, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { showError } from '../toast.js';
import { editBook, replace, replaceGame } from '../user-data.js';

/** @import { Book, BookLine } from '../types.js' */

/** @param {BookLine} first A row outlasts a change of its line's name, so that its field keeps the focus. */
function rowOf(first) {
  let line = first;
  /** @param {string | null} name With none, the line is removed. */
  const edit = (name) => editBook((book) => api('book-edit', { book, text: line.text, name }), (edited) => {
    const book = { ...state.book, ...edited.book };
    if (name === null) return replace('book', book, `Removed ${line.name ?? line.moves}.`);
    line = { ...line, text: edited.text };
    update({ book });
  }).catch(showError);

  const name = html('input', { 'aria-label': `The name of ${line.moves}`, placeholder: 'No name', maxlength: 200 });
  const side = html('small', { class: 'muted' }, line.side ? capitalize(line.side) : 'Both');
  const moves = html('button', { class: 'moves', title: 'Put it on the board' }, line.moves);
  name.onchange = () => edit(name.value);
  moves.onclick = () => replaceGame(analysisGame(line.line), { bottom: line.side ?? 'white' }).catch(showError);
  /** @param {BookLine} latest */
  function show(latest) {
    if (name !== document.activeElement && (latest.name !== line.name || latest === first)) name.value = latest.name ?? '';
    line = latest;
  }
  return { element: html('div', { class: 'book-line' }, name, side, removeButton(line.moves, () => edit(null)), moves), show };
}

/** @type {Map<string, ReturnType<typeof rowOf>>} By the line's moves and side. */
let rows = new Map();

/** @param {BookLine[]} lines */
function drawLines(lines) {
  const old = rows;
  rows = new Map();
  for (const line of lines) {
    let key = `${line.moves} ${line.side}`;
    while (rows.has(key)) key += ' again';
    const row = old.get(key) ?? rowOf(line);
    row.show(line);
    rows.set(key, row);
  }
  placeRows(byId('book-lines'), [...rows.values()].map(({ element }) => element));
}

export function initBookLines() {
  /** @type {Book | null} */
  let listed = null;
  watch(['book', 'panel'], restartable(async (signal) => {
    const { book, panel } = state;
    if (panel !== 'book' || book === listed) return;
    /** @type {{lines: BookLine[], total: number}} */
    const { lines, total } = await backgroundApi('book-lines', { book });
    if (signal.aborted) return;
    listed = book;
    for (const id of ['own-lines', 'trainer']) byId(id).hidden = total === 0;
    byId('line-count').textContent = total > lines.length ? `the last ${lines.length} of ${total}` : String(total);
    drawLines(lines);
  }));
}
