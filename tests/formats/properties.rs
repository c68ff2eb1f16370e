//! Round trips of random games, and mutated input.

use lucena::epd::Epd;
use lucena::pgn::PgnGame;
use lucena::{Game, GameResult, Position};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::mutation::{mutated, seeded};
use crate::{read, read_trees};

const PGN: &str = "[Event \"a \\\"b\\\"\"]\n\n{x} 1.e4! $14 e5 (1... c5 {)} 2. --) 2. ♘f3 ; y\n% z\nNc6 ½-½\n\
                   [FEN \"4k3/P7/8/2pP4/8/8/8/4K2R w K c6\"]\n1. dxc6 e.p. Ke7 2. a8Q Ke6 3. 0-0 *";
const TREE: &str =
    "1. e4! (1. d4 {a} d5 (1... f5?! 2. -- e6) ({b} 1... c5 $14) 2. c4) 1... e5 (1... c5) 2. Nf3 *";
const EPD: &str = "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8# Ra1-a7; id “a; b”; hmvc 3; fmvn 9;";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_written_game_reads_back(
        start in prop::option::of(0..960u32),
        moves in prop::collection::vec((any::<Index>(), "[ -~]{0,100}"), 0..60),
        name in r#"[^\p{C}]{0,8}|[\]\["\\ a]{0,12}"#,
    ) {
        let start = start.map_or(Position::startpos(), Position::chess960_startpos);
        let mut game = PgnGame::new(Game::new(start), Some(GameResult::Draw)).with_tag("White", &name);
        for (choice, comment) in &moves {
            let legal = game.game.position().legal_moves();
            if !legal.is_empty() {
                game.game.play(*choice.get(&legal));
                game.add_comment(comment);
            }
        }
        let (games, warnings) = read(game.to_string().repeat(2));
        prop_assert_eq!((games.len(), warnings.len()), (2, 0));
        prop_assert_eq!((&games[1].game, games[1].result), (&game.game, game.result));
        prop_assert_eq!(games[1].tags.get("White"), Some(name.as_str()));
    }

    #[test]
    fn what_is_read_from_mutated_pgn_can_be_written(text in mutated(PGN.into())) {
        for game in read(text).0 {
            prop_assert_eq!(&read(game.to_string()).0[0].game, &game.game);
        }
    }

    #[test]
    fn a_mutated_tree_has_the_same_main_line_and_makes_a_round_trip(text in mutated(TREE.into())) {
        let (trees, main_lines) = (read_trees(text.clone()).0, read(text).0);
        prop_assert!(trees.iter().map(|it| &it.game).eq(main_lines.iter().map(|it| &it.game)));
        for game in trees {
            let (again, warnings) = read_trees(game.to_string());
            let words = |game: &PgnGame| game.to_string().split_whitespace().collect::<String>();
            prop_assert_eq!((words(&again[0]), warnings), (words(&game), Vec::new()));
        }
    }

    #[test]
    fn mutated_epd_lists_only_legal_moves(text in mutated(EPD.into())) {
        if let Ok(epd) = Epd::parse(&String::from_utf8_lossy(&text), false) {
            prop_assert!(epd.moves("bm").iter().flatten().all(|&mv| epd.position.is_legal(mv)));
        }
    }
}
