// Judges the moves of a drill against its line, and remembers how each position went.

import { afterHit, afterMiss } from './schedule.js';
import { state, update } from './store.js';

/** @import { Attempt, Choice, Drill, MoveVerdict, Ply } from './types.js' */

/** @type {(card: string | null, isHit: boolean) => void} */
export function grade(card, isHit) {
  if (!card) return;
  update({ cards: { ...state.cards, [card]: isHit ? afterHit(state.cards[card], Date.now()) : afterMiss(Date.now()) } });
}

/** @type {(san: string, choice?: Choice) => string} What the user's book says of a move. */
function remarkOn(san, choice) {
  const remarks = [choice?.comment, choice?.isMarked && 'Your book marks it as bad.'].filter(Boolean);
  return remarks.length > 0 ? `${san}: ${remarks.join(' ')}` : '';
}

/**
 * @param {Attempt} attempt
 * @param {Drill} drill
 * @param {number} index Of the move in the line.
 * @param {Ply} played
 * @returns {MoveVerdict}
 */
export function judgeDrill({ toldAt }, { steps }, index, played) {
  const [{ move, card, choices }, reply, next] = steps.slice(index);
  const [wanted, chosen] = [move, played].map(({ uci }) => choices.find((choice) => choice.move === uci));
  // Playing a move that has just been shown proves nothing.
  if (toldAt !== index) grade(card, Boolean(chosen?.isRight));
  if (played.uci === move.uci) {
    return { verdict: next ? 'right' : 'solved', reply: reply?.move, answer: next?.move.uci, remark: remarkOn(move.san, wanted) };
  }
  const remark = [remarkOn(move.san, wanted), remarkOn(played.san, chosen)].filter(Boolean).join('\n');
  return chosen?.isRight
    ? { verdict: 'other', remark, correction: `${played.san} is in your lines too. This one goes on with ${move.san}.` }
    : { verdict: 'wrong', remark, correction: `${played.san} leaves your lines. Your move is ${move.san}.` };
}
