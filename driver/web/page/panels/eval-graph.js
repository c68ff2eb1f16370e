// The evaluation graph. Every position gets the same short search, so that the points are comparable.

import { goTo } from '../actions.js';
import { analysisShown } from '../analysis.js';
import { backgroundApi } from '../api.js';
import { byId, svg } from '../dom.js';
import { whiteShare } from '../format.js';
import { movesTo } from '../game.js';
import { state, watch, watchDeferred } from '../store.js';
import { restartable, sleep } from '../tasks.js';

const [WIDTH, HEIGHT] = [1000, 200];
/** A short game takes only a part of the width. */
const MIN_PLIES = 20;
const PLIES_PER_REQUEST = 8;
/** The graph waits until the weights have stopped changing. */
const DEBOUNCE_MS = 300;

const graph = byId('eval-graph', SVGSVGElement);
/** @type {Map<string, import('../types.js').Score>} By FEN. */
const scores = new Map();
/** @type {Set<string>} The positions that were scored with the present weights. */
const upToDate = new Set();

const cursor = svg('line', { class: 'cursor', y1: 0, y2: HEIGHT });

const step = () => WIDTH / Math.max(MIN_PLIES, state.line.length - 1);
const nodesOfLine = () => state.line.map((id) => state.game.nodes[id]);

function moveCursor() {
  for (const end of ['x1', 'x2']) cursor.setAttribute(end, String(state.cursor * step()));
}

function draw() {
  graph.classList.toggle('off', !analysisShown());
  const scored = nodesOfLine().flatMap(({ ply: { fen }, note }, ply) => {
    const score = scores.get(fen);
    return score ? [{ point: [ply * step(), HEIGHT * (0.94 - 0.88 * whiteShare(score.cp))], note }] : [];
  });
  const points = scored.map(({ point }) => point);
  // A zero-length line stays a round dot, however the graph is stretched.
  const dots = scored.flatMap(({ point, note }) => (
    note ? [svg('path', { class: `dot ${note.kind}`, d: `M${point}h0` })] : []
  ));
  const middle = HEIGHT / 2;
  const area = [[0, middle], ...points, [points.at(-1)?.[0] ?? 0, middle]].join(' ');
  /** @type {(color: string, y: number) => SVGElement} A nested <svg> clips the area to one half. */
  const half = (color, y) => svg(
    'svg', { y, width: WIDTH, height: middle, viewBox: `0 ${y} ${WIDTH} ${middle}` },
    svg('polygon', { class: color, points: area }),
  );
  graph.replaceChildren(
    half('white', 0),
    half('black', middle),
    svg('line', { class: 'axis', x1: 0, x2: WIDTH, y1: middle, y2: middle }),
    svg('polyline', { class: 'curve', points: points.join(' ') }),
    cursor,
    ...dots,
  );
}

const loadScores = restartable(async (signal) => {
  await sleep(upToDate.size === 0 ? DEBOUNCE_MS : 0, signal);
  while (analysisShown() && !signal.aborted) {
    const { line, weights } = state;
    const plies = nodesOfLine().map(({ ply }) => ply);
    const stale = [...plies.keys()].filter((ply) => !upToDate.has(plies[ply].fen)).slice(0, PLIES_PER_REQUEST);
    if (stale.length === 0) return;
    const last = stale[stale.length - 1];
    const path = movesTo(line[last]);
    // After a null move, the moves sent start later than the game.
    const first = last - path.moves.length;
    const missing = stale.filter((ply) => ply >= first);
    const found = await backgroundApi('scores', { line: path, plies: missing.map((ply) => ply - first), weights });
    if (weights !== state.weights) return;
    missing.forEach((ply, index) => {
      scores.set(plies[ply].fen, found[index]);
      upToDate.add(plies[ply].fen);
    });
    draw();
  }
});

export function initEvalGraph() {
  watch(['weights'], () => upToDate.clear());
  watchDeferred(['game', 'line', 'analysing', 'attempt'], draw);
  watchDeferred(['line', 'cursor'], moveCursor);
  watch(['line', 'weights', 'analysing', 'attempt'], loadScores);
  graph.onpointerdown = graph.onpointermove = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    if (event.buttons === 1) goTo(Math.round((((event.clientX - left) / width) * WIDTH) / step()));
  };
}
