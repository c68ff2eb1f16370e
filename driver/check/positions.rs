//! Edge-case positions and whole games, played through the referee in any protocol.

use lucena::{Color, Game, Position, Termination};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::subject::{CheckResult, Finding, TestSubject, check_warnings, game, require};
use crate::game::{Clocks, Referee, Scoresheet};
use crate::players::{PlayerSpec, Seed, best_by};

const SEED: Seed = Seed::new(Some(1), 0);
const MAX_MOVES_FEN: &str = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1";
const GAME_MOVES: u32 = 30;
const LONG_GAME_PLIES: usize = 600;

/// Positions in which a program that gets a rule wrong will almost surely play an illegal move, or none.
/// Each has a name, a description, a FEN and the moves played from it.
#[rustfmt::skip]
pub const CASES: [(&str, &str, &str, &str); 11] = [
    ("black_to_move", "starts from a position with Black to move", "4k3/p6p/8/8/8/8/P6P/4K3 b - - 0 9", ""),
    ("en_passant", "takes en passant where nothing else is legal", "8/8/p7/k1K5/p7/8/1P6/8 w - - 0 1", "b4+"),
    ("en_passant_fen", "reads the en passant square from a FEN", "8/8/p7/k1K5/pP6/8/8/8 b - b3 0 1", ""),
    ("en_passant_pin", "does not take en passant into check", "7k/2p5/8/KP5r/8/8/8/8 b - - 0 1", "c5"),
    ("en_passant_told", "removes a pawn that was taken en passant", "8/3p4/8/R3P2k/8/8/1q6/7K b - - 0 1", "d5 exd6+"),
    ("promotion", "promotes where nothing else is legal", "k7/P7/1K6/8/8/8/7p/8 b - - 0 1", ""),
    ("underpromotion", "sees the check of a new knight", "8/4P1kp/8/8/8/8/q7/7K w - - 0 1", "e8=N+"),
    ("castling_short", "moves the rook when told of O-O", "5k2/1b5p/8/8/8/8/P7/4K2R w K - 0 1", "O-O+"),
    ("castling_long", "moves the rook when told of O-O-O", "3k4/p5b1/8/8/8/8/7P/R3K3 w Q - 0 1", "O-O-O+"),
    ("chess960", "follows castling in Chess960", "5k2/1b5p/8/8/8/8/P7/6KR w H - 0 1", "O-O+"),
    ("fifty_moves", "moves with one ply left under the fifty-move rule", "4k3/p6p/8/8/8/8/P6P/1R2K3 w - - 99 80", ""),
];

pub fn ask(subject: &mut TestSubject, game: Game) -> CheckResult {
    subject.log_position(&game);
    let player = subject.player()?;
    player.check_opening(&game).map_err(|error| Finding::Skipped(error.to_string()))?;
    check_sheet(&Referee::one_move(game, player, Some(SEED), Clocks::Own)?)
}

fn check_sheet(sheet: &Scoresheet) -> CheckResult {
    require(sheet.fault.is_none(), || sheet.fault.clone().unwrap_or_default())?;
    check_warnings(sheet.warnings.iter().map(|(_, warning)| warning))?;
    let resigned = sheet.outcome.is_some_and(|outcome| outcome.termination == Termination::Resignation);
    if resigned && sheet.records.is_empty() { Err(Finding::Skipped("it resigned".into())) } else { Ok(()) }
}

/// Only a warning, since no real game comes near this position.
pub fn many_moves(subject: &mut TestSubject) -> CheckResult {
    ask(subject, game(MAX_MOVES_FEN, "")).map_err(Finding::downgrade)
}

pub fn long_game(subject: &mut TestSubject) -> CheckResult {
    ask(subject, long_random_game())
}

/// Random quiet moves, with a pawn move whenever the fifty-move rule draws near.
fn long_random_game() -> Game {
    let (mut game, mut rng) = (Game::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    while game.moves().len() < LONG_GAME_PLIES {
        let position = game.position();
        let is_new = |next: &Position| game.positions().iter().all(|old| old.key() != next.key());
        let moves = best_by(position, |mv| {
            let next = position.after(mv);
            let is_timely = (next.halfmove_clock() == 0) == (position.halfmove_clock() > 60);
            (!next.in_check() && next.has_legal_move(), position.captured_by(mv).is_none(), is_timely)
        });
        let mut candidates = std::iter::repeat_with(|| moves.choose(&mut rng).copied()).take(20).flatten();
        let Some(mv) = candidates.find(|&mv| is_new(&position.after(mv))) else { break };
        game.play(mv);
    }
    game
}

pub fn whole_games(subject: &mut TestSubject) -> CheckResult {
    let mut opponent = PlayerSpec::parse("greedy")?.start()?;
    Color::ALL.into_iter().try_for_each(|color| {
        let mut referee = Referee::new(Game::default(), Some(GAME_MOVES));
        let mut players = [subject.player()?, &mut *opponent];
        players.rotate_left(color as usize);
        referee.play(players, SEED, &mut ())?;
        subject.log_position(&referee.sheet().game);
        check_sheet(referee.sheet())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_case_is_an_unfinished_game_that_tests_what_it_names() {
        let legal = |name| {
            let (_, _, fen, moves) = CASES.into_iter().find(|case| case.0 == name).unwrap();
            let game = game(fen, moves);
            game.position().legal_moves().into_iter().map(|mv| game.position().uci(mv)).collect::<Vec<_>>()
        };
        assert!(CASES.iter().all(|&(_, _, fen, moves)| game(fen, moves).outcome().is_none()));
        assert_eq!([legal("en_passant"), legal("en_passant_fen")], [["a4b3"]; 2]);
        assert!(!legal("en_passant_pin").contains(&"b5c6".into()));
        assert_eq!(
            (legal("promotion").len(), game(MAX_MOVES_FEN, "").position().legal_moves().len()),
            (4, 218)
        );
        for (name, _, fen, _) in CASES {
            assert_eq!(game(fen, "").start().is_chess960(), name == "chess960");
        }
        let long = long_random_game();
        assert_eq!((long.moves().len(), long.outcome()), (LONG_GAME_PLIES, None));
        assert!(long.positions().iter().all(|position| position.halfmove_clock() < 100));
    }
}
