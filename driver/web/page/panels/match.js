// The quick match: the dials as they stand against the default weights, a pair of games at a time.

import { ask } from '../api.js';
import { byId, html, svg } from '../dom.js';
import { counted, signed } from '../format.js';
import { complain } from '../notice.js';
import { state, watch } from '../store.js';

/** @import { Standing } from '../types.js' */

const PAIRS = 100;
const [WIDTH, HEIGHT] = [1000, 200];
const LEAST_REACH = 100;

/** @type {Standing[]} One after each pair. */
let history = [];
/** @type {object | null} Stands for the match that is running. */
let running = null;

function drawResult() {
  byId('quick-match').textContent = running ? 'Stop' : 'Quick match';
  const last = history.at(-1);
  if (!last) {
    const text = running ? 'Playing the first games…' : 'Are your changes stronger than the default?';
    return byId('match-result').replaceChildren(html('span', { class: 'faint' }, text));
  }
  const { wins, draws, losses, elo, error } = last;
  const sweep = wins > losses ? 'Every game won' : 'Every game lost';
  const headline = elo === null ? sweep : `${signed(elo, 0)}${error === null ? '' : ` ± ${error.toFixed(0)}`} Elo`;
  byId('match-result').replaceChildren(
    html('strong', { title: 'Against the default weights, with a 95% interval' }, headline),
    html('small', { class: 'faint' }, `${counted(wins + draws + losses, 'game')}: +${wins} =${draws} −${losses}`),
  );
}

function drawPlot() {
  const known = history.flatMap(({ elo, error }, pair) => (elo === null || error === null ? [] : [{ pair, elo, error }]));
  const last = known.at(-1);
  const reach = Math.max(LEAST_REACH, last ? 1.6 * (Math.abs(last.elo) + last.error) : 0);
  /** @type {(side: number) => number[][]} */
  const curve = (side) => known.map(({ pair, elo, error }) => [
    (WIDTH * pair) / Math.max(10, history.length - 1),
    (HEIGHT / 2) * (1 - (elo + side * error) / reach),
  ]);
  const plot = byId('match-plot', SVGSVGElement);
  plot.classList.toggle('off', known.length < 2);
  plot.replaceChildren(
    svg('polygon', { class: 'band', points: [...curve(1), ...curve(-1).reverse()].join(' ') }),
    svg('line', { class: 'axis', x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg('polyline', { class: 'curve', points: curve(0).join(' ') }),
  );
}

/** @type {(match: object | null, standings: Standing[]) => void} */
function set(match, standings) {
  [running, history] = [match, standings];
  drawResult();
  drawPlot();
}

async function run() {
  const match = { weights: state.weights, seed: Math.floor(Math.random() * 2 ** 31) };
  set(match, []);
  try {
    while (running === match && history.length < PAIRS) {
      const standing = await ask('pair', { ...match, pairs: history.at(-1)?.pairs ?? [] });
      if (running === match) set(match, [...history, standing]);
    }
  } finally {
    if (running === match) set(null, history);
  }
}

export function showMatch() {
  byId('quick-match').onclick = () => (running ? set(null, history) : run().catch(complain));
  // A result belongs to the weights that earned it.
  watch(['weights'], () => set(null, []));
}
