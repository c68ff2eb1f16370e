//! The view of a game: the board, and beside it the players, clocks, captured pieces, opening and moves.

use std::time::Duration;

use lucena::support::{one_line, wrap};
use lucena::{Color, DiagramStyle, Game, Piece, color_name, piece_letter};

use crate::terminal::board::{self, Appearance, Marks};

pub const SCREEN_WIDTH: usize = 79;
/// With the widest board, a line still fits on the screen.
const PANEL_WIDTH: usize = 44;
const MOVE_ROWS: usize = 4;

pub struct GameView<'a> {
    pub game: &'a Game,
    /// White's, then Black's.
    pub names: [&'a str; 2],
    pub clocks: [Option<Duration>; 2],
    pub opening: Option<String>,
    pub viewer: Color,
}

impl GameView<'_> {
    /// The whole view. A terminal has room for only the latest moves.
    pub fn lines(&self, appearance: Appearance) -> Vec<String> {
        let board = board::draw(self.game.position(), self.viewer, Marks::of(self.game), appearance);
        let mut panel = self.panel();
        let mut moves = self.move_rows(if appearance.terminal { PANEL_WIDTH } else { SCREEN_WIDTH });
        if appearance.terminal && moves.len() > MOVE_ROWS {
            moves.drain(..moves.len() - MOVE_ROWS);
        }
        panel.extend(moves);
        if !appearance.terminal || appearance.style == DiagramStyle::Grid {
            panel.retain(|line| !line.is_empty());
            return board.into_iter().map(|line| line.trim_end().to_owned()).chain(panel).collect();
        }
        panel.resize(board.len().max(panel.len()), String::new());
        let beside =
            |(row, text): (&String, String)| format!("{row}  {text:.PANEL_WIDTH$}").trim_end().to_owned();
        board.iter().zip(panel).map(beside).collect()
    }

    /// Which of the view's `lines` has the running clock, and the text before the clock.
    pub fn running_clock(&self, lines: &[String]) -> Option<(usize, String)> {
        let player = self.player(self.game.position().side_to_move());
        let row = lines.iter().rposition(|line| line.ends_with(&player))?;
        Some((row, lines[row].rsplit_once('[')?.0.into()))
    }

    /// Whether a terminal has room for only some of the moves.
    pub fn hides_moves(&self) -> bool {
        self.move_rows(PANEL_WIDTH).len() > MOVE_ROWS
    }

    /// Six lines, which leave [`MOVE_ROWS`] beside the smallest board.
    fn panel(&self) -> Vec<String> {
        let [far, near] = [!self.viewer, self.viewer];
        let opening = one_line(self.opening.as_deref().unwrap_or_default());
        vec![
            self.player(far),
            self.captures(far),
            self.player(near),
            self.captures(near),
            opening,
            self.status(),
        ]
    }

    fn player(&self, color: Color) -> String {
        let name: String = self.names[color as usize].chars().filter(|c| !c.is_control()).take(26).collect();
        match self.clocks[color as usize] {
            Some(left) => format!("{}: {name}  [{}]", color_name(color), clock_face(left)),
            None => format!("{}: {name}", color_name(color)),
        }
    }

    fn captures(&self, color: Color) -> String {
        let turns = self.game.positions().iter().zip(self.game.moves());
        let own_turns = turns.filter(|(position, _)| position.side_to_move() == color);
        let mut taken: Vec<Piece> =
            own_turns.filter_map(|(position, &mv)| position.captured_by(mv)).collect();
        if taken.is_empty() {
            return String::new();
        }
        taken.sort_by(|a, b| b.cmp(a));
        let letters: Vec<String> = taken.into_iter().map(|piece| piece_letter(piece).into()).collect();
        format!("  captured: {}", letters.join(" "))
    }

    fn status(&self) -> String {
        let position = self.game.position();
        let side = color_name(position.side_to_move());
        match (position.has_legal_move(), position.in_check()) {
            (true, false) => format!("{side} to move"),
            (true, true) => format!("{side} to move, in check"),
            (false, true) => format!("{side} is checkmated"),
            (false, false) => format!("{side} is stalemated"),
        }
    }

    /// The moves so far, wrapped between one move number and the next.
    pub fn move_rows(&self, width: usize) -> Vec<String> {
        let (positions, moves) = (self.game.positions(), self.game.moves());
        let is_white = |ply: usize| positions[ply].side_to_move() == Color::White;
        let numbered = |ply: usize| {
            let end = moves.len().min(ply + 1 + usize::from(is_white(ply)));
            positions[ply].san_line(&moves[ply..end]).replace(' ', "\u{a0}")
        };
        let numbered: Vec<_> =
            (0..moves.len()).filter(|&ply| ply == 0 || is_white(ply)).map(numbered).collect();
        if numbered.is_empty() { Vec::new() } else { wrap(&numbered.join(" "), width) }
    }
}

/// `4:05`, or `0:09.3` once tenths matter.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs();
    match seconds {
        0..10 => format!("0:0{seconds}.{}", left.subsec_millis() / 100),
        _ => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}
