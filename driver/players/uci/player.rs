//! A UCI engine as a player.

use lucena::support::Result;
use lucena::{Color, Game, Move, Outcome};

use super::connection::{CHESS960, UciEngine};
use super::info::Reply;
use super::validator::InfoValidator;
use crate::expect::{Session, Wait};
use crate::players::adapter::{Adapter, read_move};
use crate::players::option::{self, OptionKind};
use crate::players::player::{Action, Diagnostics, Fault, Identity, MoveRequest, SearchInfo};
use crate::players::spec::PlayerSpec;
use crate::players::warning::Warning;

/// How much of the output for one move is kept, where that is asked for.
const MAX_KEPT_LINES: usize = 1_000;
const MAX_KEPT_LINE_BYTES: usize = 4_096;

#[derive(Default)]
pub struct UciPlayer {
    spec: PlayerSpec,
    engine: Option<UciEngine>,
    identity: Identity,
    option_warnings: Vec<Warning>,
    /// Whether `raw_session` was used, so that a search may be running or output unread.
    used_raw: bool,
    /// The reply that it expects to its last move.
    ponder_move: Option<Move>,
    /// The game that it is pondering on, with that reply made.
    pondering: Option<Game>,
    diagnostics: Diagnostics,
}

impl UciPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let engine = UciEngine::open(spec, spec.own_book())?;
        if spec.ponders && !engine.has_option("Ponder") {
            spec.warn("cannot ponder, since it lists no option `Ponder`");
        }
        Ok(Self {
            spec: spec.clone(),
            identity: engine.identity.clone(),
            option_warnings: engine.option_warnings.clone(),
            engine: Some(engine),
            ..Self::default()
        })
    }

    /// The engine, started if need be, and no longer pondering.
    fn idle_engine(&mut self) -> Result<&mut UciEngine, Fault> {
        let mut wait = Wait::at_most(self.spec.timeout, "`bestmove` after `stop`");
        self.stop_pondering(&mut wait)?;
        match &mut self.engine {
            Some(engine) => Ok(engine),
            stopped => Ok(stopped.insert(UciEngine::open(&self.spec, self.spec.own_book())?)),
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

impl Adapter for UciPlayer {
    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn option_warnings(&self) -> Vec<Warning> {
        self.option_warnings.clone()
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
                if self.spec.option("Seed").is_none() && !self.spec.conduct.keeps_own_seed =>
            {
                format!("\nsetoption name Seed value {}", self.spec.fit_seed(seed, range))
            }
            _ => String::new(),
        };
        let repeats_options = self.spec.conduct.repeats_options;
        let engine = self.idle_engine()?;
        if std::mem::replace(&mut engine.has_played, true) && repeats_options {
            engine.repeat_options()?;
        }
        engine.choose_variant(opening)?;
        engine.ask(&format!("ucinewgame{seed}")).map(drop)
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Action, Fault> {
        if std::mem::take(&mut self.used_raw) {
            self.idle_engine()?.ask("stop")?;
        }
        let (position, limits) = (request.game.position(), self.spec.limits.or_one_second());
        let mut wait = request.wait(&limits, self.spec.timeout);
        let is_hit = self.pondering.take_if(|pondered| pondered == request.game).is_some();
        self.stop_pondering(&mut wait)?;
        let (name, flips) = (self.spec.name.clone(), self.spec.flips_scores(position));
        let (mut output, max_lines) =
            (Vec::new(), if self.spec.conduct.keeps_output { MAX_KEPT_LINES } else { 0 });
        let mut validator = InfoValidator::new(&name, request.game, &self.spec);
        let engine = self.idle_engine()?;
        if is_hit {
            engine.session.send("ponderhit")?;
        } else {
            engine.go(request.game, "go", &limits, &clocks(request))?;
        }
        let mut search = SearchInfo::default();
        loop {
            let line = engine.session.line(&mut wait)?;
            if output.len() < max_lines && line.len() < MAX_KEPT_LINE_BYTES {
                output.push(line.clone());
            }
            match Reply::parse(&line) {
                Reply::Info(mut info) => {
                    info.score = info.score.map(|score| if flips { -score } else { score });
                    validator.line(&info);
                    info.update(&mut search);
                }
                Reply::BestMove { best, ponder } => {
                    let mv = read_move(&name, position, best, &line)?;
                    validator.best_move(mv, best);
                    self.ponder_move = validator.ponder_move(mv, ponder);
                    self.diagnostics = Diagnostics { warnings: validator.finish(), output };
                    return Ok(Action::Move(mv, Some(search)));
                }
                _ => {}
            }
        }
    }

    fn take_diagnostics(&mut self) -> Diagnostics {
        std::mem::take(&mut self.diagnostics)
    }

    fn ponder(&mut self, request: &MoveRequest) {
        let (Some(reply), Some(engine)) = (self.ponder_move.take(), &mut self.engine) else { return };
        if !self.spec.ponders || !engine.has_option("Ponder") {
            return;
        }
        let game = request.game.clone().followed_by(&[reply]);
        if game.outcome().is_none() {
            let clocks = clocks(&MoveRequest { game: &game, clocks: request.clocks });
            // If the engine has died, its next move will show it.
            let _ = engine.go(&game, "go ponder", &self.spec.limits.or_one_second(), &clocks);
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
        // Its warnings have been shown already.
        let lines = lines.iter().filter(|line| !line.starts_with("info string warning: "));
        let lines: Vec<_> = lines.map(|line| line.trim_start_matches("info string ")).collect();
        Ok(Some(lines.join("\n")))
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        self.spec.set_option(name, value);
        self.spec.check_option(name, value, &self.identity.options);
        self.idle_engine()?.set_option(name, value)
    }

    fn raw_session(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        let was_used_raw = std::mem::replace(&mut self.used_raw, true);
        let engine = self.idle_engine()?;
        if !was_used_raw || engine.sent.plies_sent(game) != Some(game.moves().len()) {
            engine.update_position(game)?;
            engine.session.send_unmarked(&engine.position)?;
        }
        Ok(&mut engine.session)
    }

    fn last_output(&self) -> Option<String> {
        self.engine.as_ref().map(|engine| engine.session.last_output())
    }

    fn spec_mut(&mut self) -> &mut PlayerSpec {
        &mut self.spec
    }

    fn terminate(&mut self) {
        (self.engine, self.ponder_move, self.pondering) = (None, None, None);
    }
}

/// The clock arguments of `go`. An opponent without a clock is given the mover's.
fn clocks(request: &MoveRequest) -> String {
    let Some(own) = request.clock() else { return String::new() };
    let [white, black] = request.clocks.map(|clock| clock.unwrap_or(own));
    // To some engines, no time means no limit.
    let mut words =
        format!(" wtime {} btime {}", white.left.as_millis().max(1), black.left.as_millis().max(1));
    if !(white.increment.is_zero() && black.increment.is_zero()) {
        words += &format!(" winc {} binc {}", white.increment.as_millis(), black.increment.as_millis());
    }
    words.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
    words
}
