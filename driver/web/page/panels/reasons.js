// Under the chart: why the engine's best move is best, and what it holds against the move that the user tried.

import { analysisShown, currentLines } from '../analysis.js';
import { ask } from '../api.js';
import { byId, html, onPoint } from '../dom.js';
import { moveNumber } from '../format.js';
import { isHuman, lineTo } from '../game.js';
import { state, update, watch, watchSoon } from '../store.js';
import { serial, sleep } from '../tasks.js';

/** @import { Reason } from '../types.js' */
/** @typedef {{identity: unknown[], ask: () => Promise<Reason & {heading: string}>}} Question */

/** Whoever steps through a game does not ask about each move. */
const REST_MS = 200;
/** The best move changes often in a shallow search. */
const LEAST_DEPTH = 8;

/** @returns {Question | null} */
function aboutBestMove() {
  const [best, second] = currentLines();
  if (!best || !state.analysis || (state.analysis.depth < LEAST_DEPTH && !state.analysis.done)) return null;
  const { weights, analysis: { fen, done } } = state;
  return {
    identity: [fen, best.move, done, weights],
    ask: async () => {
      const lines = [best, second].filter(Boolean).map(({ score, pv }) => ({ cp: score.cp, pv }));
      const reason = await ask('best-reason', { line: lineTo(state.node), weights, lines });
      return { ...reason, heading: reason.text.startsWith(reason.san) ? 'Best now:' : `Best now: ${reason.san}.` };
    },
  };
}

/** @returns {Question | null} The last move by a person: a program's answer follows too soon to read about it first. */
function aboutMoveTried() {
  const { game: { nodes }, weights, node } = state;
  const tried = [node, nodes[node].parent].find((id) => id > 0 && isHuman(nodes[nodes[id].parent].ply.turn));
  if (!tried || !nodes[tried].ply.from) return null;
  const { ply } = nodes[tried];
  const heading = `${moveNumber(ply)} ${ply.san}`;
  return {
    identity: [ply, weights],
    ask: async () => ({ ...await ask('tried-reason', { line: lineTo(tried), weights }), heading }),
  };
}

/** @type {(paragraph: HTMLElement, question: () => Question | null) => void} */
function follow(paragraph, question) {
  const current = () => (state.panel === 'why' && analysisShown() ? question() : null);
  /** @type {string[]} */
  let squares = [];
  onPoint(paragraph, (pointed) => update({ lit: pointed ? { white: squares, black: [] } : null }));
  const answer = serial(async (outdated) => {
    await sleep(REST_MS, outdated);
    const reason = !outdated.aborted && await current()?.ask();
    if (!reason || outdated.aborted) return;
    squares = reason.squares;
    paragraph.replaceChildren(html('strong', {}, reason.heading), ' ', reason.text);
    paragraph.hidden = false;
  });
  /** @type {unknown[]} */
  let asked = [];
  watchSoon(['game', 'node', 'analysis', 'analysing', 'attempt', 'weights', 'panel'], () => {
    const identity = current()?.identity ?? [];
    if (identity.length === asked.length && identity.every((part, index) => part === asked[index])) return;
    // A reason stands while the engine looks again at the same position.
    paragraph.hidden ||= identity[0] !== asked[0];
    asked = identity;
    answer();
  });
}

export function showReasons() {
  follow(byId('why-best'), aboutBestMove);
  follow(byId('why-tried'), aboutMoveTried);
  watch(['analysing', 'attempt'], () => (byId('reasons').hidden = !analysisShown()));
}
