// The move list, the opening's name and the comment on the move shown.

import { byId, html } from '../dom.js';
import { goTo } from '../game.js';
import { state, watch } from '../store.js';

/** Clock times and the like, which programs keep in comments. */
const COMMANDS = /\[%[^\][]*\]/g;

const list = byId('moves');

function drawList() {
  const cells = state.plies.slice(1).flatMap((ply, index) => {
    const before = state.plies[index];
    const move = html('button', { 'data-ply': index + 1, tabindex: -1 }, ply.san);
    const number = html('span', { class: 'number' }, String(before.number));
    if (before.turn === 'white') return [number, move];
    return index === 0 ? [number, html('span', { class: 'gap' }, '…'), move] : [move];
  });
  list.replaceChildren(...cells);
}

function markCurrent() {
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  list.querySelector(`[data-ply="${state.cursor}"]`)?.setAttribute('aria-current', 'true');
  scrollToCurrent();
}

/** Scrolls the list alone: scrollIntoView would move a phone's page away from the board. */
function scrollToCurrent() {
  const current = list.querySelector('[aria-current]');
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

function drawComment() {
  const comment = byId('comment');
  comment.textContent = (state.game.comments[state.cursor] ?? '').replace(COMMANDS, '').trim();
  comment.hidden = !comment.textContent;
}

function drawOpening() {
  if (!state.facts) return;
  const unnamed = state.game.start ? 'From a set position' : state.cursor === 0 ? 'Starting position' : 'Unnamed opening';
  byId('opening').textContent = byId('opening').title = state.facts.opening ?? unnamed;
}

export function showMoves() {
  watch(['plies'], drawList);
  watch(['plies', 'cursor'], markCurrent);
  watch(['game', 'cursor'], drawComment);
  watch(['facts'], drawOpening);
  new ResizeObserver(scrollToCurrent).observe(list);
  list.onclick = ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.ply) goTo(Number(target.dataset.ply));
  };
}
