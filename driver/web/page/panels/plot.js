// The score through the game. Every position gets the same short search, so that the points compare.

import { goTo } from '../actions.js';
import { analysisShown } from '../analysis.js';
import { ask } from '../api.js';
import { byId, svg } from '../dom.js';
import { whiteShare } from '../format.js';
import { lineTo } from '../game.js';
import { state, watch, watchSoon } from '../store.js';
import { serial, sleep } from '../tasks.js';

const [WIDTH, HEIGHT] = [1000, 200];
/** A short game takes only a part of the width. */
const FEWEST_STEPS = 20;
const PLIES_A_REQUEST = 8;
/** The plot waits until the dials are at rest. */
const REST_MS = 300;

const plot = byId('plot', SVGSVGElement);
/** @type {Map<string, import('../types.js').Score>} By FEN. */
const scores = new Map();
/** @type {Set<string>} The positions that were scored with the present weights. */
const fresh = new Set();

const cursor = svg('line', { class: 'cursor', y1: 0, y2: HEIGHT });

const step = () => WIDTH / Math.max(FEWEST_STEPS, state.line.length - 1);
const nodesOfLine = () => state.line.map((id) => state.game.nodes[id]);

function moveCursor() {
  for (const end of ['x1', 'x2']) cursor.setAttribute(end, String(state.cursor * step()));
}

function draw() {
  plot.classList.toggle('off', !analysisShown());
  const scored = nodesOfLine().flatMap(({ ply: { fen }, fault }, ply) => {
    const score = scores.get(fen);
    return score ? [{ point: [ply * step(), HEIGHT * (0.94 - 0.88 * whiteShare(score.cp))], fault }] : [];
  });
  const points = scored.map(({ point }) => point);
  // A line of no length is a round dot, however the plot is stretched.
  const dots = scored.flatMap(({ point, fault }) => (
    fault ? [svg('path', { class: `dot ${fault.judgement}`, d: `M${point}h0` })] : []
  ));
  const middle = HEIGHT / 2;
  const area = [[0, middle], ...points, [points.at(-1)?.[0] ?? 0, middle]].join(' ');
  /** @type {(color: string, y: number) => SVGElement} A nested picture shows only its own half of the area. */
  const half = (color, y) => svg(
    'svg', { y, width: WIDTH, height: middle, viewBox: `0 ${y} ${WIDTH} ${middle}` },
    svg('polygon', { class: color, points: area }),
  );
  plot.replaceChildren(
    half('white', 0),
    half('black', middle),
    svg('line', { class: 'axis', x1: 0, x2: WIDTH, y1: middle, y2: middle }),
    svg('polyline', { class: 'curve', points: points.join(' ') }),
    cursor,
    ...dots,
  );
}

const fill = serial(async (outdated) => {
  await sleep(fresh.size === 0 ? REST_MS : 0, outdated);
  while (analysisShown() && !outdated.aborted) {
    const { line, weights } = state;
    const plies = nodesOfLine().map(({ ply }) => ply);
    const stale = [...plies.keys()].filter((ply) => !fresh.has(plies[ply].fen)).slice(0, PLIES_A_REQUEST);
    if (stale.length === 0) return;
    const last = stale[stale.length - 1];
    const path = lineTo(line[last]);
    // A path may start later than the game.
    const first = last - path.moves.length;
    const missing = stale.filter((ply) => ply >= first);
    const found = await ask('scores', { line: path, plies: missing.map((ply) => ply - first), weights });
    if (weights !== state.weights) return;
    missing.forEach((ply, index) => {
      scores.set(plies[ply].fen, found[index]);
      fresh.add(plies[ply].fen);
    });
    draw();
  }
});

export function showPlot() {
  watch(['weights'], () => fresh.clear());
  watchSoon(['game', 'line', 'analysing', 'attempt'], draw);
  watchSoon(['line', 'cursor'], moveCursor);
  watch(['line', 'weights', 'analysing', 'attempt'], fill);
  plot.onpointerdown = plot.onpointermove = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    if (event.buttons === 1) goTo(Math.round((((event.clientX - left) / width) * WIDTH) / step()));
  };
}
