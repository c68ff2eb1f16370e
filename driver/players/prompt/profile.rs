//! A profile: the patterns and answers that describe a program's prompts.

use std::path::Path;

use lucena::support::Result;
use lucena::support::shipped::{self, Shipped};
use lucena::{Game, Move, Piece};

use super::notation::Notation;
use super::own_move::MoveGroups;
use super::template::{MovePart, Placeholder, Template};
use crate::expect::Pattern;
use crate::players::adapter::is_startpos;

const PROFILES: [(&str, &str); 5] = [
    ("lucena", include_str!("../../../profiles/lucena.toml")),
    ("gnuchess", include_str!("../../../profiles/gnuchess.toml")),
    ("hoichess", include_str!("../../../profiles/hoichess.toml")),
    ("phalanx", include_str!("../../../profiles/phalanx.toml")),
    ("student", include_str!("../../../profiles/student.toml")),
];

pub struct Profile {
    pub arguments: Vec<Template>,
    pub notation: Notation,
    pub chess960: bool,
    /// Whether it flushes its output only on a terminal.
    pub needs_terminal: bool,
    /// Whether its prompt can come before its answer to the last line.
    pub prompts_early: bool,
    pub prompt: Option<Expected>,
    pub own_move: Expected,
    pub move_groups: MoveGroups,
    pub refusal: Option<Expected>,
    pub resignation: Option<Expected>,
    pub questions: Vec<Question>,
    pub lines: SendLines,
    pub quit: Option<String>,
    /// The commands, such as `hint`, that `play` may pass on to it.
    pub commands: Vec<String>,
}

pub struct Expected {
    pub pattern: Pattern,
    /// Its file, line and key, for messages.
    pub place: String,
}

pub struct Question {
    pub expected: Expected,
    pub answer: Template,
    pub as_black: Option<Template>,
    pub from_position: Option<Template>,
}

/// What to send for each purpose. Empty where the program has no such command.
#[derive(Default)]
pub struct SendLines {
    pub new: Vec<Template>,
    pub position: Vec<Template>,
    pub settings: Vec<Template>,
    pub force: Vec<Template>,
    pub go: Vec<Template>,
    pub opponents_move: Vec<Template>,
    pub turn: Vec<Template>,
}

pub fn shipped_files() -> Vec<Shipped> {
    let mut files = Shipped::folder("profiles", "toml", &PROFILES);
    let text = include_str!("../../../profiles/student.py");
    files.push(Shipped { name: "student.py", path: "profiles/student.py".into(), text });
    files
}

impl Profile {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&path.display().to_string(), &shipped::read(path, "profiles", &PROFILES)?)
    }

    pub fn answers(&self) -> impl Iterator<Item = &Template> {
        self.questions
            .iter()
            .flat_map(|it| [&it.answer].into_iter().chain(&it.as_black).chain(&it.from_position))
    }

    /// The arguments and answers that the program is given when it starts.
    fn at_launch(&self) -> impl Iterator<Item = &Template> {
        self.arguments.iter().chain(self.answers())
    }

    pub fn uses(&self, placeholder: Placeholder) -> bool {
        let SendLines { new, position, settings, force, go, opponents_move, turn } = &self.lines;
        let later = [new, position, settings, force, go, opponents_move, turn].into_iter().flatten();
        self.at_launch().chain(later).any(|template| template.uses(placeholder))
    }

    /// Whether one process can play game after game.
    pub fn is_reusable(&self) -> bool {
        let of_one_game = |template: &Template| {
            [Placeholder::Fen, Placeholder::Color, Placeholder::Seed]
                .into_iter()
                .any(|placeholder| template.uses(placeholder))
        };
        let started_for_one_game = self.at_launch().any(of_one_game)
            || self
                .questions
                .iter()
                .any(|question| question.as_black.is_some() || question.from_position.is_some());
        let SendLines { new, position, turn, .. } = &self.lines;
        !started_for_one_game && [new, position, turn].iter().any(|lines| !lines.is_empty())
    }

    pub fn takes_any_position(&self) -> bool {
        self.at_launch()
            .chain(&self.lines.position)
            .chain(&self.lines.turn)
            .any(|template| template.uses(Placeholder::Fen))
    }

    /// A program that is told no piece makes a queen, so it cannot be told of any other promotion.
    pub fn can_tell(&self, moves: &[Move]) -> bool {
        let names_piece = |line: &Template| line.uses_part(MovePart::Promotion);
        let is_whole = |line: &Template| line.uses(Placeholder::Move) || line.uses(Placeholder::Moves);
        let whole_names_piece = self.notation.coordinates.as_ref().is_none_or(names_piece);
        let drops_piece = |lines: &[Template]| {
            lines.iter().any(|line| is_whole(line) || line.has_parts())
                && !lines.iter().any(|line| names_piece(line) || (is_whole(line) && whole_names_piece))
        };
        let SendLines { force, opponents_move, turn, .. } = &self.lines;
        moves.iter().all(|mv| mv.promotion.is_none_or(|piece| piece == Piece::Queen))
            || self.answers().any(names_piece)
            || !(drops_piece(force) || drops_piece(if turn.is_empty() { opponents_move } else { turn }))
    }

    /// Whether it can be given the game's moves, which lets it see repetitions, and not just the final position.
    pub fn can_replay(&self, game: &Game) -> bool {
        let takes_moves =
            !self.lines.force.is_empty() || self.lines.turn.iter().any(|line| line.uses(Placeholder::Moves));
        (takes_moves || game.moves().is_empty())
            && self.can_tell(game.moves())
            && (is_startpos(game.start()) || self.takes_any_position())
    }

    pub fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        if opening.start().is_chess960() && !self.chess960 {
            Err("its profile does not say `chess960 = true`")
        } else if self.can_replay(opening) || self.takes_any_position() {
            Ok(())
        } else {
            Err("its profile has no `position` line, nor any other with {fen}")
        }
    }
}
