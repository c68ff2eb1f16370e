//! Lucena's own UCI commands, which answer in one line of JSON, and the types of their replies.

use lucena::support::{Error, Result, one_line};
use lucena::{Color, Game, Move, Position, color_name};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Analyst;
use crate::players::Score;
use crate::players::uci::first_error;

/// Why one move is better than another.
#[derive(Deserialize)]
pub struct Comparison {
    pub verdict: String,
    /// The worse move, then the better.
    pub compared: [ComparedMove; 2],
    /// What speaks for the better move.
    pub reasons: Vec<Reason>,
    /// What speaks against the worse.
    pub faults: Vec<Reason>,
}

#[derive(Deserialize)]
pub struct ComparedMove {
    #[serde(rename = "move")]
    pub uci: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    pub kind: String,
    pub name: String,
    pub text: String,
    /// Whether the mover missed the tactic, as opposed to allowing it.
    #[serde(default)]
    pub missed: bool,
    /// The line that proves it, from the position before the move.
    #[serde(default)]
    pub line: Vec<String>,
    #[serde(default)]
    pub squares: Vec<String>,
    /// The engine's other keys, which a review passes on.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

impl Reason {
    /// Whether its line is a forced win of material, a mate, or a pawn's run to queen.
    pub fn is_forced_win(&self) -> bool {
        self.kind == "tactic"
    }
}

/// What a search makes of a position.
#[derive(Deserialize)]
pub struct Assessed {
    pub assessment: Assessment,
    pub threats: Vec<Threat>,
    #[serde(default)]
    pub ideas: Vec<Idea>,
    /// Only the page reads them.
    #[serde(default)]
    pub plans: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Assessment {
    /// From White's side, with both sides weighed alike.
    pub score: Score,
    /// `win`, `draw` or `loss` for White, where that is proved or known.
    pub result: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub fn color(self) -> Color {
        if self == Self::White { Color::White } else { Color::Black }
    }

    pub fn name(self) -> &'static str {
        color_name(self.color())
    }
}

/// What is known of a position with no search.
#[derive(Default, Deserialize)]
pub struct Recognized {
    /// The most important first.
    pub ideas: Vec<Idea>,
    /// Its name and idea, while the position is in the book. Only the page reads it.
    #[serde(default)]
    pub opening: Value,
}

/// A structure, an ending or a pattern that holds for one side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Idea {
    pub name: String,
    pub side: Side,
    pub title: String,
    pub kind: String,
    pub text: String,
    #[serde(default)]
    pub advice: Vec<Advice>,
    /// The engine's other keys, which a review and the page are passed.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

impl Idea {
    /// What stays the same from one position to the next, while its text and squares may change.
    pub fn key(&self) -> (&str, Side) {
        (&self.name, self.side)
    }

    /// Who wins with best play, if the idea says so.
    pub fn winner(&self) -> Option<Color> {
        match self.details.get("result")?.as_str()? {
            "win" => Some(Color::White),
            "loss" => Some(Color::Black),
            _ => None,
        }
    }

    pub fn is_structure_or_ending(&self) -> bool {
        ["structure", "ending"].contains(&self.kind.as_str())
    }
}

/// What a side should do in general, which no search has checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advice {
    pub side: Side,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Threat {
    pub side: Side,
    #[serde(rename = "move")]
    pub uci: String,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct Hint {
    #[serde(rename = "move")]
    pub uci: String,
    pub san: String,
    /// The three steps.
    pub idea: String,
    pub piece: String,
    pub reason: Option<String>,
    /// The plan that the move starts.
    pub plan: Option<String>,
}

/// How much a theme counts for the engine's own side and for the enemy, in percent.
#[derive(Deserialize)]
pub struct ThemePercents {
    pub name: String,
    pub own: i32,
    pub enemy: i32,
}

#[derive(Deserialize)]
pub struct BookMove {
    #[serde(rename = "move")]
    pub uci: String,
}

/// A legal move, and how likely a person is to play it.
#[derive(Deserialize)]
pub struct Prediction {
    #[serde(rename = "move")]
    pub uci: String,
    pub probability: f64,
}

#[derive(Deserialize)]
pub struct TermSquares {
    pub white_squares: Vec<String>,
    pub black_squares: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct ShippedWeights {
    pub name: String,
    pub text: String,
}

impl Analyst {
    /// Sends a command, and reads its reply. An error that the engine reports is one of bad input.
    pub fn ask<Reply: DeserializeOwned>(&mut self, command: &str) -> Result<Reply> {
        let lines = self.uci.ask(&one_line(command))?;
        let failed = |cause: &str| Error::run(format!("{} gave {cause} to `{command:.40}`", self.spec.name));
        match lines.iter().find(|line| line.starts_with(['{', '['])) {
            Some(reply) => {
                serde_json::from_str(reply).map_err(|error| failed(&format!("a bad reply ({error})")))
            }
            None => Err(first_error(&lines).map_or_else(|| failed("no reply"), Error::input)),
        }
    }

    /// [`Analyst::ask`], about a game's last position.
    pub fn ask_about<Reply: DeserializeOwned>(&mut self, game: &Game, command: &str) -> Result<Reply> {
        self.uci.set_position(game)?;
        self.ask(command)
    }

    /// Whether the engine has Lucena's explanations, as does any that reports themes.
    pub fn gives_reasons(&mut self) -> bool {
        self.ask::<Map<_, _>>("explain json").is_ok_and(|explanation| explanation.contains_key("themes"))
    }

    /// Compares two lines from the game's last position. Scores are the mover's.
    pub fn compare_lines(&mut self, game: &Game, lines: [(i32, &[Move]); 2]) -> Result<Comparison> {
        let [first, second] = lines.map(|(score, line)| {
            let moves = game.position().uci_line(line).join(" ");
            match Score::from_centipawns(score) {
                Score::Centipawns(score) => format!("cp {score} pv {moves}"),
                Score::Mate(length) => format!("mate {length} pv {moves}"),
            }
        });
        self.ask_about(game, &format!("explain lines json {first} versus {second}"))
    }

    /// Compares a move with the best other one, which the engine searches for.
    pub fn compare_move(&mut self, game: &Game, mv: Move) -> Result<Comparison> {
        self.ask_about(game, &format!("explain why json move {}", game.position().uci(mv)))
    }

    /// The ideas that hold, and the opening. An engine that has no file of ideas is not asked.
    pub fn recognize(&mut self, game: &Game) -> Result<Recognized> {
        if !self.uci.has_option("IdeasFile") {
            return Ok(Recognized::default());
        }
        self.ask_about(game, "ideas json")
    }

    /// The threats, who stands better, the ideas and the plans.
    pub fn assess(&mut self, game: &Game, nodes: u64) -> Result<Assessed> {
        self.ask_about(game, &format!("explain json nodes {nodes}"))
    }

    pub fn hint(&mut self, game: &Game) -> Result<Hint> {
        self.ask_about(game, "explain hint json")
    }

    pub fn theme_percents(&mut self) -> Result<Vec<ThemePercents>> {
        self.ask("themes json")
    }

    pub fn book_moves(&mut self, game: &Game) -> Result<Vec<BookMove>> {
        self.ask_about(game, "book json")
    }

    /// Whether the engine has a model of human play, as earlier releases have not.
    pub fn predicts(&mut self) -> bool {
        self.predict(&Game::new(Position::startpos()), 1500).is_ok()
    }

    /// What a person of this rating plays, the likeliest move first.
    pub fn predict(&mut self, game: &Game, elo: u32) -> Result<Vec<Prediction>> {
        self.ask_about(game, &format!("predict json elo {elo}"))
    }

    /// The squares that the expression of a user's term counts.
    pub fn term_squares(&mut self, game: &Game, expression: &str) -> Result<TermSquares> {
        self.ask_about(game, &format!("squares json {expression}"))
    }

    pub fn shipped_weights(&mut self) -> Result<Vec<ShippedWeights>> {
        self.ask("weights json")
    }

    /// The text of a weights file after changes, each a key and a value as `lucena weights set` takes them.
    pub fn edit_weights(&mut self, text: &str, changes: &[(&str, String)]) -> Result<String> {
        #[derive(Deserialize)]
        struct Edited {
            text: String,
        }
        let edited: Edited =
            self.ask(&format!("weights json {}", json!({ "text": text, "changes": changes })))?;
        Ok(edited.text)
    }
}
