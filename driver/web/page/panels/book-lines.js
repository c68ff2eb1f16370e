// The user's own lines of the book, to put on the board, rename or remove.

import { api } from '../api.js';
import { buttonById, byId, html, removeButton } from '../dom.js';
import { capitalize } from '../format.js';
import { COLORS, analysisGame } from '../game.js';
import { state, update, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { showError } from '../toast.js';
import { replace, replaceGame } from '../user-data.js';

/** @import { Book, BookLine } from '../types.js' */

/** @type {(book: Book, line: BookLine, name: string | null) => Promise<void>} With no name, the line is removed. */
async function edit(book, line, name) {
  const edited = { ...book, ...await api('book-edit', { book, at: line.at, name }) };
  // The line's index is invalid if the book has changed meanwhile.
  if (state.book !== book) return;
  if (name === null) replace('book', edited, `Removed ${line.name ?? line.moves}.`);
  else update({ book: edited });
}

/** @type {(book: Book, line: BookLine) => HTMLElement} */
function rowOf(book, line) {
  const name = html('input', { 'aria-label': `The name of ${line.moves}`, placeholder: 'No name', maxlength: 200 });
  name.value = line.name ?? '';
  const side = html('small', { class: 'muted' }, line.side ? capitalize(line.side) : 'Both');
  const remove = removeButton(line.name ?? line.moves, () => edit(book, line, null).catch(showError));
  const moves = html('button', { class: 'moves', title: 'Put it on the board' }, line.moves);
  name.onchange = () => edit(book, line, name.value).catch(showError);
  moves.onclick = () => replaceGame(analysisGame(line.line), { bottom: line.side ?? 'white' }).catch(showError);
  return html('div', { class: 'book-line' }, name, side, remove, moves);
}

export function initBookLines() {
  /** @type {Book | null} */
  let listed = null;
  watch(['book', 'panel'], restartable(async (signal) => {
    const { book, panel } = state;
    if (panel !== 'book' || book === listed) return;
    /** @type {{lines: BookLine[], total: number, sides: string[]}} */
    const { lines, total, sides } = await api('book-lines', { book });
    if (signal.aborted) return;
    listed = book;
    byId('own-lines').hidden = total === 0;
    byId('line-count').textContent = total > lines.length ? `the last ${lines.length} of ${total}` : String(total);
    byId('book-lines').replaceChildren(...lines.map((line) => rowOf(book, line)));
    for (const color of COLORS) buttonById(`drill-${color}`).disabled = !sides.includes(color);
  }));
}
