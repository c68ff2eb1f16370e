// The dialog that loads a FEN or a PGN, pasted or from files, and lists the history.

import { api } from '../api.js';
import { byId, html, removeButton } from '../dom.js';
import { chooseFile, parseFile } from '../files.js';
import { newGame } from '../game.js';
import { readHistory, removeFromHistory } from '../storage/history.js';
import { HUMAN, state } from '../store.js';
import { messageOf, showError, showWarning } from '../toast.js';
import { lineThrough, serialize } from '../tree.js';
import { describe, describeGame, replaceGame, restore, usersGame } from '../user-data.js';

/** @import { GameRecord, StoredGame } from '../types.js' */
/** @typedef {{games: GameRecord[], warning: string}} ParsedGames */

const dialog = byId('load-dialog', HTMLDialogElement);
const pasted = byId('pasted', HTMLTextAreaElement);

/**
 * A game is loaded for browsing. Given only a position, the user takes the side to move, and keeps the opponent.
 * @type {(record: GameRecord) => StoredGame}
 */
function gameOf({ start, chess960, tags, nodes }) {
  const isPositionOnly = nodes.length === 1 && !nodes[0].ending && !nodes[0].comment && tags.every(([name]) => name === 'Event');
  const head = lineThrough(nodes, 0).at(-1) ?? 0;
  if (!isPositionOnly) return { start, chess960, tags, nodes, head, white: HUMAN, black: HUMAN, loaded: true };
  const { white, black } = usersGame().game;
  const opponent = [white, black].find((side) => side.player !== 'human') ?? HUMAN;
  const players = start?.split(' ')[1] === 'b' ? { white: opponent, black: HUMAN } : { white: HUMAN, black: opponent };
  const game = newGame({ start, chess960, moves: [] }, players);
  return { ...game, tags: [...new Map([...game.tags, ...tags])] };
}

/** @type {(about: {title: string, details: string}, choose: () => unknown) => HTMLElement} */
function rowOf({ title, details }, choose) {
  const cells = [html('span', {}, title), html('small', { class: 'muted' }, details)];
  const row = html('button', { type: 'button', class: 'choice' }, ...cells);
  row.onclick = () => {
    dialog.close();
    Promise.resolve(choose()).catch(showError);
  };
  return row;
}

/** @param {import('../storage/history.js').HistoryEntry} entry */
function historyRowOf({ key, kind, time, value }) {
  const { label, title, details } = describe(kind, value);
  const when = new Date(time).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
  const remove = removeButton(title, () => {
    if (!confirm(`Permanently remove “${title}”?`)) return;
    removeFromHistory(key);
    row.remove();
  });
  const item = rowOf({ title: `${label}: ${title}`, details }, () => restore(kind, value));
  const row = html('div', { class: 'history-item', title: `Saved ${when}` }, item, remove);
  return row;
}

function openDialog() {
  const entries = readHistory().filter(({ kind, value }) => serialize(value) !== serialize(state[kind]));
  byId('history').hidden = entries.length === 0;
  byId('history-list').replaceChildren(...entries.map(historyRowOf));
  byId('load-error').textContent = '';
  if (!dialog.open) dialog.showModal();
}

/** @param {ParsedGames} found */
async function choose({ games, warning }) {
  if (games.length === 1) {
    showWarning('the game', warning);
    await replaceGame(gameOf(games[0]));
    return dialog.close();
  }
  openDialog();
  byId('load-error').textContent = warning;
  byId('loaded-games').replaceChildren(...games.map((record) => rowOf(describeGame(record), () => replaceGame(gameOf(record)))));
}

/** @param {File[]} files Their games are offered as one list. */
export async function openGames(...files) {
  const results = await Promise.allSettled(files.map((file) => parseFile('read-games', file)));
  /** @type {ParsedGames[]} */
  const found = results.map((result) => (
    result.status === 'fulfilled' ? result.value : { games: [], warning: messageOf(result.reason) }
  ));
  const games = found.flatMap((each) => each.games);
  const warning = found.map((each) => each.warning).filter(Boolean).join('\n');
  if (games.length === 0) throw new Error(warning);
  await choose({ games, warning });
}

/** @param {unknown} error */
function showLoadError(error) {
  byId('load-error').textContent = messageOf(error).replace(/^file: /, '');
}

export function initLoadDialog() {
  byId('load').onclick = () => {
    openDialog();
    pasted.select();
  };
  byId('cancel-load').onclick = () => dialog.close();
  byId('open-game').onclick = () => chooseFile((file) => openGames(file).catch(showLoadError));
  byId('load-form').onsubmit = (event) => {
    event.preventDefault();
    api('read-games', new Blob([pasted.value])).then(choose).catch(showLoadError);
  };
}
