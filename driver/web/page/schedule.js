// Spaced repetition: when each position of the repertoire comes back, and which line to drill next.

/** @import { Card, Cards, Deck } from './types.js' */

/** The days until a position comes back, after it was found once, twice and so on in a row. */
const INTERVALS = [1, 3, 7, 16, 35, 80, 180];

/** @type {(card: Card | undefined, now: number) => Card} Finding a move before it is due earns no longer rest. */
export function afterHit(card, now) {
  if (card && card.due > now) return card;
  const streak = (card?.streak ?? 0) + 1;
  const due = new Date(now);
  // From the start of that day, so that one session a day finds all that is due.
  due.setHours(24 * INTERVALS[Math.min(streak, INTERVALS.length) - 1], 0, 0, 0);
  return { due: due.getTime(), streak, seen: now };
}

/** @type {(now: number) => Card} A position that was missed is due at once. */
export const afterMiss = (now) => ({ due: now, streak: 0, seen: now });

/** @type {(deck: Deck, cards: Cards, now: number) => {due: number, unseen: number, next: number}} `next` may be infinite. */
export function countCards(deck, cards, now) {
  const times = deck.cards.flatMap((name) => cards[name]?.due ?? []);
  const next = times.reduce((first, time) => (time > now ? Math.min(first, time) : first), Infinity);
  return { due: times.filter((time) => time <= now).length, unseen: deck.cards.length - times.length, next };
}

/**
 * The line with the position that has been due longest, or else with a new one, or else any.
 * `from` counts the user's moves in it before the first that needs practice.
 * @type {(deck: Deck, cards: Cards, now: number) => {at: number, from: number}}
 */
export function nextLine(deck, cards, now) {
  const dueTimes = deck.cards.map((name) => cards[name]?.due ?? now + 0.5);
  const needsPractice = (/** @type {number} */ index) => dueTimes[index] < now + 1;
  const oldest = dueTimes.indexOf(dueTimes.reduce((a, b) => Math.min(a, b)));
  if (!needsPractice(oldest)) return { at: deck.lines[Math.floor(Math.random() * deck.lines.length)].at, from: 0 };
  /** @param {Deck['lines'][number]} line */
  const worth = (line) => (line.cards.includes(oldest) ? line.cards.filter(needsPractice).length : 0);
  const { at, cards: indices } = deck.lines.reduce((best, line) => (worth(line) > worth(best) ? line : best));
  return { at, from: indices.findIndex(needsPractice) };
}
