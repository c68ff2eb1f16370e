//! The file's format, and what its ideas make of positions.

mod named;
mod shipped;

use proptest::prelude::*;

use super::*;
use crate::testing::{any_position, mutated, seeded};

fn read(text: &str) -> Result<Ideas> {
    Ideas::default().with_file("mine.toml", text, true)
}

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

fn texts(ideas: &str, fen: &str) -> Vec<String> {
    read(ideas).unwrap().in_position(&position(fen)).iter().map(Instance::text).collect()
}

const RUNNER: &str = r#"
[ideas.runner]
material = "KP+ v K"
either_wing = true
each = "own.passed"
words = { goal = "files(it) & rank_8", steps = "distance(it, goal)" }
when = ["it & (file_a | file_b)", "own_move"]
squares = "ahead(it)"
text = "{own}'s {piece} on {it} runs on the {queenside}, to the {light} square {goal}; {enemy} lacks a {file_a}-pawn."
own_plan = "Run."
cases = [{ when = "steps < distance(enemy.king, goal)", text = "It queens.", result = "win" }]
own_moves = [{ from = "it", after = "it & rank_7", text = "leaves {it} for the seventh" }]
"#;

#[test]
fn braces_are_seen_from_the_side_and_on_its_wing() {
    for (fen, text) in [
        (
            "8/2k5/8/8/8/8/P7/4K3 w",
            "White's pawn on a2 runs on the queenside, to the light square a8; Black lacks a a-pawn.",
        ),
        (
            "8/5k2/8/8/8/8/7P/4K3 w",
            "White's pawn on h2 runs on the kingside, to the dark square h8; Black lacks a h-pawn.",
        ),
        (
            "4k3/p7/8/8/8/8/2K5/8 b",
            "Black's pawn on a7 runs on the queenside, to the dark square a1; White lacks a a-pawn.",
        ),
    ] {
        assert_eq!(texts(RUNNER, fen), [text]);
    }
    for other in ["8/2k5/8/8/8/8/P7/4K3 b", "8/2k5/8/8/8/8/3P4/4K3 w", "8/2k4p/8/8/8/8/P7/4K3 w"] {
        assert!(texts(RUNNER, other).is_empty(), "{other}");
    }
}

#[test]
fn a_case_replaces_only_what_it_gives_and_a_win_needs_time() {
    let ideas = read(RUNNER).unwrap();
    let json = |fen| ideas.in_position(&position(fen))[0].json();
    let won = json("8/7k/P7/8/8/8/8/4K3 w - - 30 60");
    assert_eq!([&won["text"], &won["result"], &won["advice"][0]["text"]], ["It queens.", "win", "Run."]);
    assert_eq!(won["squares"], json!(["a7", "a8"]));
    assert_eq!(json("4k3/8/8/8/8/p7/7K/8 b")["result"], "loss");
    assert!(json("8/7k/P7/8/8/8/8/4K3 w - - 31 60")["result"].is_null());
    assert!(json("8/2k5/P7/8/8/8/8/4K3 w")["result"].is_null());
}

#[test]
fn a_textbook_move_follows_its_piece() {
    let (ideas, start) = (read(RUNNER).unwrap(), position("8/8/k6P/8/8/8/8/4K3 w"));
    let words = |mv| ideas.textbook_move(&start, start.parse_move(mv).unwrap()).map(|it| it.predicate);
    assert_eq!([words("h7"), words("Kd2")], [Some("leaves h6 for the seventh".to_owned()), None]);
}

#[test]
fn an_idea_is_reached_only_by_its_own_side_and_only_once() {
    let ideas = read(
        "[ideas.centre]\nwhen = 'own.pawns & center'\ntext = 'x'\nreached = 'takes {own.pawns & center}'",
    );
    let reached = |fen, mv| {
        let start = position(fen);
        ideas.as_ref().unwrap().reached_by(&start, start.parse_move(mv).unwrap()).map(|it| it.predicate)
    };
    assert_eq!(reached("4k3/4p3/8/8/3P4/8/4P3/4K3 b", "e5").as_deref(), Some("takes e5"));
    assert_eq!(reached("4k3/4p3/8/8/3P4/8/4P3/4K3 b", "e6"), None);
    assert_eq!(reached("4k3/4p3/8/8/3P4/8/4P3/4K3 w", "e4"), None);
}

#[test]
fn a_users_ideas_go_first_and_replace_their_namesakes() {
    let text = "[ideas.mine]\nwhen = 'own.rooks'\ntext = 'A rook.'\n[ideas.Carlsbad]\nwhen = 'own.queens'\ntext = 'A queen.'";
    let ideas = Ideas::shipped().with_file("mine.toml", text, true).unwrap();
    let carlsbad = position("r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w");
    assert!(Ideas::shipped().in_position(&carlsbad).iter().any(|it| it.idea.name == "carlsbad"));
    let told: Vec<String> = ideas.in_position(&carlsbad).iter().map(Instance::text).collect();
    assert_eq!(told, ["A rook.", "A queen."]);
}

#[test]
fn an_idea_may_be_told_instead_of_another() {
    let ideas =
        "[ideas.a]\nwhen = 'own'\ntext = 'A'\n[ideas.b]\nwhen = 'own.rooks'\ntext = 'B'\ninstead_of = 'a'";
    assert_eq!(
        [texts(ideas, "4k3/8/8/8/8/8/8/R3K3 w"), texts(ideas, "4k3/8/8/8/8/8/8/Q3K3 w")],
        [["B"], ["A"]]
    );
}

#[test]
fn an_opening_takes_the_longest_key_of_whole_words_while_it_is_in_the_book() {
    let ideas =
        read("[openings]\n'Ruy Lopez' = 'A'\n'ruy lopez: Berlin Defense' = 'B'\n'Ruy Lopez: Mor' = 'C'")
            .unwrap();
    let text = |moves| {
        let start = Position::startpos();
        let game = Game::of(&start, &crate::analysis::parse_moves(&start, moves).unwrap());
        ideas.opening(OpeningNames::shipped(), &game).map(|it| it.text)
    };
    assert_eq!(text("e4 e5 Nf3 Nc6 Bb5 a6"), Some(Some("A".to_owned())));
    assert_eq!(text("e4 e5 Nf3 Nc6 Bb5 Nf6"), Some(Some("B".to_owned())));
    assert_eq!(text("e4 c5"), Some(None));
    assert_eq!(text("e4 e5 Nf3 Nc6 Bb5 h5"), None);
}

#[test]
fn a_fault_names_its_line_its_place_and_the_nearest_word() {
    for (line, cause) in [
        (
            "squares = 'own.pawns & rnak_7'",
            "in the `squares` of `a`, at character 13, `rnak_7`: unknown word; did you mean `rank_7`",
        ),
        (
            "own_plan = 'Use {own.kinghts}.'",
            "in `{own.kinghts}` at character 1, `own.kinghts`: unknown word; did you mean `own.knights`",
        ),
        ("own_plan = 'Use {e5.'", "at character 5, this brace has no partner"),
        ("own_plan = 'Use the {piece}.'", "only in an idea that has `each`"),
        ("own_plan = '{White} wins.'", "write `{own}` or `{enemy}`"),
        ("own_plan = ' '", "the text is empty"),
        ("own_plna = 'x'", "did you mean `own_plan`"),
        ("kind = 'structur'", "did you mean `structure`"),
        ("result = 'won'", "did you mean `win`"),
        ("test = 'break_through'", "did you mean `breakthrough`"),
        ("test = 'trapped'", "needs a line such as `each"),
        ("material = 'KRP'", "`KRP` is no material"),
        ("material = 'RP v KR'", "is no material"),
        ("instead_of = 'bb'", "did you mean `b`"),
        ("words.light = 'own'", "has a meaning already"),
        ("words = { goal = 'rank_8', near = 'around(gaol)' }", "did you mean `goal`"),
        ("own_moves = ['b4']", "a move is written as"),
        ("own_moves = [{ to = 'b4' }]", "a move is written as"),
        ("cases = [{ kind = 'ending' }]", "unknown key `kind`"),
        ("either_wing = 'yes'", "true or false"),
    ] {
        let text =
            format!("[ideas.a]\nwhen = 'own'\ntext = 'x'\n{line}\n[ideas.b]\nwhen = 'own'\ntext = 'x'");
        let error = read(&text).err().expect(line).to_string();
        assert!(error.starts_with("mine.toml: line 4:") && error.contains(cause), "{line}: {error}");
    }
    for (text, cause) in [
        ("[ideas.a]\nwhen = 'own'", "needs a line such as `text"),
        ("[ideas.a]\ntext = 'x'\nwhen = []", "needs a line such as `when"),
        ("[idea.a]", "did you mean `ideas`"),
        ("[ideas.'a b']", "cannot name an idea"),
        ("ideas = { a = {}, A = {} }", "defined twice"),
    ] {
        let error = read(text).err().expect(text).to_string();
        assert!(error.starts_with("mine.toml: line 1:") && error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_limits_on_terms_hold_for_ideas() {
    let many =
        |count| (0..count).map(|n| format!("[ideas.i{n}]\nwhen = 'own'\ntext = 'x'\n")).collect::<String>();
    assert!(read(&many(1000)).is_ok());
    let doubling: String = (1..40).map(|n| format!("words.w{n} = 'w{0} | w{0}'\n", n - 1)).collect();
    for (text, cause) in [
        (many(1001), "1000 ideas at most"),
        (format!("{}squares = '{:>1001}'", many(1), "own"), "1000 characters at most"),
        (format!("{}squares = '{}own'", many(1), "!".repeat(33)), "nested 32 deep at most"),
        (format!("{}own_plan = '{}'", many(1), "x".repeat(1001)), "1000 characters at most"),
        (format!("{}words.w0 = 'own'\n{doubling}", many(1)), "1000 parts"),
    ] {
        let error = read(&text).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mutated_file_is_refused_by_name_or_can_be_used(bytes in mutated(RUNNER.into()), position in any_position()) {
        match read(&String::from_utf8_lossy(&bytes)) {
            Ok(ideas) => for found in ideas.in_position(&position) {
                prop_assert!(!found.text().contains(char::is_control));
            },
            Err(error) => prop_assert!(error.to_string().starts_with("mine.toml:"), "{error}"),
        }
    }
}
