// The dialog that loads a FEN or a PGN, pasted or from a file.

import { ask } from '../api.js';
import { byId, html } from '../dom.js';
import { chooseFile, upload } from '../files.js';
import { counted } from '../format.js';
import { open, sideOf } from '../game.js';
import { complain, messageOf, notify } from '../notice.js';
import { HUMAN, state } from '../store.js';

/** @import { GameRecord } from '../types.js' */

const dialog = byId('loader', HTMLDialogElement);
const pasted = byId('pasted', HTMLTextAreaElement);

/**
 * A game is loaded to be looked through. In a bare position the user takes the side to move, and keeps the opponent.
 * @param {GameRecord} record
 */
async function load(record) {
  const { white, black } = state.attempt?.parked ?? state.game;
  const bare = record.moves.length === 0;
  const opponent = (bare && [white, black].find((seat) => seat.player !== 'human')) || HUMAN;
  const blackMoves = record.start?.split(' ')[1] === 'b';
  const game = { ...record, white: blackMoves ? opponent : HUMAN, black: blackMoves ? HUMAN : opponent };
  await open(game, { bottom: sideOf(game) });
  dialog.close();
}

/** @param {GameRecord} record */
function rowOf(record) {
  const tags = new Map(record.tags);
  const players = ['White', 'Black'].map((side) => tags.get(side) ?? '?').join(' – ');
  const title = players === '? – ?' ? tags.get('Event') ?? record.start ?? players : players;
  const length = record.moves.length > 0 && counted(Math.ceil(record.moves.length / 2), 'move');
  const facts = [record.ending?.result, length, tags.get('Date')];
  const row = html(
    'button', { type: 'button' },
    html('span', {}, title),
    html('small', { class: 'faint' }, facts.filter((fact) => fact && !fact.includes('?')).join(' · ')),
  );
  row.onclick = () => load(record).catch(complain);
  return row;
}

/** @param {{games: GameRecord[], warning: string}} found */
async function choose({ games, warning }) {
  if (games.length === 1) {
    if (warning) notify(warning);
    return load(games[0]);
  }
  if (!dialog.open) dialog.showModal();
  byId('loader-error').textContent = warning;
  byId('loaded-games').replaceChildren(...games.map(rowOf));
}

/** @param {File} file */
export async function openGames(file) {
  await choose(await upload('read-games', file));
}

/** @param {unknown} error */
function refuse(error) {
  byId('loader-error').textContent = messageOf(error).replace(/^file: /, '');
}

export function showLoader() {
  byId('load').onclick = () => {
    byId('loader-error').textContent = '';
    dialog.showModal();
    pasted.select();
  };
  byId('cancel-load').onclick = () => dialog.close();
  byId('open-game').onclick = () => chooseFile((file) => openGames(file).catch(refuse));
  byId('loader-form').onsubmit = (event) => {
    event.preventDefault();
    ask('read-games', new Blob([pasted.value])).then(choose).catch(refuse);
  };
}
