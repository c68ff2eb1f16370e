// Where games left the user's repertoire, and who left it.

import { backgroundApi } from './api.js';
import { tagOf } from './describe.js';
import { capitalize } from './format.js';
import { COLORS } from './game.js';
import { gameMoves } from './scoresheet.js';
import { state } from './store.js';

/** @import { Color, GameRecord } from './types.js' */
/**
 * @typedef {object} Departure The last position of a game that one colour's lines have.
 * @property {number} plies
 * @property {Color} turn
 * @property {string | null} played The game's next move, with its number.
 * @property {string[]} expected The lines' moves.
 */
/** @typedef {Record<Color, Departure | null>} Departures */

/** So that the games of a large file fit in a request. */
const MAX_PLIES = 200;

export const hasOwnLines = () => state.book.text !== null || state.book.added.length > 0;

/** @type {(games: GameRecord[]) => Promise<Departures[]>} */
export async function findDepartures(games) {
  const openings = games.map((game) => (
    { start: game.start, chess960: game.chess960, moves: gameMoves(game).slice(0, MAX_PLIES) }
  ));
  const found = await backgroundApi('departures', { book: state.book, games: openings });
  return games.map((_, index) => ({ white: found.white[index], black: found.black[index] }));
}

/** @type {(game: GameRecord) => Color | undefined} The side that has the user's name. */
export function sideByName(game) {
  return COLORS.find((color) => state.playerName && tagOf(game, capitalize(color)) === state.playerName);
}

/**
 * @param {Departures} departures
 * @param {Color} [usersSide] If it is not known, the repertoire that was followed longer is told, by its colour.
 * @returns {{text: string, plies: number, isUsers?: boolean} | null} `plies` lead to the move that it names.
 */
export function tellDeparture(departures, usersSide) {
  const side = usersSide ?? ((departures.black?.plies ?? -1) > (departures.white?.plies ?? -1) ? 'black' : 'white');
  const departure = departures[side];
  if (!departure || departure.plies === MAX_PLIES) return null;
  const { plies, turn, played, expected } = departure;
  const repertoire = usersSide ? 'your repertoire' : `your repertoire for ${capitalize(side)}`;
  if (!played) return { text: `The game stayed in ${repertoire}.`, plies };
  if (expected.length === 0) return { text: `${capitalize(repertoire)} ends before ${played}.`, plies: plies + 1 };
  const who = !usersSide ? capitalize(turn) : turn === side ? 'You' : 'Your opponent';
  const text = `${who} left ${repertoire} with ${played}. It has ${expected.join(', ')}.`;
  return { text, plies: plies + 1, isUsers: turn === usersSide };
}
