// The dialog that loads a FEN or a PGN, pasted or from files, and brings earlier work back.

import { ask } from '../api.js';
import { byId, html } from '../dom.js';
import { chooseFile, upload } from '../files.js';
import { newGame } from '../game.js';
import { complain, messageOf, notify } from '../notice.js';
import { discard, shelved } from '../storage/shelf.js';
import { HUMAN, state } from '../store.js';
import { bare, lineThrough } from '../tree.js';
import { bringBack, describe, describeGame, realGame, replaceGame } from '../work.js';

/** @import { BareGame, GameRecord } from '../types.js' */
/** @typedef {{games: GameRecord[], warning: string}} Found */

const dialog = byId('loader', HTMLDialogElement);
const pasted = byId('pasted', HTMLTextAreaElement);

/**
 * A game is loaded to be looked through. In a bare position the user takes the side to move, and keeps the opponent.
 * @type {(record: GameRecord) => BareGame}
 */
function gameOf({ start, chess960, tags, nodes }) {
  const isBare = nodes.length === 1 && !nodes[0].ending && !nodes[0].comment && tags.every(([name]) => name === 'Event');
  const head = lineThrough(nodes, 0).at(-1) ?? 0;
  if (!isBare) return { start, chess960, tags, nodes, head, white: HUMAN, black: HUMAN, loaded: true };
  const { white, black } = realGame().game;
  const opponent = [white, black].find((seat) => seat.player !== 'human') ?? HUMAN;
  const seats = start?.split(' ')[1] === 'b' ? { white: opponent, black: HUMAN } : { white: HUMAN, black: opponent };
  const game = newGame({ start, chess960, moves: [] }, seats);
  return { ...game, tags: [...new Map([...game.tags, ...tags])] };
}

/** @type {(about: {title: string, facts: string}, choose: () => unknown) => HTMLElement} */
function rowOf({ title, facts }, choose) {
  const cells = [html('span', {}, title), html('small', { class: 'faint' }, facts)];
  const row = html('button', { type: 'button', class: 'choice' }, ...cells);
  row.onclick = () => {
    dialog.close();
    Promise.resolve(choose()).catch(complain);
  };
  return row;
}

/** @param {import('../storage/shelf.js').Entry} entry */
function earlierRowOf({ key, kind, time, value }) {
  const { label, title, facts } = describe(kind, value);
  const when = new Date(time).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' });
  const remove = html('button', { type: 'button', class: 'remove', 'aria-label': `Remove ${title}`, title: 'Remove' }, '×');
  const row = html(
    'div', { class: 'earlier', 'data-kind': kind, title: `Kept ${when}` },
    rowOf({ title: `${label}: ${title}`, facts }, () => bringBack(kind, value)), remove,
  );
  remove.onclick = () => {
    if (!confirm(`Remove “${title}” for good?`)) return;
    discard(key);
    row.remove();
  };
  return row;
}

function openDialog() {
  const entries = shelved().filter(({ kind, value }) => bare(value) !== bare(state[kind]));
  byId('earlier').hidden = entries.length === 0;
  byId('earlier-work').replaceChildren(...entries.map(earlierRowOf));
  byId('loader-error').textContent = '';
  if (!dialog.open) dialog.showModal();
}

/** @param {Found} found */
async function choose({ games, warning }) {
  if (games.length === 1) {
    await replaceGame(gameOf(games[0]));
    dialog.close();
    return void (warning && notify(warning));
  }
  openDialog();
  byId('loader-error').textContent = warning;
  byId('loaded-games').replaceChildren(...games.map((record) => rowOf(describeGame(record), () => replaceGame(gameOf(record)))));
}

/** @param {File[]} files Their games are offered as one list. */
export async function openGames(...files) {
  const readings = await Promise.allSettled(files.map((file) => upload('read-games', file)));
  /** @type {Found[]} */
  const found = readings.map((reading) => (
    reading.status === 'fulfilled' ? reading.value : { games: [], warning: messageOf(reading.reason) }
  ));
  const games = found.flatMap((each) => each.games);
  const warning = found.map((each) => each.warning).filter(Boolean).join('\n');
  if (games.length === 0) throw new Error(warning);
  await choose({ games, warning });
}

/** @param {unknown} error */
function refuse(error) {
  byId('loader-error').textContent = messageOf(error).replace(/^file: /, '');
}

export function showLoader() {
  byId('load').onclick = () => {
    openDialog();
    pasted.select();
  };
  byId('cancel-load').onclick = () => dialog.close();
  byId('open-game').onclick = () => chooseFile((file) => openGames(file).catch(refuse));
  byId('loader-form').onsubmit = (event) => {
    event.preventDefault();
    ask('read-games', new Blob([pasted.value])).then(choose).catch(refuse);
  };
}
