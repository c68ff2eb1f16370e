// Under the chart: why the engine's best move is best, and what it thinks of the user's last move.

import { analysisShown, currentLines } from '../analysis.js';
import { backgroundApi } from '../api.js';
import { byId, html, onHover } from '../dom.js';
import { moveNumber } from '../format.js';
import { inAnalysis, isHuman, movesTo } from '../game.js';
import { state, update, watch, watchDeferred } from '../store.js';
import { restartable, sleep } from '../tasks.js';

/** @import { Reason } from '../types.js' */
/** @typedef {{identity: unknown[], ask: () => Promise<Reason & {heading: string}>}} Question */

/** So that stepping through a game does not send a request for each move. */
const DEBOUNCE_MS = 200;
/** The best move changes often in a shallow search. */
const MIN_DEPTH = 8;

/** @returns {Question | null} */
function aboutBestMove() {
  const [best, second] = currentLines();
  if (!best || !state.analysis || (state.analysis.depth < MIN_DEPTH && !state.analysis.done)) return null;
  const { weights, analysis: { fen, done } } = state;
  return {
    identity: [fen, best.move, done, weights],
    ask: async () => {
      const lines = [best, second].filter(Boolean).map(({ score, pv }) => ({ cp: score.cp, pv }));
      const reason = await backgroundApi('best-reason', { line: movesTo(state.node), weights, lines });
      return { ...reason, heading: reason.text.startsWith(reason.san) ? 'Best now:' : `Best now: ${reason.san}.` };
    },
  };
}

/** @returns {Question | null} The last move by a human, even after the engine's reply, which comes too soon to read it. */
function aboutMoveTried() {
  const { game: { nodes }, weights, node } = state;
  const tried = [node, nodes[node].parent].find((id) => id > 0 && (inAnalysis() || isHuman(nodes[nodes[id].parent].ply.turn)));
  if (!tried || !nodes[tried].ply.from) return null;
  const { ply } = nodes[tried];
  const heading = `${moveNumber(ply)} ${ply.san}`;
  return {
    identity: [ply, weights],
    ask: async () => ({ ...await backgroundApi('tried-reason', { line: movesTo(tried), weights }), heading }),
  };
}

/** @type {(paragraph: HTMLElement, question: () => Question | null) => void} */
function bindReason(paragraph, question) {
  const current = () => (state.panel === 'why' && analysisShown() ? question() : null);
  /** @type {string[]} */
  let squares = [];
  onHover(paragraph, (hovered) => update({ highlights: hovered ? { white: squares, black: [] } : null }));
  const answer = restartable(async (signal) => {
    await sleep(DEBOUNCE_MS, signal);
    const reason = !signal.aborted && await current()?.ask();
    if (!reason || signal.aborted) return;
    squares = reason.squares;
    paragraph.replaceChildren(html('strong', {}, reason.heading), ' ', reason.text);
    paragraph.hidden = false;
  });
  /** @type {unknown[]} */
  let asked = [];
  watchDeferred(['game', 'node', 'analysis', 'analysing', 'attempt', 'weights', 'panel'], () => {
    const identity = current()?.identity ?? [];
    if (identity.length === asked.length && identity.every((part, index) => part === asked[index])) return;
    // Keep the old text while a new one for the same position loads.
    paragraph.hidden ||= identity[0] !== asked[0];
    asked = identity;
    answer();
  });
}

export function initReasons() {
  bindReason(byId('why-best'), aboutBestMove);
  bindReason(byId('why-tried'), aboutMoveTried);
  watch(['analysing', 'attempt'], () => (byId('reasons').hidden = !analysisShown()));
}
