// Under the moves of a game that is loaded or finished: where it left the user's repertoire.

import { showNode } from '../actions.js';
import { byId } from '../dom.js';
import { COLORS, isHuman } from '../game.js';
import { findDepartures, hasOwnLines, sideByName, tellDeparture } from '../repertoire.js';
import { gameLine, gameMoves, resultOf } from '../scoresheet.js';
import { state, watch } from '../store.js';
import { restartable } from '../tasks.js';

const button = byId('departure');

const draw = restartable(async (signal) => {
  const { game, attempt } = state;
  const isShown = hasOwnLines() && !attempt && game.head > 0 && (game.loaded || resultOf(game));
  const humans = COLORS.filter(isHuman);
  const told = isShown && tellDeparture((await findDepartures([game]))[0], humans.length === 1 ? humans[0] : sideByName(game));
  if (signal.aborted) return;
  button.hidden = !told;
  if (!told) return;
  button.textContent = told.text;
  button.onclick = () => showNode(state.game, gameLine(state.game)[told.plies] ?? state.game.head);
});

export function initDeparture() {
  watch(['gameId'], () => (button.hidden = true));
  watch(['book', 'playerName'], draw);
  // Analysis changes the game's value too, but not its moves.
  let drawnFor = '';
  watch(['game'], () => {
    const subject = `${state.gameId} ${gameMoves(state.game)} ${resultOf(state.game)?.result}`;
    if (subject !== drawnFor) draw();
    drawnFor = subject;
  });
}
