//! What a person may type at the move prompt.

use std::path::PathBuf;

use lucena::support::wrap;
use lucena::{Move, MoveError, Position, Square};

use super::view::SCREEN_WIDTH;

/// Each command as it is typed, and what it does.
const COMMANDS: [(&str, &str); 17] = [
    ("help", "show this list"),
    ("moves [SQUARE]", "mark where your pieces, or the piece on a square, can go"),
    ("hint", "help you to find a move; ask again to be told more"),
    ("threat", "say what each side threatens"),
    ("ideas", "tell every structure, ending and pattern on the board"),
    ("undo", "go back to your last turn"),
    ("explain [WORDS]", "show how the position is judged, or a theme, a term or some moves"),
    ("why [MOVE]", "say why the last move was played, or try a move of yours"),
    ("book", "list the book's moves here"),
    ("fen", "print the position as FEN"),
    ("board", "draw the board again, with all the moves"),
    ("flip", "turn the board round"),
    ("reload", "have the engine read its weights, book and ideas again"),
    ("save FILE", "write the game as PGN, for `play --continue FILE`"),
    ("draw", "offer a draw, or claim one that the rules allow"),
    ("resign", "give up the game"),
    ("quit", "leave, as q and Ctrl-D do"),
];

const FIXED_SIDES: &str = "This is one game, with fixed sides. To change sides, `save` it and then run
`play --continue FILE` with --white and --black.";

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Help,
    Moves(Option<Square>),
    Fen,
    Board,
    Flip,
    Command(HumanCommand),
}

/// An input that the console cannot handle by itself.
#[derive(Debug, PartialEq, Eq)]
pub enum HumanCommand {
    Move(Move),
    Hint,
    Threat,
    Undo,
    /// With the term or the moves that are asked about, if any.
    Explain(String),
    Book,
    Reload,
    Save(PathBuf),
    Draw,
    Resign,
    Quit,
    /// An empty line.
    Nothing,
}

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter_map(|(usage, _)| usage.split(' ').next()).chain(["explain why"])
}

pub fn help() -> String {
    let rows = COMMANDS.map(|(usage, effect)| format!("\n  {usage:17}{effect}")).concat();
    format!("Type a move, such as e4, Nf3, O-O, e2e4 or e7e8n, or a command:{rows}")
}

/// Parses a line that is not blank. An error is ready to be shown.
pub fn parse(line: &str, position: &Position) -> Result<Input, String> {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(Input::Command(match (word.to_lowercase().as_str(), rest.trim()) {
        ("help" | "?", _) => return Ok(Input::Help),
        ("moves", "") => return Ok(Input::Moves(None)),
        ("moves", square) => {
            let square = square.to_lowercase().parse().map_err(|_| "Write a square from a1 to h8.")?;
            return Ok(Input::Moves(Some(square)));
        }
        ("fen", "") => return Ok(Input::Fen),
        ("board", "") => return Ok(Input::Board),
        ("flip", "") => return Ok(Input::Flip),
        ("hint", "") => HumanCommand::Hint,
        ("undo", "") => HumanCommand::Undo,
        ("threat" | "threats", "") => HumanCommand::Threat,
        ("explain", words) => explain(words),
        ("ideas", "") => HumanCommand::Explain("ideas".into()),
        ("why", tried) => explain(&format!("why {tried}")),
        ("book", "") => HumanCommand::Book,
        ("reload", "") => HumanCommand::Reload,
        ("save", "") => return Err("Name the file: save game.pgn".into()),
        ("save", file) => HumanCommand::Save(file.trim_matches(['"', '\'']).into()),
        ("draw", "") => HumanCommand::Draw,
        ("resign", "") => HumanCommand::Resign,
        ("new" | "force" | "go", _) => return Err(FIXED_SIDES.into()),
        ("quit" | "q" | "exit", "") => HumanCommand::Quit,
        _ => {
            HumanCommand::Move(position.parse_move(line).map_err(|error| move_error(word, &error, position))?)
        }
    }))
}

/// The engine echoes the words, which must not be able to look like its prompts.
fn explain(words: &str) -> HumanCommand {
    HumanCommand::Explain(words.replace(|c: char| c.is_control() || c == ':', " "))
}

fn move_error(word: &str, error: &MoveError, position: &Position) -> String {
    let is_like = |name: &&str| word.len() < 20 && strsim::damerau_levenshtein(word, name) <= name.len() / 4;
    let advice = match (error, names().find(is_like)) {
        (MoveError::NotUnderstood | MoveError::ForeignLetter, Some(name)) => {
            format!("\nDid you mean `{name}`?")
        }
        (MoveError::NotUnderstood, None) => "\n`help` lists the commands.".to_owned(),
        _ => String::new(),
    };
    format!("Illegal move: {error}{advice}\n{}", legal_moves(position))
}

/// `Legal moves: Na3 Nc3 …`, in lines that fit a terminal.
pub fn legal_moves(position: &Position) -> String {
    let mut moves: Vec<String> = position.legal_moves().into_iter().map(|mv| position.san(mv)).collect();
    moves.sort();
    wrap(&format!("Legal moves: {}", moves.join(" ")), SCREEN_WIDTH).join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
        #![proptest_config(crate::mutation::seeded())]

        #[test]
        fn a_mutated_entry_is_never_an_illegal_move(
            before in "\\PC{0,2}",
            entry in select(&["e4", "Nf3", "e2 e4", "O-O", "moves e2", "save a.pgn", "undo", "explain e4"][..]),
            after in "[ a-h1-8=Q]{0,3}|\\PC{0,2}",
        ) {
            let position = Position::startpos();
            if let Ok(Input::Command(HumanCommand::Move(mv))) = parse(&format!("{before}{entry}{after}"), &position) {
                prop_assert!(position.is_legal(mv));
            }
        }
    }
}
