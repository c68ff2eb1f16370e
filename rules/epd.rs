//! EPD and its dialects: a position on each line, then whatever the file's author says about it.

use std::path::Path;

use crate::pgn::unescape;
use crate::support::text::{TextReader, plain_punctuation};
use crate::support::warnings::Warnings;
use crate::support::{Result, excerpt};
use crate::{FenError, Move, Position};

/// Bounds the time that a line with very many operations takes.
const MAX_UNESCAPED: usize = 100;

/// One line of an EPD file.
///
/// ```
/// use lucena::epd::Epd;
///
/// let epd = Epd::parse("7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; dm 1; id \"a; b\";", false)?;
/// assert_eq!(epd.position.uci(epd.moves("bm")?[0]), "a1a8");
/// assert_eq!((epd.mate_in()?, epd.operation("id")), (Some(1), Some("a; b")));
/// assert_eq!((epd.fields().next(), epd.operations().next()), (Some("bm Ra8#"), Some(("bm", "Ra8#"))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Epd {
    /// The position that the line's FEN gives.
    pub position: Position,
    /// All that follows the FEN: operations such as `bm e4;`, or a label such as `[0.5]` or `| 31 | 1.0`.
    pub rest: String,
    /// The line's number in its file; 0 if it was not read from one.
    pub line: usize,
    quoting: Quoting,
    /// The operands that hold escapes, as written and unescaped.
    unescaped: Vec<(String, String)>,
}

/// How a line's quotes pair up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quoting {
    /// Each one opens or closes. A backslash means nothing, as in `"C:\games\"`.
    Plain,
    /// `\"` is a quote inside a string.
    Escaped,
    /// One is left over, so a string ends only at a quote that ends its operation.
    Stray,
}

impl Quoting {
    fn of(text: &str) -> Self {
        let is_even = |count: usize| count.is_multiple_of(2);
        let escapes_fit = || {
            let (mut quoted, mut escaped) = (false, false);
            text.chars().for_each(|c| Self::Escaped.follow(c, "", &mut quoted, &mut escaped));
            !quoted
        };
        if text.contains("\\\"") && escapes_fit() {
            Self::Escaped
        } else if is_even(text.bytes().filter(|&byte| byte == b'"').count()) {
            Self::Plain
        } else {
            Self::Stray
        }
    }

    /// Notes whether the text is in quotes after `c`, which `rest` follows.
    fn follow(self, c: char, rest: &str, quoted: &mut bool, escaped: &mut bool) {
        let ends_operation = || rest.trim_start().chars().next().is_none_or(|next| next == ';');
        *quoted ^= c == '"' && !*escaped && (self != Self::Stray || !*quoted || ends_operation());
        *escaped = self == Self::Escaped && *quoted && c == '\\' && !*escaped;
    }
}

impl Epd {
    /// Reads a FEN of two to six fields and what follows it. For `chess960`, see [`Position::parse_fen`].
    pub fn parse(line: &str, chess960: bool) -> Result<Self, FenError> {
        Ok(Self::parse_with_warnings(line, chess960)?.0)
    }

    #[doc(hidden)]
    pub fn parse_with_warnings(line: &str, chess960: bool) -> Result<(Self, Vec<String>), FenError> {
        let line = plain_punctuation(line);
        let line = line.trim();
        // A spreadsheet puts quotes around a cell.
        let (fen, rest) = line.strip_prefix('"').and_then(|line| line.split_once('"')).unwrap_or((line, ""));
        let (fen, operations) = fen.split_at(fen_length(fen));
        let (position, warnings) = Position::parse_fen(fen, chess960)?;
        let rest = [operations.trim_start(), rest].concat();
        let mut epd = Self { position, quoting: Quoting::of(&rest), rest, line: 0, unescaped: Vec::new() };
        if epd.quoting == Quoting::Escaped {
            let operands =
                epd.operations().map(|(_, operand)| operand).filter(|operand| operand.contains('\\'));
            epd.unescaped =
                operands.take(MAX_UNESCAPED).map(|operand| (operand.to_owned(), unescape(operand))).collect();
        }
        let counter = |opcode| epd.operation(opcode).and_then(|value| value.parse::<u32>().ok());
        if let counters @ ([Some(_), _] | [_, Some(_)]) = ["hmvc", "fmvn"].map(counter) {
            let fen =
                format!("{} {} {}", epd.position.epd(), counters[0].unwrap_or(0), counters[1].unwrap_or(1));
            epd.position = Position::parse_fen(&fen, epd.position.is_chess960())?.0;
        }
        Ok((epd, warnings))
    }

    /// What stands between the semicolons, trimmed; empty fields are left out.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let (mut quoted, mut escaped, mut seen) = (false, false, 0);
        let separates = move |c: char| {
            seen += c.len_utf8();
            self.quoting.follow(c, if c == '"' { &self.rest[seen..] } else { "" }, &mut quoted, &mut escaped);
            c == ';' && !quoted
        };
        self.rest.split(separates).map(str::trim).filter(|field| !field.is_empty())
    }

    /// Each field as an opcode and its operand, the latter without its quotes.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields().map(|field| {
            let (opcode, operand) = field.split_once(char::is_whitespace).unwrap_or((field, ""));
            let operand = operand.trim_start();
            let unquoted = |quote| operand.strip_prefix(quote)?.strip_suffix(quote);
            let operand = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(operand);
            let plain = self.unescaped.iter().find(|(written, _)| written == operand);
            (opcode, plain.map_or(operand, |(_, plain)| plain))
        })
    }

    /// The operand of the first operation with this opcode, in any letter case.
    pub fn operation(&self, opcode: &str) -> Option<&str> {
        self.operations().find(|(known, _)| known.eq_ignore_ascii_case(opcode)).map(|(_, operand)| operand)
    }

    /// The moves that an operation such as `bm` lists, in any notation; none if it is absent.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, String> {
        let words = self.operation(opcode).unwrap_or("").split([' ', '\t', ',']);
        // Published suites have typos such as `bm bm Qg6`.
        let is_move =
            |word: &&str| word.contains(char::is_alphanumeric) && ![opcode, "e.p.", "ep"].contains(word);
        let parse = |word| {
            self.position
                .parse_move(word)
                .map_err(|error| format!("cannot play `{opcode} {}`: {error}", excerpt(word)))
        };
        words.filter(is_move).filter(|word| mate_length(word).is_none()).map(parse).collect()
    }

    /// The length in moves of the mate that the line announces, negative if the side to move is mated. It is
    /// written `dm 3`, `bm #3`, `bm #-3`, `ce +M3`, or as the standard's `ce` of 32767 less the plies.
    pub fn mate_in(&self) -> Result<Option<i32>, String> {
        if let Some(text) = self.operation("dm") {
            let moves = text.parse().ok().filter(|&moves| moves != 0);
            return moves.map(Some).ok_or_else(|| "`dm` takes the number of moves to mate".into());
        }
        let [best, evaluation] = ["bm", "ce"].map(|opcode| self.operation(opcode).unwrap_or(""));
        let score =
            evaluation.parse::<i32>().ok().filter(|score| (32_001..32_767).contains(&score.unsigned_abs()));
        let by_score = score.map(|score| score.signum() * ((32_768 - score.abs()) / 2));
        Ok(best.split([' ', '\t', ',']).chain([evaluation]).find_map(mate_length).or(by_score))
    }
}

/// Reads `#3`, `M3` and `+M3`, and `#-3` or `-M3` for being mated.
fn mate_length(word: &str) -> Option<i32> {
    let moves: i16 = word.trim_start_matches(['+', '-']).strip_prefix(['#', 'M', 'm'])?.parse().ok()?;
    (moves != 0).then_some(i32::from(moves) * if word.starts_with('-') { -1 } else { 1 })
}

/// How much of a line is its FEN.
fn fen_length(line: &str) -> usize {
    let head = &line[..line.find([';', '|', '[', ',', '"']).unwrap_or(line.len())];
    let mut length = 0;
    for (index, field) in head.split_whitespace().take(6).enumerate() {
        let belongs = match index {
            0 | 1 => true,
            2 | 3 => !matches!(field, "bm" | "am" | "dm" | "id" | "c0" | "c9"),
            _ => field.bytes().all(|byte| byte.is_ascii_digit()),
        };
        if !belongs {
            break;
        }
        length = head.len() - head[length..].trim_start().len() + field.len();
    }
    length
}

/// An iterator over the positions of a text. Empty lines and comments (`#`, `;`, `%`, `//`) are
/// ignored. A bad line is skipped with a warning on stderr; an `Err` is the last item.
///
/// ```
/// use lucena::epd::EpdReader;
///
/// let text = "no position\n7k/8/6K1/8/8/8/8/R7 w - -";
/// let mut reader = EpdReader::from_text("example", text)?.chess960(false).on_warning(drop);
/// assert_eq!(reader.next().unwrap()?.line, 2);
/// assert_eq!((reader.name(), reader.skipped()), ("example", 1));
/// assert!(EpdReader::from_text("example", text)?.strict().next().unwrap().is_err());
/// assert!(EpdReader::open("missing.epd".as_ref()).is_err());
/// # Ok::<(), lucena::Error>(())
/// ```
pub struct EpdReader {
    source: TextReader,
    warnings: Warnings,
    chess960: bool,
    strict: bool,
    skipped: usize,
    failed: bool,
}

impl EpdReader {
    #[doc(hidden)]
    pub fn new(source: TextReader) -> Self {
        Self {
            source,
            warnings: Warnings::default(),
            chess960: false,
            strict: false,
            skipped: 0,
            failed: false,
        }
    }

    /// Opens a file, which may be compressed; `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        TextReader::open(path).map(Self::new)
    }

    /// Reads a text, which messages call `name`.
    pub fn from_text(name: &str, text: impl Into<Vec<u8>>) -> Result<Self> {
        TextReader::from_bytes(name, text).map(Self::new)
    }

    /// Sends warnings, each of which names the file and line, to `destination` instead of stderr.
    pub fn on_warning(self, destination: impl FnMut(String) + Send + 'static) -> Self {
        Self { warnings: Warnings::to(destination), ..self }
    }

    /// Reads every position as Chess960.
    pub fn chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// Makes a bad line an error.
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// How many lines have been skipped so far.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// Counts a line as skipped and warns of it, for a caller that cannot use its operations.
    #[doc(hidden)]
    pub fn reject(&mut self, line: usize, cause: impl std::fmt::Display) {
        self.skipped += 1;
        self.warnings.at(self.source.name(), line, format!("position skipped: {cause}"));
    }

    fn read(&mut self) -> Result<Option<Epd>> {
        while let Some(text) = self.source.next_line()? {
            if is_comment(text) {
                continue;
            }
            let parsed = Epd::parse_with_warnings(text, self.chess960);
            let line = self.source.line_number();
            match parsed {
                Ok((epd, warnings)) => {
                    warnings.iter().for_each(|warning| self.warnings.at(self.source.name(), line, warning));
                    return Ok(Some(Epd { line, ..epd }));
                }
                Err(error) if self.strict => return Err(self.source.error(error)),
                Err(error) => self.reject(line, error),
            }
        }
        Ok(None)
    }
}

impl Iterator for EpdReader {
    type Item = Result<Epd>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        self.read().inspect_err(|_| self.failed = true).transpose()
    }
}

/// Whether a line is a comment, or empty.
#[doc(hidden)]
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', ';', '%']) || line.starts_with("//") || !line.contains(char::is_alphanumeric)
}

/// Whether a text is EPD and not PGN: near the top, a line starts with a board before any starts with a tag.
#[doc(hidden)]
pub fn is_epd(text: &str) -> bool {
    let first_words = text.lines().filter_map(|line| line.split_whitespace().next()).take(100);
    first_words.take_while(|word| !word.starts_with('[')).any(|word| word.matches('/').count() == 7)
}
