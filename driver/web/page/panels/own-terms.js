// Terms that the user defines. The squares of an expression are highlighted as it is typed.

import { backgroundApi } from '../api.js';
import { byId, html, inputById, removeButton } from '../dom.js';
import { capitalize, pluralize } from '../format.js';
import { movesTo } from '../game.js';
import { WEIGHTS_PANEL, state, update, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { messageOf, showError } from '../toast.js';
import { serialize } from '../tree.js';
import { replace } from '../user-data.js';
import { definitionsOf, settingOf, weightsOf, withTerm, withoutTerm } from './term-edits.js';
import { weightSlider } from './weight-slider.js';
import { termRow } from './weights.js';

/** @import { OwnTerm } from '../types.js' */

const HELP = 'Write a set of squares. The term counts them for each side, from its own end of the board.';

const [countField, nameField, weightField] = ['term-count', 'term-name', 'term-weight'].map(inputById);
const themeMenu = byId('term-theme', HTMLSelectElement);
const note = byId('term-squares');
/** Apart from the note, which a late preview would write over. */
const errorLine = byId('term-error');

/** @type {OwnTerm | null} The one in the form. */
let edited = null;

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
    const highlights = expression ? await backgroundApi('squares', { line: movesTo(state.node), expression }) : null;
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

/** @param {OwnTerm | null} term */
function edit(term) {
  edited = term;
  errorLine.textContent = '';
  const weights = new Set(term ? weightsOf(term) : []);
  [countField.value, nameField.value] = [term?.count ?? '', term?.name ?? ''];
  // Left empty, it keeps weights that differ by stage.
  weightField.value = weights.size === 1 ? String([...weights][0]) : '';
  weightField.required = !term;
  weightField.placeholder = term ? 'As it is' : '−30';
  if (term?.theme) themeMenu.value = term.theme;
  byId('add-term').textContent = term ? 'Change the term' : 'Add the term';
  byId('cancel-term').hidden = !term;
  if (term) countField.focus();
  preview();
}

async function submit() {
  const [old, name, { valueAsNumber: weight }] = [edited, nameField.value, weightField];
  const definition = { ...old, name, count: countField.value.trim(), theme: themeMenu.value };
  const weights = await withTerm(definition, old && Number.isNaN(weight) ? weightsOf(old) : [weight], old);
  if (old) replace('weights', weights, `Changed ${old.name}.`);
  else update({ weights });
  edit(null);
}

/** @param {OwnTerm} term */
function rowOf(term) {
  const { name, count } = term;
  const title = html('button', { class: 'title link', title: count ?? '' }, capitalize(term.title));
  title.onclick = () => edit(term);
  const row = termRow(name, title, weightSlider(() => settingOf(term), weightsOf(term)));
  const remove = () => withoutTerm(name).then((weights) => replace('weights', weights, `Removed ${name}.`), showError);
  row.element.append(removeButton(name, remove));
  return row;
}

/** @param {HTMLElement} form While it is in use it stands right under a smaller board, so that the keyboard hides neither. */
function makeRoomForKeyboard(form) {
  const { classList } = document.body;
  form.addEventListener('focusin', () => {
    if (classList.contains('typing-term')) return;
    classList.add('typing-term');
    form.scrollIntoView({ block: 'start' });
  });
  // Not at once, or the tap that leaves the form would miss its target.
  form.addEventListener('focusout', () => setTimeout(() => classList.toggle('typing-term', form.matches(':focus-within'))));
}

export function initOwnTerms() {
  countField.oninput = preview;
  byId('new-term').oninput = () => (errorLine.textContent = '');
  if (matchMedia('(pointer: coarse)').matches) makeRoomForKeyboard(byId('new-term'));
  byId('cancel-term').onclick = () => edit(null);
  byId('new-term').onsubmit = (event) => {
    event.preventDefault();
    submit().catch((error) => (errorLine.textContent = messageOf(error)));
  };
  watch(['node', 'gameId', 'panel'], () => state.panel === WEIGHTS_PANEL && preview());

  /** @type {ReturnType<typeof rowOf>[]} */
  let rows = [];
  let builtFor = '';
  const drawRows = () => rows.forEach(({ draw }) => draw());
  watch(['weights', 'panel'], restartable(async () => {
    const weights = definitionsOf(state.weights);
    if (state.panel !== WEIGHTS_PANEL || serialize(weights) === builtFor) return;
    /** @type {OwnTerm[]} */
    const terms = await backgroundApi('terms', { weights });
    builtFor = serialize(weights);
    rows = terms.map(rowOf);
    byId('own-terms').replaceChildren(...rows.map(({ element }) => element));
    if (edited && !terms.some(({ name }) => name === edited?.name)) edit(null);
    drawRows();
  }));
  watch(['weights', 'evalInfo', 'chosenStage'], drawRows);
}
