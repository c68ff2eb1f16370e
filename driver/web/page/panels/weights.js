// The Weights tab: sliders for themes and terms, the preset or file that they start from, and the download.

import { api, backgroundApi } from '../api.js';
import { buttonById, byId, html, onHover } from '../dom.js';
import { download } from '../files.js';
import { capitalize, formatPawns } from '../format.js';
import { WEIGHTS_PANEL, state, update, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { showError } from '../toast.js';
import { replace } from '../user-data.js';
import { themeRow } from './theme-row.js';
import { weightSlider } from './weight-slider.js';
import { readWeights, weightsMenu } from './weights-menu.js';

/** @import { Stage, TermWeights, ThemeScale } from '../types.js' */
/** @typedef {{element: HTMLElement, draw: () => void}} Row */

/** @type {Stage[]} */
export const STAGES = ['opening', 'middle', 'end'];

/** @type {Row[]} */
let rows = [];

/** @type {(stage: Stage) => number} */
const shareOf = (stage) => state.evalInfo?.explanation.stages[stage] ?? 0;
const currentStage = () => state.chosenStage ?? STAGES.reduce((best, stage) => (shareOf(stage) > shareOf(best) ? stage : best));

const stageButtons = STAGES.map((stage) => {
  const button = html('button', { 'data-stage': stage }, capitalize(stage), html('small'));
  button.onclick = () => update({ chosenStage: stage });
  return button;
});

/** @type {(name: string, title: HTMLElement, weight: Row) => Row} A term's weight, beside what it adds to the score. */
export function termRow(name, title, weight) {
  const effect = html('small', { title: 'What it adds to this position, in pawns' });
  const element = html('div', { class: 'weight-row', 'data-weight': name }, title, effect, weight.element);
  onHover(element, (hovered) => update({ hoveredTerm: hovered ? name : '' }));
  const drawRow = () => {
    const score = state.evalInfo?.explanation.terms.find((term) => term.name === name)?.score ?? 0;
    effect.textContent = score ? formatPawns(score) : '';
    weight.draw();
  };
  return { element, draw: drawRow };
}

/** @param {TermWeights} term Its weight in the stage that is shown. */
export function stageSetting(term, stage = currentStage()) {
  return { key: `${stage}.${term.name}`, label: `${term.title}, ${stage}`, initial: term[stage] };
}

/** @param {TermWeights} term */
function basicTermRow(term) {
  const title = html('span', { class: 'title', title: `${term.name}: ${term.description}` }, capitalize(term.title));
  return termRow(term.name, title, weightSlider(() => stageSetting(term), STAGES.map((stage) => term[stage])));
}

function draw() {
  if (state.panel !== WEIGHTS_PANEL) return;
  const changed = Object.keys(state.weights.dials);
  STAGES.forEach((stage, index) => {
    const button = stageButtons[index];
    button.ariaPressed = String(stage === currentStage());
    button.children[0].textContent = `${Math.round(100 * shareOf(stage))}%`;
    button.title = `How much this position counts as the ${stage}`;
    button.classList.toggle('changed', changed.some((key) => key.startsWith(stage)));
  });
  buttonById('reset-weights').disabled = changed.length === 0;
  for (const row of rows) row.draw();
}

let builtFor = /** @type {string | null} */ (null);
const buildRows = restartable(async () => {
  const { text } = state.weights;
  if (text === builtFor || state.panel !== WEIGHTS_PANEL) return;
  const request = { weights: { text, dials: {} } };
  /** @type {[ThemeScale[], TermWeights[]]} */
  const [themes, dials] = [await backgroundApi('themes', request), await backgroundApi('dials', request)];
  const lists = { themes: themes.map(themeRow), 'basic-terms': dials.map(basicTermRow) };
  builtFor = text;
  rows = Object.values(lists).flat();
  for (const [id, list] of Object.entries(lists)) byId(id).replaceChildren(...list.map(({ element }) => element));
  const options = themes.map(({ name, title }) => new Option(capitalize(title), name, false, name === 'mobility'));
  if (byId('term-theme').childElementCount === 0) byId('term-theme').append(...options);
  draw();
});

/** @param {File} file */
export async function openWeights(file) {
  replace('weights', await readWeights(file));
  update({ panel: WEIGHTS_PANEL });
}

export function initWeights() {
  const showChoice = weightsMenu(byId('preset', HTMLSelectElement), null, (weights) => weights && replace('weights', weights));
  byId('stages').append(...stageButtons);
  byId('reset-weights').onclick = () => replace('weights', { ...state.weights, dials: {} });
  byId('download-weights').onclick = () => {
    api('weights', { weights: state.weights }).then(({ text }) => download('my-weights.toml', text), showError);
  };
  watch(['weights'], () => showChoice(state.weights));
  watch(['weights', 'panel'], buildRows);
  watch(['weights', 'evalInfo', 'panel', 'chosenStage'], draw);
}
