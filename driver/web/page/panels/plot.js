// The score through the game. Every position gets the same short search, so that the points compare.

import { analysisShown } from '../analysis.js';
import { ask } from '../api.js';
import { byId, svg } from '../dom.js';
import { whiteShare } from '../format.js';
import { goTo, lineTo } from '../game.js';
import { state, watch } from '../store.js';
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

const step = () => WIDTH / Math.max(FEWEST_STEPS, state.plies.length - 1);

function draw() {
  plot.classList.toggle('off', !analysisShown());
  const points = state.plies.flatMap(({ fen }, ply) => {
    const score = scores.get(fen);
    return score ? [[ply * step(), HEIGHT * (0.98 - 0.96 * whiteShare(score.cp))]] : [];
  });
  const middle = HEIGHT / 2;
  const area = [[0, middle], ...points, [points.at(-1)?.[0] ?? 0, middle]].join(' ');
  /** @type {(color: string, y: number) => SVGElement} A nested picture shows only its own half of the area. */
  const half = (color, y) => svg(
    'svg', { y, width: WIDTH, height: middle, viewBox: `0 ${y} ${WIDTH} ${middle}` },
    svg('polygon', { class: color, points: area }),
  );
  const x = state.cursor * step();
  plot.replaceChildren(
    half('white', 0),
    half('black', middle),
    svg('line', { class: 'axis', x1: 0, x2: WIDTH, y1: middle, y2: middle }),
    svg('polyline', { class: 'curve', points: points.join(' ') }),
    svg('line', { class: 'cursor', x1: x, x2: x, y1: 0, y2: HEIGHT }),
  );
}

const fill = serial(async (outdated) => {
  await sleep(fresh.size === 0 ? REST_MS : 0, outdated);
  while (analysisShown() && !outdated.aborted) {
    const { plies, weights } = state;
    const missing = [...plies.keys()].filter((ply) => !fresh.has(plies[ply].fen)).slice(0, PLIES_A_REQUEST);
    if (missing.length === 0) return;
    const found = await ask('scores', { line: lineTo(), plies: missing, weights });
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
  watch(['plies', 'cursor', 'analysing', 'attempt'], draw);
  watch(['plies', 'weights', 'analysing', 'attempt'], fill);
  plot.onpointerdown = plot.onpointermove = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    if (event.buttons === 1) goTo(Math.round((((event.clientX - left) / width) * WIDTH) / step()));
  };
}
