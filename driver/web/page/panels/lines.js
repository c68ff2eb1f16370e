// The evaluation bar, the score and the best lines, as the engine finds them.

import { analysisShown } from '../analysis.js';
import { byId, html, inputById, onPoint } from '../dom.js';
import { whiteShare } from '../format.js';
import { shown, solving } from '../game.js';
import { state, update, watch } from '../store.js';
import { submit } from '../submit.js';

const LINES = 3;

/** The rows stay and only their text changes, so that a click is not lost to an update. */
const rows = Array.from({ length: LINES }, (_, index) => {
  const row = html('button', { class: 'line' }, html('strong'), html('span'));
  const move = () => (state.analysis?.fen === shown().fen && state.analysis.lines[index]?.move) || '';
  row.onclick = () => submit(move());
  onPoint(row, (pointed) => update({ pointedMove: pointed ? move() : '' }));
  return row;
});

function drawScore() {
  const analysis = analysisShown() ? state.analysis : null;
  const score = analysis?.score;
  byId('score').textContent = score?.text ?? '';
  const speed = analysis?.nps ? ` · ${Math.round(analysis.nps / 1000).toLocaleString('en')} kN/s` : '';
  const idle = solving() ? 'No analysis during a puzzle' : state.analysing ? '' : 'Analysis is off';
  byId('effort').textContent = analysis?.depth ? `depth ${analysis.depth}${speed}` : idle;

  const gauge = byId('gauge');
  gauge.classList.toggle('idle', !analysisShown());
  gauge.classList.toggle('flipped', state.bottom === 'black');
  gauge.ariaLabel = `Evaluation: ${score?.text ?? 'none'}`;
  if (score || !analysisShown()) gauge.style.setProperty('--white', String(whiteShare(score?.cp ?? 0)));
}

function drawLines() {
  byId('lines').hidden = !analysisShown();
  byId('lines').classList.toggle('stale', state.analysis?.fen !== shown().fen);
  rows.forEach((row, index) => {
    const line = state.analysis?.lines[index];
    row.disabled = !line;
    row.children[0].textContent = line?.score.text ?? '';
    row.children[1].textContent = row.title = line?.text ?? '';
  });
}

export function showLines() {
  const toggle = inputById('analysing');
  toggle.onchange = () => update({ analysing: toggle.checked, analysis: null });
  watch(['analysing'], () => (toggle.checked = state.analysing));
  byId('lines').append(...rows);
  watch(['analysis', 'analysing', 'attempt', 'bottom'], drawScore);
  watch(['analysis', 'analysing', 'attempt', 'plies', 'cursor'], drawLines);
}
