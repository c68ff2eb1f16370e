// Above the chart: the opening, what kind of position this is, and each side's plan.

import { analysisShown, currentEvalInfo, currentHeadline, currentIdeas } from '../analysis.js';
import { byId, html, onHover, replaceRows } from '../dom.js';
import { capitalize } from '../format.js';
import { isSolving, shownPly } from '../game.js';
import { state, update, watchDeferred } from '../store.js';

/** @import { Idea, Marks, Opening, Plan } from '../types.js' */

/** @type {Map<HTMLElement, string>} What each list shows, as JSON. */
const drawn = new Map();

/** @type {(marks: Marks, ...content: (Node | string)[]) => HTMLElement} A row that marks the board when pointed at. */
function markingRow(marks, ...content) {
  const row = html('div', { class: 'idea', tabindex: 0 }, ...content);
  onHover(row, (hovered) => update({ hoveredIdea: hovered ? marks : null }));
  return row;
}

/** @type {(opening: Opening) => HTMLElement} */
const openingRow = ({ name, text }) => html(
  'p', { class: 'idea', id: 'opening-idea' }, html('strong', {}, text ? `${name}.` : name), ' ', text ?? '',
);

/** @type {(title: string, text: string) => (Node | string)[]} The title is bold: in the text, or else before it. */
function titled(title, text) {
  const start = text.toLowerCase().indexOf(title.toLowerCase());
  if (start < 0) return [html('strong', {}, `${capitalize(title)}.`), ' ', text];
  const end = start + title.length;
  return [text.slice(0, start), html('strong', {}, text.slice(start, end)), text.slice(end)];
}

/** @type {(idea: Idea) => HTMLElement} */
const ideaRow = ({ title, text, advice, squares, move, move_text: moveText }) => markingRow(
  { squares, moves: move ? [move] : [] },
  html('p', {}, ...titled(title, text), ' ', html('span', { class: 'now' }, moveText ?? '')),
  ...advice.map((each) => html('p', { class: 'advice muted' }, `In general, ${capitalize(each.side)}: ${each.text}`)),
);

/** @type {(plan: Plan) => HTMLElement} */
const planRow = (plan) => markingRow(plan, html('span', { class: `color-dot ${plan.side}` }), html('span', {}, plan.text));

/** @type {(list: HTMLElement, content: unknown, rows: () => HTMLElement[]) => void} */
function drawList(list, content, rows) {
  const wanted = JSON.stringify(content);
  if (drawn.get(list) === wanted) return;
  drawn.set(list, wanted);
  // A row that is removed is not told that the pointer has left it.
  if (list.matches(':hover, :focus-within')) update({ hoveredIdea: null });
  replaceRows(list, rows());
}

function draw() {
  if (state.panel !== 'why') return;
  // An idea would give a puzzle away.
  const isShown = !isSolving() && !shownPly().outcome;
  // As with the chart, the last position's text stays until the next one's arrives.
  if (!isShown || currentEvalInfo()) {
    const opening = isShown ? state.evalInfo?.opening : null;
    const ideas = isShown ? currentIdeas() : [];
    drawList(byId('ideas'), [opening, ideas], () => [...(opening ? [openingRow(opening)] : []), ...ideas.map(ideaRow)]);
  }
  const plans = currentHeadline()?.plans ?? [];
  drawList(byId('plans'), plans, () => plans.map(planRow));
  byId('plans').hidden = !isShown || !analysisShown();
}

export function initIdeas() {
  watchDeferred(['game', 'node', 'evalInfo', 'headline', 'weights', 'analysing', 'attempt', 'panel'], draw);
}
