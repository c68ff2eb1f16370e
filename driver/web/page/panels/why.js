// The evaluation as a bar chart, term by term.

import { byId, html, onPoint, replaceRows } from '../dom.js';
import { capital, pawns } from '../format.js';
import { state, update, watch } from '../store.js';

/** @import { Term } from '../types.js' */

/** A bar of this many centipawns, or else the longest, fills its half. */
const SHORTEST_SCALE = 25;
/** Anything less would be printed as 0.00. */
const LEAST_SCORE = 0.5;

/** @type {(term: Term, scale: number) => HTMLElement} */
function rowOf(term, scale) {
  const bar = html('span', { class: term.score > 0 ? 'white' : 'black' });
  bar.style.width = `${(50 * Math.abs(term.score)) / scale}%`;
  const row = html(
    'div', { class: 'term', tabindex: 0, 'data-term': term.name },
    html('span', { class: 'title' }, capital(term.title)),
    html('span', { class: 'bar' }, bar),
    html('span', { class: 'figure' }, pawns(term.score)),
  );
  onPoint(row, (pointed) => update({ pointedTerm: pointed ? term.name : '' }));
  return row;
}

function drawChart() {
  if (!state.study || state.panel !== 'why') return;
  const { total, terms } = state.study.explanation;
  const counting = terms.filter((term) => Math.abs(term.score) >= LEAST_SCORE);
  const scale = Math.max(SHORTEST_SCALE, ...counting.map((term) => Math.abs(term.score)));
  const rows = counting.map((term) => rowOf(term, scale));
  byId('total').textContent = pawns(total);
  replaceRows(byId('terms'), rows.length > 0 ? rows : [html('p', { class: 'empty' }, 'Every term is level.')]);
}

function drawHelp() {
  const term = state.study?.explanation.terms.find(({ name }) => name === state.pointedTerm);
  const counts = term?.white || term?.black ? ` White ${term.white}, Black ${term.black}.` : '';
  const help = term ? [html('code', {}, term.name), ` ${term.description}${counts}`] : [];
  byId('term-help').replaceChildren(...(term ? help : ['Point at a term to light the squares that earned it.']));
}

export function showWhy() {
  watch(['study', 'panel'], drawChart);
  watch(['study', 'pointedTerm'], drawHelp);
}
