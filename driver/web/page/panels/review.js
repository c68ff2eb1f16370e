// The review of the game: its errors and praised moves, the accuracy, and another try at each error.

import { showNode } from '../actions.js';
import { api, backgroundApi } from '../api.js';
import { buttonById, byId, drawVerdict, html } from '../dom.js';
import { leaveExercise, startExercise } from '../exercises.js';
import { annotationOf, capitalize, moveNumber, opposite } from '../format.js';
import { COLORS, movesTo, playerName } from '../game.js';
import { accuracyOf, gameLine } from '../scoresheet.js';
import { state, update, watch, watchDeferred } from '../store.js';
import { sleep } from '../tasks.js';
import { showError, showToast } from '../toast.js';
import { addMove, updateNode } from '../tree.js';

/** @import { Accuracy, Attempt, Color, Note, Ply } from '../types.js' */
/** @typedef {{accuracy: Accuracy, moves: {score: object, note: Note | null, better: Ply[]}[]}} Review */

const POLL_MS = 250;
/** @type {[Note['kind'], string][]} */
const COUNTED = [['praise', 'Praised'], ['inaccuracy', 'Inaccuracies'], ['mistake', 'Mistakes'], ['blunder', 'Blunders']];

const progress = byId('review-progress', HTMLProgressElement);
/** @type {object | null} The request of the review that is running. */
let running = null;

/** @type {(seen: string[], review: Review) => void} It finds the moves again, since the game may have changed meanwhile. */
function annotate(seen, { accuracy, moves }) {
  let { nodes } = state.game;
  let parent = 0;
  for (const [index, { score, note, better }] of moves.entries()) {
    const played = nodes[parent].children.find((child) => nodes[child].move === seen[index]);
    if (!played) break;
    nodes = updateNode(nodes, played, { score, note: note ?? undefined });
    let id = parent;
    for (const ply of better) ({ nodes, id } = addMove(nodes, id, ply));
    parent = played;
  }
  update({ game: { ...state.game, nodes, review: { moves: seen.join(' '), accuracy } } });
}

/** @param {object | null} review */
function setRunning(review) {
  running = review;
  progress.value = 0;
  progress.hidden = !review;
  byId('review-game').textContent = review ? 'Stop' : 'Review';
}

async function run() {
  const { game, gameId } = state;
  const request = { line: movesTo(game.head), tags: game.tags };
  const isWanted = () => running === request && state.gameId === gameId;
  setRunning(request);
  try {
    for (let ask = api; isWanted(); ask = backgroundApi, await sleep(POLL_MS)) {
      const { done, review } = await ask('review', request);
      if (!isWanted()) break;
      if (review) return annotate(request.line.moves, review);
      progress.value = done;
    }
    if (running === request) showToast('The review was stopped, because another game was opened.');
    if (running === request || running === null) await api('stop-review');
  } finally {
    if (running === request) setRunning(null);
  }
}

/** @type {(id: number, note: Note) => HTMLElement} The row keeps the better move back, for whoever wants to try again. */
function rowOf(id, { kind, text, fault = '', best }) {
  const node = state.game.nodes[id];
  const name = `${moveNumber(node.ply)} ${node.ply.san}${annotationOf(node)}`;
  const about = best ? `${capitalize(kind)}. ${fault}` : text;
  const view = html('button', { class: 'view' }, html('strong', { class: kind }, name), html('span', {}, about));
  view.onclick = () => showNode(state.game, id);
  const row = html('div', { class: 'review-move', 'data-node': id }, view);
  if (!best) return row;
  const retry = html('button', { class: 'link retry', 'aria-label': `Try again instead of ${name}` }, 'Try again');
  row.append(retry);
  const solver = opposite(node.ply.turn);
  retry.onclick = () => startExercise({ kind: 'retry', played: node.move }, movesTo(node.parent), solver, best).catch(showError);
  return row;
}

function drawReview() {
  if (state.panel !== 'review') return;
  const { game, attempt } = state;
  const accuracy = accuracyOf(game);
  const noted = gameLine(game).flatMap((id) => {
    const { note, ply } = game.nodes[id];
    return note ? [{ id, note, ply }] : [];
  });
  byId('review-start').hidden = attempt?.exercise.kind === 'retry';
  buttonById('review-game').disabled = !running && (attempt !== null || game.head === 0);
  const stale = game.review ? 'The game has changed since its review.' : 'Where did the game go wrong, and why?';
  byId('review-about').textContent = accuracy ? 'Click an error for the better move, or first try again.' : stale;
  /** @type {(title: string, cell: (color: Color) => string | number, kind?: string) => HTMLElement} */
  const row = (title, cell, kind = '') => html(
    'tr', { class: kind }, html('th', { scope: 'row' }, title), ...COLORS.map((color) => html('td', {}, String(cell(color)))),
  );
  /** @type {(color: Color, kind: string) => number} */
  const countOf = (color, kind) => noted.filter(({ note, ply }) => note.kind === kind && ply.turn !== color).length;
  const names = COLORS.map((color) => html('th', { scope: 'col', title: capitalize(color) }, playerName(color)));
  const counted = COUNTED.filter(([kind]) => kind !== 'praise' || noted.some(({ note }) => note.kind === kind));
  byId('accuracy').hidden = !accuracy;
  byId('accuracy').replaceChildren(...accuracy ? [
    html('tr', {}, html('td'), ...names),
    row('Accuracy', (color) => (typeof accuracy[color] === 'number' ? `${accuracy[color].toFixed(0)}%` : '–'), 'percent'),
    ...counted.map(([kind, title]) => row(title, (color) => countOf(color, kind), kind)),
  ] : []);
  byId('mistakes').replaceChildren(...noted.map(({ id, note }) => rowOf(id, note)));
  markCurrent();
}

function markCurrent() {
  for (const row of byId('mistakes').children) row.classList.toggle('current', row.matches(`[data-node="${state.node}"]`));
}

/** @type {Partial<Record<Attempt['progress'], string>>} */
const VERDICTS = { solved: 'That is it.', wrong: 'Look again.', judging: 'Checking your move…' };

function drawRetry() {
  const { attempt } = state;
  byId('retry').hidden = attempt?.exercise.kind !== 'retry';
  if (!attempt) return;
  const verdict = VERDICTS[attempt.progress] ?? `Find a better move for ${capitalize(attempt.solver)}.`;
  drawVerdict('retry-verdict', verdict, attempt.progress);
  byId('retry-remark').textContent = attempt.remark;
}

export function initReview() {
  byId('review-game').onclick = () => (running ? setRunning(null) : run().catch(showError));
  byId('leave-retry').onclick = leaveExercise;
  watchDeferred(['game', 'attempt', 'panel'], drawReview);
  watchDeferred(['node'], markCurrent);
  watch(['attempt'], drawRetry);
}
