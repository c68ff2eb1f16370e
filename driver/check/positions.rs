//! Awkward positions and whole games, put to a program through the referee, in any protocol.

use lucena::{Color, Game, Move, Position, Termination};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::probe::{Finding, Probe, Verdict, game, heed, require};
use crate::game::{Clocks, Referee, Scoresheet};
use crate::players::{PlayerSpec, Seed};

const SEED: Seed = Seed { run: Some(1), game: 0 };
const MOST_MOVES: &str = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1";
const GAME_MOVES: u32 = 30;
const LONG_GAME_PLIES: usize = 600;

/// A position in which a program that has misread a rule is all but sure to play an illegal move, or none.
pub struct Case {
    pub name: &'static str,
    pub about: &'static str,
    fen: &'static str,
    moves: &'static str,
}

const fn case(name: &'static str, about: &'static str, fen: &'static str, moves: &'static str) -> Case {
    Case { name, about, fen, moves }
}

#[rustfmt::skip]
pub const CASES: [Case; 11] = [
    case("black_to_move", "starts from a position with Black to move", "4k3/p6p/8/8/8/8/P6P/4K3 b - - 0 9", ""),
    case("en_passant", "takes en passant where nothing else is legal", "8/8/p7/k1K5/p7/8/1P6/8 w - - 0 1", "b4+"),
    case("en_passant_fen", "reads the square for that from a FEN", "8/8/p7/k1K5/pP6/8/8/8 b - b3 0 1", ""),
    case("en_passant_pin", "does not take en passant into check", "7k/2p5/8/KP5r/8/8/8/8 b - - 0 1", "c5"),
    case("en_passant_told", "removes a pawn that was taken en passant", "8/3p4/8/R3P2k/8/8/1q6/7K b - - 0 1", "d5 exd6+"),
    case("promotion", "promotes where nothing else is legal", "k7/P7/1K6/8/8/8/7p/8 b - - 0 1", ""),
    case("underpromotion", "sees the check of a new knight", "8/4P1kp/8/8/8/8/q7/7K w - - 0 1", "e8=N+"),
    case("castling_short", "moves the rook when told of O-O", "5k2/1b5p/8/8/8/8/P7/4K2R w K - 0 1", "O-O+"),
    case("castling_long", "moves the rook when told of O-O-O", "3k4/p5b1/8/8/8/8/7P/R3K3 w Q - 0 1", "O-O-O+"),
    case("chess960", "follows castling in Chess960", "5k2/1b5p/8/8/8/8/P7/6KR w H - 0 1", "O-O+"),
    case("fifty_moves", "moves with one ply left of the fifty moves", "4k3/p6p/8/8/8/8/P6P/1R2K3 w - - 99 80", ""),
];

impl Case {
    pub fn put_to(&self, probe: &mut Probe) -> Verdict {
        ask(probe, game(self.fen, self.moves))
    }
}

pub fn first_move(probe: &mut Probe) -> Verdict {
    ask(probe, Game::default())
}

fn ask(probe: &mut Probe, game: Game) -> Verdict {
    probe.note(&game);
    let player = probe.player()?;
    player.check_opening(&game).map_err(|refusal| Finding::Skipped(refusal.to_string()))?;
    judge(&Referee::one_move(game, player, Some(SEED), Clocks::Own)?)
}

fn judge(sheet: &Scoresheet) -> Verdict {
    require(sheet.fault.is_none(), || sheet.fault.clone().unwrap_or_default())?;
    heed(sheet.warnings.iter().map(|(_, warning)| warning))?;
    match sheet
        .outcome
        .filter(|outcome| outcome.termination == Termination::Resignation && sheet.notes.is_empty())
    {
        Some(_) => Err(Finding::Skipped("it resigned".into())),
        None => Ok(()),
    }
}

/// No game comes near this position.
pub fn many_moves(probe: &mut Probe) -> Verdict {
    ask(probe, game(MOST_MOVES, "")).map_err(Finding::soften)
}

pub fn long_game(probe: &mut Probe) -> Verdict {
    ask(probe, wandering_game())
}

/// Quiet moves at random, with a pawn's move whenever the fifty are running out.
fn wandering_game() -> Game {
    let (mut game, mut chance) = (Game::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    while game.moves().len() < LONG_GAME_PLIES {
        let position = game.position();
        let is_new = |next: &Position| game.positions().iter().all(|old| old.key() != next.key());
        let merit = |mv: &Move| {
            let next = position.after(*mv);
            let is_timely = (next.halfmove_clock() == 0) == (position.halfmove_clock() > 60);
            (!next.in_check() && next.has_legal_move(), position.captured_by(*mv).is_none(), is_timely)
        };
        let mut moves = position.legal_moves();
        let best = moves.iter().map(merit).max();
        moves.retain(|mv| Some(merit(mv)) == best);
        let mut draws = std::iter::repeat_with(|| moves.choose(&mut chance).copied()).take(20).flatten();
        let Some(mv) = draws.find(|&mv| is_new(&position.after(mv))) else { break };
        game.play(mv);
    }
    game
}

pub fn whole_games(probe: &mut Probe) -> Verdict {
    let mut opponent = PlayerSpec::parse("greedy")?.start()?;
    Color::ALL.into_iter().try_for_each(|color| {
        let mut referee = Referee::new(Game::default(), Some(GAME_MOVES));
        let mut players = [probe.player()?, &mut *opponent];
        players.rotate_left(color as usize);
        referee.play(players, SEED, &mut ())?;
        probe.note(&referee.sheet().game);
        judge(referee.sheet())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_case_is_an_open_game_that_is_what_it_says() {
        let legal = |name| {
            let case = CASES.iter().find(|case| case.name == name).unwrap();
            let game = game(case.fen, case.moves);
            game.position().legal_moves().into_iter().map(|mv| game.position().uci(mv)).collect::<Vec<_>>()
        };
        assert!(CASES.iter().all(|case| game(case.fen, case.moves).outcome().is_none()));
        assert_eq!([legal("en_passant"), legal("en_passant_fen")], [["a4b3"]; 2]);
        assert!(!legal("en_passant_pin").contains(&"b5c6".into()));
        assert_eq!((legal("promotion").len(), game(MOST_MOVES, "").position().legal_moves().len()), (4, 218));
        assert!(
            CASES.iter().all(|case| game(case.fen, "").start().is_chess960() == (case.name == "chess960"))
        );
        let long = wandering_game();
        assert_eq!((long.moves().len(), long.outcome()), (LONG_GAME_PLIES, None));
        assert!(long.positions().iter().all(|position| position.halfmove_clock() < 100));
    }
}
