//! Chess values on the two programs' command lines.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::support::{Error, Result};
use crate::{DiagramStyle, Position, note};

/// Reads a FEN that a person gave, with its warnings on stderr.
pub fn read_fen(fen: &str, chess960: bool) -> Result<Position> {
    let (position, warnings) =
        Position::parse_fen(fen, chess960).map_err(|error| Error::input(format!("bad FEN: {error}")))?;
    for warning in warnings {
        note!("warning: {warning}");
    }
    Ok(position)
}

/// The parser of `--board`.
pub fn diagram_style() -> impl TypedValueParser<Value = DiagramStyle> {
    PossibleValuesParser::new([
        PossibleValue::new("plain").help("A letter for each piece: capitals for White"),
        PossibleValue::new("grid").help("Ruled squares, with pieces such as wP and bN"),
        PossibleValue::new("unicode").help("Chess figurines"),
    ])
    .map(|name| match name.as_str() {
        "plain" => DiagramStyle::Plain,
        "grid" => DiagramStyle::Grid,
        _ => DiagramStyle::Unicode,
    })
}
