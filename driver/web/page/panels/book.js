// The book's moves in this position, and adding to it: the line on the board, or a repertoire.

import { api } from '../api.js';
import { buttonById, byId, dim, html, inputById, onHover, replaceRows } from '../dom.js';
import { chooseFile, download, upload } from '../files.js';
import { opposite, pluralize } from '../format.js';
import { movesTo, shownPly } from '../game.js';
import { SHIPPED_BOOK, state, update, watch } from '../store.js';
import { submitMove } from '../submit.js';
import { showError, showToast, showWarning } from '../toast.js';
import { replace } from '../user-data.js';

const sideMenu = byId('line-side', HTMLSelectElement);

/** @param {import('../types.js').BookMove} bookMove */
function rowOf({ move, san, share, name }) {
  const percent = html('span', { class: 'share' }, share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`);
  percent.style.setProperty('--share', `${100 * share}%`);
  const label = html('span', { class: 'name', title: name ?? '' }, name ?? '');
  const row = html('button', { class: 'book-move', 'data-move': move }, html('strong', {}, san), percent, label);
  const fen = state.evalInfo?.fen;
  row.onclick = () => fen === shownPly().fen && submitMove(move);
  onHover(row, (hovered) => update({ hoveredMove: hovered && fen === shownPly().fen ? move : '' }));
  return row;
}

function drawMoves() {
  if (!state.evalInfo || state.panel !== 'book') return;
  const rows = state.evalInfo.book.map(rowOf);
  replaceRows(byId('book-moves'), rows.length > 0 ? rows : [html('p', { class: 'empty' }, 'The book has no move here.')]);
}

function drawName() {
  const { name, text, added } = state.book;
  byId('book-name').textContent = added.length > 0 ? `${name}, and ${pluralize(added.length, 'line')} of yours` : name;
  buttonById('reset-book').disabled = text === null && added.length === 0;
}

/** @type {(lines: string[]) => number} Returns how many of them were new. */
function add(lines) {
  const added = [...new Set([...state.book.added, ...lines])];
  const count = added.length - state.book.added.length;
  if (count > 0) update({ book: { ...state.book, added } });
  return count;
}

async function addLine() {
  const field = inputById('line-name');
  const side = sideMenu.value || opposite(shownPly().turn);
  const { text, remark } = await api('book-line', { line: movesTo(state.node), name: field.value, side, book: state.book });
  if (add([text]) === 0) return showToast('The book has that line already.');
  field.value = '';
  showToast(`Added to the book: ${text}\n${remark}`);
}

/** @param {File} file */
async function addRepertoire(file) {
  const { games } = await upload('read-games', file);
  const { lines, side, warning } = await api('repertoire', { games, side: sideMenu.value || null, book: state.book });
  showWarning('the repertoire', warning ? `${file.name}: ${warning}` : '');
  const before = state.book;
  showToast(`Added ${pluralize(add(lines), 'line')} for ${side} from ${file.name}.`, () => replace('book', before));
}

/** @param {File} file */
export async function openBook(file) {
  if (/\.bin$/i.test(file.name)) throw new Error(`${file.name}: the page reads text books, not Polyglot`);
  const { text, isEmpty } = await upload('read-book', file);
  if (isEmpty) throw new Error(`${file.name}: it contains no book lines`);
  replace('book', { name: file.name, text, added: [] });
  update({ panel: 'book' });
}

export function initBook() {
  byId('add-line').onsubmit = (event) => {
    event.preventDefault();
    addLine().catch(showError);
  };
  byId('open-book').onclick = () => chooseFile(openBook);
  byId('reset-book').onclick = () => replace('book', SHIPPED_BOOK);
  byId('open-repertoire').onclick = () => chooseFile(addRepertoire);
  byId('download-book').onclick = () => {
    api('book', { book: state.book }).then(({ text }) => download('my-book.txt', text), showError);
  };
  watch(['evalInfo', 'panel'], drawMoves);
  watch(['evalInfo', 'game', 'node'], () => dim(byId('book-moves'), state.evalInfo?.fen !== shownPly().fen));
  watch(['book'], drawName);
  watch(['node'], () => (buttonById('add-to-book').disabled = state.node === 0));
}
