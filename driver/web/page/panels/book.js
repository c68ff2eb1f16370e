// The book's moves in this position, and adding to it: the line on the board, or a repertoire.

import { ask } from '../api.js';
import { buttonById, byId, dim, html, inputById, onPoint, replaceRows } from '../dom.js';
import { chooseFile, download, upload } from '../files.js';
import { counted, other } from '../format.js';
import { lineTo, shown } from '../game.js';
import { complain, notify } from '../notice.js';
import { SHIPPED_BOOK, state, update, watch } from '../store.js';
import { submit } from '../submit.js';
import { replace } from '../work.js';

const KEPT = 'The earlier book is kept under Load.';
const sideMenu = byId('line-side', HTMLSelectElement);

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

/** @type {(lines: string[]) => number} Gives how many of them were new. */
function add(lines) {
  const added = [...new Set([...state.book.added, ...lines])];
  const count = added.length - state.book.added.length;
  if (count > 0) update({ book: { ...state.book, added } });
  return count;
}

async function addLine() {
  const field = inputById('line-name');
  const side = sideMenu.value || other(shown().turn);
  const { text, remark } = await ask('book-line', { line: lineTo(state.node), name: field.value, side, book: state.book });
  if (add([text]) === 0) return notify('The book has that line already.');
  field.value = '';
  notify(`Added to the book: ${text}\n${remark}`);
}

/** @param {File} file */
async function addRepertoire(file) {
  const { games, warning } = await upload('read-games', file);
  const { lines, side } = await ask('repertoire', { games, side: sideMenu.value || null, book: state.book });
  const before = state.book;
  const text = `Added ${counted(add(lines), 'line')} for ${side} from ${file.name}.`;
  notify(warning ? `${text}\n${warning}` : text, () => replace('book', before, KEPT));
}

/** @param {File} file */
export async function openBook(file) {
  if (/\.bin$/i.test(file.name)) throw new Error(`${file.name}: the page reads books in text, not Polyglot`);
  const { text, isEmpty } = await upload('read-book', file);
  if (isEmpty) throw new Error(`${file.name}: there is no line of a book in it`);
  replace('book', { name: file.name, text, added: [] }, KEPT);
  update({ panel: 'book' });
}

export function showBook() {
  byId('add-line').onsubmit = (event) => {
    event.preventDefault();
    addLine().catch(complain);
  };
  byId('open-book').onclick = () => chooseFile(openBook);
  byId('reset-book').onclick = () => replace('book', SHIPPED_BOOK, KEPT);
  byId('open-repertoire').onclick = () => chooseFile(addRepertoire);
  byId('download-book').onclick = () => {
    ask('book', { book: state.book }).then(({ text }) => download('my-book.txt', text), complain);
  };
  watch(['study', 'panel'], drawMoves);
  watch(['study', 'game', 'node'], () => dim(byId('book-moves'), state.study?.fen !== shown().fen));
  watch(['book'], drawName);
  watch(['node'], () => (buttonById('add-to-book').disabled = state.node === 0));
}
