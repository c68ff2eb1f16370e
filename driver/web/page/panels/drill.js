// The trainer in the Book tab: how many positions are due, and the drill of a line.

import { api, backgroundApi } from '../api.js';
import { buttonById, byId, drawVerdict, setText } from '../dom.js';
import { leaveExercise, startExercise } from '../exercises.js';
import { capitalize } from '../format.js';
import { COLORS, isSolving } from '../game.js';
import { hasOwnLines } from '../repertoire.js';
import { countCards, nextLine } from '../schedule.js';
import { state, watch } from '../store.js';
import { restartable } from '../tasks.js';
import { showError } from '../toast.js';

/** @import { Attempt, Book, Color, Deck, Drill, StartPosition } from '../types.js' */

/** A page that is left open must notice the next day. */
const RECOUNT_MS = 60_000;
/** @type {Deck} */
const EMPTY = { cards: [], lines: [] };

/** @type {Record<Color, Deck> & {book: Book | null}} */
let decks = { white: EMPTY, black: EMPTY, book: null };

/** @param {Color} side */
async function start(side) {
  const { at, from } = nextLine(decks[side], state.cards, Date.now());
  /** @type {Pick<Drill, 'name' | 'steps'> & {start: StartPosition}} */
  const { name, start: position, steps } = await api('drill', { book: decks.book, side, at });
  const first = steps.indexOf(steps.filter(({ card }) => card)[from]);
  const moves = steps.map(({ move }) => move.uci);
  await startExercise({ kind: 'drill', name, steps }, { ...position, moves: moves.slice(0, first) }, side, moves[first]);
}

/** @param {Color} side */
function summaryOf(side) {
  if (decks[side].cards.length === 0) return 'No lines for this side';
  const { due, unseen, next } = countCards(decks[side], state.cards, Date.now());
  if (due + unseen > 0) return [due > 0 && `${due} due`, unseen > 0 && `${unseen} new`].filter(Boolean).join(', ');
  return `None due until ${new Date(next).toLocaleDateString('en', { day: 'numeric', month: 'short' })}`;
}

function drawCounts() {
  for (const color of COLORS) {
    buttonById(`drill-${color}`).disabled = decks[color].cards.length === 0;
    setText(byId(`due-${color}`), summaryOf(color));
  }
  const due = COLORS.reduce((sum, color) => sum + countCards(decks[color], state.cards, Date.now()).due, 0);
  setText(byId('due'), due > 0 ? String(due) : '');
  const { attempt } = state;
  if (attempt?.exercise.kind !== 'drill') return;
  setText(byId('drill-about'), [attempt.exercise.name, decks.book && summaryOf(attempt.solver)].filter(Boolean).join(' · '));
  buttonById('next-drill').disabled = decks[attempt.solver].cards.length === 0;
}

/** @param {Attempt} attempt */
function verdictOf({ progress, solver, flawless, correction }) {
  if (progress === 'solved') return flawless ? 'That is the whole line.' : 'That is the whole line, with help.';
  return correction ?? (progress === 'right' ? 'Right. Keep going.' : `Play your move as ${capitalize(solver)}.`);
}

function drawAttempt() {
  const { attempt } = state;
  const isDrill = attempt?.exercise.kind === 'drill';
  byId('drill').hidden = !isDrill;
  // The lists would give the moves away.
  byId('book').classList.toggle('drilling', isDrill && isSolving());
  if (!isDrill) return;
  drawVerdict('drill-verdict', verdictOf(attempt), attempt.progress);
  setText(byId('drill-remark'), attempt.remark);
}

export function initDrill() {
  for (const color of COLORS) byId(`drill-${color}`).onclick = () => start(color).catch(showError);
  byId('next-drill').onclick = () => state.attempt && start(state.attempt.solver).catch(showError);
  byId('leave-drill').onclick = leaveExercise;
  watch(['book'], restartable(async () => {
    const { book } = state;
    decks = { book, ...(hasOwnLines() ? await backgroundApi('decks', { book }) : { white: EMPTY, black: EMPTY }) };
    drawCounts();
  }));
  watch(['cards', 'attempt'], drawCounts);
  watch(['attempt'], drawAttempt);
  setInterval(drawCounts, RECOUNT_MS);
}
