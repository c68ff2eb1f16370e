// The hint, in steps: the idea, the piece, and the move with its reason.

import { api } from '../api.js';
import { arrowOf } from '../board/arrows.js';
import { byId } from '../dom.js';
import { hintExercise } from '../exercises.js';
import { isSolving, movesTo, shownPly } from '../game.js';
import { state, update, watch } from '../store.js';
import { showError } from '../toast.js';

/** @typedef {Pick<import('../store.js').State, 'hint' | 'hintText'>} Step */

/** @type {Step[]} Those of the position on the board. */
let steps = [];
let isAsking = false;

async function ask() {
  const [asked, { weights }] = [shownPly(), state];
  const { move, san, idea, piece, reason, plan } = await api('hint', { line: movesTo(state.node), weights });
  if (shownPly() !== asked || state.weights !== weights) return;
  steps = [
    { hint: null, hintText: `${idea} Another hint names the piece.` },
    { hint: arrowOf(move.slice(0, 2).repeat(2), 'hint'), hintText: `${piece} Another hint gives the move.` },
    { hint: arrowOf(move, 'hint'), hintText: [reason ?? `${san}.`, plan].filter(Boolean).join(' ') },
  ];
  update(steps[0]);
}

async function next() {
  if (isSolving()) return hintExercise();
  if (state.hintText) return update(steps[steps.findIndex(({ hintText }) => hintText === state.hintText) + 1] ?? {});
  if (isAsking) return;
  isAsking = true;
  await ask().finally(() => (isAsking = false));
}

export function initHint() {
  byId('hint').onclick = () => next().catch(showError);
  watch(['weights'], () => state.hintText && update({ hint: null, hintText: '' }));
  watch(['hintText'], () => {
    Object.assign(byId('hint-text'), { textContent: `Hint: ${state.hintText}`, hidden: !state.hintText });
  });
}
