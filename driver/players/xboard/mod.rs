//! An xboard engine as a player: protocol 2, and the older engines that announce no features.

mod commands;
mod reply;

use std::time::{Duration, Instant};

use lucena::support::{Error, Result, excerpt};
use lucena::{Color, Game, MoveError, Outcome, Position, Termination};

use super::conversation::{Conversation, Known, moves_from, read_move};
use super::limits::{Clock, Limits};
use super::player::{Action, Fault, Thought, Turn};
use super::spec::PlayerSpec;
use crate::expect::{Failure, Session, Wait};
use commands::Features;
use reply::Reply;

/// An engine that has announced no feature by then is an old one. The protocol gives it this long.
const FEATURE_TIME: Duration = Duration::from_secs(2);
/// An engine that has said nothing by then is sent `xboard` again until it does. On a busy machine GNU Chess
/// starts with one thread waiting for a lock that another holds until the next line comes.
const NUDGE_TIME: Duration = Duration::from_millis(250);
/// How long an engine may take to move after it has claimed a result, or to show that it is thinking
/// after a bare `illegal move`.
const CLAIM_TIME: Duration = Duration::from_secs(1);

pub(super) struct XboardPlayer {
    spec: PlayerSpec,
    session: Option<Session>,
    features: Features,
    /// Whether its first start showed that it announces no features, so that later starts need not wait.
    is_old: bool,
    /// Whether the running process has been given a game.
    has_played: bool,
    pings: u64,
    known: Known,
    /// Whether it is out of force mode, and so will answer the next move by itself.
    engaged: bool,
    color: Color,
    /// Its clock as of its last turn.
    clock: Option<Clock>,
    /// The moves in a period, as its last `level` gave them, and how many moves it has made since.
    period: Option<u32>,
    moves_made: u32,
    /// Whether it may still print the result of the last game. Only `ping` can rule that out.
    owes_result: bool,
    /// Whether it has shown that it says a bare `illegal move` to lines that are no moves.
    grumbles: bool,
}

enum Answer {
    Action(Action),
    /// A result that the referee has not seen.
    Claim(String),
}

impl XboardPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let mut player = Self {
            spec: spec.clone(),
            session: None,
            features: Features::default(),
            is_old: false,
            has_played: false,
            pings: 0,
            known: Known::default(),
            engaged: false,
            color: Color::White,
            clock: None,
            period: None,
            moves_made: 0,
            owes_result: false,
            grumbles: false,
        };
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
        self.hang_up();
        let mut session = self.spec.spawn()?;
        session.send("xboard\nprotover 2")?;
        if !self.is_old {
            self.is_old = !self.read_features(&mut session)?;
        }
        session.set_farewell("quit");
        (self.session, self.has_played) = (Some(session), false);
        self.send(&self.features.options(&self.spec)?)
    }

    /// Accepts or rejects what it announces, and gives whether it announced anything.
    fn read_features(&mut self, session: &mut Session) -> Result<bool, Failure> {
        let timeout = self.spec.timeout;
        // A busy machine may take seconds to start it, so the protocol's time runs from its first word.
        let mut wait = Wait::at_most(timeout.min(2 * FEATURE_TIME), "its features");
        let (mut has_spoken, mut announced, mut must_finish) = (false, false, false);
        let started = Instant::now();
        loop {
            let line = match session.try_line(&mut wait) {
                Err(Failure::Timeout(_)) if !must_finish => return Ok(announced),
                other => other?,
            };
            let Some(line) = line else {
                if !has_spoken && started.elapsed() > NUDGE_TIME {
                    session.send("xboard")?;
                }
                continue;
            };
            if !std::mem::replace(&mut has_spoken, true) {
                wait = Wait::at_most(FEATURE_TIME, "its features");
            }
            let reply = Reply::parse(&line);
            self.grumbles |= reply == Reply::Refusal("");
            let Reply::Features(pairs) = reply else { continue };
            announced = true;
            for &(name, value) in &pairs {
                session.send(&format!(
                    "{} {name}",
                    if self.features.take(name, value) { "accepted" } else { "rejected" }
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

    /// Passes over all that it has to say about earlier commands.
    fn synchronize(&mut self, game: &Game) -> Result<(), Fault> {
        if !self.features.ping {
            return Ok(());
        }
        self.pings += 1;
        let (number, mut wait) = (self.pings.to_string(), Wait::at_most(self.spec.timeout, "`pong`"));
        self.send(&[format!("ping {number}")])?;
        loop {
            let line = self.session()?.line(&mut wait)?;
            match Reply::parse(&line) {
                Reply::Pong(answer) if answer == number => return Ok(()),
                Reply::Refusal(subject) => self.take_refusal(subject, &line, game.position())?,
                _ => {}
            }
        }
    }

    /// A refused move is a fault. Any other line it may refuse: no engine knows them all.
    fn take_refusal(&mut self, subject: &str, line: &str, position: &Position) -> Result<(), Fault> {
        if self.features.take_refusal(subject) {
            let lines = self.limit_lines();
            self.send(&lines)?;
        }
        let text = subject.trim_start_matches("usermove ");
        let is_word =
            matches!(position.parse_move(text), Err(MoveError::NotUnderstood | MoveError::ForeignLetter));
        if text.contains(' ') || is_word {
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
    fn renumbering(&self, game: &Game) -> u32 {
        let Some(period) = self.clock.and_then(|clock| clock.moves_to_go) else { return 0 };
        let position = game.position();
        let has_moved = self.color == Color::White && position.side_to_move() == Color::Black;
        let made = position.fullmove_number().saturating_sub(u32::from(!has_moved));
        (period - made % period) % period
    }

    /// Gives it the whole game afresh, in force mode.
    fn set_up(&mut self, game: &Game) -> Result<(), Fault> {
        if self.session.is_none() || (self.has_played && self.features.single_game) {
            self.launch()?;
        }
        self.session()?.skip_output();
        let mut lines = self.features.new_game(game.start(), self.renumbering(game), self.spec.ponders);
        lines.extend(moves_from(game, 0).map(|(position, mv)| self.features.opponents_move(position, mv)));
        lines.extend(self.limit_lines());
        self.send(&lines)?;
        self.synchronize(game)?;
        (self.has_played, self.engaged) = (true, false);
        self.known.set(game);
        Ok(())
    }

    fn ask_for_move(&mut self, turn: &Turn) -> Result<(), Fault> {
        let plies = turn.game.moves().len();
        (self.clock, self.color) = (turn.clock(), turn.game.position().side_to_move());
        // A game that is taken up within a period has a short first one.
        let believed = self.period.map(|period| period - self.moves_made % period);
        let is_in_step = believed == self.clock.and_then(|clock| clock.moves_to_go);
        let first = match self.known.plies_of(turn.game) {
            Some(first) if is_in_step && (!self.engaged || first + 1 == plies) => first,
            _ => self.set_up(turn.game).map(|()| plies)?,
        };
        let mut lines = self.features.clocks(turn, &self.limits());
        lines.extend(
            moves_from(turn.game, first).map(|(position, mv)| self.features.opponents_move(position, mv)),
        );
        lines.extend((!self.engaged).then(|| "go".into()));
        (self.engaged, self.moves_made) = (true, self.moves_made + 1);
        self.known.set(turn.game);
        self.send(&lines)
    }

    fn await_answer(&mut self, turn: &Turn, wait: &mut Wait) -> Result<Answer, Fault> {
        let (position, mut thought) = (turn.game.position(), Thought::default());
        // Lines that mean what they say only if no move follows.
        let (mut resigned, mut refusal) = (false, None::<(String, Wait)>);
        loop {
            let is_short = !self.grumbles;
            let line = match &mut refusal {
                Some((_, short)) if is_short => self.session()?.line(short),
                _ => self.session()?.line(wait),
            };
            let line = match (line, &refusal) {
                (Err(Failure::Timeout(_)), Some((line, _))) => return Err(self.refused(line)),
                (Err(Failure::Timeout(_)), None) if resigned => return Ok(Answer::Action(Action::Resign)),
                (line, _) => line?,
            };
            let reply = Reply::parse(&line);
            if matches!(reply, Reply::Thinking(_) | Reply::Move(_)) {
                self.grumbles |= refusal.take().is_some();
                // Pondering in the last game may have left lines of thought behind.
                self.owes_result &= self.spec.ponders && matches!(reply, Reply::Thinking(_));
            }
            let gives_up = match reply {
                Reply::Claim(Some(result)) => result.winner() == Some(!position.side_to_move()),
                _ => reply == Reply::Resignation,
            };
            match reply {
                Reply::Thinking(latest) => thought = latest,
                Reply::Move(text) => {
                    let mv = read_move(&self.spec.name, position, text, &line)?;
                    self.known.push(mv);
                    thought.score =
                        thought.score.map(|it| if self.spec.flips_scores(position) { -it } else { it });
                    return Ok(Answer::Action(Action::Move(mv, Some(thought))));
                }
                Reply::Claim(_) | Reply::Resignation if self.owes_result => resigned |= gives_up,
                _ if gives_up => return Ok(Answer::Action(Action::Resign)),
                Reply::Claim(_) => return Ok(Answer::Claim(line)),
                Reply::Refusal("") if refusal.is_none() => {
                    let time = 2 * moment(turn) + self.limits().movetime.unwrap_or_default();
                    refusal = Some((line, Wait::at_most(time, "a move")));
                }
                Reply::Refusal(subject) => self.take_refusal(subject, &line, position)?,
                _ => {}
            }
        }
    }
}

fn moment(turn: &Turn) -> Duration {
    turn.clock().map_or(CLAIM_TIME, |clock| CLAIM_TIME.min(clock.left / 10))
}

impl Conversation for XboardPlayer {
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        self.features.check_start(opening.start())
    }

    fn new_game(&mut self, opening: &Game, color: Color, _seed: u64) -> Result<(), Fault> {
        (self.clock, self.color) = (self.spec.limits.control.map(Clock::new), color);
        self.set_up(opening)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault> {
        let mut wait = turn.wait(&self.limits(), self.spec.timeout);
        let mut claim = String::new();
        // Some engines stop at a draw that the rules do not give, and play on once the game is set up again.
        for _ in 0..2 {
            self.ask_for_move(turn)?;
            claim = match self.await_answer(turn, &mut wait)? {
                Answer::Action(action) => return Ok(action),
                Answer::Claim(claim) => claim,
            };
            // Others claim just before the move that bears them out.
            match self.await_answer(turn, &mut Wait::at_most(moment(turn), "a move")) {
                Ok(Answer::Action(action)) => return Ok(action),
                Ok(Answer::Claim(_)) | Err(Fault::Forfeit(Termination::Timeout, _)) => {
                    self.known = Known::default()
                }
                Err(fault) => return Err(fault),
            }
            if !self.features.ping {
                self.hang_up();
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
        self.known = Known::default();
        if self.session.is_none() {
            return Ok(());
        }
        self.owes_result = !self.features.ping && outcome.termination != Termination::Resignation;
        self.send(&[format!("result {} {{{}}}", outcome.result, outcome.termination)])
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.spec.set_option(name, value);
        if self.session.is_some() { self.send(&self.features.options(&self.spec)?) } else { Ok(()) }
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        if self.session.is_none() {
            self.set_up(game)?;
        }
        self.known = Known::default();
        Ok(self.session()?)
    }

    fn last_output(&self) -> Option<String> {
        self.session.as_ref().map(Session::last_output)
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.spec.timeout = timeout;
    }

    fn hang_up(&mut self) {
        (self.session, self.known, self.owes_result) = (None, Known::default(), false);
    }
}
