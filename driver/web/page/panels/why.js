// The evaluation as a bar chart: the themes with their sentences, each of which expands into its terms.

import { byId, dim, html, onHover, replaceRows } from '../dom.js';
import { apportion, capitalize, formatPawns, formatResult } from '../format.js';
import { shownPly } from '../game.js';
import { state, update, watch } from '../store.js';

/** @import { Term, Theme } from '../types.js' */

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

/** @type {(theme: Theme, terms: Term[], scale: number) => HTMLElement[]} */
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
  const own = expanded.has(name) ? rounded(terms.filter((term) => term.theme === name), score) : [];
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
  const { outcome } = shownPly();
  if (state.panel !== 'why') return;
  if (outcome) return draw(`The game is over: ${outcome.reason}.`, formatResult(outcome.result), []);
  if (!state.evalInfo) return;
  const { summary, themes, terms } = state.evalInfo.explanation;
  const total = Math.round(state.evalInfo.explanation.total);
  const nonZero = rounded(themes, total).filter(({ score }) => score !== 0);
  const scale = Math.max(MIN_SCALE, ...nonZero.map(({ score }) => Math.abs(score)));
  draw(summary, formatPawns(total), nonZero.flatMap((theme) => themeRows(theme, terms, scale)));
}

function drawHelp() {
  const term = state.evalInfo?.explanation.terms.find(({ name }) => name === state.hoveredTerm);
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
