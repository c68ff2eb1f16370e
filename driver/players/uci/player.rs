//! A UCI engine as a player.

use std::time::Duration;

use lucena::support::Result;
use lucena::{Color, Game, Move, Outcome};

use super::audit::Audit;
use super::connection::{CHESS960, Uci};
use super::info::Reply;
use crate::expect::{Session, Wait};
use crate::players::conversation::{Conversation, read_move};
use crate::players::option::{self, OptionKind};
use crate::players::player::{Action, Asides, Fault, Identity, Thought, Turn};
use crate::players::spec::PlayerSpec;

/// How much of the output for one move is kept, where that is asked for.
const MAX_KEPT_LINES: usize = 1_000;
const MAX_KEPT_LINE_BYTES: usize = 4_096;

pub struct UciPlayer {
    spec: PlayerSpec,
    engine: Option<Uci>,
    identity: Identity,
    ponders: bool,
    /// Whether someone else has typed to it, so that answers to them may be waiting.
    lent: bool,
    /// The reply that it expects to its last move.
    expected: Option<Move>,
    /// The game that it is pondering on, with that reply made.
    pondering: Option<Game>,
    asides: Asides,
}

impl UciPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let engine = Uci::open(spec, spec.own_book())?;
        let ponders = spec.ponders && engine.has_option("Ponder");
        if spec.ponders && !ponders {
            spec.warn("cannot ponder, since it lists no option `Ponder`");
        }
        Ok(Self {
            spec: spec.clone(),
            identity: engine.identity.clone(),
            ponders,
            engine: Some(engine),
            lent: false,
            expected: None,
            pondering: None,
            asides: Asides::default(),
        })
    }

    /// The engine, started if need be, and no longer pondering.
    fn idle_engine(&mut self) -> Result<&mut Uci, Fault> {
        let mut wait = Wait::at_most(self.spec.timeout, "`bestmove` after `stop`");
        self.stop_pondering(&mut wait)?;
        match &mut self.engine {
            Some(engine) => Ok(engine),
            stopped => Ok(stopped.insert(Uci::open(&self.spec, self.spec.own_book())?)),
        }
    }

    fn stop_pondering(&mut self, wait: &mut Wait) -> Result<(), Fault> {
        if let Some((_, engine)) = self.pondering.take().zip(self.engine.as_mut()) {
            engine.session.send("stop")?;
            while !matches!(Reply::parse(&engine.session.line(wait)?), Reply::BestMove { .. }) {}
        }
        Ok(())
    }
}

impl Conversation for UciPlayer {
    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        if opening.start().is_chess960() && option::find(&self.identity.options, CHESS960).is_none() {
            Err("it does not play Chess960")
        } else {
            Ok(())
        }
    }

    fn new_game(&mut self, opening: &Game, _color: Color, seed: u64) -> Result<(), Fault> {
        let seed = match option::find(&self.identity.options, "Seed").map(|option| &option.kind) {
            Some(OptionKind::Spin(range))
                if self.spec.option("Seed").is_none() && !self.spec.keeps_own_seed =>
            {
                format!("\nsetoption name Seed value {}", self.spec.fit_seed(seed, range))
            }
            _ => String::new(),
        };
        let engine = self.idle_engine()?;
        engine.choose_variant(opening)?;
        engine.ask(&format!("ucinewgame{seed}")).map(drop)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault> {
        if std::mem::take(&mut self.lent) {
            self.idle_engine()?.ask("stop")?;
        }
        let (position, limits) = (turn.game.position(), self.spec.limits.or_a_second());
        let mut wait = turn.wait(&limits, self.spec.timeout);
        let is_hit = self.pondering.take_if(|pondered| pondered == turn.game).is_some();
        self.stop_pondering(&mut wait)?;
        let (name, flips) = (self.spec.name.clone(), self.spec.flips_scores(position));
        let (mut output, room) = (Vec::new(), if self.spec.keeps_output { MAX_KEPT_LINES } else { 0 });
        let engine = self.idle_engine()?;
        if is_hit {
            engine.session.send("ponderhit")?;
        } else {
            engine.go(turn.game, "go", &limits, &clocks(turn))?;
        }
        let (mut thought, mut audit) = (Thought::default(), Audit::new(&name, position));
        loop {
            let line = engine.session.line(&mut wait)?;
            if output.len() < room && line.len() < MAX_KEPT_LINE_BYTES {
                output.push(line.clone());
            }
            match Reply::parse(&line) {
                Reply::Info(mut info) => {
                    info.score = info.score.map(|score| if flips { -score } else { score });
                    audit.line(&info);
                    info.update(&mut thought);
                }
                Reply::BestMove { best, ponder } => {
                    let mv = read_move(&name, position, best, &line)?;
                    self.expected = audit.ponder_move(mv, ponder);
                    self.asides = Asides { warnings: audit.finish(), output };
                    return Ok(Action::Move(mv, Some(thought)));
                }
                _ => {}
            }
        }
    }

    fn take_asides(&mut self) -> Asides {
        std::mem::take(&mut self.asides)
    }

    fn ponder(&mut self, turn: &Turn) {
        let Some((reply, engine)) = self.expected.take().filter(|_| self.ponders).zip(self.engine.as_mut())
        else {
            return;
        };
        let mut game = turn.game.clone();
        game.play(reply);
        if game.outcome().is_none() {
            let clocks = clocks(&Turn { game: &game, clocks: turn.clocks });
            // An engine that has died is found out at its next turn.
            let _ = engine.go(&game, "go ponder", &self.spec.limits.or_a_second(), &clocks);
            self.pondering = Some(game);
        }
    }

    fn game_over(&mut self, _outcome: Outcome) -> Result<(), Fault> {
        if self.pondering.is_some() { self.idle_engine().map(drop) } else { Ok(()) }
    }

    fn command(&mut self, game: &Game, command: &str) -> Result<Option<String>, Fault> {
        // An engine whose weights are a file can read it again.
        if command != "reload" || !self.idle_engine()?.has_option("WeightsFile") {
            return Ok(None);
        }
        let engine = self.idle_engine()?;
        engine.set_position(game)?;
        let lines = engine.ask(command)?;
        Ok(Some(
            lines.iter().map(|line| line.trim_start_matches("info string ")).collect::<Vec<_>>().join("\n"),
        ))
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.spec.set_option(name, value);
        let spec = self.spec.clone();
        self.idle_engine()?.send_option(&spec, name, value).map(drop)
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        let was_lent = std::mem::replace(&mut self.lent, true);
        let engine = self.idle_engine()?;
        if !was_lent || engine.known.plies_of(game) != Some(game.moves().len()) {
            engine.follow(game)?;
            engine.session.send_aside(&engine.position)?;
        }
        Ok(&mut engine.session)
    }

    fn last_output(&self) -> Option<String> {
        self.engine.as_ref().map(|engine| engine.session.last_output())
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.spec.timeout = timeout;
    }

    fn hang_up(&mut self) {
        (self.engine, self.expected, self.pondering) = (None, None, None);
    }
}

/// The clocks as words of `go`. An opponent without a clock is given the mover's.
fn clocks(turn: &Turn) -> String {
    let Some(own) = turn.clock() else { return String::new() };
    let [white, black] = turn.clocks.map(|clock| clock.unwrap_or(own));
    // To some engines, no time means no limit.
    let mut words =
        format!(" wtime {} btime {}", white.left.as_millis().max(1), black.left.as_millis().max(1));
    if !(white.increment.is_zero() && black.increment.is_zero()) {
        words += &format!(" winc {} binc {}", white.increment.as_millis(), black.increment.as_millis());
    }
    words.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
    words
}
