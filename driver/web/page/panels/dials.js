// A slider for each dial in each stage, the weights that they start from, and the changes as a download.

import { ask } from '../api.js';
import { buttonById, byId, html, onPoint } from '../dom.js';
import { download } from '../files.js';
import { capital, pawns } from '../format.js';
import { complain } from '../notice.js';
import { state, update, watch } from '../store.js';
import { serial } from '../tasks.js';
import { readWeights, weightsMenu } from './weights-menu.js';

/** @import { Dial, Stage } from '../types.js' */

/** @type {Stage[]} */
const STAGES = ['opening', 'middle', 'end'];
const MAX_WEIGHT = 10_000;
/** A slider reaches three times as far as its dial's largest value, in steps of this. */
const REACH_STEP = 50;

/** @type {Stage | null} Until the user chooses one, the sliders show the stage that weighs most on the board. */
let chosenStage = null;
/** @type {(() => void)[]} */
let rowDrawers = [];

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

/** @type {(dial: Dial, wanted: number) => void} */
function turn(dial, wanted) {
  const stage = currentStage();
  const value = Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, Math.round(wanted)));
  const dials = { ...state.weights.dials, [`${stage}.${dial.name}`]: value };
  if (value === dial[stage]) delete dials[`${stage}.${dial.name}`];
  update({ weights: { ...state.weights, dials } });
}

/** @param {Dial} dial */
function rowOf(dial) {
  const largest = Math.max(1, ...STAGES.map((stage) => Math.abs(dial[stage])));
  const reach = Math.min(MAX_WEIGHT, REACH_STEP * Math.ceil((3 * largest) / REACH_STEP));
  const slider = html('input', { type: 'range', min: -reach, max: reach });
  const field = html('input', { type: 'number', min: -MAX_WEIGHT, max: MAX_WEIGHT });
  const effect = html('small', { title: 'What it adds to this position, in pawns' });
  const title = html('span', { class: 'title', title: `${dial.name}: ${dial.description}` }, capital(dial.title));
  const row = html('div', { class: 'dial', 'data-dial': dial.name }, title, effect, slider, field);
  slider.oninput = () => turn(dial, slider.valueAsNumber);
  slider.ondblclick = () => turn(dial, dial[currentStage()]);
  field.addEventListener('input', () => Number.isFinite(field.valueAsNumber) && turn(dial, field.valueAsNumber));
  field.onblur = draw;
  onPoint(row, (pointed) => update({ pointedTerm: pointed ? dial.name : '' }));

  const drawRow = () => {
    const stage = currentStage();
    const value = state.weights.dials[`${stage}.${dial.name}`] ?? dial[stage];
    const score = state.study?.explanation.terms.find((term) => term.name === dial.name)?.score ?? 0;
    slider.value = String(value);
    // The track is coloured from the value that the dial started at.
    const ends = [dial[stage], slider.valueAsNumber].map((end) => (50 * (end + reach)) / reach);
    slider.style.setProperty('--from', `${Math.min(...ends)}%`);
    slider.style.setProperty('--to', `${Math.max(...ends)}%`);
    if (field !== document.activeElement) field.value = String(value);
    slider.ariaLabel = field.ariaLabel = `${dial.title}, ${stage}`;
    effect.textContent = score ? pawns(score) : '';
    row.classList.toggle('turned', value !== dial[stage]);
  };
  return { row, drawRow };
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
  for (const drawRow of rowDrawers) drawRow();
}

let builtFor = /** @type {string | null} */ (null);
const buildRows = serial(async () => {
  const { text } = state.weights;
  if (text === builtFor || state.panel !== 'dials') return;
  /** @type {Dial[]} */
  const dials = await ask('dials', { weights: { text, dials: {} } });
  const rows = dials.map(rowOf);
  builtFor = text;
  rowDrawers = rows.map(({ drawRow }) => drawRow);
  byId('sliders').replaceChildren(...rows.map(({ row }) => row));
  draw();
});

/** @param {File} file */
export async function openWeights(file) {
  update({ weights: await readWeights(file), panel: 'dials' });
}

export function showDials() {
  const showChoice = weightsMenu(byId('preset', HTMLSelectElement), null, (weights) => weights && update({ weights }));
  byId('stages').append(...stageButtons);
  byId('reset-dials').onclick = () => update({ weights: { ...state.weights, dials: {} } });
  byId('download-weights').onclick = () => {
    ask('weights', { weights: state.weights }).then(({ text }) => download('my-weights.toml', text), complain);
  };
  watch(['weights'], () => showChoice(state.weights));
  watch(['weights', 'panel'], buildRows);
  watch(['weights', 'study', 'panel'], draw);
}
