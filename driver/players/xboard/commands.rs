//! An xboard engine's features, and the commands that suit them.

use std::time::Duration;

use lucena::support::Result;
use lucena::{Color, File, Move, Piece, Position, Rank, Square, piece_letter};

use crate::players::adapter::is_startpos;
use crate::players::limits::{Clock, Limits};
use crate::players::option::{self, EngineOption, OptionKind};
use crate::players::player::MoveRequest;
use crate::players::spec::PlayerSpec;
use crate::players::warning::Warning;

/// The clock time given to an engine that is limited only by depth.
const AMPLE_TIME: Duration = Duration::from_secs(36_000);
const MAX_OPTIONS: usize = 4_096;
const MAX_OPTION_BYTES: usize = 4_096;

/// The default is an engine from before protocol 2.
#[derive(Clone, Default)]
pub struct Features {
    pub ping: bool,
    pub single_game: bool,
    /// It has refused `sd`, and takes `depth` as GNU Chess and Phalanx do.
    refuses_sd: bool,
    /// It has refused `st`, and is given a time control of one move.
    refuses_st: bool,
    setboard: bool,
    usermove: bool,
    san: bool,
    no_clock: bool,
    nps: bool,
    memory: bool,
    cores: bool,
    chess960: bool,
    syzygy: bool,
    options: Vec<EngineOption>,
}

impl Features {
    /// Records a feature, and returns whether it is accepted.
    pub fn accept(&mut self, name: &str, value: &str) -> bool {
        let on = value == "1";
        match name {
            "ping" => self.ping = on,
            "reuse" => self.single_game = !on,
            "setboard" => self.setboard = on,
            "usermove" => self.usermove = on,
            "san" => self.san = on,
            "time" => self.no_clock = !on,
            "nps" => self.nps = on,
            "memory" => self.memory = on,
            "smp" => self.cores = on,
            "variants" => self.chess960 = value.split(',').any(|variant| variant.trim() == "fischerandom"),
            "egt" => self.syzygy = value.split(',').any(|format| format.trim() == "syzygy"),
            "option" if self.options.len() < MAX_OPTIONS && value.len() < MAX_OPTION_BYTES => {
                self.options.push(declared_option(value));
            }
            // These need no action, or turn off something that we never send.
            "done" | "myname" | "sigint" | "sigterm" | "colors" | "draw" | "analyze" | "debug"
            | "playother" => {}
            _ => return false,
        }
        true
    }

    /// Records that the engine rejected this line. Returns whether its limits must be sent again in another form.
    pub fn on_refusal(&mut self, line: &str) -> bool {
        match line.split(' ').next() {
            Some("sd") => !std::mem::replace(&mut self.refuses_sd, true) && self.ping,
            Some("st") => !std::mem::replace(&mut self.refuses_st, true),
            _ => false,
        }
    }

    pub fn check_start(&self, start: &Position) -> Result<(), &'static str> {
        if start.is_chess960() && !(self.chess960 && self.setboard) {
            Err("it does not play Chess960")
        } else if !self.setboard && !edit_can_describe(start) {
            Err("it has no `setboard`, and `edit` cannot give it these rights to castle or take en passant")
        } else {
            Ok(())
        }
    }

    /// The lines for the player's options, and the warnings about them. `Hash` and `Threads` mean what they do in UCI.
    pub fn options(&self, spec: &PlayerSpec) -> Result<(Vec<String>, Vec<Warning>)> {
        if spec.limits.nodes.is_some() && !self.nps {
            spec.warn("cannot be limited by nodes=, since it lacks the feature `nps`");
        }
        let mut warnings = Vec::new();
        let line = |(name, value): (String, String)| {
            let (known, earlier_warnings) = (option::find(&self.options, &name), warnings.len());
            match (known, name.to_lowercase().as_str()) {
                (None, "hash") if self.memory => return Some(format!("memory {value}")),
                (None, "threads") if self.cores => return Some(format!("cores {value}")),
                (None, "syzygypath") if self.syzygy => return Some(format!("egtpath syzygy {value}")),
                // This protocol writes a check box as 0 or 1.
                (Some(option), _) if option.kind == OptionKind::Check && ["0", "1"].contains(&&*value) => {}
                _ => warnings.extend(spec.check_option(&name, &value, &self.options)),
            }
            let EngineOption { name, kind, .. } = known?;
            if spec.conduct.withholds_bad_options && warnings.len() > earlier_warnings {
                return None;
            }
            Some(match value.to_lowercase().as_str() {
                "false" if *kind == OptionKind::Button => return None,
                "true" if *kind == OptionKind::Button => format!("option {name}"),
                "" => format!("option {name}"),
                word @ ("true" | "false") => format!("option {name}={}", u8::from(word == "true")),
                _ => format!("option {name}={value}"),
            })
        };
        Ok((spec.options_for(&self.options)?.into_iter().filter_map(line).collect(), warnings))
    }

    /// The limits that it can obey.
    pub fn limits(&self, wanted: Limits) -> Limits {
        Limits { nodes: if self.nps { wanted.nodes } else { None }, ..wanted }.or_one_second()
    }

    /// A new game from `start`, in force mode.
    pub fn new_game(&self, start: &Position, move_number_offset: u32, ponders: bool) -> Vec<String> {
        let mut lines = vec!["new".to_owned()];
        if start.is_chess960() {
            lines.push("variant fischerandom".into());
        }
        lines.extend(["force", if ponders { "hard" } else { "easy" }, "post"].map(String::from));
        if self.setboard && (move_number_offset > 0 || !is_startpos(start)) {
            let number = start.fullmove_number().saturating_add(move_number_offset);
            lines.push(format!("setboard {} {} {number}", start.epd(), start.halfmove_clock()));
        } else if !is_startpos(start) {
            lines.extend(self.edit(start));
        }
        lines
    }

    /// Its limits. These follow the moves so far, since `level` counts the moves that are still to make.
    pub fn limit_lines(&self, limits: &Limits, clock: Option<Clock>) -> Vec<String> {
        let mut lines = Vec::new();
        match (clock, limits.nodes, limits.movetime) {
            (Some(clock), ..) => {
                lines.push(level(clock.moves_to_go.unwrap_or(0), clock.control().time, clock.increment))
            }
            (_, Some(nodes), _) => lines.extend([format!("nps {nodes}"), "st 1".into()]),
            (.., Some(time)) => {
                // Without `ping` a rejection would come too late, so `level` is sent first as a fallback.
                if !self.takes_st(time) || !self.ping {
                    lines.push(level(1, time, Duration::ZERO));
                }
                if self.takes_st(time) {
                    lines.push(format!("st {}", time.as_secs()));
                }
            }
            _ => lines.push(level(0, AMPLE_TIME, Duration::ZERO)),
        }
        if let Some(depth) = limits.depth {
            if !self.refuses_sd {
                lines.push(format!("sd {depth}"));
            }
            // Without `ping` a refusal would come too late, so both are sent.
            if self.refuses_sd || !self.ping {
                lines.push(format!("depth {depth}"));
            }
        }
        lines
    }

    /// `st` takes whole seconds, so anything finer is a control of one move.
    fn takes_st(&self, time: Duration) -> bool {
        time.subsec_nanos() == 0 && !self.refuses_st
    }

    /// The `time` and `otim` lines before a move.
    pub fn clocks(&self, request: &MoveRequest, limits: &Limits) -> Vec<String> {
        let own = match (request.clock(), limits.nodes, limits.movetime) {
            _ if self.no_clock => return Vec::new(),
            (Some(clock), ..) => clock.left,
            (_, None, Some(time)) if !self.takes_st(time) => time,
            (_, None, None) => AMPLE_TIME,
            _ => return Vec::new(),
        };
        let other =
            request.clocks[!request.game.position().side_to_move() as usize].map_or(own, |clock| clock.left);
        [("time", own), ("otim", other)]
            .map(|(word, time)| format!("{word} {}", (time.as_millis() / 10).max(1)))
            .into()
    }

    pub fn opponents_move(&self, position: &Position, mv: Move) -> String {
        let as_san = self.san || (position.is_chess960() && position.is_castling(mv));
        let text = if as_san { position.san(mv) } else { position.uci(mv) };
        let text = if self.san { &text } else { text.trim_end_matches(['+', '#']) };
        format!("{}{text}", if self.usermove { "usermove " } else { "" })
    }

    /// `edit` leaves the turn as it is, so a move by White first gives it to Black.
    fn edit(&self, position: &Position) -> Vec<String> {
        let mut lines = Vec::new();
        if position.side_to_move() == Color::Black {
            let mv = Move { from: Square::A2, to: Square::A3, promotion: None };
            lines.push(self.opponents_move(&Position::startpos(), mv));
        }
        lines.extend(["edit", "#"].map(String::from));
        for (color, last_line) in [(Color::White, "c"), (Color::Black, ".")] {
            let placement = |square| Some(format!("{}{square}", piece_letter(position.piece_on(square)?.1)));
            lines.extend(position.board().colors(color).into_iter().filter_map(placement));
            lines.push(last_line.into());
        }
        lines
    }
}

/// Reads `NAME -spin 5 0 10`, `NAME -combo A /// *B` and their like.
fn declared_option(text: &str) -> EngineOption {
    let (name, rest) = text.split_once(" -").unwrap_or((text, ""));
    let (kind, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let mut bounds = rest.split_whitespace().skip(1);
    let kind = match kind {
        "check" => OptionKind::Check,
        "spin" | "slider" => OptionKind::spin(bounds.next(), bounds.next()),
        "combo" => {
            OptionKind::Combo(rest.split("///").map(|it| it.trim().trim_start_matches('*').into()).collect())
        }
        "button" | "save" | "reset" => OptionKind::Button,
        _ => OptionKind::Text,
    };
    EngineOption { name: name.into(), kind, default: None }
}

fn level(moves: u32, time: Duration, increment: Duration) -> String {
    let seconds = time.as_secs().max(1);
    let base = if seconds.is_multiple_of(60) {
        format!("{}", seconds / 60)
    } else {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    format!("level {moves} {base} {}", increment.as_millis() as f64 / 1000.0)
}

/// After `edit`, an engine takes a king and a rook at home to have the right to castle.
fn edit_can_describe(position: &Position) -> bool {
    let rights_show = |color: Color| {
        let is_home = |file, piece| {
            position.piece_on(Square::new(file, Rank::First.relative_to(color))) == Some((color, piece))
        };
        let rights = position.board().castle_rights(color);
        let sides = [(File::H, rights.short), (File::A, rights.long)];
        sides.iter().all(|&(file, right)| {
            right.is_some() == (is_home(File::E, Piece::King) && is_home(file, Piece::Rook))
        })
    };
    position.en_passant_square().is_none() && Color::ALL.into_iter().all(rights_show)
}
