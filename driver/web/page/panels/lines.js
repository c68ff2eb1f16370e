// The evaluation bar, the score and the best lines, as the engine finds them.

import { analysisShown, currentLines } from '../analysis.js';
import { byId, dim, html, inputById, onPoint, setText } from '../dom.js';
import { whiteShare } from '../format.js';
import { shown, solving } from '../game.js';
import { state, update, watch } from '../store.js';
import { submit } from '../submit.js';

const LINES = 3;

/** The row under the pointer. Its move changes as the search deepens. */
let pointedRow = -1;
const point = () => update({ pointedMove: currentLines()[pointedRow]?.move ?? '' });

/** The rows stay and only their text changes, so that a click is not lost to an update. */
const rows = Array.from({ length: LINES }, (_, index) => {
  const row = html('button', { class: 'line' }, html('strong'), html('span'));
  row.onclick = () => submit(currentLines()[index]?.move);
  onPoint(row, (pointed) => {
    pointedRow = pointed ? index : -1;
    point();
  });
  return row;
});

function drawScore() {
  // The last position's score stands for the moment that an answer takes, but not while none can come.
  const isWanted = analysisShown() && (state.online || state.analysis?.fen === shown().fen);
  const analysis = isWanted ? state.analysis : null;
  const score = analysis?.score;
  setText(byId('score'), score?.text ?? '');
  const speed = analysis?.nps ? ` · ${Math.round(analysis.nps / 1000).toLocaleString('en')} kN/s` : '';
  const idle = solving() ? 'No analysis during an exercise' : state.analysing ? '' : 'Analysis is off';
  setText(byId('effort'), analysis?.depth ? `depth ${analysis.depth}${speed}` : idle);

  const gauge = byId('gauge');
  gauge.classList.toggle('idle', !isWanted);
  gauge.classList.toggle('flipped', state.bottom === 'black');
  gauge.ariaLabel = `Evaluation: ${score?.text ?? 'none'}`;
  if (score || !isWanted) gauge.style.setProperty('--white', whiteShare(score?.cp ?? 0).toFixed(2));
}

function drawLines() {
  byId('lines').hidden = !analysisShown();
  for (const id of ['lines', 'score']) dim(byId(id), state.analysis?.fen !== shown().fen);
  if (pointedRow >= 0) point();
  rows.forEach((row, index) => {
    const line = state.analysis?.lines[index];
    row.disabled = !line;
    row.title = line?.text ?? '';
    setText(row.children[0], line?.score.text ?? '');
    setText(row.children[1], row.title);
  });
}

export function showLines() {
  const toggle = inputById('analysing');
  toggle.onchange = () => update({ analysing: toggle.checked, analysis: null });
  watch(['analysing'], () => (toggle.checked = state.analysing));
  byId('lines').append(...rows);
  watch(['analysis', 'analysing', 'attempt', 'bottom', 'node', 'sitting', 'online'], drawScore);
  watch(['analysis', 'analysing', 'attempt', 'game', 'node'], drawLines);
}
