// Terms that the user writes: the squares of an expression light up as it is typed, and a weight makes it count.

import { ask } from '../api.js';
import { byId, html, inputById } from '../dom.js';
import { capital, counted } from '../format.js';
import { lineTo } from '../game.js';
import { messageOf } from '../notice.js';
import { state, update, watch } from '../store.js';
import { serial } from '../tasks.js';
import { replace } from '../work.js';
import { termRow } from './dials.js';
import { weightKnob } from './knob.js';

const HELP = 'Write a set of squares. The term counts them for each side, from its own end of the board.';
const KEPT = 'The earlier dials are kept under Load.';

const [countField, nameField, weightField] = ['term-count', 'term-name', 'term-weight'].map(inputById);
const themeMenu = byId('term-theme', HTMLSelectElement);
const note = byId('term-squares');

/** @param {string} name The keys of a term's count, its theme and its weight. */
const keysOf = (name) => [`terms.${name}.count`, `terms.${name}.theme`, `all.${name}`];
const names = () => Object.keys(state.weights.dials).flatMap((key) => /^terms\.(.+)\.count$/.exec(key)?.[1] ?? []);

/** @type {(kind: string, ...content: (Node | string)[]) => void} */
function say(kind, ...content) {
  note.className = kind;
  note.replaceChildren(...content);
}

/** @type {(side: string, kind: string, squares: string[]) => HTMLElement} */
const tally = (side, kind, squares) => html('span', { class: `swatch ${kind}` }, `${side}: ${counted(squares.length, 'square')}`);

const probe = serial(async (outdated) => {
  const expression = state.panel === 'dials' ? countField.value.trim() : '';
  try {
    const lit = expression ? await ask('squares', { line: lineTo(state.node), expression }) : null;
    if (outdated.aborted) return;
    update({ lit });
    say('faint', ...(lit ? [tally('White', '', lit.white), ' ', tally('Black', 'for-black', lit.black)] : [HELP]));
  } catch (error) {
    if (outdated.aborted) return;
    update({ lit: null });
    say('error', messageOf(error));
  }
});

async function addTerm() {
  const name = nameField.value;
  const [count, theme, weight] = keysOf(name);
  const term = { [count]: countField.value.trim(), [theme]: themeMenu.value, [weight]: weightField.valueAsNumber };
  const withTerm = () => ({ ...state.weights, dials: { ...state.weights.dials, ...term } });
  // The engine has the last word on names and limits.
  await ask('dials', { weights: withTerm() });
  if (names().includes(name)) replace('weights', withTerm(), `${name} has changed. ${KEPT}`);
  else update({ weights: withTerm() });
  for (const field of [countField, nameField, weightField]) field.value = '';
  await probe();
}

/** @param {string} name */
function edit(name) {
  nameField.value = name;
  [countField.value, themeMenu.value, weightField.value] = keysOf(name).map((key) => String(state.weights.dials[key]));
  countField.focus();
  probe();
}

/** @param {string} name */
function remove(name) {
  const others = Object.entries(state.weights.dials).filter(([key]) => !keysOf(name).includes(key));
  replace('weights', { ...state.weights, dials: Object.fromEntries(others) }, `${name} is removed. ${KEPT}`);
}

/** @param {string} name */
function rowOf(name) {
  const [countKey, , key] = keysOf(name);
  const count = state.weights.dials[countKey];
  const title = html('button', { class: 'title link', title: count }, capital(name.replaceAll('_', ' ')));
  const cross = html('button', { class: 'remove', 'aria-label': `Remove ${name}`, title: 'Remove' }, '×');
  title.onclick = () => edit(name);
  cross.onclick = () => remove(name);
  const row = termRow(name, title, weightKnob(() => ({ key, label: name }), [Number(state.weights.dials[key])]));
  row.element.append(cross);
  return row;
}

export function showOwnTerms() {
  countField.oninput = probe;
  byId('new-term').onsubmit = (event) => {
    event.preventDefault();
    addTerm().catch((error) => say('error', messageOf(error)));
  };
  watch(['node', 'sitting', 'panel'], () => state.panel === 'dials' && probe());

  /** @type {ReturnType<typeof rowOf>[]} */
  let rows = [];
  let builtFor = '';
  watch(['weights', 'study'], () => {
    const definitions = names().map((name) => `${name} ${state.weights.dials[keysOf(name)[0]]}`).join();
    if (definitions !== builtFor) {
      rows = names().map(rowOf);
      byId('own-terms').replaceChildren(...rows.map(({ element }) => element));
    }
    builtFor = definitions;
    for (const { draw } of rows) draw();
  });
}
