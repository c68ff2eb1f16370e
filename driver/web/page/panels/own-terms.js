// Terms that the user defines. The squares of an expression are highlighted as it is typed.

import { api } from '../api.js';
import { byId, html, inputById, removeButton } from '../dom.js';
import { capitalize, pluralize } from '../format.js';
import { movesTo } from '../game.js';
import { WEIGHTS_PANEL, state, update, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { messageOf } from '../toast.js';
import { replace } from '../user-data.js';
import { weightSlider } from './weight-slider.js';
import { termRow } from './weights.js';

const HELP = 'Write a set of squares. The term counts them for each side, from its own end of the board.';

const [countField, nameField, weightField] = ['term-count', 'term-name', 'term-weight'].map(inputById);
const themeMenu = byId('term-theme', HTMLSelectElement);
const note = byId('term-squares');

/** @param {string} name The keys of a term's count, its theme and its weight. */
const keysOf = (name) => [`terms.${name}.count`, `terms.${name}.theme`, `all.${name}`];
const names = () => Object.keys(state.weights.dials).flatMap((key) => /^terms\.(.+)\.count$/.exec(key)?.[1] ?? []);

/** @type {(kind: string, ...content: (Node | string)[]) => void} */
function setNote(kind, ...content) {
  note.className = kind;
  note.replaceChildren(...content);
}

/** @type {(side: string, kind: string, squares: string[]) => HTMLElement} */
const legend = (side, kind, { length }) => html('span', { class: `swatch ${kind}` }, `${side}: ${pluralize(length, 'square')}`);

const preview = restartable(async (signal) => {
  const expression = state.panel === WEIGHTS_PANEL ? countField.value.trim() : '';
  try {
    const highlights = expression ? await api('squares', { line: movesTo(state.node), expression }) : null;
    if (signal.aborted) return;
    update({ highlights });
    if (!highlights) return setNote('muted', HELP);
    setNote('muted', legend('White', '', highlights.white), ' ', legend('Black', 'for-black', highlights.black));
  } catch (error) {
    if (signal.aborted) return;
    update({ highlights: null });
    setNote('error', messageOf(error));
  }
});

async function addTerm() {
  const name = nameField.value;
  const [count, theme, weight] = keysOf(name);
  const term = { [count]: countField.value.trim(), [theme]: themeMenu.value, [weight]: weightField.valueAsNumber };
  const withTerm = () => ({ ...state.weights, dials: { ...state.weights.dials, ...term } });
  // Only to have the engine validate the name and the limits.
  await api('dials', { weights: withTerm() });
  if (names().includes(name)) replace('weights', withTerm(), `Changed ${name}.`);
  else update({ weights: withTerm() });
  for (const field of [countField, nameField, weightField]) field.value = '';
  await preview();
}

/** @param {string} name */
function edit(name) {
  nameField.value = name;
  [countField.value, themeMenu.value, weightField.value] = keysOf(name).map((key) => String(state.weights.dials[key]));
  countField.focus();
  preview();
}

/** @param {string} name */
function remove(name) {
  const others = Object.entries(state.weights.dials).filter(([key]) => !keysOf(name).includes(key));
  replace('weights', { ...state.weights, dials: Object.fromEntries(others) }, `Removed ${name}.`);
}

/** @param {string} name */
function rowOf(name) {
  const [countKey, , key] = keysOf(name);
  const count = state.weights.dials[countKey];
  const title = html('button', { class: 'title link', title: count }, capitalize(name.replaceAll('_', ' ')));
  title.onclick = () => edit(name);
  const row = termRow(name, title, weightSlider(() => ({ key, label: name }), [Number(state.weights.dials[key])]));
  row.element.append(removeButton(name, () => remove(name)));
  return row;
}

export function initOwnTerms() {
  countField.oninput = preview;
  byId('new-term').onsubmit = (event) => {
    event.preventDefault();
    addTerm().catch((error) => setNote('error', messageOf(error)));
  };
  watch(['node', 'gameId', 'panel'], () => state.panel === WEIGHTS_PANEL && preview());

  /** @type {ReturnType<typeof rowOf>[]} */
  let rows = [];
  let builtFor = '';
  watch(['weights', 'evalInfo'], () => {
    const definitions = names().map((name) => `${name} ${state.weights.dials[keysOf(name)[0]]}`).join();
    if (definitions !== builtFor) {
      rows = names().map(rowOf);
      byId('own-terms').replaceChildren(...rows.map(({ element }) => element));
    }
    builtFor = definitions;
    for (const { draw } of rows) draw();
  });
}
