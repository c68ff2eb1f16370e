//! An xboard engine as a player: protocol 2, and the older engines that announce no features.

mod commands;
mod reply;

use std::time::{Duration, Instant};

use lucena::support::{Error, Result, excerpt};
use lucena::{Color, Game, MoveError, Outcome, Position, Termination};

use super::adapter::{Adapter, SentGame, moves_from, read_move};
use super::limits::{Clock, Limits};
use super::player::{Action, Fault, MoveRequest, SearchInfo};
use super::spec::PlayerSpec;
use super::warning::Warning;
use crate::expect::{Failure, Session, Wait};
use commands::Features;
use reply::XboardReply;

/// An engine that has announced no feature within this time speaks protocol 1, as the specification says.
const FEATURE_TIME: Duration = Duration::from_secs(2);
/// An engine that is still silent after this time is sent `xboard` again and again. On a busy machine GNU Chess can
/// deadlock at start-up until another line arrives.
const RESEND_TIME: Duration = Duration::from_millis(250);
/// How long an engine may take to move after it has claimed a result, or to show that it is thinking
/// after a bare `illegal move`.
const CLAIM_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct XboardPlayer {
    spec: PlayerSpec,
    session: Option<Session>,
    features: Features,
    option_warnings: Vec<Warning>,
    /// Whether its first start showed that it announces no features, so that later starts need not wait.
    is_protocol_1: bool,
    /// Whether the running process has been given a game.
    has_played: bool,
    pings: u64,
    sent: SentGame,
    /// Whether it is out of force mode, and so will answer the next move without a `go`.
    is_playing: bool,
    plays_white: bool,
    /// Its clock as of its last turn.
    clock: Option<Clock>,
    /// The moves in a period, as its last `level` gave them, and how many moves it has made since.
    period: Option<u32>,
    moves_made: u32,
    /// Whether it may still print the result of the last game. Only `ping` can rule that out.
    result_may_follow: bool,
    /// Whether it has answered a command that was not a move with a bare `illegal move`.
    sends_bare_refusals: bool,
}

enum MoveOrClaim {
    Action(Action),
    /// A claim of a result, in a game that the referee still has in progress.
    Claim(String),
}

impl XboardPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let mut player = Self { spec: spec.clone(), ..Self::default() };
        player.launch()?;
        Ok(player)
    }

    fn session(&mut self) -> Result<&mut Session> {
        self.session.as_mut().ok_or_else(|| Error::run(format!("{} is not running", self.spec.name)))
    }

    fn send(&mut self, lines: &[String]) -> Result<(), Fault> {
        if lines.is_empty() { Ok(()) } else { Ok(self.session()?.send(&lines.join("\n"))?) }
    }

    fn launch(&mut self) -> Result<(), Fault> {
        self.terminate();
        let mut session = self.spec.spawn()?;
        session.send("xboard\nprotover 2")?;
        if !self.is_protocol_1 {
            self.is_protocol_1 = !self.read_features(&mut session)?;
        }
        session.set_quit_command("quit");
        (self.session, self.has_played) = (Some(session), false);
        self.send_options()
    }

    fn send_options(&mut self) -> Result<(), Fault> {
        let (lines, warnings) = self.features.options(&self.spec)?;
        self.option_warnings = warnings;
        self.send(&lines)
    }

    /// Accepts or rejects its features, and returns whether it announced any.
    fn read_features(&mut self, session: &mut Session) -> Result<bool, Failure> {
        let timeout = self.spec.timeout;
        // A busy machine may take seconds to start it, so the protocol's time runs from its first word.
        let mut wait = Wait::at_most(timeout.min(2 * FEATURE_TIME), "its features");
        let (mut has_printed, mut announced, mut must_finish) = (false, false, false);
        let started = Instant::now();
        loop {
            let line = match session.try_line(&mut wait) {
                Err(Failure::Timeout(_)) if !must_finish => return Ok(announced),
                other => other?,
            };
            let Some(line) = line else {
                if !has_printed && started.elapsed() > RESEND_TIME {
                    session.send("xboard")?;
                }
                continue;
            };
            if !std::mem::replace(&mut has_printed, true) {
                wait = Wait::at_most(FEATURE_TIME, "its features");
            }
            let reply = XboardReply::parse(&line);
            self.sends_bare_refusals |= reply == XboardReply::Refusal("");
            let XboardReply::Features(pairs) = reply else { continue };
            announced = true;
            for &(name, value) in &pairs {
                session.send(&format!(
                    "{} {name}",
                    if self.features.accept(name, value) { "accepted" } else { "rejected" }
                ))?;
            }
            if pairs.contains(&("done", "1")) {
                return Ok(true);
            }
            if pairs.contains(&("done", "0")) && !std::mem::replace(&mut must_finish, true) {
                wait = Wait::at_most(timeout, "`feature done=1`");
            }
        }
    }

    fn limits(&self) -> Limits {
        self.features.limits(self.spec.limits)
    }

    fn limit_lines(&mut self) -> Vec<String> {
        (self.period, self.moves_made) = (self.clock.and_then(|clock| clock.moves_to_go), 0);
        self.features.limit_lines(&self.limits(), self.clock)
    }

    /// Uses `ping` to read all its answers to earlier commands.
    fn synchronize(&mut self, game: &Game) -> Result<(), Fault> {
        if !self.features.ping {
            return Ok(());
        }
        self.pings += 1;
        let (number, mut wait) = (self.pings.to_string(), Wait::at_most(self.spec.timeout, "`pong`"));
        self.send(&[format!("ping {number}")])?;
        loop {
            let line = self.session()?.line(&mut wait)?;
            match XboardReply::parse(&line) {
                XboardReply::Pong(answer) if answer == number => return Ok(()),
                XboardReply::Refusal(subject) => self.on_refusal(subject, &line, game.position())?,
                _ => {}
            }
        }
    }

    /// Refusing a move forfeits the game. Refusing a command does not, since no engine knows them all.
    fn on_refusal(&mut self, subject: &str, line: &str, position: &Position) -> Result<(), Fault> {
        if self.features.on_refusal(subject) {
            let lines = self.limit_lines();
            self.send(&lines)?;
        }
        let text = subject.trim_start_matches("usermove ");
        let is_not_a_move =
            matches!(position.parse_move(text), Err(MoveError::NotUnderstood | MoveError::ForeignLetter));
        if text.contains(' ') || is_not_a_move {
            return Ok(());
        }
        Err(self.refused(line))
    }

    fn refused(&self, line: &str) -> Fault {
        let message = format!("{} refused a legal move with `{}`", self.spec.name, excerpt(line));
        Fault::Forfeit(Termination::IllegalMove, message)
    }

    /// What to add to the move numbers, so that its next move is the first of a period. Some engines count
    /// the periods by those, and not from `level`.
    fn move_number_offset(&self, game: &Game) -> u32 {
        let Some(period) = self.clock.and_then(|clock| clock.moves_to_go) else { return 0 };
        let position = game.position();
        let has_moved = self.plays_white && position.side_to_move() == Color::Black;
        let made = position.fullmove_number().saturating_sub(u32::from(!has_moved));
        (period - made % period) % period
    }

    /// Sends the whole game from the start, in force mode.
    fn set_up(&mut self, game: &Game) -> Result<(), Fault> {
        if self.session.is_none() || (self.has_played && self.features.single_game) {
            self.launch()?;
        }
        self.session()?.skip_output();
        let mut lines =
            self.features.new_game(game.start(), self.move_number_offset(game), self.spec.ponders);
        lines.extend(moves_from(game, 0).map(|(position, mv)| self.features.opponents_move(position, mv)));
        lines.extend(self.limit_lines());
        self.send(&lines)?;
        self.synchronize(game)?;
        (self.has_played, self.is_playing) = (true, false);
        self.sent.set(game);
        Ok(())
    }

    fn ask_for_move(&mut self, request: &MoveRequest) -> Result<(), Fault> {
        let plies = request.game.moves().len();
        self.clock = request.clock();
        self.plays_white = request.game.position().side_to_move() == Color::White;
        // A game resumed in the middle of a period has a short first period.
        let engine_moves_to_go = self.period.map(|period| period - self.moves_made % period);
        let is_in_sync = engine_moves_to_go == self.clock.and_then(|clock| clock.moves_to_go);
        let first = match self.sent.plies_sent(request.game) {
            Some(first) if is_in_sync && (!self.is_playing || first + 1 == plies) => first,
            _ => self.set_up(request.game).map(|()| plies)?,
        };
        let mut lines = self.features.clocks(request, &self.limits());
        lines.extend(
            moves_from(request.game, first).map(|(position, mv)| self.features.opponents_move(position, mv)),
        );
        if !self.is_playing {
            lines.push("go".into());
        }
        (self.is_playing, self.moves_made) = (true, self.moves_made + 1);
        self.sent.set(request.game);
        self.send(&lines)
    }

    fn await_answer(&mut self, request: &MoveRequest, wait: &mut Wait) -> Result<MoveOrClaim, Fault> {
        let (position, mut search) = (request.game.position(), SearchInfo::default());
        // A resignation or a refusal that counts only if no move follows.
        let (mut resigned, mut refusal) = (false, None::<(String, Wait)>);
        loop {
            let is_short = !self.sends_bare_refusals;
            let line = match &mut refusal {
                Some((_, short)) if is_short => self.session()?.line(short),
                _ => self.session()?.line(wait),
            };
            let line = match (line, &refusal) {
                (Err(Failure::Timeout(_)), Some((line, _))) => return Err(self.refused(line)),
                (Err(Failure::Timeout(_)), None) if resigned => {
                    return Ok(MoveOrClaim::Action(Action::Resign));
                }
                (line, _) => line?,
            };
            let reply = XboardReply::parse(&line);
            if matches!(reply, XboardReply::Thinking(_) | XboardReply::Move(_)) {
                self.sends_bare_refusals |= refusal.take().is_some();
                // Pondering in the last game may have left thinking output behind.
                self.result_may_follow &= self.spec.ponders && matches!(reply, XboardReply::Thinking(_));
            }
            let gives_up = match reply {
                XboardReply::Claim(Some(result)) => result.winner() == Some(!position.side_to_move()),
                _ => reply == XboardReply::Resignation,
            };
            match reply {
                XboardReply::Thinking(latest) => search = latest,
                XboardReply::Move(text) => {
                    let mv = read_move(&self.spec.name, position, text, &line)?;
                    self.sent.push(mv);
                    search.score =
                        search.score.map(|it| if self.spec.flips_scores(position) { -it } else { it });
                    return Ok(MoveOrClaim::Action(Action::Move(mv, Some(search))));
                }
                XboardReply::Claim(_) | XboardReply::Resignation if self.result_may_follow => {
                    resigned |= gives_up
                }
                _ if gives_up => return Ok(MoveOrClaim::Action(Action::Resign)),
                XboardReply::Claim(_) => return Ok(MoveOrClaim::Claim(line)),
                XboardReply::Refusal("") if refusal.is_none() => {
                    let time = 2 * claim_timeout(request) + self.limits().movetime.unwrap_or_default();
                    refusal = Some((line, Wait::at_most(time, "a move")));
                }
                XboardReply::Refusal(subject) => self.on_refusal(subject, &line, position)?,
                _ => {}
            }
        }
    }
}

fn claim_timeout(request: &MoveRequest) -> Duration {
    request.clock().map_or(CLAIM_TIME, |clock| CLAIM_TIME.min(clock.left / 10))
}

impl Adapter for XboardPlayer {
    fn option_warnings(&self) -> Vec<Warning> {
        self.option_warnings.clone()
    }

    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        self.features.check_start(opening.start())
    }

    fn new_game(&mut self, opening: &Game, color: Color, _seed: u64) -> Result<(), Fault> {
        (self.clock, self.plays_white) = (self.spec.limits.control.map(Clock::new), color == Color::White);
        self.set_up(opening)
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Action, Fault> {
        let mut wait = request.wait(&self.limits(), self.spec.timeout);
        let mut claim = String::new();
        // Some engines stop at a draw that the rules do not give, and play on once the game is set up again.
        for _ in 0..2 {
            self.ask_for_move(request)?;
            claim = match self.await_answer(request, &mut wait)? {
                MoveOrClaim::Action(action) => return Ok(action),
                MoveOrClaim::Claim(claim) => claim,
            };
            // Others send the claim just before the move that makes it true.
            match self.await_answer(request, &mut Wait::at_most(claim_timeout(request), "a move")) {
                Ok(MoveOrClaim::Action(action)) => return Ok(action),
                Ok(MoveOrClaim::Claim(_)) | Err(Fault::Forfeit(Termination::Timeout, _)) => {
                    self.sent = SentGame::default()
                }
                Err(fault) => return Err(fault),
            }
            if !self.features.ping {
                self.terminate();
            }
        }
        let message = format!(
            "{} claimed `{}`, which the rules do not give, and made no move",
            self.spec.name,
            excerpt(&claim)
        );
        Err(Fault::Forfeit(Termination::IllegalMove, message))
    }

    fn game_over(&mut self, outcome: Outcome) -> Result<(), Fault> {
        self.sent = SentGame::default();
        if self.session.is_none() {
            return Ok(());
        }
        self.result_may_follow = !self.features.ping && outcome.termination != Termination::Resignation;
        self.send(&[format!("result {} {{{}}}", outcome.result, outcome.termination)])
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.spec.set_option(name, value);
        if self.session.is_some() { self.send_options() } else { Ok(()) }
    }

    fn raw_session(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        if self.session.is_none() {
            self.set_up(game)?;
        }
        self.sent = SentGame::default();
        Ok(self.session()?)
    }

    fn last_output(&self) -> Option<String> {
        self.session.as_ref().map(Session::last_output)
    }

    fn spec_mut(&mut self) -> &mut PlayerSpec {
        &mut self.spec
    }

    fn terminate(&mut self) {
        (self.session, self.sent, self.result_may_follow) = (None, SentGame::default(), false);
    }
}
