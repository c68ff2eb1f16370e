//! A game as fastchess and cutechess-cli write it: their tags, move comments and termination reasons.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;
use lucena::pgn::{Layout, Notation, PgnGame};
use lucena::{Termination, color_name};
use regex::Regex;

use super::tool::Tool;
use crate::game::{MoveRecord, Scoresheet, clock_text};
use crate::players::uci::Reply;
use crate::players::{Identity, Limits, PlayerSpec, Score, SearchInfo};
use crate::tournament::runner::{FinishedGame, MoveDetail, seconds};

#[derive(Default)]
pub struct PgnOptions {
    pub event: String,
    pub site: Option<String>,
    pub notation: Notation,
    pub is_minimal: bool,
    pub details: BTreeSet<MoveDetail>,
    pub has_pv: bool,
    /// `match_line=`: for each pattern, a move's comment gets the engine's last matching line.
    pub lines: Vec<Regex>,
}

pub struct GameText<'a> {
    pub options: &'a PgnOptions,
    pub tool: Tool,
    pub finished: &'a FinishedGame,
    /// White's and Black's.
    pub players: [(&'a PlayerSpec, &'a Identity); 2],
    pub started: Timestamp,
}

/// `White mates`, `Draw by adjudication`.
pub fn reason(finished: &FinishedGame, tool: Tool) -> String {
    let Some(outcome) = finished.sheet.outcome else { return "No result".into() };
    let [winner, loser] = outcome.result.winner().map_or(["", ""], |color| [color, !color].map(color_name));
    let mover_has_won = outcome.result.winner() == Some(!finished.sheet.game.position().side_to_move());
    let source = match (finished.by_tablebases, mover_has_won) {
        (true, _) => ": SyzygyTB",
        (false, true) => ": trusted mate score",
        (false, false) => "",
    };
    match outcome.termination {
        Termination::Checkmate => format!("{winner} mates"),
        Termination::Stalemate => "Draw by stalemate".into(),
        Termination::ThreefoldRepetition => "Draw by 3-fold repetition".into(),
        Termination::FiftyMoves => "Draw by fifty moves rule".into(),
        Termination::InsufficientMaterial => "Draw by insufficient mating material".into(),
        Termination::Resignation => format!("{loser} resigns"),
        Termination::TimeForfeit if loser.is_empty() => "Draw by timeout".into(),
        Termination::TimeForfeit => format!("{loser} loses on time"),
        Termination::IllegalMove => match refused_move(&finished.sheet).filter(|_| tool == Tool::Cutechess) {
            Some(text) => format!("{loser} makes an illegal move: {text}"),
            None => format!("{loser} makes an illegal move"),
        },
        Termination::Crash => format!("{loser} disconnects"),
        Termination::Timeout => format!("{loser}'s connection stalls"),
        Termination::MoveLimit if tool == Tool::Cutechess => {
            "Draw by adjudication: maximal game length".into()
        }
        _ if winner.is_empty() => format!("Draw by adjudication{source}"),
        _ => format!("{winner} wins by adjudication{source}"),
    }
}

/// The move in the answer that a fault quotes, such as `bestmove a1a1`.
fn refused_move(sheet: &Scoresheet) -> Option<&str> {
    sheet.fault.as_deref()?.split_once(" answered `")?.1.split('`').next()?.split_whitespace().nth(1)
}

impl GameText<'_> {
    /// `ours` is the game as we would write it.
    pub fn of(&self, ours: &PgnGame) -> String {
        let mut pgn = self.tagged(ours);
        if !self.options.is_minimal {
            self.annotate(&mut pgn);
        }
        let text = pgn.display(Layout { notation: self.options.notation, engine_style: true }).to_string();
        match self.tool {
            Tool::Cutechess => text.replacen("\n[Variant \"Chess960\"]", "\n[Variant \"fischerandom\"]", 1),
            Tool::Fastchess => text,
        }
    }

    fn annotate(&self, pgn: &mut PgnGame) {
        let sheet = &self.finished.sheet;
        sheet.annotate(pgn, |record| self.comment(record));
        let mut ending = reason(self.finished, self.tool);
        if sheet.fault.is_some() {
            ending += &format!(": {}", sheet.fault_comment());
        }
        match sheet.game.moves().len().checked_sub(1) {
            Some(last) if pgn.comment(last).is_empty() => pgn.set_comment(last, ending),
            Some(last) => pgn.set_comment(last, format!("{}, {ending}", pgn.comment(last))),
            None => pgn.introduction = ending,
        }
    }

    /// The game with the tool's tags, and no comments.
    fn tagged(&self, ours: &PgnGame) -> PgnGame {
        let mut pgn = PgnGame::new(ours.game.clone(), ours.result);
        let (tags, is_fastchess) = (&mut pgn.tags, self.tool == Tool::Fastchess);
        tags.set("Event", &self.options.event);
        tags.set("Site", self.options.site.as_deref().unwrap_or("?"));
        let full = ["PlyCount", "ECO", "Opening", "WhiteWarnings", "BlackWarnings"];
        let full = full.into_iter().filter(|_| !self.options.is_minimal);
        for name in ["Date", "Round", "White", "Black"].into_iter().chain(full) {
            ours.tags.get(name).into_iter().for_each(|value| tags.set(name, value));
        }
        if self.options.is_minimal {
            return pgn;
        }
        for (color, (_, identity)) in
            ["White", "Black"].into_iter().zip(self.players).filter(|_| is_fastchess)
        {
            for (what, value) in [("Name", &identity.name), ("Author", &identity.author)] {
                value.iter().for_each(|value| tags.set(&format!("Engine{color}{what}"), value));
            }
        }
        let (now, format) = (Timestamp::now(), if is_fastchess { "%FT%T +0000" } else { "%FT%T%.3f UTC" });
        tags.set("GameDuration", hours_minutes_seconds(now.duration_since(self.started).unsigned_abs()));
        tags.set("GameStartTime", self.started.strftime(format));
        tags.set("GameEndTime", now.strftime(format));
        self.termination().into_iter().for_each(|word| tags.set("Termination", word));
        let controls = self.players.map(|(spec, _)| match spec.limits {
            Limits { control: Some(control), .. } => control.to_string(),
            Limits { movetime: Some(time), .. } => format!("{}/move", time.as_secs_f64()),
            _ => if is_fastchess { "-" } else { "inf" }.into(),
        });
        // To cutechess-cli a limit on the nodes or the depth is part of the time control.
        let [own, other] = self.players.map(|(spec, _)| spec.limits);
        match controls {
            [white, black] if white == black && (is_fastchess || own == other) => {
                pgn.with_tag("TimeControl", white)
            }
            [white, black] => pgn.with_tag("WhiteTimeControl", white).with_tag("BlackTimeControl", black),
        }
    }

    fn termination(&self) -> Option<&'static str> {
        let is_fastchess = self.tool == Tool::Fastchess;
        Some(match self.finished.sheet.outcome?.termination {
            Termination::Adjudication | Termination::MoveLimit => "adjudication",
            Termination::TimeForfeit => "time forfeit",
            Termination::IllegalMove => "illegal move",
            Termination::Timeout if !is_fastchess => "stalled connection",
            Termination::Crash | Termination::Timeout => "abandoned",
            _ => is_fastchess.then_some("normal")?,
        })
    }

    /// `+0.25/12 0.513s, n=20481`. A mate is counted in plies.
    fn comment(&self, record: &MoveRecord) -> String {
        let search = record.search.unwrap_or_default();
        let score = self.tool.score()(&search).map_or(String::new(), |score| match score {
            Score::Centipawns(0) => "0.00".into(),
            Score::Centipawns(_) => score.to_string(),
            Score::Mate(moves @ 1..) => format!("+M{}", 2 * i64::from(moves) - 1),
            Score::Mate(moves) => format!("-M{}", -2 * i64::from(moves)),
        });
        let time = match (self.tool, record.time.as_millis()) {
            (Tool::Cutechess, 0) => "0s".into(),
            (Tool::Cutechess, millis) => {
                let decimals = 4_usize.saturating_sub(millis.ilog10() as usize).min(3);
                format!("{:.decimals$}s", millis as f64 / 1000.0)
            }
            _ => seconds(record.time),
        };
        let mut parts = vec![match (self.tool, self.tool.depth(&search)) {
            (Tool::Fastchess, depth) => format!("{score}/{} {time}", depth.unwrap_or(0)),
            (Tool::Cutechess, Some(depth)) => format!("{score}/{depth} {time}"),
            (Tool::Cutechess, _) if search == SearchInfo::default() && record.time.as_millis() < 500 => {
                String::new()
            }
            (Tool::Cutechess, _) => time,
        }];
        parts.extend(self.options.details.iter().map(|&detail| {
            let zero = if detail <= MoveDetail::Latency { "0.000s" } else { "0" };
            format!("{}={}", detail.key(), detail.value(record).as_deref().unwrap_or(zero))
        }));
        parts.extend(self.options.has_pv.then(|| format!("pv=\"{}\"", last_pv(&record.output))));
        let matched = |pattern: &Regex| record.output.iter().rfind(|line| pattern.is_match(line));
        parts.extend(self.options.lines.iter().filter_map(matched).map(|line| format!("line=\"{line}\"")));
        parts.join(", ")
    }
}

/// The PV of the last `info` line that has an exact score for the best move.
fn last_pv(output: &[String]) -> String {
    let pv = |line: &String| match Reply::parse(line) {
        Reply::Info(info) if info.rank == 1 && info.exact_score().is_some() => {
            Some(info.pv().collect::<Vec<_>>().join(" "))
        }
        _ => None,
    };
    output.iter().rev().find_map(pv).unwrap_or_default()
}

pub fn hours_minutes_seconds(time: Duration) -> String {
    format!("{:0>8}", clock_text::write(time))
}
