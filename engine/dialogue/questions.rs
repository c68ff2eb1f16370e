//! The questions before a game: its stage, its position, and who plays each side.

use lucena::cli::read_fen;
use lucena::support::{Error, Result};
use lucena::{Color, Position, color_name};

use super::console::Console;
use crate::weights::Stage;

/// How the questions end.
pub enum Start {
    Game(Answers),
    Uci,
    Quit,
}

pub struct Answers {
    pub stage: Stage,
    pub position: Position,
    pub players: [PlayerKind; 2],
}

/// Who plays a side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayerKind {
    Human,
    Computer,
}

pub fn ask_all(console: &mut Console, chess960: bool) -> Result<Start> {
    let stage_or_uci = |answer: &str| match answer.eq_ignore_ascii_case("uci") {
        true => Ok(None),
        false => answer.parse().map(Some).map_err(Error::input),
    };
    let stage = match ask(console, "Enter Stage Of Game : ", stage_or_uci)? {
        Some(Some(stage)) => stage,
        Some(None) => return Ok(Start::Uci),
        None => return Ok(Start::Quit),
    };
    let Some(position) = ask_position(console, chess960)? else { return Ok(Start::Quit) };
    let Some(white) = ask_player(console, Color::White, PlayerKind::Human)? else { return Ok(Start::Quit) };
    let Some(black) = ask_player(console, Color::Black, PlayerKind::Computer)? else {
        return Ok(Start::Quit);
    };
    Ok(Start::Game(Answers { stage, position, players: [white, black] }))
}

fn ask_position(console: &mut Console, chess960: bool) -> Result<Option<Position>> {
    let yes_or_no = |answer: &str| {
        choose(answer, [("yes", true), ("no", false)]).ok_or_else(|| Error::input("answer yes or no"))
    };
    match ask(console, "Is the present Board in initial position? ", yes_or_no)? {
        Some(true) => read_fen(lucena::STARTPOS_FEN, chess960).map(Some),
        Some(false) => ask(console, "Enter position (FEN) : ", |fen| read_fen(fen, chess960)),
        None => Ok(None),
    }
}

fn ask_player(console: &mut Console, side: Color, default: PlayerKind) -> Result<Option<PlayerKind>> {
    let player = |answer: &str| {
        let choices = [("", default), ("computer", PlayerKind::Computer), ("human", PlayerKind::Human)];
        choose(answer, choices).ok_or_else(|| Error::input("answer c or h"))
    };
    ask(console, &format!("{} - Computer or Human (c/h) ? ", color_name(side)), player)
}

/// Asks until an answer parses. `None` if the user quits.
fn ask<T>(console: &mut Console, prompt: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    while let Some(answer) = console.ask(prompt)? {
        if ["q", "quit"].iter().any(|quit| answer.eq_ignore_ascii_case(quit)) {
            break;
        }
        match parse(&answer) {
            Ok(value) => return Ok(Some(value)),
            Err(error) => console.say_sanitized(format_args!("Error: {error}")),
        }
    }
    Ok(None)
}

/// The first choice whose word starts with the answer.
fn choose<T>(answer: &str, choices: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
    let answer = answer.to_lowercase();
    choices.into_iter().find(|(word, _)| word.starts_with(&answer)).map(|(_, value)| value)
}
