// Above the chart: each side's plan, the opening, and what kind of position this is.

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
  html('p', {}, ...titled(title, text)),
  ...advice.map((each) => html('p', { class: 'advice muted' }, `General advice for ${capitalize(each.side)}: ${each.text}`)),
  moveText ? html('p', { class: 'now' }, `The search agrees: ${moveText}`) : '',
);

/** @type {(plan: Plan) => HTMLElement} */
const planRow = (plan) => markingRow(plan, plan.text);

/** @type {(list: HTMLElement, content: unknown, rows: () => HTMLElement[]) => void} */
function drawList(list, content, rows) {
  const wanted = JSON.stringify(content);
  if (drawn.get(list) === wanted) return;
  drawn.set(list, wanted);
  // A row that is removed is not told that the pointer has left it.
  if (list.matches(':hover, :focus-within')) update({ hoveredIdea: null });
  replaceRows(list, rows());
}

function drawIdeas() {
  // An idea would give a puzzle away.
  const isShown = !isSolving() && !shownPly().outcome;
  // As with the chart, the last position's text stays until the next one's arrives.
  if (isShown && !currentEvalInfo()) return;
  const opening = isShown ? state.evalInfo?.opening : null;
  const ideas = isShown ? currentIdeas() : [];
  drawList(byId('ideas'), [opening, ideas], () => [...(opening ? [openingRow(opening)] : []), ...ideas.map(ideaRow)]);
}

function drawPlans() {
  const [list, headline] = [byId('plans'), currentHeadline()];
  const isAwaited = !headline && analysisShown() && !shownPly().outcome;
  // The last plans' room is kept for the next, so that the rows below do not jump twice at each move.
  list.style.minHeight = isAwaited ? `${list.offsetHeight}px` : '';
  const plans = headline?.plans ?? [];
  drawList(list, plans, () => plans.map(planRow));
}

export function initIdeas() {
  watchDeferred(['game', 'node', 'evalInfo', 'headline', 'weights', 'analysing', 'attempt', 'panel'], () => {
    if (state.panel !== 'why') return;
    drawPlans();
    drawIdeas();
  });
}
