//! Ratings and levels: which moves are a person's, and which the search's.

use lucena::Position;
use lucena::levels::{self, MAX_ELO};
use lucena::measures::lead;
use rand::{Rng, RngExt};

/// Above this rating a growing share of the moves is searched, since a person sees further than the model does.
const TOP_OF_MODEL: u32 = 2400;
/// The nodes of a searched move up to that rating. Above it they double every `ELO_TO_DOUBLE` points.
const BASE_NODES: f64 = 20_000.0;
const ELO_TO_DOUBLE: f64 = 200.0;
/// With this lead in pawns, and so many plies without a capture or a pawn's move, a win needs a plan.
const WINNING_LEAD: i32 = 3;
const STALLED_PLIES: u32 = 20;

/// A rating, as in Lichess blitz.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength(u32);

/// How one move is chosen.
#[derive(Debug, PartialEq, Eq)]
pub enum Method {
    /// The best that a search finds, with at most so many nodes.
    Search(Option<u64>),
    /// As a person of this rating would.
    Imitate(u32),
}

impl Strength {
    pub fn of_level(level: u8) -> Self {
        Self(levels::elo_of(level))
    }

    pub fn of_elo(elo: u32) -> Self {
        Self(elo)
    }

    /// At full strength `rng` is not used.
    pub fn method(self, position: &Position, rng: &mut impl Rng) -> Method {
        if self.0 == MAX_ELO {
            return Method::Search(None);
        }
        let above = f64::from(self.0.saturating_sub(TOP_OF_MODEL));
        let way_up = above / f64::from(MAX_ELO - TOP_OF_MODEL);
        // The share starts slowly, since a few searched moves already add much strength.
        if rng.random_bool(way_up * (1.0 + way_up) / 2.0) || needs_technique(position) {
            return Method::Search(Some((BASE_NODES * (above / ELO_TO_DOUBLE).exp2()) as u64));
        }
        Method::Imitate(self.0)
    }
}

/// People finish a won game by a method that they have learnt. The model chooses each move by itself, and would
/// wander until the fifty-move rule.
fn needs_technique(position: &Position) -> bool {
    let (board, side) = (position.board(), position.side_to_move());
    board.colors(!side).len() == 1
        || (lead(board, side) >= WINNING_LEAD && position.halfmove_clock() >= STALLED_PLIES)
}

#[cfg(test)]
mod tests {
    use lucena::levels::MIN_ELO;
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    /// How many of a thousand moves are searched.
    fn searched(elo: u32, fen: &str) -> usize {
        let (position, mut rng) = (Position::from_fen(fen).unwrap(), StdRng::seed_from_u64(1));
        (0..1000).filter(|_| Strength(elo).method(&position, &mut rng) != Method::Imitate(elo)).count()
    }

    #[test]
    fn the_search_takes_over_towards_the_top_and_where_a_win_has_stalled() {
        let shares =
            [MIN_ELO, TOP_OF_MODEL, 2600, 3000, MAX_ELO].map(|elo| searched(elo, lucena::STARTPOS_FEN));
        assert!(shares[1] == 0 && shares[1..].is_sorted_by(|a, b| a < b) && shares[4] == 1000, "{shares:?}");
        let ahead = |plies| searched(MIN_ELO, &format!("4k3/p7/8/8/8/8/P7/R3K3 w - - {plies} 60"));
        assert_eq!([ahead(STALLED_PLIES - 1), ahead(STALLED_PLIES)], [0, 1000]);
    }
}
