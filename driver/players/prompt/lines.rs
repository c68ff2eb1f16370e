//! Turns a profile's templates into the lines to send at one moment of a game.

use lucena::{Color, Game, Move, Position, color_name};

use super::notation::Notation;
use super::template::{MovePart, Placeholder, Template};
use crate::players::adapter::moves_from;
use crate::players::limits::{Clock, Limits};

/// What placeholders stand for at one moment.
#[derive(Clone, Copy)]
pub struct PlaceholderValues<'a> {
    pub game: &'a Game,
    /// The position of `{fen}` and `{legal}`.
    pub position: &'a Position,
    /// The ply at which `{moves}` starts.
    pub first: usize,
    pub color: Color,
    pub seed: u64,
    pub limits: Limits,
    pub clock: Option<Clock>,
}

pub struct Line<'a> {
    pub text: String,
    /// The move that it tells, or the last of them. The program may ask for the rest of it.
    pub mv: Option<(&'a Position, Move)>,
}

impl<'a> PlaceholderValues<'a> {
    /// A line whose placeholder has no value is left out. A line with `{move}` is repeated for each move, and so is a
    /// run of lines with its parts.
    pub fn lines(&self, notation: &Notation, templates: &[Template]) -> Vec<Line<'a>> {
        let tells_one_move = |template: &Template| template.uses(Placeholder::Move) || template.has_parts();
        let (mut lines, moves) = (Vec::new(), || moves_from(self.game, self.first));
        for run in templates.chunk_by(|line, next| tells_one_move(line) && next.has_parts()) {
            if tells_one_move(&run[0]) {
                for (position, mv) in moves() {
                    let texts = self.lines_for_move(notation, run, position, mv);
                    lines.extend(texts.into_iter().map(|text| Line { text, mv: Some((position, mv)) }));
                }
            } else if let Some(line) = self.fill(notation, &run[0]) {
                let mv = if run[0].uses(Placeholder::Moves) { moves().last() } else { None };
                lines.push(Line { text: line.text(), mv });
            }
        }
        lines
    }

    fn lines_for_move(
        &self,
        notation: &Notation,
        run: &[Template],
        position: &Position,
        mv: Move,
    ) -> Vec<String> {
        let spelled = notation.spell(position, mv);
        let value = |placeholder| match placeholder {
            Placeholder::Move => Some(notation.write(position, mv)),
            _ => self.value(notation, placeholder),
        };
        let is_for_promotions = |line: &Template| {
            !line.uses(Placeholder::Move) && line.parts().all(|part| part == MovePart::Promotion)
        };
        let needed = run.iter().filter(|line| !(is_for_promotions(line) && spelled.promotion.is_empty()));
        // A word for castling is the whole move.
        let needed = needed.take(if spelled.castling.is_some() { 1 } else { run.len() });
        needed.filter_map(|line| Some(spelled.write(&line.fill(value)?))).collect()
    }

    /// All but the parts of a move.
    pub fn fill(&self, notation: &Notation, template: &Template) -> Option<Template> {
        template.fill(|placeholder| self.value(notation, placeholder))
    }

    fn value(&self, notation: &Notation, placeholder: Placeholder) -> Option<String> {
        let Self { game, position, first, color, seed, limits, clock } = *self;
        match placeholder {
            Placeholder::Move => None,
            Placeholder::Moves => {
                let moves = moves_from(game, first).map(|(position, mv)| notation.write(position, mv));
                Some(moves.collect::<Vec<_>>().join(" "))
            }
            Placeholder::Legal => {
                let mut moves: Vec<_> =
                    position.legal_moves().into_iter().map(|mv| notation.write(position, mv)).collect();
                // In a notation without the piece, a pawn's four promotions are one move.
                moves.dedup();
                Some(moves.join(" "))
            }
            Placeholder::Fen => Some(position.fen()),
            Placeholder::Color => Some(color_name(color).to_lowercase()),
            Placeholder::Seed => Some(seed.to_string()),
            Placeholder::Depth => limits.depth.map(|depth| depth.to_string()),
            Placeholder::Nodes => limits.nodes.map(|nodes| nodes.to_string()),
            Placeholder::Seconds => limits.movetime.map(|time| time.as_secs().max(1).to_string()),
            Placeholder::Ms => limits.movetime.map(|time| time.as_millis().to_string()),
            Placeholder::ClockMs => clock.map(|clock| clock.left.as_millis().to_string()),
            Placeholder::IncrementMs => clock.map(|clock| clock.increment.as_millis().to_string()),
        }
    }
}
