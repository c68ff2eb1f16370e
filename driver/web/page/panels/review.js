// The review of the main line: its mistakes with their reasons and better lines, accuracy, and another try at each.

import { show } from '../actions.js';
import { ask } from '../api.js';
import { buttonById, byId, html } from '../dom.js';
import { capital, markOf, moveNumber, other } from '../format.js';
import { COLORS, lineTo, nameOf } from '../game.js';
import { complain, notify } from '../notice.js';
import { leaveExercise, startExercise } from '../solver.js';
import { state, update, watch, watchSoon } from '../store.js';
import { sleep } from '../tasks.js';
import { edited, grown, lineThrough } from '../tree.js';

/** @import { Attempt, Color, Fault, Game, Judgement, Ply } from '../types.js' */
/** @typedef {{accuracy: Game['accuracy'], faults: (Fault & {at: number, line: Ply[]})[]}} Review */

const POLL_MS = 250;
/** @type {[Judgement, string][]} */
const JUDGEMENTS = [['inaccuracy', 'Inaccuracies'], ['mistake', 'Mistakes'], ['blunder', 'Blunders']];

const progress = byId('review-progress', HTMLProgressElement);
/** @type {object | null} Stands for the review that is running. */
let running = null;

const mainLine = () => lineThrough(state.game.nodes, 0);

/** @type {(line: number[], review: Review) => void} Each better line becomes a variation. */
function annotate(line, { accuracy, faults }) {
  const reviewed = new Set(line);
  let nodes = state.game.nodes.map((node, id) => (reviewed.has(id) ? { ...node, fault: undefined } : node));
  for (const { at, line: better, ...fault } of faults) {
    nodes = edited(nodes, line[at], { fault });
    let id = line[at - 1];
    for (const ply of better) ({ nodes, id } = grown(nodes, id, ply));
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
  const [main, { sitting }] = [mainLine(), state];
  const request = { line: lineTo(main[main.length - 1]) };
  // A path may start later than the game.
  const line = main.slice(-request.line.moves.length - 1);
  const isWanted = () => running === request && state.sitting === sitting;
  setRunning(request);
  try {
    for (; isWanted(); await sleep(POLL_MS)) {
      const { done, review } = await ask('review', request);
      if (!isWanted()) break;
      if (review) return annotate(line, review);
      progress.value = done;
    }
    if (running === request) notify('The review has stopped, since its game left the board.');
    if (running === request || running === null) await ask('stop-review');
  } finally {
    if (running === request) setRunning(null);
  }
}

/** @type {(id: number, fault: Fault) => HTMLElement} */
function rowOf(id, { judgement, text, best }) {
  const node = state.game.nodes[id];
  const solver = other(node.ply.turn);
  const name = `${moveNumber(node.ply)} ${node.ply.san}${markOf(node)}`;
  const look = html('button', { class: 'look' }, html('strong', { class: judgement }, name), html('span', {}, text));
  const retry = html('button', { class: 'link retry', 'aria-label': `Try again instead of ${name}` }, 'Try again');
  look.onclick = () => show(state.game, id);
  retry.onclick = () => startExercise({ kind: 'retry', played: node.move }, lineTo(node.parent), solver, best).catch(complain);
  return html('div', { class: 'fault', 'data-node': id }, look, retry);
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
  byId('accuracy').hidden = !accuracy;
  byId('accuracy').replaceChildren(
    html('tr', {}, html('td'), ...COLORS.map((color) => html('th', { scope: 'col', title: capital(color) }, nameOf(color)))),
    row('Accuracy', (color) => (typeof accuracy?.[color] === 'number' ? `${accuracy[color].toFixed(0)}%` : '–'), 'percent'),
    ...JUDGEMENTS.map(([judgement, title]) => row(title, (color) => countOf(color, judgement), judgement)),
  );
  byId('faults').replaceChildren(...mainLine().flatMap((id) => (nodes[id].fault ? [rowOf(id, nodes[id].fault)] : [])));
  markCurrent();
}

function markCurrent() {
  for (const row of byId('faults').children) row.classList.toggle('current', row.matches(`[data-node="${state.node}"]`));
}

/** @param {Attempt} attempt */
const verdictOf = ({ progress: step, solver }) => (
  step === 'solved' ? 'That is it.' : step === 'wrong' ? 'Look again.' : `Find a better move for ${capital(solver)}.`
);

function drawRetry() {
  const { attempt } = state;
  byId('retry').hidden = attempt?.exercise.kind !== 'retry';
  if (!attempt) return;
  byId('retry-verdict').textContent = verdictOf(attempt);
  byId('retry-verdict').className = `verdict ${attempt.progress}`;
  byId('retry-remark').textContent = attempt.remark;
}

export function showReview() {
  byId('review-game').onclick = () => (running ? setRunning(null) : run().catch(complain));
  byId('leave-retry').onclick = () => leaveExercise().catch(complain);
  watchSoon(['game', 'attempt', 'panel'], drawReview);
  watchSoon(['node'], markCurrent);
  watch(['attempt'], drawRetry);
}
