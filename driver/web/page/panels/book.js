// The book's moves in this position, and adding to it: the line on the board, or a repertoire.

import { api } from '../api.js';
import { buttonById, byId, dim, html, inputById, onHover, replaceRows } from '../dom.js';
import { chooseFile, download, upload } from '../files.js';
import { opposite, pluralize } from '../format.js';
import { movesTo, shownPly } from '../game.js';
import { save } from '../storage/database.js';
import { SHIPPED_BOOK, state, update, watch } from '../store.js';
import { submitMove } from '../submit.js';
import { showError, showToast, showWarning } from '../toast.js';
import { editBook, offerUndo, replace } from '../user-data.js';

/** @import { Book } from '../types.js' */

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

/** @typedef {{book: Partial<Book>, added: number, updated: number, remark: string, warning?: string}} Growth */

/** @type {(route: string, request: object) => Promise<Growth & {before: Book}>} Its result comes only once it is saved. */
async function grow(route, request) {
  let before = state.book;
  /** @type {Growth} */
  const growth = await editBook((book) => api(route, { ...request, book }), ({ book, added, updated }) => {
    before = state.book;
    if (added + updated > 0) update({ book: { ...before, ...book } });
  });
  // Asks the browser not to clear the page's storage when the disk runs low.
  navigator.storage.persist().catch(() => {});
  if (!await save()) throw new Error('The lines are in this tab only. They are not saved.');
  return { ...growth, before };
}

async function addLine() {
  const fields = ['line-name', 'line-comment'].map(inputById);
  const [name, comment] = fields.map(({ value }) => value);
  const line = movesTo(state.node);
  const comments = line.moves.map((_, ply) => (ply === line.moves.length - 1 ? comment : ''));
  const { remark } = await grow('book-line', { line, name, comments, side: sideMenu.value || opposite(shownPly().turn) });
  for (const field of fields) field.value = '';
  showToast(remark);
}

/** @param {File} file */
async function addRepertoire(file) {
  const { games } = await upload('read-games', file);
  const { added, updated, remark, warning, before } = await grow('repertoire', { games, side: sideMenu.value || null });
  showWarning('the repertoire', warning ? `${file.name}: ${warning}` : '');
  if (added + updated === 0) return showToast(`The book has every line of ${file.name} already.`);
  const { book } = state;
  const comments = updated > 0 ? `, and new comments to ${pluralize(updated, 'line')}` : '';
  const text = `Added ${pluralize(added, 'line')} for ${remark} from ${file.name}${comments}.`;
  offerUndo(text, () => state.book === book, () => replace('book', before, `Took back the lines of ${file.name}.`));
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
