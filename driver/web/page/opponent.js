// Asks the computer players for their moves.

import { ask } from './api.js';
import { append, ending, isHuman, latest, lineTo } from './game.js';
import { other } from './format.js';
import { state, update, watch } from './store.js';
import { serial, sleep } from './tasks.js';

/** The least time for a move, so that the eye can follow: against a person, and between two programs. */
const ANSWER_MS = 250;
const WATCHING_MS = 600;

export const computerToMove = () => !isHuman(latest().turn) && !ending();

export function followOpponent() {
  const move = serial(async () => {
    if (!state.facts || state.paused || !computerToMove()) return;
    const { game, book } = state;
    const { turn } = latest();
    const seat = { ...game[turn], weights: game[turn].weights ?? state.weights };
    const wanted = () => state.game === game && !state.paused;
    const pace = sleep(isHuman(other(turn)) ? ANSWER_MS : WATCHING_MS);
    try {
      const answer = await ask('move', { line: lineTo(), seat, book });
      await pace;
      if (!wanted()) return;
      if (answer.ply) append(answer.ply);
      else update({ game: { ...game, ending: answer.ending } });
    } catch (error) {
      if (wanted()) update({ paused: true });
      throw error;
    }
  });
  watch(['game', 'facts', 'paused'], move);
}
