// The move list with its variations, the opening's name and the comment on the move shown.

import { showNode } from '../actions.js';
import { byId, dim, html, placeRows, setText } from '../dom.js';
import { annotationOf, moveNumber } from '../format.js';
import { state, watch, watchDeferred } from '../store.js';

/** @import { Node } from '../types.js' */
/** @typedef {{id: number, ply: number, text: string, kinds: string}} Cell */
/** @typedef {{depth: number, cells: Cell[]}} Row A numbered pair of the game at depth 0, or a stretch of a variation. */

/** Clock times and the like, which programs keep in comments. */
const COMMANDS = /\[%[^\][]*\]/g;
const MAX_INDENT = 6;

const list = byId('moves');
/** @type {Map<string, HTMLElement>} Keyed by content, so that only the rows that changed are rebuilt. */
let drawn = new Map();

/** @param {Node} node */
const commentsOn = ({ intro, comment, note }) => [intro, comment, note?.text].join(' ').replace(COMMANDS, '').trim();

function rowsOfGame() {
  const { nodes, head } = state.game;
  /** @type {Row[]} */
  const rows = [];
  /** @type {(first: number, ply: number, depth: number) => void} */
  function addLine(first, ply, depth) {
    /** @type {Row | null} */
    let row = null;
    for (let id = first; id; [id] = nodes[id].children, ply++) {
      const node = nodes[id];
      if (depth === 0 && node.parent === head) return nodes[head].children.forEach((after) => addLine(after, ply, 1));
      if (!row || (depth === 0 && node.ply.turn === 'black')) rows.push(row = { depth, cells: [] });
      const numbered = depth > 0 && (row.cells.length === 0 || node.ply.turn === 'black');
      const isFirst = depth > 0 && id === first;
      const kinds = [node.note?.kind, commentsOn(node) && 'commented', isFirst && 'first'];
      const text = (numbered ? `${moveNumber(node.ply)} ` : '') + node.ply.san + annotationOf(node);
      row.cells.push({ id, ply, text, kinds: kinds.filter(Boolean).join(' ') });
      const [main, ...others] = nodes[node.parent].children;
      if (main !== id || others.length === 0 || node.parent === head) continue;
      for (const variation of others) addLine(variation, ply, depth + 1);
      row = null;
    }
  }
  addLine(nodes[0].children[0], 1, 0);
  return rows;
}

/** @param {Row} row */
function elementOf({ depth, cells }) {
  const buttons = cells.map(({ id, ply, text, kinds }) => (
    html('button', { class: kinds, 'data-node': id, 'data-ply': ply, tabindex: -1 }, text)
  ));
  if (depth > 0) {
    const variation = html('div', { class: 'variation' }, ...buttons);
    variation.style.setProperty('--depth', String(Math.min(depth, MAX_INDENT)));
    return variation;
  }
  const { ply } = state.game.nodes[cells[0].id];
  const gap = ply.turn === 'white' ? [html('span', { class: 'gap' }, '…')] : [];
  return html('div', { class: 'pair' }, html('span', { class: 'number' }, moveNumber(ply).slice(0, -1)), ...gap, ...buttons);
}

function drawList() {
  const old = drawn;
  drawn = new Map(rowsOfGame().map((row) => {
    const content = JSON.stringify([state.gameId, row]);
    return [content, old.get(content) ?? elementOf(row)];
  }));
  placeRows(list, [...drawn.values()]);
}

function markCurrent() {
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  list.querySelector(`[data-node="${state.node}"]`)?.setAttribute('aria-current', 'true');
  scrollToCurrent();
}

/** Scrolls the list alone: scrollIntoView would move a phone's page away from the board. */
function scrollToCurrent() {
  const current = list.querySelector('[aria-current]');
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

function drawComment() {
  const comment = byId('comment');
  comment.textContent = commentsOn(state.game.nodes[state.node]);
  comment.hidden = !comment.textContent;
}

function drawOpening() {
  dim(byId('opening'), !state.positionInfo);
  if (!state.positionInfo) return;
  const unnamed = state.game.start ? 'From a set position' : state.node === 0 ? 'Starting position' : 'Unnamed opening';
  byId('opening').title = state.positionInfo.opening ?? unnamed;
  setText(byId('opening'), byId('opening').title);
}

export function initMoveList() {
  watchDeferred(['game'], drawList);
  watchDeferred(['game', 'node'], markCurrent);
  watchDeferred(['game', 'node'], drawComment);
  watch(['positionInfo'], drawOpening);
  new ResizeObserver(scrollToCurrent).observe(list);
  list.onclick = ({ target }) => {
    if (target instanceof HTMLElement && state.game.nodes[Number(target.dataset.node)]) {
      showNode(state.game, Number(target.dataset.node));
    }
  };
}
