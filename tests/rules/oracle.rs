//! Seeded random games, played beside shakmaty, an independent implementation of the rules.

use std::collections::{BTreeSet, HashMap};

use lucena::{Color, Game, Move, Position, Square, Termination};
use rand::prelude::*;
use shakmaty::fen::{Epd, Fen};
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};

/// Calls `check` at every turn of `games` games, of which every other is Chess960.
fn at_every_turn(games: u64, mut check: impl FnMut(&Game, &Chess)) {
    for seed in 0..games {
        let mut rng = StdRng::seed_from_u64(seed);
        let start =
            if seed % 2 == 0 { Position::startpos() } else { Position::chess960_startpos(rng.random()) };
        let mut oracle: Chess = start.fen().parse::<Fen>().unwrap().into_position(mode(&start)).unwrap();
        let mut game = Game::new(start);
        check(&game, &oracle);
        while game.outcome().is_none() {
            let mv = *oracle.legal_moves().choose(&mut rng).unwrap();
            game.play(game.position().parse_move(&mv.to_uci(mode(game.start())).to_string()).unwrap());
            oracle.play_unchecked(mv);
            check(&game, &oracle);
        }
    }
}

fn mode(position: &Position) -> CastlingMode {
    CastlingMode::from_chess960(position.is_chess960())
}

#[test]
fn the_legal_moves_agree_in_both_notations_and_read_back() {
    at_every_turn(30, |game, oracle| {
        let position = game.position();
        let mut ours = BTreeSet::new();
        for mv in position.legal_moves() {
            let (uci, san) = (position.uci(mv), position.san(mv));
            assert_eq!((position.parse_move(&uci), position.parse_move(&san)), (Ok(mv), Ok(mv)), "{san}");
            ours.insert((uci, san));
        }
        let write = |mv: shakmaty::Move| {
            (mv.to_uci(mode(position)).to_string(), SanPlus::from_move(oracle.clone(), mv).to_string())
        };
        assert_eq!(ours, oracle.legal_moves().into_iter().map(write).collect(), "{}", position.fen());
    });
}

#[test]
fn fens_agree_and_read_back() {
    at_every_turn(60, |game, oracle| {
        let position = game.position();
        let theirs = Fen::from_position(oracle, EnPassantMode::Legal).to_string();
        assert!(position.is_chess960() || position.fen() == theirs, "{theirs}");
        for fen in [position.fen(), theirs] {
            let (again, warnings) = Position::parse_fen(&fen, position.is_chess960()).unwrap();
            assert_eq!((again.fen(), again.key(), warnings), (position.fen(), position.key(), Vec::new()));
        }
    });
}

#[test]
fn outcomes_agree() {
    let mut seen = HashMap::new();
    let mut endings = BTreeSet::new();
    at_every_turn(300, |game, oracle| {
        if game.moves().is_empty() {
            seen.clear();
        }
        let times = seen.entry(Epd::from_position(oracle, EnPassantMode::Legal)).or_insert(0);
        *times += 1;
        let rules = [
            (oracle.is_checkmate(), Termination::Checkmate),
            (oracle.is_stalemate(), Termination::Stalemate),
            (oracle.is_insufficient_material(), Termination::InsufficientMaterial),
            (oracle.halfmoves() >= 100, Termination::FiftyMoves),
            (*times >= 3, Termination::ThreefoldRepetition),
        ];
        let expected = rules.into_iter().find(|(applies, _)| *applies).map(|(_, ending)| ending);
        assert_eq!(game.outcome().map(|outcome| outcome.termination), expected, "{}", game.position().fen());
        assert_eq!(
            Color::ALL.map(|color| game.position().has_mating_material(color)),
            shakmaty::Color::ALL.map(|color| !oracle.has_insufficient_material(color))
        );
        endings.extend(expected.map(|ending| ending.to_string()));
    });
    assert_eq!(endings.len(), 5, "the games met only {endings:?}");
}

#[test]
fn the_possible_moves_with_no_objection_are_the_legal_ones_whoever_is_to_move() {
    at_every_turn(40, |game, oracle| {
        let position = game.position();
        let turns = [
            (position.side_to_move(), Some(oracle.clone())),
            (!position.side_to_move(), oracle.clone().swap_turn().ok()),
        ];
        for (color, oracle) in turns {
            let Some(oracle) = oracle else { continue };
            let possible =
                position.board().colors(color).into_iter().flat_map(|from| position.possible_moves(from));
            let ours: BTreeSet<_> = possible
                .filter(|(_, objection)| objection.is_none())
                .map(|(mv, _)| position.uci(mv))
                .collect();
            let theirs = oracle.legal_moves().into_iter().map(|mv| mv.to_uci(mode(position)).to_string());
            assert_eq!(ours, theirs.collect(), "{color}: {}", position.fen());
        }
    });
}

#[test]
fn every_illegal_move_has_a_reason() {
    at_every_turn(4, |game, _| {
        let position = game.position();
        for from in position.board().colors(position.side_to_move()) {
            for to in Square::ALL {
                let mv = Move { from, to, promotion: None };
                assert_eq!(
                    position.why_illegal(mv).is_none(),
                    position.is_legal(mv),
                    "{mv}: {}",
                    position.fen()
                );
            }
        }
    });
}
