//! The time that a player had left after each move, from `[%clk]`.

use lucena::pgn::PgnGame;
use lucena::{Color, color_name};

use crate::game::clock_text;
use crate::players::TimeControl;

/// Up to this move, a clock still shows about the time that it started with.
const LAST_EARLY_MOVE: u32 = 10;
/// Time trouble starts at this share of the time control, but no earlier than at these seconds.
const TROUBLE_SHARE: f64 = 0.1;
const MAX_TROUBLE_SECONDS: f64 = 300.0;
/// Where the time control is unknown.
const DEFAULT_TROUBLE_SECONDS: f64 = 10.0;

pub struct PlayerClock {
    /// Its first period.
    pub control: Option<TimeControl>,
    /// By ply from 0; `None` for the opponent's moves.
    seconds: Vec<Option<f64>>,
}

impl PlayerClock {
    pub fn of(pgn: &PgnGame, side: Color) -> Self {
        let tag =
            pgn.tags.known(&format!("{}TimeControl", color_name(side))).or(pgn.tags.known("TimeControl"));
        let control: Option<TimeControl> = tag.and_then(|tag| tag.split(':').next()?.parse().ok());
        let (mut seconds, mut short_unit) = (vec![None; pgn.game.moves().len()], None);
        for (ply, (left, position)) in seconds.iter_mut().zip(pgn.game.positions()).enumerate() {
            let Some(text) = clock_in(pgn.comment(ply)).filter(|_| position.side_to_move() == side) else {
                continue;
            };
            let Some(time) = clock_text::read(text).filter(|time| (0.0..f64::INFINITY).contains(time)) else {
                continue;
            };
            // `1:30` is 90 seconds or 90 minutes. No game has ten hours, and minutes have no fractions.
            let start = control.map(|control| control.time.as_secs_f64());
            if text.matches(':').count() != 1 || text.contains('.') || time >= 600.0 {
                short_unit = Some(1.0);
            } else if let (None, Some(start)) = (short_unit, start) {
                short_unit = unit_by_start(time, start, position.fullmove_number());
            }
            *left = short_unit.map(|unit| unit * time);
        }
        Self { control, seconds }
    }

    pub fn seconds_left(&self, ply: usize) -> Option<f64> {
        *self.seconds.get(ply)?
    }

    pub fn is_in_trouble(&self, ply: usize) -> bool {
        let limit = self.control.map_or(DEFAULT_TROUBLE_SECONDS, |control| {
            (TROUBLE_SHARE * control.time.as_secs_f64()).min(MAX_TROUBLE_SECONDS)
        });
        self.seconds_left(ply).is_some_and(|seconds| seconds < limit)
    }
}

/// The seconds in one unit of a first reading of two fields, if the time at the start shows that.
fn unit_by_start(time: f64, start: f64, move_number: u32) -> Option<f64> {
    let as_minutes = 60.0 * time / start;
    match as_minutes {
        2.0.. => Some(1.0),
        0.5.. if move_number <= LAST_EARLY_MOVE => Some(60.0),
        _ => None,
    }
}

fn clock_in(comment: &str) -> Option<&str> {
    Some(comment.split_once("[%clk")?.1.split_once(']')?.0)
}

#[cfg(test)]
mod tests {
    use lucena::pgn::PgnReader;

    use super::*;

    /// White's clock after two moves.
    fn clock(control: &str, [first, second]: [&str; 2]) -> PlayerClock {
        let text = format!(
            "[TimeControl \"{control}\"]\n\n1. e4 {{[%clk {first}]}} e5 2. d4 {{Oops [%clk {second}]}} *"
        );
        let pgn = PgnReader::from_text("test", text).unwrap().next().unwrap().unwrap();
        PlayerClock::of(&pgn, Color::White)
    }

    #[test]
    fn two_fields_are_hours_and_minutes_if_the_time_control_says_so() {
        for (control, texts, seconds) in [
            ("5400+30", ["1:30", "0:02"], [Some(5400.0), Some(120.0)]),
            ("40/7200:3600", ["1:59", "59:30"], [Some(7140.0), Some(3570.0)]),
            ("90+1", ["1:30", "0:02"], [Some(90.0), Some(2.0)]),
            ("5400", ["1:30:00", "1:30"], [Some(5400.0), Some(90.0)]),
            ("?", ["1:02:03", "0:00:09.5"], [Some(3723.0), Some(9.5)]),
            ("?", ["15:00", "2:05"], [Some(900.0), Some(125.0)]),
            ("?", ["1:30", "1:29"], [None, None]),
            ("300", ["soon", "NaN"], [None, None]),
        ] {
            let clock = clock(control, texts);
            assert_eq!([0, 2].map(|ply| clock.seconds_left(ply)), seconds, "{control} {texts:?}");
        }
    }

    #[test]
    fn time_trouble_depends_on_the_time_control() {
        let is_trouble = |control| clock(control, ["0:01:00", "0:00:20"]).is_in_trouble(2);
        assert_eq!(["60", "600", "?"].map(is_trouble), [false, true, false]);
    }
}
