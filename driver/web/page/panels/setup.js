// The dialog that starts a game: who plays each side and how well, the clock, and the position to start from.

import { ask } from '../api.js';
import { byId, html, inputById } from '../dom.js';
import { capital } from '../format.js';
import { COLORS, USUAL_START, lineTo, newGame } from '../game.js';
import { complain } from '../notice.js';
import { slider } from '../slider.js';
import { HUMAN, state } from '../store.js';
import { realGame, replaceGame } from '../work.js';
import { weightsMenu } from './weights-menu.js';

/** @import { Color, Seat } from '../types.js' */

/** Each with whether a person plays White, and Black. */
const PAIRINGS = { 'Play White': [true, false], 'Play Black': [false, true], Watch: [false, false], 'Both sides': [true, true] };

const dialog = byId('setup', HTMLDialogElement);
const startMenu = byId('start-from', HTMLSelectElement);
/** @type {Record<Color, Seat>} */
const seats = { white: HUMAN, black: HUMAN };
/** @type {(() => void)[]} */
const drawers = [];

const draw = () => drawers.forEach((drawer) => drawer());

/** @type {(color: Color, changes: Partial<Seat>) => void} */
function change(color, changes) {
  seats[color] = { ...seats[color], ...changes };
  draw();
}

/** @param {Color} color */
function fieldsOf(color) {
  const players = [['human', 'You'], ['lucena', 'Lucena'], ...state.offer.players.map((name) => [name, name])];
  const player = html('select', { name: `${color}-player` }, ...players.map(([value, text]) => html('option', { value }, text)));
  const levels = { name: `${color}-level`, min: 1, max: state.offer.levels };
  const level = slider(levels, (value) => change(color, { level: value, elo: null }));
  const [min, max] = state.offer.ratings;
  const elo = html('input', { name: `${color}-elo`, type: 'number', min, max, placeholder: `${min} to ${max}` });
  const levelText = html('span');
  const weights = html('select', { name: `${color}-weights` });
  const showWeights = weightsMenu(weights, 'Your dials', (chosen) => change(color, { weights: chosen }));
  const settings = [
    html('label', {}, levelText, level),
    html('label', {}, html('span', {}, 'Or a rating'), elo),
    html('label', {}, html('span', {}, 'Weights'), weights),
  ];
  player.onchange = () => change(color, { player: player.value });
  elo.oninput = () => change(color, { elo: elo.valueAsNumber || null });
  drawers.push(() => {
    const seat = seats[color];
    player.value = seat.player;
    level.value = String(seat.level);
    levelText.textContent = seat.elo ? 'Level' : `Level ${seat.level}`;
    level.classList.toggle('overruled', Boolean(seat.elo));
    elo.disabled = seat.player !== 'lucena';
    if (elo !== document.activeElement) elo.value = String(seat.elo ?? '');
    showWeights(seat.weights);
    for (const setting of settings) setting.classList.toggle('unused', seat.player !== 'lucena');
  });
  const legend = html('legend', {}, html('span', { class: `token ${color}` }), capital(color));
  return html('fieldset', {}, legend, html('label', {}, html('span', {}, 'Player'), player), ...settings);
}

/** @type {(entry: [string, boolean[]]) => HTMLElement} */
function buttonOf([label, humans]) {
  const button = html('button', { type: 'button' }, label);
  button.onclick = () => {
    // The opponent keeps its settings when the user changes colour.
    const computer = [seats.white, seats.black].find((seat) => seat.player !== 'human');
    COLORS.forEach((color, index) => {
      if (humans[index]) seats[color] = { ...seats[color], player: 'human' };
      else if (seats[color].player === 'human') seats[color] = computer ?? { ...seats[color], player: 'lucena' };
    });
    draw();
  };
  drawers.push(() => {
    button.ariaPressed = String(COLORS.every((color, index) => (seats[color].player === 'human') === humans[index]));
  });
  return button;
}

/** @param {Color} giver */
const oddsOf = (giver) => html(
  'optgroup', { label: `${capital(giver)} gives odds` },
  ...state.offer.odds.map(({ name, title }) => html('option', { value: `${name} ${giver}` }, `${capital(giver)} gives ${title}`)),
);

async function chosenStart() {
  if (inputById('from-here').checked) return lineTo(state.node);
  const [name, giver] = startMenu.value.split(' ');
  return name ? ask('start', giver ? { odds: { name, giver } } : {}) : USUAL_START;
}

async function startGame() {
  const [minutes, seconds] = ['clock-minutes', 'clock-increment'].map((id) => inputById(id).valueAsNumber || 0);
  const control = minutes > 0 ? { time: Math.ceil(minutes * 60) * 1000, increment: seconds * 1000 } : null;
  const terms = { ...seats, control };
  await replaceGame(newGame(await chosenStart(), terms));
}

export function showSetup() {
  startMenu.append(...COLORS.map(oddsOf));
  drawers.push(() => (startMenu.disabled = inputById('from-here').checked));
  byId('from-here').onchange = draw;
  byId('pairings').append(...Object.entries(PAIRINGS).map(buttonOf));
  byId('seats').append(...COLORS.map(fieldsOf));
  byId('new-game').onclick = () => {
    const { white, black, control } = realGame().game;
    Object.assign(seats, { white, black });
    inputById('clock-minutes').value = control ? String(control.time / 60_000) : '';
    inputById('clock-increment').value = control ? String(control.increment / 1000) : '';
    inputById('from-here').checked = false;
    draw();
    dialog.showModal();
  };
  byId('cancel-setup').onclick = () => dialog.close();
  byId('setup-form').onsubmit = () => startGame().catch(complain);
}
