// The dialog that starts a game: who plays each side and how well, the clock, and the position to start from.

import { api } from '../api.js';
import { byId, html, inputById } from '../dom.js';
import { capitalize } from '../format.js';
import { COLORS, movesTo } from '../game.js';
import { STANDARD_START, newGame } from '../scoresheet.js';
import { slider } from '../slider.js';
import { HUMAN, state, update } from '../store.js';
import { showError } from '../toast.js';
import { replaceGame } from '../user-data.js';
import { weightsMenu } from './weights-menu.js';

/** @import { Color, PlayerSettings } from '../types.js' */

/** For each: whether a human plays White, and whether one plays Black. */
const PAIRINGS = { 'Play White': [true, false], 'Play Black': [false, true], Watch: [false, false], 'Both sides': [true, true] };

const dialog = byId('new-game-dialog', HTMLDialogElement);
const startMenu = byId('start-from', HTMLSelectElement);
/** @type {Record<Color, PlayerSettings>} */
const players = { white: HUMAN, black: HUMAN };
/** @type {(() => void)[]} */
const redraws = [];

const draw = () => redraws.forEach((redraw) => redraw());

/** @type {(color: Color, changes: Partial<PlayerSettings>) => void} */
function change(color, changes) {
  players[color] = { ...players[color], ...changes };
  draw();
}

/** @param {Color} color */
function fieldsOf(color) {
  const options = [['human', 'You'], ['lucena', 'Lucena'], ...state.config.players.map((name) => [name, name])];
  const player = html('select', { name: `${color}-player` }, ...options.map(([value, text]) => html('option', { value }, text)));
  const ratings = state.config.levels;
  const levels = { name: `${color}-level`, min: 1, max: ratings.length };
  const level = slider(levels, (value) => change(color, { level: value, elo: null }));
  const [min, max] = [Math.min(...ratings), Math.max(...ratings)];
  const elo = html('input', { name: `${color}-elo`, type: 'number', min, max, placeholder: `${min} to ${max}` });
  const levelText = html('span');
  const weights = html('select', { name: `${color}-weights` });
  const showWeights = weightsMenu(weights, 'Your weights', (chosen) => change(color, { weights: chosen }));
  const settings = [
    html('label', {}, levelText, level),
    html('label', {}, html('span', {}, 'Or a rating'), elo),
    html('label', {}, html('span', {}, 'Weights'), weights),
  ];
  player.onchange = () => change(color, { player: player.value });
  elo.oninput = () => change(color, { elo: elo.valueAsNumber || null });
  redraws.push(() => {
    const current = players[color];
    player.value = current.player;
    level.value = String(current.level);
    levelText.textContent = current.elo ? 'Level' : `Level ${current.level}, rated ${ratings[current.level - 1]}`;
    level.classList.toggle('overridden', Boolean(current.elo));
    elo.disabled = current.player !== 'lucena';
    if (elo !== document.activeElement) elo.value = String(current.elo ?? '');
    showWeights(current.weights);
    for (const setting of settings) setting.classList.toggle('unused', current.player !== 'lucena');
  });
  const legend = html('legend', {}, html('span', { class: `color-dot ${color}` }), capitalize(color));
  return html('fieldset', {}, legend, html('label', {}, html('span', {}, 'Player'), player), ...settings);
}

/** @type {(entry: [string, boolean[]]) => HTMLElement} */
function buttonOf([label, humans]) {
  const button = html('button', { type: 'button' }, label);
  button.onclick = () => {
    // The opponent keeps its settings when the user changes colour.
    const computer = [players.white, players.black].find(({ player }) => player !== 'human');
    COLORS.forEach((color, index) => {
      if (humans[index]) players[color] = { ...players[color], player: 'human' };
      else if (players[color].player === 'human') players[color] = computer ?? { ...players[color], player: 'lucena' };
    });
    draw();
  };
  redraws.push(() => {
    button.ariaPressed = String(COLORS.every((color, index) => (players[color].player === 'human') === humans[index]));
  });
  return button;
}

/** @param {Color} giver */
const oddsOf = (giver) => html(
  'optgroup', { label: `${capitalize(giver)} gives odds` },
  ...state.config.odds.map(({ name, title }) => new Option(`${capitalize(giver)} gives ${title}`, `${name} ${giver}`)),
);

async function chosenStart() {
  if (inputById('from-here').checked) return movesTo(state.node);
  const [name, giver] = startMenu.value.split(' ');
  return name ? api('start', giver ? { odds: { name, giver } } : {}) : STANDARD_START;
}

async function startGame() {
  const [minutes, seconds] = ['clock-minutes', 'clock-increment'].map((id) => inputById(id).valueAsNumber || 0);
  const control = minutes > 0 ? { time: Math.ceil(minutes * 60) * 1000, increment: seconds * 1000 } : null;
  update({ setup: { ...players, control } });
  await replaceGame(newGame(await chosenStart(), state.setup));
}

export function initNewGameDialog() {
  startMenu.append(...COLORS.map(oddsOf));
  redraws.push(() => (startMenu.disabled = inputById('from-here').checked));
  byId('from-here').onchange = draw;
  byId('pairings').append(...Object.entries(PAIRINGS).map(buttonOf));
  byId('players').append(...COLORS.map(fieldsOf));
  byId('new-game').onclick = () => {
    const { white, black, control } = state.setup;
    Object.assign(players, { white, black });
    inputById('clock-minutes').value = control ? String(control.time / 60_000) : '';
    inputById('clock-increment').value = control ? String(control.increment / 1000) : '';
    inputById('from-here').checked = false;
    draw();
    dialog.showModal();
  };
  byId('cancel-new-game').onclick = () => dialog.close();
  byId('new-game-form').onsubmit = () => startGame().catch(showError);
}
