//! The one game loop, which keeps the clocks and judges every move and fault itself.

use std::time::{Duration, Instant};

use lucena::support::Result;
use lucena::{Color, Game, Move, Outcome, Termination};

use super::flag::flag_outcome;
use super::scoresheet::{Scoresheet, moves_by};
use crate::expect::{pauses, signals};
use crate::players::{Action, Clock, Fault, Player, Seed, Thought, Turn, Warning, WarningKind};

/// With no `timemargin=`, a move may overrun `st=` by this, or by a tenth if that is more, and draw no warning.
const OVERRUN_GRACE: Duration = Duration::from_millis(100);

/// Whoever follows a game: a front end, or a match with rules of its own. `()` does nothing.
pub trait Observer {
    /// Called at the start, and after each move or undo, while no clock runs. After the last move the sheet
    /// has its outcome.
    fn position(&mut self, _sheet: &Scoresheet) -> Result<()> {
        Ok(())
    }

    /// Called at the start and after each move, while the game is open. An outcome ends it.
    fn adjudicate(&mut self, _sheet: &Scoresheet) -> Option<Outcome> {
        None
    }
}

impl Observer for () {}

/// The clocks of [`Referee::one_move`].
#[expect(clippy::large_enum_variant, reason = "it is only ever an argument")]
pub enum Clocks {
    /// A fresh one for the player's `tc=`.
    Own,
    /// White's and Black's.
    Given([Option<Clock>; 2]),
}

pub struct Referee {
    sheet: Scoresheet,
    max_moves: Option<u32>,
    claims_draws: bool,
    strict_movetime: bool,
    time_left: [Option<Duration>; 2],
    has_seated: bool,
}

impl Referee {
    /// `max_moves` counts each side's moves, those of the opening too.
    pub fn new(opening: Game, max_moves: Option<u32>) -> Self {
        let mut referee = Self {
            sheet: Scoresheet::new(opening),
            max_moves,
            claims_draws: true,
            strict_movetime: false,
            time_left: [None; 2],
            has_seated: false,
        };
        referee.sheet.outcome = referee.by_the_rules();
        referee
    }

    /// Repetitions and the fifty-move count end nothing.
    pub fn without_claims(mut self) -> Self {
        self.claims_draws = false;
        self.sheet.outcome = self.by_the_rules();
        self
    }

    /// A move that takes longer than `st=` and `timemargin=` loses on time.
    pub fn strict_movetime(self) -> Self {
        Self { strict_movetime: true, ..self }
    }

    /// The game was adjourned with this time on White's and Black's clocks.
    pub fn resuming(self, time_left: [Option<Duration>; 2]) -> Self {
        Self { time_left, ..self }
    }

    /// The game so far, whatever has happened.
    pub fn sheet(&self) -> &Scoresheet {
        &self.sheet
    }

    pub fn into_sheet(self) -> Scoresheet {
        self.sheet
    }

    /// Plays White against Black until the game ends or one of them quits; after that, another call goes on.
    /// A player's fault is an outcome. Only Ctrl-C, the observer or an abort gives an error.
    pub fn play(
        &mut self,
        players: [&mut dyn Player; 2],
        seed: Seed,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        let [white, black] = players;
        if !self.has_seated {
            self.seat([&mut *white, &mut *black], seed)?;
            self.sheet.outcome = self.sheet.outcome.or_else(|| observer.adjudicate(&self.sheet));
            observer.position(&self.sheet)?;
        } else if self.sheet.outcome.is_some() {
            return Ok(());
        }
        while self.sheet.outcome.is_none() && self.turn([&mut *white, &mut *black], observer)? {}
        if let Some(outcome) = self.sheet.outcome {
            white.game_over(outcome);
            black.game_over(outcome);
        }
        Ok(())
    }

    /// Has a player take one turn for the side to move. With a seed, it is told that the game is a new one.
    pub fn one_move(
        game: Game,
        player: &mut dyn Player,
        seed: Option<Seed>,
        clocks: Clocks,
    ) -> Result<Scoresheet> {
        let mut referee = Self::new(game, None);
        let mut sides: [&mut dyn Player; 2] = [player, &mut Absent];
        sides.rotate_left(referee.sheet.game.position().side_to_move() as usize);
        let [white, black] = sides;
        match seed {
            Some(seed) => referee.seat([&mut *white, &mut *black], seed)?,
            None => referee.enter([&*white, &*black]),
        }
        if let Clocks::Given(clocks) = clocks {
            referee.sheet.clocks = clocks;
        }
        if referee.sheet.outcome.is_none() {
            referee.turn([white, black], &mut ())?;
        }
        Ok(referee.sheet)
    }

    /// Writes down the players' names and sets their clocks.
    fn enter(&mut self, players: [&dyn Player; 2]) {
        self.sheet.names = players.map(|player| player.name().into());
        self.sheet.clocks = Color::ALL.map(|color| {
            let mut clock = Clock::new(players[color as usize].control()?);
            if let Some(left) = self.time_left[color as usize] {
                let made = moves_by(&self.sheet.game, color) as u32;
                (clock.left, clock.moves_to_go) =
                    (left, clock.moves_to_go.map(|period| period - made % period));
            }
            Some(clock)
        });
    }

    /// Readies both players, before any clock runs.
    fn seat(&mut self, players: [&mut dyn Player; 2], seed: Seed) -> Result<()> {
        self.has_seated = true;
        self.enter([&*players[0], &*players[1]]);
        for (player, color) in players.into_iter().zip(Color::ALL) {
            if self.sheet.outcome.is_none() {
                player.new_game(&self.sheet.game, color, seed).or_else(|fault| self.punish(color, fault))?;
            }
        }
        Ok(())
    }

    /// Has the side to move take its turn in a game that is still open. Gives false if it quits.
    fn turn(&mut self, players: [&mut dyn Player; 2], observer: &mut dyn Observer) -> Result<bool> {
        signals::check()?;
        let color = self.sheet.game.position().side_to_move();
        let [white, black] = players;
        let (mover, opponent): (&mut dyn Player, &mut dyn Player) =
            if color == Color::White { (white, black) } else { (black, white) };
        let turn = Turn { game: &self.sheet.game, clocks: self.sheet.clocks };
        let started = Instant::now();
        let action = mover.choose(&turn, opponent);
        // Time in which the driver itself was suspended is charged to nobody.
        let paused = pauses::since(started);
        let time = started.elapsed().saturating_sub(paused);
        let by_clock = turn.clock().map(|clock| (clock.left, clock.allowance()));
        let by_move = mover.movetime().filter(|_| self.strict_movetime).map(|(st, margin)| (st, st + margin));
        let allowance = by_clock.or(by_move);
        self.sheet.was_stopped |= !paused.is_zero() && (by_move.is_some() || turn.clocks != [None; 2]);
        match (action, allowance.filter(|&(_, most)| time > most)) {
            (Ok(Action::Quit), _) => return Ok(false),
            (Ok(_) | Err(Fault::Forfeit(Termination::Timeout, _)), Some((had, _))) => self.flag(color, had),
            (Err(fault), _) => self.punish(color, fault)?,
            (Ok(Action::Resign), _) => {
                self.sheet.outcome = Some(Outcome::win(!color, Termination::Resignation))
            }
            (Ok(Action::Undo), _) => {
                self.sheet.undo_turn();
                observer.position(&self.sheet)?;
            }
            (Ok(Action::Move(mv, _)), _) if !self.sheet.game.position().is_legal(mv) => {
                let message = format!("{} played {mv}, an illegal move", mover.name());
                self.punish(color, Fault::Forfeit(Termination::IllegalMove, message))?;
            }
            (Ok(Action::Move(mv, thought)), _) => {
                self.write_down(mover, mv, thought, time);
                self.sheet.outcome = self.by_the_rules().or_else(|| observer.adjudicate(&self.sheet));
                if self.sheet.outcome.is_none() && opponent.will_reply() {
                    mover.ponder(&Turn { game: &self.sheet.game, clocks: self.sheet.clocks });
                }
                observer.position(&self.sheet)?;
            }
        }
        Ok(true)
    }

    fn write_down(&mut self, mover: &mut dyn Player, mv: Move, thought: Option<Thought>, time: Duration) {
        let (mut asides, position) = (mover.take_asides(), self.sheet.game.position());
        if let Some((st, margin)) = mover.movetime()
            && time > st + if margin.is_zero() { OVERRUN_GRACE.max(st / 10) } else { margin }
        {
            let (name, time, st) = (mover.name(), time.as_secs_f64(), st.as_secs_f32());
            let text = format!("{name} took {time:.3} s, an overrun of st={st}, in {}", position.fen());
            asides.warnings.push(Warning { kind: WarningKind::Overrun, text });
        }
        let color = position.side_to_move();
        self.sheet.warnings.extend(asides.warnings.into_iter().map(|warning| (color, warning)));
        self.sheet.play(mv, thought, time, asides.output);
    }

    fn by_the_rules(&self) -> Option<Outcome> {
        let game = &self.sheet.game;
        let stands = |outcome: &Outcome| {
            self.claims_draws
                || !matches!(outcome.termination, Termination::ThreefoldRepetition | Termination::FiftyMoves)
        };
        let at_limit = self.max_moves.is_some_and(|limit| game.moves().len() / 2 >= limit as usize);
        game.outcome().filter(stands).or(at_limit.then_some(Outcome::draw(Termination::MoveLimit)))
    }

    fn punish(&mut self, color: Color, fault: Fault) -> Result<()> {
        // A program that Ctrl-C killed has not lost.
        signals::check()?;
        let Fault::Forfeit(termination, message) = fault else { return Err(fault.into()) };
        self.sheet.outcome = Some(Outcome::win(!color, termination));
        self.sheet.fault = Some(message);
        Ok(())
    }

    fn flag(&mut self, color: Color, had: Duration) {
        let sheet = &mut self.sheet;
        sheet.outcome = Some(flag_outcome(&sheet.game, color));
        let name = &sheet.names[color as usize];
        sheet.fault = Some(format!("{name} ran out of time, with {:.3} s for the move", had.as_secs_f64()));
        if let Some(clock) = &mut sheet.clocks[color as usize] {
            clock.left = Duration::ZERO;
        }
    }
}

/// The other side of [`Referee::one_move`].
struct Absent;

impl Player for Absent {
    fn name(&self) -> &str {
        "?"
    }

    fn will_reply(&self) -> bool {
        false
    }

    fn choose(&mut self, _turn: &Turn, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        Ok(Action::Quit)
    }
}
