// The quick match: the user's weights against the default, a pair of games at a time.

import { backgroundApi } from '../api.js';
import { byId, html, svg } from '../dom.js';
import { formatElo, pluralize } from '../format.js';
import { state, update, watch } from '../store.js';
import { showError } from '../toast.js';
import { serialize } from '../tree.js';
import { replace } from '../user-data.js';

const PAIRS = 100;
const [WIDTH, HEIGHT] = [1000, 200];
const MIN_ELO_RANGE = 100;

/** @type {number | null} The seed of the match that is being played. */
let running = null;

function drawResult() {
  const { match, weights } = state;
  byId('quick-match').textContent = running === null ? 'Quick match' : 'Stop';
  byId('match-weights').hidden = !match?.standing || serialize(match.weights) === serialize(weights);
  if (!match?.standing) {
    const text = running === null ? 'Are your changes stronger than the default?' : 'Playing the first games…';
    return byId('match-result').replaceChildren(html('span', { class: 'muted' }, text));
  }
  const { wins, draws, losses, elo, error } = match.standing;
  const caution = elo && error === null ? ', too few to tell' : '';
  byId('match-result').replaceChildren(
    html('strong', { title: 'Against the default weights, with a 95% interval' }, formatElo(match.standing)),
    html('small', { class: 'muted' }, `${pluralize(wins + draws + losses, 'game')}: +${wins} =${draws} −${losses}${caution}`),
  );
}

function drawPlot() {
  const history = state.match?.estimates ?? [];
  const known = history.flatMap(({ elo, error }, pair) => (elo === null || error === null ? [] : [{ pair, elo, error }]));
  const last = known.at(-1);
  const range = Math.max(MIN_ELO_RANGE, last ? 1.6 * (Math.abs(last.elo) + last.error) : 0);
  /** @type {(side: number) => number[][]} */
  const curve = (side) => known.map(({ pair, elo, error }) => [
    (WIDTH * pair) / Math.max(10, history.length - 1),
    (HEIGHT / 2) * (1 - (elo + side * error) / range),
  ]);
  const plot = byId('match-plot', SVGSVGElement);
  plot.classList.toggle('off', known.length < 2);
  plot.replaceChildren(
    svg('polygon', { class: 'band', points: [...curve(1), ...curve(-1).reverse()].join(' ') }),
    svg('line', { class: 'axis', x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg('polyline', { class: 'curve', points: curve(0).join(' ') }),
  );
}

/** @param {number | null} seed */
function setRunning(seed) {
  running = seed;
  drawResult();
}

/** It plays on with the weights that it began with, even if the user changes them. */
async function run() {
  const seed = Math.floor(Math.random() * 2 ** 31);
  const isWanted = () => running === seed && state.match?.seed === seed;
  /** @type {import('../types.js').Match} */
  let match = { weights: state.weights, seed, standing: null, estimates: [] };
  replace('match', match);
  setRunning(seed);
  try {
    while (isWanted() && match.estimates.length < PAIRS) {
      const standing = await backgroundApi('pair', { weights: match.weights, seed, pairs: match.standing?.pairs ?? [] });
      match = { ...match, standing, estimates: [...match.estimates, { elo: standing.elo, error: standing.error }] };
      if (isWanted()) update({ match });
    }
  } finally {
    if (running === seed) setRunning(null);
  }
}

export function initMatch() {
  byId('quick-match').onclick = () => (running === null ? run().catch(showError) : setRunning(null));
  byId('match-weights').onclick = () => state.match && replace('weights', state.match.weights);
  watch(['match', 'weights'], drawResult);
  watch(['match'], drawPlot);
}
