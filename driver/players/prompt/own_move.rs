//! Reads a program's move, with its score and depth, from the groups of the pattern that matched it.

use clap::ValueEnum;
use lucena::support::excerpt;
use lucena::{Move, MoveError, Position, Square};

use super::notation::{Notation, Numbering, bare};
use super::template::MovePart;
use crate::expect::{Match, Pattern};
use crate::players::player::SearchInfo;
use crate::players::score::Score;

/// Which group of the move's pattern holds what.
pub struct MoveGroups {
    whole: Option<usize>,
    parts: Vec<(MovePart, usize)>,
    score: Option<usize>,
    depth: Option<usize>,
}

impl MoveGroups {
    pub fn of(pattern: &Pattern) -> Result<Self, &'static str> {
        let named =
            pattern.names().filter_map(|(index, name)| Some((MovePart::from_str(name, true).ok()?, index)));
        let parts: Vec<_> = named.collect();
        let has_squares = MovePart::tell_a_move(|part| parts.iter().any(|&(it, _)| it == part));
        let whole = pattern.group("move").or(if has_squares { None } else { pattern.first_unnamed_group() });
        match whole {
            None if parts.is_empty() => Err("put the move in brackets, as in 'I play (\\S+)'"),
            None if !has_squares => Err(
                "a move in parts needs the groups `from` and `to`, or `from_file`, `from_rank`, `to_file` and `to_rank`",
            ),
            _ => Ok(Self { whole, parts, score: pattern.group("score"), depth: pattern.group("depth") }),
        }
    }

    pub fn search_info(&self, found: &Match) -> SearchInfo {
        let score = group(found, self.score).and_then(read_score);
        let depth = group(found, self.depth).and_then(|text| text.parse().ok());
        SearchInfo { score, depth, ..SearchInfo::default() }
    }

    /// The error says why the move is illegal. A second line may say what the profile seems to lack.
    pub fn read(&self, notation: &Notation, position: &Position, found: &Match) -> Result<Move, String> {
        let has_squares = MovePart::tell_a_move(|part| self.part(found, part).is_some());
        let mv = match group(found, self.whole) {
            None if has_squares => self
                .read_squares(notation.numbering, position, found)
                .map_err(|cause| cause + &self.numbering_hint(position, found))?,
            // Where no group took part, the match may be its words for castling.
            whole => read_whole(notation, position, whole.unwrap_or(found.text()))?,
        };
        // Some programs fill this field at every move.
        match self
            .part(found, MovePart::Promotion)
            .filter(|word| mv.promotion.is_some() && !bare(word).is_empty())
        {
            None => Ok(mv),
            Some(word) => match notation.promotion_named(word) {
                None => Err(format!("`{}` is no piece that its profile's `promotions` lists", excerpt(word))),
                promotion => Ok(Move { promotion, ..mv }),
            },
        }
    }

    fn part<'a>(&self, found: &'a Match, part: MovePart) -> Option<&'a str> {
        group(found, self.parts.iter().find(|&&(it, _)| it == part).map(|&(_, index)| index))
    }

    fn read_squares(&self, numbering: Numbering, position: &Position, found: &Match) -> Result<Move, String> {
        let [from, to] = MovePart::SQUARES.map(|parts| match parts.map(|part| self.part(found, part)) {
            [Some(name), ..] => name
                .to_lowercase()
                .parse::<Square>()
                .map_err(|_| format!("`{}` is not a square", excerpt(name))),
            [None, file, rank] => {
                let [file, rank] = [file, rank].map(Option::unwrap_or_default);
                let off_board =
                    || format!("there is no square on file {} and rank {}", excerpt(file), excerpt(rank));
                numbering.square(file, rank).ok_or_else(off_board)
            }
        });
        let squares = format!("{}{}", from?, to?);
        position.parse_move(&squares).map_err(|error| format!("as {squares}, {error}"))
    }

    fn numbering_hint(&self, position: &Position, found: &Match) -> String {
        let others = [(1, false), (0, false), (1, true), (0, true)];
        let hint = others.into_iter().find_map(|(first_index, ranks_from_top)| {
            let mv = self.read_squares(Numbering { first_index, ranks_from_top }, position, found).ok()?;
            Some(format!(
                "\nWith `first_index = {first_index}` and `ranks_from_top = {ranks_from_top}` in its profile, it would be {}.",
                position.san(mv)
            ))
        });
        hint.unwrap_or_default()
    }
}

fn read_whole(notation: &Notation, position: &Position, text: &str) -> Result<Move, String> {
    notation.read(position, text).map_err(|error| match error {
        MoveError::NotUnderstood => format!(
            "{error}\nIts profile takes `{}` for the move. Groups named `from` and `to` read one in parts.",
            excerpt(text)
        ),
        MoveError::ForeignLetter => format!("{error}\nIts profile can give its letters as `pieces`."),
        _ => error.to_string(),
    })
}

/// `None` if the group took no part in the match.
fn group(found: &Match, index: Option<usize>) -> Option<&str> {
    found.groups[index?].as_deref().map(str::trim)
}

/// Whole centipawns, or pawns with a decimal point.
fn read_score(text: &str) -> Option<Score> {
    let pawns = || text.parse::<f64>().ok().map(|pawns| Score::Centipawns((pawns * 100.0).round() as i32));
    text.parse().ok().map(Score::from_centipawns).or_else(pawns)
}
