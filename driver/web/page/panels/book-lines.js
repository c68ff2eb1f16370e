// The user's own lines of the book, to put on the board, rename or remove.

import { ask } from '../api.js';
import { buttonById, byId, html } from '../dom.js';
import { capital } from '../format.js';
import { COLORS, bothSides } from '../game.js';
import { complain } from '../notice.js';
import { state, update, watch } from '../store.js';
import { serial } from '../tasks.js';
import { replace, replaceGame } from '../work.js';

/** @import { Book, BookLine } from '../types.js' */

/** @type {(book: Book, line: BookLine, name: string | null) => Promise<void>} With no name, the line is removed. */
async function edit(book, line, name) {
  const edited = { ...book, ...await ask('book-edit', { book, at: line.at, name }) };
  // The line's place means nothing in a book that has changed meanwhile.
  if (state.book !== book) return;
  if (name === null) replace('book', edited, `Removed: ${line.name ?? line.moves}`);
  else update({ book: edited });
}

/** @type {(book: Book, line: BookLine) => HTMLElement} */
function rowOf(book, line) {
  const name = html('input', { 'aria-label': `The name of ${line.moves}`, placeholder: 'No name', maxlength: 200 });
  name.value = line.name ?? '';
  const side = html('small', { class: 'faint' }, line.side ? capital(line.side) : 'Both');
  const cross = html('button', { class: 'remove', 'aria-label': `Remove ${line.name ?? line.moves}`, title: 'Remove' }, '×');
  const moves = html('button', { class: 'moves', title: 'Put it on the board' }, line.moves);
  name.onchange = () => edit(book, line, name.value).catch(complain);
  cross.onclick = () => edit(book, line, null).catch(complain);
  moves.onclick = () => replaceGame(bothSides(line.line), { bottom: line.side ?? 'white' }).catch(complain);
  return html('div', { class: 'book-line' }, name, side, cross, moves);
}

export function showBookLines() {
  /** @type {Book | null} */
  let listed = null;
  watch(['book', 'panel'], serial(async (outdated) => {
    const { book, panel } = state;
    if (panel !== 'book' || book === listed) return;
    /** @type {{lines: BookLine[], total: number, sides: string[]}} */
    const { lines, total, sides } = await ask('book-lines', { book });
    if (outdated.aborted) return;
    listed = book;
    byId('yours').hidden = total === 0;
    byId('line-count').textContent = total > lines.length ? `the last ${lines.length} of ${total}` : String(total);
    byId('book-lines').replaceChildren(...lines.map((line) => rowOf(book, line)));
    for (const color of COLORS) buttonById(`drill-${color}`).disabled = !sides.includes(color);
  }));
}
