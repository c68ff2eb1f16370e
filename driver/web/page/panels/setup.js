// The dialog that starts a game: who plays each side, at what level and with which weights.

import { byId, html, inputById } from '../dom.js';
import { capital } from '../format.js';
import { lineTo, open, sideOf } from '../game.js';
import { complain } from '../notice.js';
import { HUMAN, NEW_RECORD, state } from '../store.js';
import { weightsMenu } from './weights-menu.js';

/** @import { Color, Seat } from '../types.js' */

/** @type {Color[]} */
const COLORS = ['white', 'black'];
/** Each with whether a person plays White, and Black. */
const PAIRINGS = { 'Play White': [true, false], 'Play Black': [false, true], Watch: [false, false], 'Both sides': [true, true] };

const dialog = byId('setup', HTMLDialogElement);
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
  const level = html('input', { name: `${color}-level`, type: 'range', min: 1, max: state.offer.levels });
  const levelText = html('span');
  const weights = html('select', { name: `${color}-weights` });
  const showWeights = weightsMenu(weights, 'Your dials', (chosen) => change(color, { weights: chosen }));
  const settings = [html('label', {}, levelText, level), html('label', {}, html('span', {}, 'Weights'), weights)];
  player.onchange = () => change(color, { player: player.value });
  level.oninput = () => change(color, { level: level.valueAsNumber });
  drawers.push(() => {
    const seat = seats[color];
    player.value = seat.player;
    level.value = String(seat.level);
    levelText.textContent = `Level ${seat.level}`;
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

export function showSetup() {
  byId('pairings').append(...Object.entries(PAIRINGS).map(buttonOf));
  byId('seats').append(...COLORS.map(fieldsOf));
  byId('new-game').onclick = () => {
    const { white, black } = state.attempt?.parked ?? state.game;
    Object.assign(seats, { white, black });
    inputById('from-here').checked = false;
    draw();
    dialog.showModal();
  };
  byId('cancel-setup').onclick = () => dialog.close();
  byId('setup-form').onsubmit = () => {
    const game = { ...NEW_RECORD, ...(inputById('from-here').checked ? lineTo(state.cursor) : {}), ...seats };
    open(game, { bottom: sideOf(game) }).catch(complain);
  };
}
