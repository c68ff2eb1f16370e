// The review of the main line: its mistakes with their reasons and better lines, accuracy, and another try at each.

import { showNode } from '../actions.js';
import { api } from '../api.js';
import { buttonById, byId, drawVerdict, html } from '../dom.js';
import { leaveExercise, startExercise } from '../exercises.js';
import { annotationOf, capitalize, moveNumber, opposite } from '../format.js';
import { COLORS, movesTo, playerName } from '../game.js';
import { state, update, watch, watchDeferred } from '../store.js';
import { sleep } from '../tasks.js';
import { showError, showToast } from '../toast.js';
import { addMove, lineThrough, updateNode } from '../tree.js';

/** @import { Attempt, Color, Game, Judgement, Mistake, Ply } from '../types.js' */
/** @typedef {{accuracy: Game['accuracy'], faults: (Mistake & {at: number, line: Ply[]})[]}} Review */

const POLL_MS = 250;
/** @type {[Judgement, string][]} */
const JUDGEMENTS = [['inaccuracy', 'Inaccuracies'], ['mistake', 'Mistakes'], ['blunder', 'Blunders']];

const progress = byId('review-progress', HTMLProgressElement);
/** @type {object | null} The request of the review that is running. */
let running = null;

const mainLine = () => lineThrough(state.game.nodes, 0);

/** @type {(line: number[], review: Review) => void} Each better line becomes a variation. */
function annotate(line, { accuracy, faults }) {
  const reviewed = new Set(line);
  let nodes = state.game.nodes.map((node, id) => (reviewed.has(id) ? { ...node, fault: undefined } : node));
  for (const { at, line: better, ...fault } of faults) {
    nodes = updateNode(nodes, line[at], { fault });
    let id = line[at - 1];
    for (const ply of better) ({ nodes, id } = addMove(nodes, id, ply));
  }
  update({ game: { ...state.game, nodes, accuracy } });
}

/** @param {object | null} review */
function setRunning(review) {
  running = review;
  progress.value = 0;
  progress.hidden = !review;
  byId('review-game').textContent = review ? 'Stop' : 'Review';
}

async function run() {
  const [main, { gameId }] = [mainLine(), state];
  const request = { line: movesTo(main[main.length - 1]) };
  // After a null move, the moves sent start later than the game.
  const line = main.slice(-request.line.moves.length - 1);
  const isWanted = () => running === request && state.gameId === gameId;
  setRunning(request);
  try {
    for (; isWanted(); await sleep(POLL_MS)) {
      const { done, review } = await api('review', request);
      if (!isWanted()) break;
      if (review) return annotate(line, review);
      progress.value = done;
    }
    if (running === request) showToast('The review was stopped, because another game was opened.');
    if (running === request || running === null) await api('stop-review');
  } finally {
    if (running === request) setRunning(null);
  }
}

/** @type {(id: number, fault: Mistake) => HTMLElement} */
function rowOf(id, { judgement, text, best }) {
  const node = state.game.nodes[id];
  const solver = opposite(node.ply.turn);
  const name = `${moveNumber(node.ply)} ${node.ply.san}${annotationOf(node)}`;
  const view = html('button', { class: 'view' }, html('strong', { class: judgement }, name), html('span', {}, text));
  const retry = html('button', { class: 'link retry', 'aria-label': `Try again instead of ${name}` }, 'Try again');
  view.onclick = () => showNode(state.game, id);
  retry.onclick = () => startExercise({ kind: 'retry', played: node.move }, movesTo(node.parent), solver, best).catch(showError);
  return html('div', { class: 'review-move', 'data-node': id }, view, retry);
}

/** @type {(color: Color, judgement: Judgement) => number} */
const countOf = (color, judgement) => mainLine().map((id) => state.game.nodes[id])
  .filter(({ fault, ply }) => fault?.judgement === judgement && ply.turn !== color).length;

function drawReview() {
  if (state.panel !== 'review') return;
  const { game: { accuracy, nodes }, attempt } = state;
  byId('review-start').hidden = attempt?.exercise.kind === 'retry';
  buttonById('review-game').disabled = !running && (attempt !== null || nodes.length === 1);
  byId('review-about').textContent = accuracy ? 'The move list has the better lines.' : 'Where did the game go wrong, and why?';
  /** @type {(title: string, cell: (color: Color) => string | number, kind?: string) => HTMLElement} */
  const row = (title, cell, kind = '') => html(
    'tr', { class: kind }, html('th', { scope: 'row' }, title), ...COLORS.map((color) => html('td', {}, String(cell(color)))),
  );
  const names = COLORS.map((color) => html('th', { scope: 'col', title: capitalize(color) }, playerName(color)));
  byId('accuracy').hidden = !accuracy;
  byId('accuracy').replaceChildren(
    html('tr', {}, html('td'), ...names),
    row('Accuracy', (color) => (typeof accuracy?.[color] === 'number' ? `${accuracy[color].toFixed(0)}%` : '–'), 'percent'),
    ...JUDGEMENTS.map(([judgement, title]) => row(title, (color) => countOf(color, judgement), judgement)),
  );
  byId('mistakes').replaceChildren(...mainLine().flatMap((id) => (nodes[id].fault ? [rowOf(id, nodes[id].fault)] : [])));
  markCurrent();
}

function markCurrent() {
  for (const row of byId('mistakes').children) row.classList.toggle('current', row.matches(`[data-node="${state.node}"]`));
}

/** @param {Attempt} attempt */
const verdictOf = ({ progress: step, solver }) => (
  step === 'solved' ? 'That is it.' : step === 'wrong' ? 'Look again.' : `Find a better move for ${capitalize(solver)}.`
);

function drawRetry() {
  const { attempt } = state;
  byId('retry').hidden = attempt?.exercise.kind !== 'retry';
  if (!attempt) return;
  drawVerdict('retry-verdict', verdictOf(attempt), attempt.progress);
  byId('retry-remark').textContent = attempt.remark;
}

export function initReview() {
  byId('review-game').onclick = () => (running ? setRunning(null) : run().catch(showError));
  byId('leave-retry').onclick = () => leaveExercise().catch(showError);
  watchDeferred(['game', 'attempt', 'panel'], drawReview);
  watchDeferred(['node'], markCurrent);
  watch(['attempt'], drawRetry);
}
