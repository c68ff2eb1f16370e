// The games of a file, in the Load dialog, each with where it left the user's repertoire.

import { describeGame, tagOf } from '../describe.js';
import { byId, html } from '../dom.js';
import { findDepartures, hasOwnLines, sideByName, tellDeparture } from '../repertoire.js';
import { state, update, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { choiceRow, clearSearch, filterChoices } from './choices.js';

/** @import { ListedGame } from '../types.js' */

const MAX_NAMES = 50;
const nameMenu = byId('player-name', HTMLSelectElement);

/** @type {{game: ListedGame, note: HTMLElement}[]} */
let listed = [];

/** @param {ListedGame[]} games Their players and how many games each has, the busiest first. */
function playersOf(games) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of games.flatMap((game) => [tagOf(game, 'White'), tagOf(game, 'Black')])) {
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** A player who is in every game, and the only such one, is taken to be the user if their own name is in none. */
function drawNames() {
  const players = playersOf(listed.map(({ game }) => game));
  const inEvery = players.filter(([, count]) => count >= listed.length);
  const isNamed = players.some(([name]) => name === state.playerName);
  if (hasOwnLines() && inEvery.length === 1 && !isNamed) update({ playerName: inEvery[0][0] });
  const names = new Set([...players.slice(0, MAX_NAMES).map(([name]) => name), state.playerName].filter(Boolean));
  nameMenu.replaceChildren(new Option('None of them', ''), ...[...names].map((name) => new Option(name, name)));
  nameMenu.value = state.playerName;
}

const drawDepartures = restartable(async (signal) => {
  const isShown = listed.length > 0 && hasOwnLines();
  byId('player-choice').hidden = !isShown;
  const rows = listed;
  const found = isShown ? await findDepartures(rows.map(({ game }) => game)) : [];
  if (signal.aborted) return;
  rows.forEach(({ game, note }, index) => {
    const told = found[index] && tellDeparture(found[index], sideByName(game));
    note.textContent = told?.text ?? '';
    note.classList.toggle('own', Boolean(told?.isUsers));
  });
  filterChoices();
});

/** @type {(games: ListedGame[], open: (game: ListedGame) => unknown) => void} */
export function listGames(games, open) {
  listed = games.map((game) => ({ game, note: html('small', { class: 'departure' }) }));
  byId('loaded-games').replaceChildren(...listed.map(({ game, note }, index) => {
    const { title, details } = describeGame(game);
    const row = choiceRow({ title: `${index + 1}. ${title}`, details }, () => open(game));
    row.append(html('small', { class: 'preview muted' }, game.preview), note);
    row.dataset.words = game.tags.map(([, value]) => value).join(' ');
    return row;
  }));
  clearSearch();
  drawNames();
  drawDepartures();
}

export function initGameList() {
  nameMenu.onchange = () => update({ playerName: nameMenu.value });
  watch(['playerName'], drawDepartures);
  // The book may have changed since the list was made.
  byId('load').addEventListener('click', drawDepartures);
}
