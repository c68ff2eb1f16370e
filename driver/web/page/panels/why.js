// The static evaluation as a bar chart: the themes with their sentences, each of which expands into its terms.

import { unbiased } from '../analysis.js';
import { byId, dim, html, onHover, replaceRows } from '../dom.js';
import { apportion, capitalize, formatPawns } from '../format.js';
import { shownPly } from '../game.js';
import { state, update, watch } from '../store.js';

/** @import { EvalInfo, Term, Theme } from '../types.js' */

/** A bar of this many centipawns, or else the longest, fills its half. */
const MIN_SCALE = 50;

/** @type {Set<string>} */
const expanded = new Set();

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
    html('span', { class: 'title' }, capitalize(title)),
    html('span', { class: 'bar' }, score === 0 ? '' : bar),
    html('span', { class: 'value' }, formatPawns(score)),
  ];
}

/** @type {(term: Term, scale: number) => HTMLElement} */
function termRow(term, scale) {
  const row = html('div', { class: 'term', tabindex: 0, 'data-term': term.name }, ...cellsOf(term, scale));
  onHover(row, (hovered) => update({ hoveredTerm: hovered ? term.name : '' }));
  return row;
}

/** @type {(theme: Theme, terms: Term[], scale: number) => HTMLElement[]} The terms are the theme's own. */
function themeRows(theme, terms, scale) {
  const { name, text, score } = theme;
  const row = html(
    'button', { class: 'theme', 'data-theme': name, 'aria-expanded': String(expanded.has(name)) },
    ...cellsOf(theme, scale), html('span', { class: 'sentence' }, text),
  );
  onHover(row, (hovered) => update({ hoveredTheme: hovered ? name : '' }));
  row.onclick = () => {
    if (!expanded.delete(name)) expanded.add(name);
    drawChart();
  };
  const own = expanded.has(name) ? rounded(terms, score) : [];
  return [row, ...own.filter((term) => term.score !== 0).map((term) => termRow(term, scale))];
}

/** @type {(info: EvalInfo) => HTMLElement[]} The themes that have something to say, and then the sum of the others. */
function chartRows(info) {
  const { total, themes, terms } = unbiased(info);
  const all = rounded(themes, Math.round(total));
  const silent = all.filter(({ text }) => !text);
  const rest = silent.reduce((sum, { score }) => sum + score, 0);
  const other = { name: 'other', title: 'Other', text: '', squares: [], score: rest };
  const shown = [...all.filter(({ text }) => text), other].filter(({ score }) => score !== 0);
  const scale = Math.max(MIN_SCALE, ...shown.map(({ score }) => Math.abs(score)));
  return shown.flatMap((row) => {
    const names = (row === other ? silent : [row]).map(({ name }) => name);
    return themeRows(row, terms.filter(({ theme }) => names.includes(theme)), scale);
  });
}

/** @type {(info: EvalInfo) => string} How the score that the weights play by differs from the chart's, if it does. */
function biasText(info) {
  const bias = Math.round(info.explanation.total - unbiased(info).total);
  const side = info.fen.includes(' w ') ? 'White' : 'Black';
  return bias === 0 ? '' : `Both sides are weighed alike. Playing ${side}, these weights add a bias of ${formatPawns(bias)}.`;
}

function drawChart() {
  if (state.panel !== 'why') return;
  const info = shownPly().outcome ? null : state.evalInfo;
  const bias = info ? biasText(info) : '';
  byId('total').textContent = info && formatPawns(unbiased(info).total);
  Object.assign(byId('bias'), { textContent: bias, hidden: !bias });
  byId('term-sides').hidden = byId('term-help').hidden = !info;
  replaceRows(byId('terms'), info ? chartRows(info) : []);
}

function drawHelp() {
  const term = state.evalInfo && unbiased(state.evalInfo).terms.find(({ name }) => name === state.hoveredTerm);
  const counts = term?.white || term?.black ? ` White ${term.white}, Black ${term.black}.` : '';
  const help = term ? [html('code', {}, term.name), ` ${term.description}${counts}`] : [];
  byId('term-help').replaceChildren(...(term ? help : ['Point at a theme to highlight its squares. Click it to see its terms.']));
}

export function initWhy() {
  watch(['evalInfo', 'panel'], drawChart);
  watch(['node', 'gameId'], () => shownPly().outcome && drawChart());
  watch(['evalInfo', 'game', 'node'], () => dim(byId('why'), state.evalInfo?.fen !== shownPly().fen));
  watch(['evalInfo', 'hoveredTerm'], drawHelp);
}
