//! Parses and validates a profile's TOML.

mod spelling;

use lucena::support::toml::{self, Item};
use lucena::support::{Error, Result};

use super::own_move::MoveGroups;
use super::profile::{Expected, Profile, Question, SendLines};
use super::template::{MovePart, Placeholder, Template};
use crate::expect::Pattern;

const MAX_QUESTIONS: usize = 100;
const TOP_KEYS: [&str; 13] = [
    "args",
    "chess960",
    "needs_terminal",
    "prompts_early",
    "expect",
    "question",
    "send",
    "notation",
    "castling",
    "pieces",
    "promotions",
    "ranks_from_top",
    "first_index",
];

impl Profile {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        toml::read(
            name,
            text,
            "write a pattern in 'single quotes', and other text in \"double\" ones",
            profile,
        )
    }
}

fn profile(top: Item) -> Result<Profile> {
    let [
        arguments,
        chess960,
        needs_terminal,
        prompts_early,
        expect,
        questions,
        send,
        spelling @ ..,
        first_index,
    ] = top.fields(TOP_KEYS)?;
    let [prompt, own_move, refusal, resignation] = fields(expect, ["prompt", "move", "refusal", "resign"])?;
    let [new, position, settings, force, go, opponents_move, turn, quit, commands, first_index_in_send] =
        fields(
            send,
            ["new", "position", "settings", "force", "go", "move", "turn", "quit", "commands", "first_index"],
        )?;
    let line_pattern = |item| pattern(item).map(|it| Expected { pattern: it.pattern.on_whole_lines(), ..it });
    let text = |item: Item| item.text().map(String::from);
    let own_move = own_move.ok_or_else(|| {
        expect.unwrap_or(top).error("[expect] needs `move`, the pattern of the program's move")
    })?;
    let move_pattern = line_pattern(own_move)?;
    let profile = Profile {
        arguments: each(arguments, without_parts)?,
        notation: spelling::notation(spelling, [first_index, first_index_in_send])?,
        chess960: chess960.map_or(Ok(false), Item::flag)?,
        needs_terminal: needs_terminal.map_or(Ok(true), Item::flag)?,
        prompts_early: prompts_early.map_or(Ok(false), Item::flag)?,
        prompt: prompt.map(pattern).transpose()?,
        move_groups: MoveGroups::of(&move_pattern.pattern).map_err(|cause| own_move.error(cause))?,
        own_move: move_pattern,
        refusal: refusal.map(line_pattern).transpose()?,
        resignation: resignation.map(line_pattern).transpose()?,
        questions: all_questions(questions)?,
        lines: SendLines {
            new: each(new, without_parts)?,
            position: each(position, without_parts)?,
            settings: each(settings, without_parts)?,
            force: each(force, template)?,
            go: each(go, without_parts)?,
            opponents_move: match opponents_move {
                None => vec![Template::parse("{move}").map_err(Error::input)?],
                given => each(given, template)?,
            },
            turn: each(turn, without_parts)?,
        },
        quit: quit.map(text).transpose()?,
        commands: each(commands, text)?,
    };
    let lines = &profile.lines;
    let has = |lines: &[Template], placeholder| lines.iter().any(|line| line.uses(placeholder));
    // A question may ask for the rest of a move.
    let has_squares = |lines: &[Template]| {
        lines.iter().any(Template::has_parts)
            && MovePart::tell_a_move(|part| {
                lines.iter().chain(profile.answers()).any(|line| line.uses_part(part))
            })
    };
    let requirements = [
        (
            questions,
            profile.prompt.is_some(),
            "questions need a `prompt` in [expect], to show when they are over",
        ),
        (commands, profile.prompt.is_some(), "`commands` needs a `prompt` in [expect]"),
        (position, has(&lines.position, Placeholder::Fen), "`position` needs {fen}"),
        (
            force,
            has(&lines.force, Placeholder::Move)
                || has(&lines.force, Placeholder::Moves)
                || has_squares(&lines.force),
            "`force` needs {move} or {moves}, or both squares of a move, as in \"{from}-{to}{promotion}\"",
        ),
        (force, go.is_some(), "`force` needs `go` beside it"),
        (
            opponents_move,
            has(&lines.opponents_move, Placeholder::Move) || has_squares(&lines.opponents_move),
            "`move` needs {move}, or both its squares, as in \"{from}-{to}{promotion}\"",
        ),
        (
            turn,
            has(&lines.turn, Placeholder::Fen)
                || has(&lines.turn, Placeholder::Moves)
                || has(&lines.turn, Placeholder::Legal),
            "`turn` needs {fen}, {moves} or {legal}",
        ),
        (
            turn,
            position.or(force).or(go).or(opponents_move).is_none(),
            "`turn` replaces `position`, `force`, `go` and `move`",
        ),
    ];
    for (item, is_met, message) in requirements {
        if let (Some(item), false) = (item, is_met) {
            return Err(item.error(message));
        }
    }
    Ok(profile)
}

fn all_questions(list: Option<Item>) -> Result<Vec<Question>> {
    match list.and_then(|list| list.one_or_many().get(MAX_QUESTIONS).copied()) {
        Some(excess) => Err(excess.error(format_args!("a profile has at most {MAX_QUESTIONS} questions"))),
        None => each(list, question),
    }
}

fn question(item: Item) -> Result<Question> {
    let [expect, send, as_black, from_position] =
        fields(Some(item), ["expect", "send", "as_black", "from_position"])?;
    let (expect, send) =
        expect.zip(send).ok_or_else(|| item.error("a question needs `expect` and `send`"))?;
    Ok(Question {
        expected: pattern(expect)?,
        answer: template(send)?,
        as_black: as_black.map(template).transpose()?,
        from_position: from_position.map(template).transpose()?,
    })
}

/// The entries of a section that may be left out.
fn fields<'a, const N: usize>(section: Option<Item<'a>>, keys: [&str; N]) -> Result<[Option<Item<'a>>; N]> {
    let Some(section) = section else { return Ok([None; N]) };
    let is_among = |keys: &[&str], entry: &Item| entry.key_index(keys).is_ok();
    match section.entries()?.iter().find(|entry| is_among(&TOP_KEYS, entry) && !is_among(&keys, entry)) {
        Some(entry) => {
            Err(entry.key_error(format_args!("`{}` goes at the top, before any [section]", entry.key())))
        }
        None => section.fields(keys),
    }
}

fn each<T>(list: Option<Item>, read: impl Fn(Item) -> Result<T>) -> Result<Vec<T>> {
    list.into_iter().flat_map(Item::one_or_many).map(read).collect()
}

fn pattern(item: Item) -> Result<Expected> {
    let pattern = Pattern::non_empty(item.text()?).map_err(|cause| item.error(cause))?;
    Ok(Expected { pattern, place: item.error(format_args!("`{}`", item.key())).to_string() })
}

fn without_parts(item: Item) -> Result<Template> {
    match template(item)? {
        line if line.has_parts() => Err(item.error(
            "a move's parts go in `move`, `force` and answers. For {moves} and {legal}, put them in `notation`",
        )),
        line => Ok(line),
    }
}

fn template(item: Item) -> Result<Template> {
    Template::parse(item.text()?).map_err(|cause| item.error(cause))
}

#[cfg(test)]
mod tests {
    use lucena::support::text::TextReader;
    use proptest::prelude::*;

    use super::*;
    use crate::mutation::{mutated, seeded};

    const LUCENA: &str = include_str!("../../../profiles/lucena.toml");
    const SPELLING: &str =
        "notation = 'san'\npieces = ['K', 'D', 'T', 'L', 'S']\ncastling = ['0-0', '0-0-0']\n";

    #[test]
    fn a_profile_that_could_not_work_is_refused_by_line() {
        for (text, message) in [
            ("[expect]\nprompt = '>'", "line 1: [expect] needs `move`"),
            ("[expect]\nmove = 'x'", "line 2: put the move in brackets"),
            ("[expect]\nmove = '(x'", "line 2: `(x` is not a regular expression: unclosed group"),
            ("[expect]\nmove = '(.*)'", "line 2: this pattern matches empty text"),
            ("[expect]\nmove = \"(\\S+)\"", "write a pattern in 'single quotes'"),
            ("[expect]\nmove = '(x)'\npromt = '>'", "line 3: unknown key `promt`; did you mean `prompt`?"),
            (
                "[expect]\nmove = '(x)'\n[send]\nnew = '{fne}'",
                "line 4: {fne} is not a placeholder; did you mean {fen}?",
            ),
            ("[expect]\nmove = '(x)'\n[send]\nforce = '{moves}'", "line 4: `force` needs `go`"),
            ("[expect]\nmove = '(?<from>..)-..'", "line 2: a move in parts needs the groups `from` and `to`"),
            (
                "[expect]\nmove = '(x)'\n[send]\nmove = '{from}{to_file}'",
                "line 4: `move` needs {move}, or both",
            ),
            (
                "[expect]\nmove = '(x)'\n[send]\nmove = '{form}{to}'",
                "line 4: {form} is not a placeholder; did you mean {from}?",
            ),
            ("[expect]\nmove = '(x)'\n[send]\nturn = '{fen} {to}'", "line 4: a move's parts go in"),
            ("notation = 'E2-E4'\n[expect]\nmove = '(x)'", "line 1: the notation is"),
            ("castling = 'O-O'\n[expect]\nmove = '(x)'", "line 1: `castling` takes"),
            (
                "promotions = ['Q', 'R', 'B', '=q']\n[expect]\nmove = '(x)'",
                "line 1: `promotions` has '=q' twice",
            ),
            (
                "first_index = -1\n[expect]\nmove = '(x)'",
                "line 1: `first_index` must be a whole number from 0",
            ),
            ("[expect]\nmove = '(x)'\n[send]\ncastling = 'x'", "line 4: `castling` goes at the top"),
            ("[expect]\nmove = '(x)'\n[send]\nquit = 1", "line 4: this must be text"),
        ] {
            let Err(error @ Error::Input { .. }) = Profile::parse("p.toml", text) else {
                panic!("{text} was taken")
            };
            let found = error.to_string();
            assert!(found.starts_with("p.toml: ") && found.contains(message), "{found}");
        }
    }

    #[test]
    fn letter_case_and_curly_quotes_change_nothing() {
        let profile =
            Profile::parse("p", "Notation = “SAN”\n[EXPECT]\nMove = ‘(x)’\n[Send]\nTurn = “{FEN}”").unwrap();
        assert!(profile.notation.coordinates.is_none() && profile.uses(Placeholder::Fen));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_profiles_are_refused_by_line_or_can_spell_moves(bytes in mutated([SPELLING, LUCENA].concat().into())) {
            let Ok(text) = TextReader::from_bytes("p", bytes).and_then(|mut it| it.read_all()) else { return Ok(()) };
            match Profile::parse("p", &text) {
                Ok(profile) => {
                    let position = lucena::Position::from_fen("4k3/P7/8/8/8/8/8/R3K2R w KQ -").unwrap();
                    for mv in position.legal_moves() {
                        // Its words may be any text, so a move need not come back as it was.
                        let read = profile.notation.read(&position, &profile.notation.write(&position, mv));
                        prop_assert!(read.ok().is_none_or(|mv| position.is_legal(mv)));
                    }
                }
                Err(error) => prop_assert!(error.to_string().starts_with("p: line "), "{}", error),
            }
        }
    }
}
