//! Properties of books that the command line cannot show quickly.

use lucena::book::polyglot::{self, Polyglot};
use lucena::book::{Book, BookLine, LineMove, TextBook};
use lucena::support::text::TextReader;
use lucena::{Color, Game, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::probe;

fn book(text: &str) -> Book {
    let lines = text.lines().filter_map(|line| BookLine::parse(line).unwrap());
    lines.collect::<TextBook>().into()
}

fn any_line() -> impl Strategy<Value = BookLine> {
    let name = proptest::option::of("[A-Zé][a-z',:@-]{0,8}( [A-Za-z]{1,5})?");
    let side = proptest::option::of(prop_oneof![Just(Color::White), Just(Color::Black)]);
    let choices = vec((any::<Index>(), proptest::bool::weighted(0.1)), 1..60);
    (name, proptest::option::of(0..960_u32), choices, 0..1000_u32, side).prop_map(
        |(name, start, choices, weight, side)| {
            let start = start.map_or_else(Position::startpos, Position::chess960_startpos);
            let start = Position::from_fen(&start.fen()).unwrap();
            let mut position = start.clone();
            let play = |(choice, marked_bad): (Index, bool)| {
                if !position.has_legal_move() {
                    return None;
                }
                let mv = *choice.get(&position.legal_moves());
                position.play(mv);
                Some(LineMove { mv, marked_bad })
            };
            BookLine { name, start, moves: choices.into_iter().map_while(play).collect(), weight, side }
        },
    )
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn a_line_reads_back_as_it_was_written(line in any_line()) {
        prop_assert_eq!(BookLine::parse(&line.to_string()), Ok(Some(line)));
    }

    #[test]
    fn an_export_reads_back_with_the_same_moves(mut lines in vec(any_line(), 1..5)) {
        // A Polyglot key does not say which rooks may castle.
        lines.retain(|line| !line.start.is_chess960());
        let text: TextBook = lines.iter().cloned().collect();
        let binary = Book::from(Polyglot::from_bytes(polyglot::export(&lines, false)).unwrap());
        for (position, _) in lines.iter().flat_map(BookLine::walk) {
            prop_assert_eq!(binary.moves(&position), text.playable(&position));
        }
    }

    #[test]
    fn a_mutated_text_book_is_read_or_its_error_names_a_line(bytes in crate::testing::mutated(
        "# c\nbase: default\nRéti #2: A: 1. Nf3 d5 2.c4?! {x} dxc4 $1 3. e3 e5 4 Bxc4 Nf6 0-0 1-0 @3 white # d\n[4k3/P7/8/8/8/8/8/4K2R w K -] a8=N\n".into()
    )) {
        let Ok(reader) = TextReader::from_bytes("b", bytes) else { return Ok(()) };
        if let Err(error) = TextBook::read(reader) {
            prop_assert!(error.to_string().starts_with("b: line "), "{error}");
        }
    }

    #[test]
    fn a_mutated_polyglot_book_offers_only_legal_moves(bytes in crate::testing::mutated(
        polyglot::export(&["e4", "d4", "Nf3"].map(|line| BookLine::parse(line).unwrap().unwrap()), false)
    )) {
        let Ok(book) = Polyglot::from_bytes(bytes).map(Book::from) else { return Ok(()) };
        let start = Position::startpos();
        prop_assert!(book.moves(&start).iter().all(|entry| start.legal_moves().contains(&entry.mv)));
        probe::text(&book, &start);
    }
}

#[test]
fn a_polyglot_books_openings_are_its_playable_lines_for_both_sides_or_for_one() {
    let openings = |text: &str, plies| {
        let lines: Vec<_> = text.lines().map(|line| BookLine::parse(line).unwrap().unwrap()).collect();
        let book = Polyglot::from_bytes(polyglot::export(&lines, false)).unwrap();
        book.openings(plies).map(|game| game.start().san_line(game.moves())).collect::<Vec<_>>()
    };
    let transposing = "e4 e5 Nf3 Nc6 @3\nNf3 e5 e4 Nc6 @2\nd4 d5\ng4? d5";
    assert_eq!(openings(transposing, 10), ["1. e4 e5 2. Nf3 Nc6", "1. d4 d5"]);
    assert_eq!(openings(transposing, 1), ["1. e4", "1. Nf3", "1. d4"]);
    assert_eq!(openings("e4 c5 Nf3 d6 @black\nd4 f5 @black", 10), ["1. d4 f5", "1. e4 c5 2. Nf3 d6"]);
}

#[test]
fn moves_are_drawn_by_weight_and_a_seed_repeats_them() {
    let (book, start) = (book("e4 @3\nd4\nc4 @0\ng4? @50"), Position::startpos());
    let draw = |seed| {
        let mut rng = StdRng::seed_from_u64(seed);
        (0..4000).map(|_| start.san(book.choose(&start, &mut rng).unwrap())).collect::<Vec<_>>()
    };
    let moves = draw(1);
    let count = |san: &str| moves.iter().filter(|&mv| mv == san).count();
    assert!((2880..3120).contains(&count("e4")) && count("e4") + count("d4") == 4000);
    assert!(moves == draw(1) && moves != draw(2));
}

#[test]
fn a_game_is_named_by_the_line_that_it_follows_or_last_finished() {
    let book =
        book("Sicilian: e4 c5\nNajdorf: e4 c5 Nf3 d6 d4\nFrench: e4 e6 d4 d5\nTrap: e4 e5 Qh5? Nc6 Bc4");
    for (moves, name) in [
        ("e4", None),
        ("e4 c5", Some("Sicilian")),
        ("e4 c5 Nf3", Some("Sicilian")),
        ("e4 c5 Nf3 d6 d4", Some("Najdorf")),
        ("e4 e5", None),
        ("e4 e5 Qh5", Some("Trap")),
        ("e4 c5 Nf3 g6", Some("Sicilian")),
        ("d4 e6 e4 d5 a3", Some("French")),
        ("e4 e6 b3", Some("French")),
    ] {
        let mut game = Game::default();
        moves.split(' ').for_each(|mv| game.play(game.position().parse_move(mv).unwrap()));
        assert_eq!(book.opening(&game), name, "{moves}");
    }
}

#[test]
fn a_line_that_only_passes_through_a_position_does_not_name_it() {
    let own = "base: default\nMine: e4 e5 Bc4 h6 a3 a6 b4";
    for (text, moves, name) in [
        (lucena::book::DEFAULT_BOOK, "e4 e5 Bc4 Nc6", "Bishop's Opening"),
        (lucena::book::DEFAULT_BOOK, "f3 e5", "Barnes Opening"),
        (own, "e4 e5 Bc4 Nc6", "Bishop's Opening"),
        (own, "e4 e5 Bc4 h6", "Mine"),
    ] {
        let mut game = Game::default();
        moves.split(' ').for_each(|mv| game.play(game.position().parse_move(mv).unwrap()));
        let book =
            TextBook::read(lucena::support::text::TextReader::from_bytes("book", text).unwrap()).unwrap();
        assert_eq!(book.names().of_game(game.positions()), Some(name), "{moves}");
    }
}

#[test]
fn the_book_is_left_before_it_repeats_a_position_a_third_time() {
    let fen = "8/7k/8/8/8/8/8/QK6 b - -";
    let book = book(&format!("[{fen}] Kg8 Qb2 Kf8 Qa1 Kg8"));
    let mut game = Game::new(Position::from_fen(fen).unwrap());
    let mut reply = |moves: &str| {
        moves.split(' ').for_each(|mv| game.play(game.position().parse_move(mv).unwrap()));
        book.move_for(&game, &mut StdRng::seed_from_u64(1)).map(|mv| game.position().san(mv))
    };
    assert_eq!(reply("Kg8 Qb2 Kf8").as_deref(), Some("Qa1"));
    assert_eq!(reply("Qa1 Kg8").as_deref(), Some("Qb2"));
    // After Qa1, Black would repeat with Kg8.
    assert_eq!(reply("Qb2 Kf8"), None);
    // Here Qb2 itself would.
    assert_eq!(reply("Qa1 Kg8"), None);
}
