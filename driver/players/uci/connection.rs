//! A connection to a UCI engine, for games and for analysis.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lucena::support::{Error, Result, one_line};
use lucena::{Game, Move};

use super::info::{PvLine, Reply, identity, is_command};
use crate::expect::{Failure, Session, Wait};
use crate::players::adapter::{SentGame, is_startpos, moves_from, read_move};
use crate::players::limits::Limits;
use crate::players::option::{self, EngineOption, OptionKind};
use crate::players::player::{Fault, Identity};
use crate::players::spec::PlayerSpec;
use crate::players::warning::Warning;

pub(super) const CHESS960: &str = "UCI_Chess960";
/// Options, and lines of an answer, beyond this many are dropped.
const MAX_LINES: usize = 4_096;

/// A running engine. After a [`Fault`] it must be replaced.
pub struct UciEngine {
    pub(super) session: Session,
    timeout: Duration,
    pub(super) identity: Identity,
    pub(super) option_warnings: Vec<Warning>,
    pub(super) has_played: bool,
    /// The options that it was sent as it started.
    options: Vec<(String, String)>,
    chess960: bool,
    multi_pv: usize,
    pub(super) sent: SentGame,
    /// The `position` command for `sent`, kept so that each move only appends to it.
    pub(super) position: String,
}

/// What to analyse. With no limit it takes a second, or runs until `stop` if there is one.
#[derive(Clone, Default)]
pub struct Query<'a> {
    pub limits: Limits,
    /// How many lines. 0 means 1.
    pub multi_pv: usize,
    /// For `searchmoves`. Empty means all.
    pub root_moves: Vec<Move>,
    /// Another thread sets this to end the search early.
    pub stop: Option<&'a AtomicBool>,
}

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The last line for each `multipv` number, best first.
    pub lines: Vec<PvLine>,
}

impl UciEngine {
    /// Starts an engine for analysis, with its own book off.
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        if !spec.can_speak_uci() {
            return Err(Error::input(format!("{} cannot analyse: that takes a UCI engine", spec.name)));
        }
        Ok(Self::open(spec, Some(false))?)
    }

    pub(super) fn open(spec: &PlayerSpec, own_book: Option<bool>) -> Result<Self, Fault> {
        let mut uci = Self {
            session: spec.spawn()?,
            timeout: spec.timeout,
            identity: Identity::default(),
            option_warnings: Vec::new(),
            has_played: false,
            options: Vec::new(),
            chess960: false,
            multi_pv: 1,
            sent: SentGame::default(),
            position: String::new(),
        };
        uci.handshake().map_err(|failure| spec.failed_start(failure))?;
        if spec.conduct.debugs {
            uci.session.send("debug on")?;
        }
        let ponder = (spec.ponders || spec.conduct.always_sets_ponder).then_some(spec.ponders);
        for (name, value) in [("OwnBook", own_book), ("Ponder", ponder)] {
            if let Some(value) = value
                && uci.has_option(name)
            {
                uci.set_option(name, value)?;
            }
        }
        let (options, mut accepted) = (spec.options_for(&uci.identity.options)?, Vec::new());
        let mut lines = Vec::new();
        for (name, value) in &options {
            // Lucena lists the terms of a `WeightsFile` only once it has loaded that.
            if !uci.has_option(name) && uci.identity.name.as_ref().is_some_and(|it| it.starts_with("Lucena "))
            {
                lines.extend(uci.handshake()?);
            }
            let warning = spec.check_option(name, value, &uci.identity.options);
            // The engine may know more options than it lists.
            if warning.is_none() || !spec.conduct.withholds_bad_options {
                uci.set_option(name, value)?;
                uci.options.push((name.clone(), value.clone()));
            }
            match warning {
                Some(warning) => uci.option_warnings.push(warning),
                None => accepted.push((name, value.as_str())),
            }
        }
        uci.session.send("isready")?;
        lines.extend(uci.lines_before("readyok", "`readyok`")?);
        let accepted: Vec<_> =
            accepted.into_iter().filter_map(|(name, it)| Some((uci.option(name)?, it))).collect();
        for line in &lines {
            if let Reply::Error(error) = Reply::parse(line) {
                spec.handle_option_error(error, &accepted)?;
            }
        }
        Ok(uci)
    }

    fn handshake(&mut self) -> Result<Vec<String>, Failure> {
        self.session.set_quit_command("quit");
        self.session.send("uci")?;
        let lines = self.lines_before("uciok", "`uciok`")?;
        self.identity = identity(&lines);
        Ok(lines)
    }

    fn lines_before(&mut self, last: &str, expected: &str) -> Result<Vec<String>, Failure> {
        const MAX_BYTES: usize = 4 << 20;
        let (mut lines, mut bytes, mut wait) = (Vec::new(), 0, Wait::at_most(self.timeout, expected));
        loop {
            let line = self.session.line(&mut wait)?;
            if is_command(&line, last) {
                return Ok(lines);
            }
            if lines.len() < MAX_LINES && bytes < MAX_BYTES {
                bytes += line.len();
                lines.push(line);
            }
        }
    }

    /// Sends a command and `isready`, and returns the lines before `readyok`.
    pub fn ask(&mut self, command: &str) -> Result<Vec<String>, Fault> {
        self.session.send(&format!("{command}\nisready"))?;
        Ok(self.lines_before("readyok", "`readyok`")?)
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    pub(super) fn option(&self, name: &str) -> Option<&EngineOption> {
        option::find(&self.identity.options, name)
    }

    pub(super) fn repeat_options(&mut self) -> Result<(), Fault> {
        self.options.clone().iter().try_for_each(|(name, value)| self.set_option(name, value))
    }

    /// A button is pressed by an empty value or `true`, and left alone by `false`.
    pub fn set_option(&mut self, name: &str, value: impl ToString) -> Result<(), Fault> {
        let mut value = value.to_string();
        if self.option(name).is_some_and(|option| option.kind == OptionKind::Button) {
            match value.to_lowercase().as_str() {
                "false" => return Ok(()),
                "true" => value.clear(),
                _ => {}
            }
        }
        if name.eq_ignore_ascii_case(CHESS960) {
            self.chess960 = value.eq_ignore_ascii_case("true");
        } else if name.eq_ignore_ascii_case("MultiPV") {
            self.multi_pv = value.parse().unwrap_or(self.multi_pv);
        }
        // Some engines know a name only in their own letter case.
        let name = self.option(name).map_or(name, |option| &option.name);
        let command =
            format!("setoption name {name}{}{value}", if value.is_empty() { "" } else { " value " });
        Ok(self.session.send(&one_line(&command))?)
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.ask("ucinewgame").map(drop)
    }

    pub fn set_position(&mut self, game: &Game) -> Result<(), Fault> {
        self.update_position(game)?;
        Ok(self.session.send(&self.position)?)
    }

    pub(super) fn choose_variant(&mut self, game: &Game) -> Result<(), Fault> {
        let chess960 = game.start().is_chess960();
        if chess960 == self.chess960 { Ok(()) } else { self.set_option(CHESS960, chess960) }
    }

    /// Updates the `position` command to the game, without sending it.
    pub(super) fn update_position(&mut self, game: &Game) -> Result<(), Fault> {
        self.choose_variant(game)?;
        let first = self.sent.plies_sent(game).unwrap_or_else(|| {
            self.position = match is_startpos(game.start()) {
                true => "position startpos".into(),
                false => format!("position fen {}", game.start().fen()),
            };
            0
        });
        if first == 0 && !game.moves().is_empty() {
            self.position.push_str(" moves");
        }
        for (position, mv) in moves_from(game, first) {
            self.position.push(' ');
            self.position.push_str(&position.uci(mv));
        }
        self.sent.set(game);
        Ok(())
    }

    /// Starts a search with the words of `go`, then the limits, then `more`.
    pub(super) fn go(&mut self, game: &Game, go: &str, limits: &Limits, more: &str) -> Result<(), Fault> {
        self.update_position(game)?;
        let mut command = String::with_capacity(self.position.len() + more.len() + 64);
        command.extend([&self.position, "\n", go]);
        let movetime = limits.movetime.map(|time| time.as_millis() as u64);
        for (word, limit) in
            [("depth", limits.depth.map(u64::from)), ("nodes", limits.nodes), ("movetime", movetime)]
        {
            if let Some(limit) = limit {
                // Writing to a string cannot fail.
                let _ = write!(command, " {word} {limit}");
            }
        }
        command.push_str(more);
        Ok(self.session.send(&command)?)
    }

    /// Searches the game's last position, and hands each line to `on_line` as it comes.
    pub fn analyse(
        &mut self,
        game: &Game,
        query: &Query,
        on_line: &mut dyn FnMut(&PvLine),
    ) -> Result<Analysis, Fault> {
        let (position, ranks) = (game.position(), query.multi_pv.max(1));
        if !position.has_legal_move() {
            return Ok(Analysis::default());
        }
        let mut wait = self.start_analysis(game, query)?;
        let (mut lines, mut stop) = (Vec::<PvLine>::new(), query.stop);
        loop {
            if stop.take_if(|stop| stop.load(Ordering::Relaxed)).is_some() {
                self.session.send("stop")?;
                wait = Wait::at_most(self.timeout, "a move");
            }
            let Some(text) = self.session.try_line(&mut wait)? else { continue };
            match Reply::parse(&text) {
                Reply::Info(info) if info.rank <= ranks => {
                    if let Some(line) = info.into_line(position).filter(|line| !line.pv.is_empty()) {
                        on_line(&line);
                        lines.retain(|earlier| earlier.rank != line.rank);
                        lines.push(line);
                    }
                }
                Reply::BestMove { best, .. } => {
                    lines.sort_by_key(|line| line.rank);
                    return read_move(self.session.name(), position, best, &text).map(|_| Analysis { lines });
                }
                _ => {}
            }
        }
    }

    fn start_analysis(&mut self, game: &Game, query: &Query) -> Result<Wait<'static>, Fault> {
        if game.start().is_chess960() && !self.has_option(CHESS960) {
            return Err(Error::input(format!("{} does not play Chess960", self.session.name())).into());
        }
        if query.multi_pv.max(1) != self.multi_pv {
            self.set_option("MultiPV", query.multi_pv.max(1))?;
        }
        let limits = Limits { control: None, ..query.limits };
        let infinite = limits.is_empty() && query.stop.is_some();
        let limits = if infinite { limits } else { limits.or_one_second() };
        let mut more = String::from(if infinite { " infinite" } else { "" });
        if !query.root_moves.is_empty() {
            more.push_str(" searchmoves");
            more.extend(query.root_moves.iter().flat_map(|&mv| [" ".into(), game.position().uci(mv)]));
        }
        self.go(game, "go", &limits, &more)?;
        let thinking = if infinite { Duration::MAX } else { limits.movetime.unwrap_or_default() };
        Ok(Wait::until_silent(thinking, self.timeout, "a move"))
    }
}
