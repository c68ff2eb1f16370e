//! Reads the keys of a profile that say how moves are spelled.

use std::ops::RangeInclusive;

use lucena::support::toml::Item;
use lucena::support::{Error, Result};

use super::template;
use crate::players::prompt::notation::{Castling, Notation, Numbering, bare};
use crate::players::prompt::template::{MovePart, Template};

/// `first_index` may stand at the top or in `[send]`.
pub fn notation(keys: [Option<Item>; 5], first_index: [Option<Item>; 2]) -> Result<Notation> {
    let [notation, castling, pieces, promotions, ranks_from_top] = keys;
    let first_index = match first_index {
        [Some(_), Some(again)] => return Err(again.key_error("`first_index` is given twice")),
        [top, in_send] => top.or(in_send).map_or(Ok(1), |item| item.integer(0..=9))? as usize,
    };
    let castling = match castling {
        None => Castling::KingMove,
        Some(item) if item.text().is_ok_and(|text| text.eq_ignore_ascii_case("king takes rook")) => {
            Castling::KingTakesRook
        }
        _ => Castling::Words(words(
            castling,
            2..=2,
            "\"king takes rook\", or the words for both sides, as in [\"O-O\", \"O-O-O\"]",
        )?),
    };
    Ok(Notation {
        coordinates: coordinates(notation)?,
        castling,
        pieces: words(
            pieces,
            5..=5,
            "the letters of king, queen, rook, bishop and knight, as in [\"K\", \"D\", \"T\", \"L\", \"S\"]",
        )?,
        promotions: words(
            promotions,
            4..=5,
            "the words for queen, rook, bishop and knight, as in [\"=Q\", \"=R\", \"=B\", \"=N\"]",
        )?,
        numbering: Numbering { first_index, ranks_from_top: ranks_from_top.map_or(Ok(false), Item::flag)? },
    })
}

/// `None` for SAN.
fn coordinates(notation: Option<Item>) -> Result<Option<Template>> {
    let uci = || Template::parse("{from}{to}{promotion}").map(Some).map_err(Error::input);
    let Some(item) = notation else { return uci() };
    match item.text()?.to_lowercase().as_str() {
        "uci" => uci(),
        "san" => Ok(None),
        _ => match template(item)? {
            parts
                if MovePart::tell_a_move(|part| parts.uses_part(part))
                    && parts.placeholders().count() == 0 =>
            {
                Ok(Some(parts))
            }
            _ => Err(item.error(
                "the notation is \"uci\", \"san\", or a move's parts, as in \"{from}-{to}{promotion}\"",
            )),
        },
    }
}

/// A list of words that can be told apart. Empty if it is left out.
fn words(list: Option<Item>, count: RangeInclusive<usize>, wanted: &str) -> Result<Vec<String>> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let items = list.list().filter(|items| count.contains(&items.len()));
    let mut words = Vec::<String>::new();
    for item in items.ok_or_else(|| list.error(format_args!("`{}` takes {wanted}", list.key())))? {
        let word = item.text()?;
        if word.contains(char::is_control) {
            return Err(item.error("a word cannot hold a line break or another control character"));
        } else if words.iter().any(|earlier| bare(earlier) == bare(word)) && !bare(word).is_empty() {
            return Err(item.error(format_args!("`{}` has {} twice", list.key(), item.written())));
        }
        words.push(word.into());
    }
    Ok(words)
}
