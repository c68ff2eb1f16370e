// The evaluation bar, the score and the best lines, as the engine finds them.

import { analysisShown, currentLines, knownResult } from '../analysis.js';
import { byId, dim, html, inputById, onHover, setText } from '../dom.js';
import { whiteShare } from '../format.js';
import { isSolving, shownPly } from '../game.js';
import { state, update, watch } from '../store.js';
import { submitMove } from '../submit.js';

/** @import { KnownResult, Score } from '../types.js' */

const LINES = 3;
/** @type {Record<KnownResult, Score>} A search may score a textbook draw as a large lead, and a win as a small one. */
const KNOWN_SCORES = {
  win: { cp: 10_000, text: 'White wins' },
  draw: { cp: 0, text: 'Draw' },
  loss: { cp: -10_000, text: 'Black wins' },
};

/** The row under the pointer. Its move changes as the search deepens. */
let hoveredRow = -1;
const updateHoveredMove = () => update({ hoveredMove: currentLines()[hoveredRow]?.move ?? '' });

/** The rows stay and only their text changes, so that a click is not lost to an update. */
const rows = Array.from({ length: LINES }, (_, index) => {
  const row = html('button', { class: 'line' }, html('strong'), html('span'));
  row.onclick = () => submitMove(currentLines()[index]?.move);
  onHover(row, (hovered) => {
    hoveredRow = hovered ? index : -1;
    updateHoveredMove();
  });
  return row;
});

/** @type {(score: Score) => Score} A known result replaces a score, but not a mate or the game's end. */
function withKnownResult(score) {
  const result = knownResult();
  return result && !shownPly().outcome && !score.text.startsWith('#') ? KNOWN_SCORES[result] : score;
}

function drawScore() {
  // The previous position's score stays until the next one arrives, unless the server is down.
  const isShown = analysisShown() && (state.online || state.analysis?.fen === shownPly().fen);
  const analysis = isShown ? state.analysis : null;
  const score = analysis?.score && withKnownResult(analysis.score);
  setText(byId('score'), score?.text ?? '');
  byId('score').classList.toggle('known', score !== analysis?.score);
  const speed = analysis?.nps ? ` · ${Math.round(analysis.nps / 1000).toLocaleString('en')} kN/s` : '';
  const idle = isSolving() ? 'No analysis during an exercise' : state.analysing ? '' : 'Analysis is off';
  setText(byId('search-info'), analysis?.depth ? `depth ${analysis.depth}${speed}` : idle);

  const bar = byId('eval-bar');
  bar.classList.toggle('idle', !isShown);
  bar.classList.toggle('flipped', state.bottom === 'black');
  bar.ariaLabel = `Evaluation: ${score?.text ?? 'none'}`;
  if (score || !isShown) bar.style.setProperty('--white', whiteShare(score?.cp ?? 0).toFixed(2));
}

function drawLines() {
  byId('lines').hidden = !analysisShown();
  for (const id of ['lines', 'score']) dim(byId(id), state.analysis?.fen !== shownPly().fen);
  if (hoveredRow >= 0) updateHoveredMove();
  rows.forEach((row, index) => {
    const line = state.analysis?.lines[index];
    row.disabled = !line;
    row.title = line?.text ?? '';
    setText(row.children[0], line?.score.text ?? '');
    setText(row.children[1], row.title);
  });
}

export function initEngineLines() {
  const toggle = inputById('analysing');
  toggle.onchange = () => update({ analysing: toggle.checked, analysis: null });
  watch(['analysing'], () => (toggle.checked = state.analysing));
  byId('lines').append(...rows);
  watch(['analysis', 'analysing', 'attempt', 'bottom', 'node', 'gameId', 'online', 'headline'], drawScore);
  watch(['analysis', 'analysing', 'attempt', 'game', 'node'], drawLines);
}
