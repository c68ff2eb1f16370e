//! Reading a profile's TOML, with an error for each thing that could not work.

use std::fmt::Display;
use std::ops::Range;

use lucena::support::text::plain_punctuation;
use lucena::support::{Error, Result, nearest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::profile::{Lines, Profile, Question};
use super::template::{Field, Template};
use crate::expect::{Pattern, printable};

const MAX_PROFILE_BYTES: usize = 1 << 20;
const MAX_QUESTIONS: usize = 100;

type Value<'a> = Spanned<DeValue<'a>>;

impl Profile {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.len() > MAX_PROFILE_BYTES {
            return Err(Error::input(format!("{name}: a profile is at most 1 MB")));
        }
        // A pattern may mean its curly quotes, so they are straightened only if the file is no TOML with them.
        let text = if DeTable::parse(text).is_ok() { text.into() } else { plain_punctuation(text) };
        let source = Source { name, text: &text };
        let table = DeTable::parse(&text).map_err(|error| {
            let mend =
                if error.message().contains("escape") { "; write a pattern in 'single quotes'" } else { "" };
            source.error(error.span().unwrap_or_default(), format_args!("{}{mend}", error.message()))
        })?;
        source.profile(table.get_ref())
    }
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

impl Source<'_> {
    fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        Error::at_offset(self.name, self.text, span.start, cause)
    }

    fn profile(&self, table: &DeTable) -> Result<Profile> {
        let [arguments, notation, chess960, expect, questions, send] =
            self.entries(Some(table), ["args", "notation", "chess960", "expect", "question", "send"])?;
        let [prompt, own_move, refusal, resignation] =
            self.entries(self.table(expect)?, ["prompt", "move", "refusal", "resign"])?;
        let keys = ["new", "position", "settings", "force", "go", "move", "turn", "quit", "commands"];
        let [new, position, settings, force, go, opponents_move, turn, quit, commands] =
            self.entries(self.table(send)?, keys)?;
        let line_pattern = |value| self.pattern(value).map(Pattern::on_whole_lines);
        let missing = || {
            self.error(
                expect.map_or(0..0, Spanned::span),
                "[expect] needs `move`, the pattern of the program's move",
            )
        };
        let own_move = own_move.ok_or_else(missing)?;
        let profile = Profile {
            arguments: self.templates(arguments)?,
            san: notation.map_or(Ok(false), |value| self.is_san(value))?,
            chess960: chess960.map_or(Ok(false), |value| self.flag(value))?,
            prompt: prompt.map(|value| self.pattern(value)).transpose()?,
            own_move: line_pattern(own_move)?,
            refusal: refusal.map(line_pattern).transpose()?,
            resignation: resignation.map(line_pattern).transpose()?,
            questions: self.questions(questions)?,
            lines: Lines {
                new: self.templates(new)?,
                position: self.templates(position)?,
                settings: self.templates(settings)?,
                force: self.templates(force)?,
                go: self.templates(go)?,
                opponents_move: match opponents_move {
                    None => vec![Template::only(Field::Move)],
                    given => self.templates(given)?,
                },
                turn: self.templates(turn)?,
            },
            quit: quit.map(|value| self.string(value).map(String::from)).transpose()?,
            commands: list(commands)
                .iter()
                .map(|value| self.string(value).map(String::from))
                .collect::<Result<_>>()?,
        };
        let lines = &profile.lines;
        let has = |lines: &[Template], field| lines.iter().any(|line| line.uses(field));
        let demands = [
            (
                Some(own_move),
                profile.move_group().is_some(),
                "put the move in brackets, as in 'I play (\\S+)'",
            ),
            (
                questions,
                profile.prompt.is_some(),
                "questions need a `prompt` in [expect], to show when they are over",
            ),
            (commands, profile.prompt.is_some(), "`commands` needs a `prompt` in [expect]"),
            (position, has(&lines.position, Field::Fen), "`position` needs {fen}"),
            (
                force,
                has(&lines.force, Field::Move) || has(&lines.force, Field::Moves),
                "`force` needs {move} or {moves}",
            ),
            (force, go.is_some(), "`force` needs `go` beside it"),
            (opponents_move, has(&lines.opponents_move, Field::Move), "`move` needs {move}"),
            (
                turn,
                has(&lines.turn, Field::Fen)
                    || has(&lines.turn, Field::Moves)
                    || has(&lines.turn, Field::Legal),
                "`turn` needs {fen}, {moves} or {legal}",
            ),
            (
                turn,
                position.or(force).or(go).or(opponents_move).is_none(),
                "`turn` stands in place of `position`, `force`, `go` and `move`",
            ),
        ];
        match demands.into_iter().find_map(|(value, met, demand)| value.filter(|_| !met).zip(Some(demand))) {
            Some((value, demand)) => Err(self.error(value.span(), demand)),
            None => Ok(profile),
        }
    }

    fn questions(&self, value: Option<&Value>) -> Result<Vec<Question>> {
        let question = |value: &Value| {
            let [pattern, answer, as_black, from_position] =
                self.entries(self.table(Some(value))?, ["expect", "send", "as_black", "from_position"])?;
            let (pattern, answer) = pattern
                .zip(answer)
                .ok_or_else(|| self.error(value.span(), "a question needs `expect` and `send`"))?;
            Ok(Question {
                pattern: self.pattern(pattern)?,
                answer: self.template(answer)?,
                as_black: as_black.map(|value| self.template(value)).transpose()?,
                from_position: from_position.map(|value| self.template(value)).transpose()?,
            })
        };
        match list(value).get(MAX_QUESTIONS) {
            Some(excess) => {
                Err(self
                    .error(excess.span(), format_args!("a profile has at most {MAX_QUESTIONS} questions")))
            }
            None => list(value).iter().map(question).collect(),
        }
    }

    /// The values of these keys, in any letter case. Any other key is an error.
    fn entries<'t, 'a, const N: usize>(
        &self,
        table: Option<&'t DeTable<'a>>,
        keys: [&str; N],
    ) -> Result<[Option<&'t Value<'a>>; N]> {
        let mut values = [None; N];
        for (key, value) in table.into_iter().flatten() {
            let name = printable(key.get_ref());
            let Some(index) = keys.iter().position(|known| known.eq_ignore_ascii_case(&name)) else {
                let (nearest, all) = (nearest(&name, keys).unwrap_or_default(), keys.join(", "));
                return Err(self.error(
                    key.span(),
                    format_args!("unknown key `{name}`; did you mean `{nearest}`? The keys here are {all}"),
                ));
            };
            if values[index].replace(value).is_some() {
                return Err(self.error(key.span(), format_args!("`{name}` is given twice")));
            }
        }
        Ok(values)
    }

    fn table<'t, 'a>(&self, value: Option<&'t Value<'a>>) -> Result<Option<&'t DeTable<'a>>> {
        value
            .map(|value| {
                value.get_ref().as_table().ok_or_else(|| self.error(value.span(), "this must be a [section]"))
            })
            .transpose()
    }

    fn string<'t>(&self, value: &'t Value) -> Result<&'t str> {
        value.get_ref().as_str().ok_or_else(|| self.error(value.span(), "this must be text in quotes"))
    }

    fn flag(&self, value: &Value) -> Result<bool> {
        value.get_ref().as_bool().ok_or_else(|| self.error(value.span(), "this must be true or false"))
    }

    fn is_san(&self, value: &Value) -> Result<bool> {
        match self.string(value)?.to_lowercase().as_str() {
            "san" => Ok(true),
            "uci" => Ok(false),
            _ => Err(self.error(value.span(), "the notation is \"uci\" or \"san\"")),
        }
    }

    fn pattern(&self, value: &Value) -> Result<Pattern> {
        let pattern = Pattern::new(self.string(value)?).map_err(|cause| self.error(value.span(), cause))?;
        if pattern.matches_nothing_too() {
            return Err(self.error(value.span(), "this pattern matches where nothing was printed"));
        }
        Ok(pattern)
    }

    fn template(&self, value: &Value) -> Result<Template> {
        Template::parse(self.string(value)?).map_err(|cause| self.error(value.span(), cause))
    }

    fn templates(&self, value: Option<&Value>) -> Result<Vec<Template>> {
        list(value).iter().map(|value| self.template(value)).collect()
    }
}

/// One value stands for a list of one.
fn list<'t, 'a>(value: Option<&'t Value<'a>>) -> &'t [Value<'a>] {
    value.map_or(&[], |value| value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| array))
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
            ("[expect]\nmove = '(x'", "line 2: `(x` is no regular expression: unclosed group"),
            ("[expect]\nmove = '(.*)'", "line 2: this pattern matches where nothing was printed"),
            ("[expect]\nmove = \"(\\S+)\"", "write a pattern in 'single quotes'"),
            ("[expect]\nmove = '(x)'\npromt = '>'", "line 3: unknown key `promt`; did you mean `prompt`?"),
            (
                "[expect]\nmove = '(x)'\n[send]\nnew = '{fne}'",
                "line 4: {fne} is no placeholder; did you mean {fen}?",
            ),
            ("[expect]\nmove = '(x)'\n[send]\nforce = '{moves}'", "line 4: `force` needs `go`"),
            ("[expect]\nmove = '(x)'\n[send]\nquit = 1", "line 4: this must be text"),
        ] {
            let Err(Error::Input(found)) = Profile::parse("p.toml", text) else { panic!("{text} was taken") };
            assert!(found.starts_with("p.toml: ") && found.contains(message), "{found}");
        }
    }

    #[test]
    fn letter_case_and_curly_quotes_change_nothing() {
        let profile =
            Profile::parse("p", "Notation = “SAN”\n[EXPECT]\nMove = ‘(x)’\n[Send]\nTurn = “{FEN}”").unwrap();
        assert!(profile.san && profile.uses(Field::Fen));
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
