// The dialog that loads a FEN or a PGN, pasted or from files. It also holds the list of their games, and History.

import { api } from '../api.js';
import { tagOf } from '../describe.js';
import { byId } from '../dom.js';
import { chooseFile, parseFile } from '../files.js';
import { COLORS } from '../game.js';
import { sideByName } from '../repertoire.js';
import { BROWSING, newGame } from '../scoresheet.js';
import { HUMAN, state } from '../store.js';
import { messageOf, showError, showWarning } from '../toast.js';
import { replaceGame } from '../user-data.js';
import { initGameList, listGames } from './game-list.js';
import { listHistory } from './history-list.js';

/** @import { GameRecord, ListedGame } from '../types.js' */
/** @typedef {{games: ListedGame[], warning: string}} ParsedGames */

const dialog = byId('load-dialog', HTMLDialogElement);
const pasted = byId('pasted', HTMLTextAreaElement);

/** @param {GameRecord} record A game is loaded for browsing. In a position, the user plays on against the last opponent. */
function open(record) {
  const { start, chess960, tags, nodes, head, ending } = record;
  if (nodes.length > 1 || ending || nodes[0].comment || tags.some(([name]) => name !== 'Event')) {
    const bottom = sideByName(record) ?? COLORS.find((color) => color === tagOf(record, 'Orientation').toLowerCase()) ?? 'white';
    return replaceGame({ start, chess960, tags, nodes, head, ending, ...BROWSING }, { bottom });
  }
  const opponent = [state.setup.white, state.setup.black].find((side) => side.player !== 'human') ?? HUMAN;
  const players = start?.split(' ')[1] === 'b' ? { white: opponent, black: HUMAN } : { white: HUMAN, black: opponent };
  const game = newGame({ start, chess960, moves: [] }, players);
  return replaceGame({ ...game, tags: [...new Map([...game.tags, ...tags])] });
}

function openDialog() {
  listHistory().catch(showError);
  byId('load-error').textContent = '';
  if (!dialog.open) dialog.showModal();
}

/** @param {ParsedGames} found */
async function choose({ games, warning }) {
  if (games.length === 1) {
    showWarning('the game', warning);
    await open(games[0]);
    return dialog.close();
  }
  openDialog();
  byId('load-error').textContent = warning;
  listGames(games, open);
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
  initGameList();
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
