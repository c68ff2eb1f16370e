// The book's moves in this position, and adding the line on the board to it.

import { ask } from '../api.js';
import { buttonById, byId, html, inputById, onPoint, replaceRows } from '../dom.js';
import { chooseFile, download, upload } from '../files.js';
import { counted } from '../format.js';
import { lineTo, shown } from '../game.js';
import { complain, notify } from '../notice.js';
import { SHIPPED_BOOK, state, update, watch } from '../store.js';
import { submit } from '../submit.js';

/** @param {import('../types.js').BookMove} known */
function rowOf({ move, san, share, name }) {
  const percent = html('span', { class: 'share' }, share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`);
  percent.style.setProperty('--share', `${100 * share}%`);
  const label = html('span', { class: 'name', title: name ?? '' }, name ?? '');
  const row = html('button', { class: 'book-move', 'data-move': move }, html('strong', {}, san), percent, label);
  const fen = state.study?.fen;
  row.onclick = () => fen === shown().fen && submit(move);
  onPoint(row, (pointed) => update({ pointedMove: pointed && fen === shown().fen ? move : '' }));
  return row;
}

function drawMoves() {
  if (!state.study || state.panel !== 'book') return;
  const rows = state.study.book.map(rowOf);
  replaceRows(byId('book-moves'), rows.length > 0 ? rows : [html('p', { class: 'empty' }, 'The book has no move here.')]);
}

function drawName() {
  const { name, text, added } = state.book;
  byId('book-name').textContent = added.length > 0 ? `${name}, and ${counted(added.length, 'line')} of yours` : name;
  buttonById('reset-book').disabled = text === null && added.length === 0;
}

async function addLine() {
  const field = inputById('line-name');
  const { text } = await ask('book-line', { line: lineTo(state.cursor), name: field.value });
  if (state.book.added.includes(text)) return notify('The book has that line already.');
  update({ book: { ...state.book, added: [...state.book.added, text] } });
  field.value = '';
  notify(`Added to the book: ${text}`);
}

const mayDropLines = () => state.book.added.length === 0 || confirm('Forget the lines that you added to the book?');

/** @param {File} file */
export async function openBook(file) {
  if (/\.bin$/i.test(file.name)) throw new Error(`${file.name}: the page reads books in text, not Polyglot`);
  const { text } = await upload('read-book', file);
  if (mayDropLines()) update({ book: { name: file.name, text, added: [] }, panel: 'book' });
}

export function showBook() {
  byId('add-line').onsubmit = (event) => {
    event.preventDefault();
    addLine().catch(complain);
  };
  byId('open-book').onclick = () => chooseFile(openBook);
  byId('reset-book').onclick = () => mayDropLines() && update({ book: SHIPPED_BOOK });
  byId('download-book').onclick = () => {
    ask('book', { book: state.book }).then(({ text }) => download('my-book.txt', text), complain);
  };
  watch(['study', 'panel'], drawMoves);
  watch(['book'], drawName);
  watch(['cursor'], () => (buttonById('add-to-book').disabled = state.cursor === 0));
}
