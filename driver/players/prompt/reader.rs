//! Parses and validates a profile's TOML.

use lucena::support::toml::{self, Item};
use lucena::support::{Error, Result};

use super::profile::{Profile, Question, SendLines};
use super::template::{Placeholder, Template};
use crate::expect::Pattern;

const MAX_QUESTIONS: usize = 100;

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
    let [arguments, notation, chess960, needs_terminal, prompts_early, expect, questions, send] = top
        .fields([
            "args",
            "notation",
            "chess960",
            "needs_terminal",
            "prompts_early",
            "expect",
            "question",
            "send",
        ])?;
    let [prompt, own_move, refusal, resignation] = fields(expect, ["prompt", "move", "refusal", "resign"])?;
    let [new, position, settings, force, go, opponents_move, turn, quit, commands] =
        fields(send, ["new", "position", "settings", "force", "go", "move", "turn", "quit", "commands"])?;
    let line_pattern = |item| pattern(item).map(Pattern::on_whole_lines);
    let text = |item: Item| item.text().map(String::from);
    let own_move = own_move.ok_or_else(|| {
        expect.unwrap_or(top).error("[expect] needs `move`, the pattern of the program's move")
    })?;
    let profile = Profile {
        arguments: each(arguments, template)?,
        san: notation.map_or(Ok(false), is_san)?,
        chess960: chess960.map_or(Ok(false), Item::flag)?,
        needs_terminal: needs_terminal.map_or(Ok(true), Item::flag)?,
        prompts_early: prompts_early.map_or(Ok(false), Item::flag)?,
        prompt: prompt.map(pattern).transpose()?,
        own_move: line_pattern(own_move)?,
        refusal: refusal.map(line_pattern).transpose()?,
        resignation: resignation.map(line_pattern).transpose()?,
        questions: all_questions(questions)?,
        lines: SendLines {
            new: each(new, template)?,
            position: each(position, template)?,
            settings: each(settings, template)?,
            force: each(force, template)?,
            go: each(go, template)?,
            opponents_move: match opponents_move {
                None => vec![Template::parse("{move}").map_err(Error::input)?],
                given => each(given, template)?,
            },
            turn: each(turn, template)?,
        },
        quit: quit.map(text).transpose()?,
        commands: each(commands, text)?,
    };
    let lines = &profile.lines;
    let has = |lines: &[Template], placeholder| lines.iter().any(|line| line.uses(placeholder));
    let requirements = [
        (Some(own_move), profile.move_group().is_some(), "put the move in brackets, as in 'I play (\\S+)'"),
        (
            questions,
            profile.prompt.is_some(),
            "questions need a `prompt` in [expect], to show when they are over",
        ),
        (commands, profile.prompt.is_some(), "`commands` needs a `prompt` in [expect]"),
        (position, has(&lines.position, Placeholder::Fen), "`position` needs {fen}"),
        (
            force,
            has(&lines.force, Placeholder::Move) || has(&lines.force, Placeholder::Moves),
            "`force` needs {move} or {moves}",
        ),
        (force, go.is_some(), "`force` needs `go` beside it"),
        (opponents_move, has(&lines.opponents_move, Placeholder::Move), "`move` needs {move}"),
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
        item.fields(["expect", "send", "as_black", "from_position"])?;
    let (expect, send) =
        expect.zip(send).ok_or_else(|| item.error("a question needs `expect` and `send`"))?;
    Ok(Question {
        pattern: pattern(expect)?,
        answer: template(send)?,
        as_black: as_black.map(template).transpose()?,
        from_position: from_position.map(template).transpose()?,
    })
}

/// The entries of a section that may be left out.
fn fields<'a, const N: usize>(section: Option<Item<'a>>, keys: [&str; N]) -> Result<[Option<Item<'a>>; N]> {
    section.map_or(Ok([None; N]), |section| section.fields(keys))
}

fn each<T>(list: Option<Item>, read: impl Fn(Item) -> Result<T>) -> Result<Vec<T>> {
    list.into_iter().flat_map(Item::one_or_many).map(read).collect()
}

fn is_san(item: Item) -> Result<bool> {
    match item.text()?.to_lowercase().as_str() {
        "san" => Ok(true),
        "uci" => Ok(false),
        _ => Err(item.error("the notation is \"uci\" or \"san\"")),
    }
}

fn pattern(item: Item) -> Result<Pattern> {
    Pattern::non_empty(item.text()?).map_err(|cause| item.error(cause))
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
        assert!(profile.san && profile.uses(Placeholder::Fen));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_profiles_are_refused_by_line_or_can_find_a_move(bytes in mutated(LUCENA.into())) {
            let Ok(text) = TextReader::from_bytes("p", bytes).and_then(|mut it| it.read_all()) else { return Ok(()) };
            match Profile::parse("p", &text) {
                Ok(profile) => prop_assert!(profile.move_group().is_some()),
                Err(error) => prop_assert!(error.to_string().starts_with("p: line "), "{}", error),
            }
        }
    }
}
