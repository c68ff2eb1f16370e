//! An xboard engine as a player: protocol 2, and the older engines that announce no features.

mod commands;
mod reply;

use std::time::{Duration, Instant};

use lucena::support::{Error, Result};
use lucena::{Color, Game, MoveError, Outcome, Position, Termination};

use super::known::{Known, moves_from};
use super::program::Conversation;
use super::{Action, Fault, PlayerSpec, Thought, Turn, read_move};
use crate::expect::{Failure, Session, Wait, Wiring, printable};
use commands::Features;
use reply::Reply;

/// An engine that has announced no feature by then is an old one. The protocol gives it this long.
const FEATURE_TIME: Duration = Duration::from_secs(2);
/// An engine that has said nothing by then is sent `xboard` again until it does. On a busy machine GNU Chess
/// starts with one thread waiting for a lock that another holds until the next line comes.
const NUDGE_TIME: Duration = Duration::from_millis(250);
/// How long an engine may take to move after it has claimed a result.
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
        let mut session =
            Session::spawn(&self.spec.name, self.spec.command()?, Wiring::Pipes, self.spec.timeout)?;
        session.send("xboard\nprotover 2")?;
        if !self.is_old {
            self.is_old = !read_features(&mut session, &mut self.features, self.spec.timeout)?;
        }
        session.set_farewell("quit");
        (self.session, self.has_played) = (Some(session), false);
        self.send(&self.features.options(&self.spec))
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
        self.features.refuses_sd |= subject.split(' ').next() == Some("sd");
        let text = subject.trim_start_matches("usermove ");
        if text.contains(' ') || position.parse_move(text) == Err(MoveError::NotUnderstood) {
            return Ok(());
        }
        let message = format!("{} refused a legal move with `{}`", self.spec.name, printable(line));
        Err(Fault::Forfeit(Termination::IllegalMove, message))
    }

    /// Gives it the whole game afresh, in force mode.
    fn set_up(&mut self, game: &Game) -> Result<(), Fault> {
        if self.session.is_none() || (self.has_played && self.features.single_game) {
            self.launch()?;
        }
        self.session()?.skip_output();
        let refused_sd = self.features.refuses_sd;
        let mut lines = self.features.new_game(game.start(), &self.features.limits(self.spec.limits));
        lines.extend(moves_from(game, 0).map(|(position, mv)| self.features.opponents_move(position, mv)));
        self.send(&lines)?;
        self.synchronize(game)?;
        if self.features.refuses_sd && !refused_sd {
            self.send(self.spec.limits.depth.map(|depth| format!("depth {depth}")).as_slice())?;
        }
        (self.has_played, self.engaged) = (true, false);
        self.known.set(game);
        Ok(())
    }

    fn ask_for_move(&mut self, turn: &Turn) -> Result<(), Fault> {
        let plies = turn.game.moves().len();
        let first = match self.known.plies_of(turn.game) {
            Some(first) if !self.engaged || first + 1 == plies => first,
            _ => self.set_up(turn.game).map(|()| plies)?,
        };
        let mut lines = self.features.clocks(turn, &self.features.limits(self.spec.limits));
        lines.extend(
            moves_from(turn.game, first).map(|(position, mv)| self.features.opponents_move(position, mv)),
        );
        lines.extend((!self.engaged).then(|| "go".into()));
        self.engaged = true;
        self.known.set(turn.game);
        self.send(&lines)
    }

    fn await_answer(&mut self, position: &Position, wait: &mut Wait) -> Result<Answer, Fault> {
        let mut thought = Thought::default();
        loop {
            let line = self.session()?.line(wait)?;
            match Reply::parse(&line) {
                Reply::Thinking(latest) => thought = latest,
                Reply::Move(text) => {
                    let mv = read_move(&self.spec.name, position, text, &line)?;
                    self.known.push(mv);
                    return Ok(Answer::Action(Action::Move(mv, Some(thought))));
                }
                Reply::Claim(result) if result.winner() != Some(!position.side_to_move()) => {
                    return Ok(Answer::Claim(line));
                }
                Reply::Claim(_) | Reply::Resignation => return Ok(Answer::Action(Action::Resign)),
                Reply::Refusal(subject) => self.take_refusal(subject, &line, position)?,
                Reply::Features(_) | Reply::Pong(_) | Reply::Other => {}
            }
        }
    }
}

/// Accepts or rejects what it announces, and gives whether it announced anything.
fn read_features(session: &mut Session, features: &mut Features, timeout: Duration) -> Result<bool, Failure> {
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
        let Reply::Features(pairs) = Reply::parse(&line) else { continue };
        announced = true;
        for &(name, value) in &pairs {
            session.send(&format!(
                "{} {name}",
                if features.take(name, value) { "accepted" } else { "rejected" }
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

impl Conversation for XboardPlayer {
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        self.features.check_start(opening.start())
    }

    fn new_game(&mut self, opening: &Game, _color: Color, _seed: u64) -> Result<(), Fault> {
        self.set_up(opening)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault> {
        let position = turn.game.position();
        let mut wait = turn.wait(&self.features.limits(self.spec.limits), self.spec.timeout);
        let mut claim = String::new();
        // Some engines stop at a draw that the rules do not give, and play on once the game is set up again.
        for _ in 0..2 {
            self.ask_for_move(turn)?;
            claim = match self.await_answer(position, &mut wait)? {
                Answer::Action(action) => return Ok(action),
                Answer::Claim(claim) => claim,
            };
            // Others claim just before the move that bears them out.
            let moment = turn.clock().map_or(CLAIM_TIME, |clock| CLAIM_TIME.min(clock.left / 10));
            match self.await_answer(position, &mut Wait::at_most(moment, "a move")) {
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
            printable(&claim)
        );
        Err(Fault::Forfeit(Termination::IllegalMove, message))
    }

    fn game_over(&mut self, outcome: Outcome) -> Result<(), Fault> {
        self.known = Known::default();
        if self.session.is_none() {
            return Ok(());
        }
        self.send(&[format!("result {} {{{}}}", outcome.result, outcome.termination)])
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
        (self.session, self.known) = (None, Known::default());
    }
}
