//! Parses a script. Every mistake that can be found without playing is found here.

use std::time::Duration;

use lucena::support::text::{TextReader, plain_punctuation};
use lucena::support::{Result, excerpt, nearest};
use lucena::{Color, GameResult, MoveError, Position, note};

use super::comment::{Verbatim, without_comment};
use super::text::{Captures, unquote};
use crate::expect::{Key, Pattern};
use crate::players::{Kind, PlayerSpec, parse_seconds, split_words};

const MAX_LINES: usize = 100_000;
/// Each is matched against all output.
const MAX_RULES: usize = 100;
const MAX_LINE_BYTES: usize = 1 << 20;
const KEYWORDS: [&str; 19] = [
    "engine", "side", "fen", "move", "reply", "try", "result", "spawn", "expect", "send", "timeout",
    "interact", "line", "reject", "answer", "type", "press", "exit", "plain",
];
/// In these, `#` may be text.
const VERBATIM: [&str; 5] = ["send", "expect", "line", "reject", "answer"];

pub struct ScriptLine {
    pub line: usize,
    pub text: String,
    pub statement: Statement,
}

pub enum Statement {
    Engine(Box<PlayerSpec>),
    Side(Color),
    Fen(Box<Position>),
    Move(String),
    /// A line of nothing but moves. Only the game can tell whether `d4 e5` is one move or two.
    Moves(Vec<String>),
    Try(String),
    Reply(Vec<String>),
    /// `None` is `*`.
    Result(Vec<Option<GameResult>>),
    Spawn(Spawn),
    Interaction(Interaction),
    Timeout(Duration),
    Reject(String),
    Answer {
        prompt: String,
        text: String,
    },
    Plain,
    Interact,
}

pub struct Spawn {
    pub program: String,
    pub arguments: Vec<String>,
    /// Whether the script presses Ctrl-D in it, which needs a terminal in canonical mode.
    pub gets_ctrl_d: bool,
}

/// A statement that reads from or writes to a program.
pub enum Interaction {
    /// A pattern is compiled again when it is reached, since a compiled one can take megabytes.
    Expect(String),
    Line(String),
    Send(String),
    Type(Vec<u8>),
    Press(Key),
    Exit(i32),
}

pub fn parse(mut reader: TextReader) -> Result<Vec<ScriptLine>> {
    let (mut lines, mut names, mut has_program) = (Vec::<ScriptLine>::new(), Captures::default(), false);
    let mut rules = 0;
    // The index of the `spawn` line that started the current program, if one did.
    let mut spawned = None;
    while let Some(text) = reader.next_line()? {
        let text = text.trim().to_owned();
        if text.len() > MAX_LINE_BYTES || lines.len() == MAX_LINES {
            return Err(reader.error(format!("a script has at most {MAX_LINES} lines, of 1 MB each")));
        }
        let mut warn = |warning| note!("warning: {}", reader.error(warning));
        let Some(statement) = statement(&text, &mut names, &mut warn).map_err(|cause| reader.error(cause))?
        else {
            continue;
        };
        match statement {
            Statement::Reject(_) | Statement::Answer { .. } if rules == MAX_RULES => {
                return Err(reader.error(format!("a script has at most {rules} `reject` and `answer` lines")));
            }
            Statement::Reject(_) | Statement::Answer { .. } => rules += 1,
            Statement::Timeout(_) | Statement::Plain => {}
            Statement::Spawn(_) => (has_program, spawned) = (true, Some(lines.len())),
            Statement::Engine(_) => (has_program, spawned) = (true, None),
            Statement::Interaction(_) | Statement::Interact if !has_program => {
                return Err(reader.error("no program is running yet; start one with `spawn` or `engine`"));
            }
            Statement::Interaction(Interaction::Press(Key::CtrlD)) => {
                if let Some(Statement::Spawn(spawn)) = spawned.map(|index| &mut lines[index].statement) {
                    spawn.gets_ctrl_d = true;
                }
            }
            Statement::Interaction(_) | Statement::Interact => {}
            _ if spawned.is_some() => {
                return Err(reader.error("a game needs `engine`; after `spawn`, use `send` and `expect`"));
            }
            _ => has_program = true,
        }
        lines.push(ScriptLine { line: reader.line_number(), text, statement });
    }
    if lines.is_empty() {
        return Err(lucena::support::Error::input(format!("{}: the script is empty", reader.name())));
    }
    Ok(lines)
}

/// `None` for a line with nothing to do.
fn statement(
    line: &str,
    names: &mut Captures,
    warn: &mut dyn FnMut(String),
) -> Result<Option<Statement>, String> {
    let (word, after) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    let keyword = word.to_lowercase();
    let is_verbatim = VERBATIM.contains(&keyword.as_str());
    let verbatim = if is_verbatim { verbatim_text(&keyword, after, warn)? } else { after.trim_start() };
    let plain = plain_punctuation(without_comment(verbatim));
    let rest = plain.trim();
    let words = || rest.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let is_bare = if is_verbatim { verbatim.is_empty() } else { rest.is_empty() };
    if is_bare
        && KEYWORDS.contains(&keyword.as_str())
        && !["send", "interact", "plain"].contains(&keyword.as_str())
    {
        return Err(format!("`{keyword}` needs something after it"));
    }
    Ok(Some(match keyword.as_str() {
        "send" => Statement::Interaction(Interaction::Send(verbatim.into())),
        "expect" => Statement::Interaction(Interaction::Expect(parse_pattern(verbatim, names)?)),
        "line" => Statement::Interaction(Interaction::Line(parse_pattern(verbatim, names)?)),
        "type" => Statement::Interaction(Interaction::Type(unquote(verbatim)?)),
        "press" => Statement::Interaction(Interaction::Press(parse_key(rest)?)),
        "exit" => Statement::Interaction(Interaction::Exit(
            rest.parse().map_err(|_| "write the status as a number: `exit 0`")?,
        )),
        "reject" => Pattern::non_empty(verbatim).map(|_| Statement::Reject(verbatim.into()))?,
        "answer" => parse_answer(verbatim, names)?,
        // Splitting as a shell does drops the comment too.
        "engine" => match PlayerSpec::parse(verbatim).map_err(|error| error.to_string())? {
            spec if spec.kind == Kind::Human => {
                return Err("a script plays a program; `interact` hands it to you".into());
            }
            spec => Statement::Engine(Box::new(spec)),
        },
        "spawn" => {
            let mut words = split_words(verbatim)?.into_iter();
            let program = words.next().ok_or("`spawn` needs a command")?;
            Statement::Spawn(Spawn { program, arguments: words.collect(), gets_ctrl_d: false })
        }
        "side" if rest.eq_ignore_ascii_case("white") => Statement::Side(Color::White),
        "side" if rest.eq_ignore_ascii_case("black") => Statement::Side(Color::Black),
        "side" => return Err("write `side white` or `side black`".into()),
        "fen" => {
            let (position, warnings) =
                Position::parse_fen(rest, false).map_err(|error| format!("bad FEN: {error}"))?;
            warnings.into_iter().for_each(warn);
            Statement::Fen(Box::new(position))
        }
        "move" => Statement::Move(move_or_capture(rest, names)?),
        "try" => Statement::Try(move_or_capture(rest, names)?),
        "reply" => {
            Statement::Reply(words().map(|word| move_or_capture(word, names)).collect::<Result<_, _>>()?)
        }
        "result" => Statement::Result(words().map(parse_result).collect::<Result<_, _>>()?),
        "timeout" => Statement::Timeout(parse_seconds(rest)?),
        "interact" if rest.is_empty() => Statement::Interact,
        "plain" if rest.is_empty() => Statement::Plain,
        "interact" | "plain" => return Err(format!("nothing follows `{keyword}`")),
        _ => return bare_moves(&plain_punctuation(without_comment(line))),
    }))
}

/// A pattern or text to send, without its comment.
fn verbatim_text<'a>(keyword: &str, rest: &'a str, warn: &mut dyn FnMut(String)) -> Result<&'a str, String> {
    let is_pattern = ["expect", "line", "reject"].contains(&keyword);
    let Verbatim { text, doubtful } = Verbatim::of(rest, &|text| match keyword {
        "answer" => text.contains("=>"),
        _ => !is_pattern || Pattern::new(text).is_ok(),
    });
    if let Some(doubtful) = doubtful.map(excerpt) {
        let mend = "a comment here is two spaces, `#`, a space and words";
        match keyword {
            // It would never match, and so pass in silence.
            "reject" => {
                return Err(format!("`{doubtful}` would be part of the pattern; {mend}, and text is `\\#`"));
            }
            _ if is_pattern => {
                warn(format!("`{doubtful}` is part of the pattern; {mend}, and text is `\\#`"))
            }
            _ => warn(format!("`{doubtful}` is sent too; {mend}")),
        }
    }
    Ok(text)
}

fn parse_pattern(text: &str, names: &mut Captures) -> Result<String, String> {
    names.declare(&Pattern::new(text)?);
    Ok(text.into())
}

fn parse_answer(line: &str, names: &mut Captures) -> Result<Statement, String> {
    // An arrow with space before it goes first, so that the prompt may be one: `answer sql=> => \\q`.
    let halves = line.split_once(" =>").or_else(|| line.split_once("=>"));
    let (prompt, text) = halves.ok_or("write `answer REGEX => TEXT`")?;
    names.declare(&Pattern::non_empty(prompt.trim_end())?);
    Ok(Statement::Answer { prompt: prompt.trim_end().into(), text: text.trim_start().into() })
}

fn parse_key(name: &str) -> Result<Key, String> {
    match name.to_lowercase().replace('+', "-").as_str() {
        "ctrl-c" => Ok(Key::CtrlC),
        "ctrl-d" => Ok(Key::CtrlD),
        _ => Err(r#"write `press ctrl-c` or `press ctrl-d`; `type "\x1b"` sends other keys"#.into()),
    }
}

fn move_or_capture(text: &str, names: &Captures) -> Result<String, String> {
    match (text.contains("${"), names.fill(text).contains("${")) {
        (false, _) => parse_move(text),
        (true, false) => Ok(text.into()),
        (true, true) => Err(format!("no earlier pattern has a group for `{}`", excerpt(text))),
    }
}

fn parse_move(text: &str) -> Result<String, String> {
    match Position::startpos().parse_move(text) {
        Err(MoveError::NotUnderstood) => Err(format!("`{}` is not understood as a move", excerpt(text))),
        Err(error @ MoveError::ForeignLetter) => Err(format!("`{}` is {error}", excerpt(text))),
        _ => Ok(text.into()),
    }
}

fn parse_result(text: &str) -> Result<Option<GameResult>, String> {
    match GameResult::parse(text) {
        None if text != "*" => {
            Err(format!("`{}` is not a result; write 1-0, 0-1, 1/2-1/2 or *", excerpt(text)))
        }
        result => Ok(result),
    }
}

fn bare_moves(line: &str) -> Result<Option<Statement>, String> {
    let (mut moves, mut since_number) = (Vec::<String>::new(), None);
    for word in line.split([' ', '\t', ',']).filter(|word| !word.is_empty() && *word != "e.p.") {
        let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.');
        if after_number.is_some() {
            since_number = Some(moves.len());
        }
        let word = after_number.map_or(word, |rest| rest.trim_start_matches('.'));
        if word.is_empty() {
            continue;
        }
        moves.push(parse_move(word).map_err(|cause| {
            match moves.is_empty() && !word.contains(|c: char| c.is_ascii_digit()) {
                true => format!(
                    "`{}` is neither a command nor a move; did you mean `{}`?",
                    excerpt(word),
                    nearest(word, KEYWORDS).unwrap_or_default()
                ),
                false => cause,
            }
        })?);
        if since_number.is_some_and(|first| moves.len() > first + 1) {
            return Err("two moves follow one number; a script holds only its own side's moves".into());
        }
    }
    Ok(if moves.is_empty() { None } else { Some(Statement::Moves(moves)) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mutation::{mutated, seeded};

    const EVERYTHING: &str = "engine lucena 'name=a # b' # it's a comment\nside black\nfen 4k3/8/8/8/8/8/8/R3K3 w Q -\n\
        move Kd7\ntry Ra8#\nreply O-O-O Rd1+\nresult * 1/2-1/2\n1. e4 2.Nf3\ntimeout 2.5\nspawn sh -c 'echo a'\n\
        expect ^(a|b)+ #\\d{2}$\nsend a # b\ninteract\nplain\nline (?<m>\\S+) #\nreject #\nanswer a=> => ${m} #\n\
        type \"a\\x1b\\n\"\npress ctrl-d\nexit 3\nengine random\nmove ${m}\n";

    fn parsed(text: impl Into<Vec<u8>>) -> Result<Vec<ScriptLine>> {
        parse(TextReader::from_bytes("s", text)?)
    }

    #[test]
    fn a_hash_is_text_in_a_move_a_quote_and_a_prompt() {
        let lines = parsed(EVERYTHING).unwrap();
        assert!(matches!(&lines[0].statement, Statement::Engine(spec) if spec.name == "a # b"));
        assert!(matches!(&lines[4].statement, Statement::Try(text) if text == "Ra8#"));
        assert!(matches!(&lines[7].statement, Statement::Moves(moves) if moves == &["e4", "Nf3"]));
        assert!(
            matches!(&lines[10].statement, Statement::Interaction(Interaction::Expect(text)) if text.ends_with(r"#\d{2}$"))
        );
        assert!(
            matches!(&lines[11].statement, Statement::Interaction(Interaction::Send(text)) if text == "a # b")
        );
        assert!(matches!(&lines[15].statement, Statement::Reject(text) if text == "#"));
        let Statement::Answer { prompt, text } = &lines[16].statement else { panic!() };
        assert_eq!([prompt, text], ["a=>", "${m} #"]);
    }

    #[test]
    fn mistakes_are_found_before_anything_runs() {
        for (text, message) in [
            ("# nothing", "s: the script is empty"),
            ("e4\nrepyl e5", "line 2: `repyl` is neither a command nor a move; did you mean `reply`?"),
            ("move banana", "line 1: `banana` is not understood as a move"),
            ("move Sf3", "must be English"),
            ("1. e4 e5", "only its own side's moves"),
            ("result 2-0", "is not a result"),
            ("side", "needs something after it"),
            ("send a", "no program is running"),
            ("spawn cat\nmove e4", "line 2: a game needs `engine`"),
            ("spawn cat\nexpect (", "line 2: `(` is not a regular expression"),
            ("exit 0", "no program is running"),
            ("spawn cat\nexit well", "line 2: write the status as a number"),
            ("spawn cat\npress ctrl-z", "line 2: write `press ctrl-c`"),
            ("spawn cat\ntype abc", "line 2: write the text in double quotes"),
            ("spawn cat\ntype \"abc", "line 2: the quote is never closed"),
            ("spawn cat\ntype \"a\"b\"", "follows the closing quote"),
            ("spawn cat\ntype \"\\xZ1\"", "`\\xZ1` is not an escape"),
            ("answer Name", "write `answer REGEX => TEXT`"),
            ("reject ERROR # no errors", "line 1: `# no errors` would be part of the pattern; a comment"),
            ("spawn cat\nexpect  # the prompt", "line 2: `expect` needs something after it"),
            ("reject x*", "matches empty text"),
            ("move ${best}", "no earlier pattern has a group for `${best}`"),
            ("engine human", "a script plays a program"),
            ("fen 8/8/8/8/8/8/8/8 w - -", "bad FEN"),
        ] {
            let found = parsed(text).err().unwrap().to_string();
            assert!(found.contains(message), "{found}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_scripts_are_read_or_refused_by_line(bytes in mutated(EVERYTHING.into())) {
            if let Err(error) = parsed(bytes) {
                prop_assert!(error.to_string().starts_with("s: line "), "{}", error);
            }
        }
    }
}
