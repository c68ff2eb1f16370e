// The themes and the dials as sliders, the weights that they start from, and the changes as a download.

import { ask } from '../api.js';
import { buttonById, byId, html, onPoint } from '../dom.js';
import { download } from '../files.js';
import { capital, pawns } from '../format.js';
import { complain } from '../notice.js';
import { state, update, watch } from '../store.js';
import { serial } from '../tasks.js';
import { replace } from '../work.js';
import { knob, weightKnob } from './knob.js';
import { readWeights, weightsMenu } from './weights-menu.js';

/** @import { Dial, Emphasis, Stage, Weights } from '../types.js' */
/** @typedef {{element: HTMLElement, draw: () => void}} Row */

/** @type {Stage[]} */
const STAGES = ['opening', 'middle', 'end'];
/** In percent. */
const THEME_REACH = [0, 300];
const THEME_LIMITS = [0, 1000];

/** @type {Stage | null} Until the user chooses one, the sliders show the stage that weighs most on the board. */
let chosenStage = null;
/** @type {Row[]} */
let rows = [];

/** @type {(stage: Stage) => number} */
const shareOf = (stage) => state.study?.explanation.stages[stage] ?? 0;
const currentStage = () => chosenStage ?? STAGES.reduce((best, stage) => (shareOf(stage) > shareOf(best) ? stage : best));

const stageButtons = STAGES.map((stage) => {
  const button = html('button', { 'data-stage': stage }, capital(stage), html('small'));
  button.onclick = () => {
    chosenStage = stage;
    draw();
  };
  return button;
});

/** @type {(name: string, title: HTMLElement, weight: Row) => Row} A term's weight, beside what it adds to the score. */
export function termRow(name, title, weight) {
  const effect = html('small', { title: 'What it adds to this position, in pawns' });
  const element = html('div', { class: 'dial', 'data-dial': name }, title, effect, weight.element);
  onPoint(element, (pointed) => update({ pointedTerm: pointed ? name : '' }));
  const drawRow = () => {
    const score = state.study?.explanation.terms.find((term) => term.name === name)?.score ?? 0;
    effect.textContent = score ? pawns(score) : '';
    weight.draw();
  };
  return { element, draw: drawRow };
}

/** @param {Dial} dial */
function dialRow(dial) {
  const title = html('span', { class: 'title', title: `${dial.name}: ${dial.description}` }, capital(dial.title));
  const setting = (stage = currentStage()) => (
    { key: `${stage}.${dial.name}`, label: `${dial.title}, ${stage}`, initial: dial[stage] }
  );
  return termRow(dial.name, title, weightKnob(setting, STAGES.map((stage) => dial[stage])));
}

/** @type {(theme: Emphasis) => Row} */
function themeRow(theme) {
  const knobs = /** @type {const} */ (['own', 'enemy']).map((side) => knob(
    () => ({ key: `themes.${theme.name}.${side}`, label: `${theme.title}, ${side}, in percent`, initial: theme[side] }),
    THEME_REACH,
    THEME_LIMITS,
  ));
  const title = html('span', { class: 'title', title: theme.description }, capital(theme.title));
  const element = html('div', { class: 'emphasis', 'data-theme': theme.name }, title, ...knobs.map((each) => each.element));
  onPoint(element, (pointed) => update({ pointedTheme: pointed ? theme.name : '' }));
  return { element, draw: () => knobs.forEach((each) => each.draw()) };
}

function draw() {
  if (state.panel !== 'dials') return;
  const turned = Object.keys(state.weights.dials);
  STAGES.forEach((stage, index) => {
    const button = stageButtons[index];
    button.ariaPressed = String(stage === currentStage());
    button.children[0].textContent = `${Math.round(100 * shareOf(stage))}%`;
    button.title = `How much this position counts as the ${stage}`;
    button.classList.toggle('turned', turned.some((key) => key.startsWith(stage)));
  });
  buttonById('reset-dials').disabled = turned.length === 0;
  for (const row of rows) row.draw();
}

let builtFor = /** @type {string | null} */ (null);
const buildRows = serial(async () => {
  const { text } = state.weights;
  if (text === builtFor || state.panel !== 'dials') return;
  const request = { weights: { text, dials: {} } };
  /** @type {[Emphasis[], Dial[], Dial[]]} */
  const [themes, dials, terms] = [await ask('themes', request), await ask('dials', request), await ask('terms', request)];
  const lists = { themes: themes.map(themeRow), sliders: dials.map(dialRow), 'file-terms': terms.map(dialRow) };
  builtFor = text;
  rows = Object.values(lists).flat();
  for (const [id, list] of Object.entries(lists)) byId(id).replaceChildren(...list.map(({ element }) => element));
  const options = themes.map(({ name, title }) => new Option(capital(title), name, false, name === 'mobility'));
  if (byId('term-theme').childElementCount === 0) byId('term-theme').append(...options);
  draw();
});

/** @param {Weights} weights */
const startFrom = (weights) => replace('weights', weights, 'Your earlier dials are kept under Load.');

/** @param {File} file */
export async function openWeights(file) {
  startFrom(await readWeights(file));
  update({ panel: 'dials' });
}

export function showDials() {
  const showChoice = weightsMenu(byId('preset', HTMLSelectElement), null, (weights) => weights && startFrom(weights));
  byId('stages').append(...stageButtons);
  byId('reset-dials').onclick = () => startFrom({ ...state.weights, dials: {} });
  byId('download-weights').onclick = () => {
    ask('weights', { weights: state.weights }).then(({ text }) => download('my-weights.toml', text), complain);
  };
  watch(['weights'], () => showChoice(state.weights));
  watch(['weights', 'panel'], buildRows);
  watch(['weights', 'study', 'panel'], draw);
}
