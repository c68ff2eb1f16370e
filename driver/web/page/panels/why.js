// The evaluation as a bar chart: the themes with their sentences, each of which opens into its terms.

import { byId, dim, html, onPoint, replaceRows } from '../dom.js';
import { apportion, capital, pawns } from '../format.js';
import { shown } from '../game.js';
import { state, update, watch } from '../store.js';

/** @import { Term, Theme } from '../types.js' */

/** A bar of this many centipawns, or else the longest, fills its half. */
const SHORTEST_SCALE = 50;

/** @type {Set<string>} */
const opened = new Set();

/**
 * The parts with their scores in whole centipawns that add up to the total, the largest first.
 * @type {<Part extends {score: number}>(parts: Part[], total: number) => Part[]}
 */
function rounded(parts, total) {
  const scores = apportion(parts.map(({ score }) => score), total);
  return parts.map((part, index) => ({ ...part, score: scores[index] })).sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
}

/** @type {(part: Theme | Term, scale: number) => HTMLElement[]} */
function cellsOf({ title, score }, scale) {
  const bar = html('span', { class: score > 0 ? 'white' : 'black' });
  bar.style.width = `${50 * Math.min(1, Math.abs(score) / scale)}%`;
  return [
    html('span', { class: 'title' }, capital(title)),
    html('span', { class: 'bar' }, score === 0 ? '' : bar),
    html('span', { class: 'figure' }, pawns(score)),
  ];
}

/** @type {(term: Term, scale: number) => HTMLElement} */
function termRow(term, scale) {
  const row = html('div', { class: 'term', tabindex: 0, 'data-term': term.name }, ...cellsOf(term, scale));
  onPoint(row, (pointed) => update({ pointedTerm: pointed ? term.name : '' }));
  return row;
}

/** @type {(theme: Theme, terms: Term[], scale: number) => HTMLElement[]} */
function themeRows(theme, terms, scale) {
  const { name, text, score } = theme;
  const row = html(
    'button', { class: 'theme', 'data-theme': name, 'aria-expanded': String(opened.has(name)) },
    ...cellsOf(theme, scale), html('span', { class: 'sentence' }, text),
  );
  onPoint(row, (pointed) => update({ pointedTheme: pointed ? name : '' }));
  row.onclick = () => {
    if (!opened.delete(name)) opened.add(name);
    drawChart();
  };
  const own = opened.has(name) ? rounded(terms.filter((term) => term.theme === name), score) : [];
  return [row, ...own.filter((term) => term.score !== 0).map((term) => termRow(term, scale))];
}

/** @type {(summary: string, total: string, rows: HTMLElement[]) => void} */
function draw(summary, total, rows) {
  byId('summary').textContent = summary;
  byId('total').textContent = total;
  byId('term-sides').hidden = byId('term-help').hidden = rows.length === 0;
  replaceRows(byId('terms'), rows);
}

function drawChart() {
  const { outcome } = shown();
  if (state.panel !== 'why') return;
  if (outcome) return draw(`The game is over: ${outcome.reason}.`, outcome.result.replaceAll('1/2', '½'), []);
  if (!state.study) return;
  const { summary, themes, terms } = state.study.explanation;
  const total = Math.round(state.study.explanation.total);
  const counting = rounded(themes, total).filter(({ score }) => score !== 0);
  const scale = Math.max(SHORTEST_SCALE, ...counting.map(({ score }) => Math.abs(score)));
  draw(summary, pawns(total), counting.flatMap((theme) => themeRows(theme, terms, scale)));
}

function drawHelp() {
  const term = state.study?.explanation.terms.find(({ name }) => name === state.pointedTerm);
  const counts = term?.white || term?.black ? ` White ${term.white}, Black ${term.black}.` : '';
  const help = term ? [html('code', {}, term.name), ` ${term.description}${counts}`] : [];
  byId('term-help').replaceChildren(...(term ? help : ['Point at a theme to light its squares. Open it to see its terms.']));
}

export function showWhy() {
  watch(['study', 'panel'], drawChart);
  watch(['node', 'sitting'], () => shown().outcome && drawChart());
  watch(['study', 'game', 'node'], () => dim(byId('why'), state.study?.fen !== shown().fen));
  watch(['study', 'pointedTerm'], drawHelp);
}
