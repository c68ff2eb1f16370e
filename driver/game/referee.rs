//! The game loop: it keeps the clocks, checks every move, and decides forfeits.

use std::time::{Duration, Instant};

use lucena::support::Result;
use lucena::{Color, Game, Move, Outcome, Termination};

use super::flag::flag_outcome;
use super::scoresheet::{Scoresheet, moves_by};
use crate::expect::{pauses, signals};
use crate::players::{
    Action, Clock, Fault, MoveRequest, Player, Score, SearchInfo, Seed, Warning, WarningKind,
};

/// Without `timemargin=`, a move may overrun `st=` by this, or by a tenth if that is more, with no warning.
const OVERRUN_GRACE: Duration = Duration::from_millis(100);

/// Follows a game, to display or to adjudicate it. `()` does nothing.
pub trait Observer {
    /// Called at the start, and after each move or undo, while no clock runs. After the last move the sheet
    /// has its outcome.
    fn position(&mut self, _sheet: &Scoresheet) -> Result<()> {
        Ok(())
    }

    /// Called at the start and after each move, until the game is over. Returning an outcome ends it.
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
    counts_opening: bool,
    allows_pondering: bool,
    time_left: [Option<Duration>; 2],
    has_started: bool,
}

impl Referee {
    /// `max_moves` counts each side's moves, those of the opening too.
    pub fn new(opening: Game, max_moves: Option<u32>) -> Self {
        let mut referee = Self {
            sheet: Scoresheet::new(opening),
            max_moves,
            claims_draws: true,
            strict_movetime: false,
            counts_opening: false,
            allows_pondering: true,
            time_left: [None; 2],
            has_started: false,
        };
        referee.sheet.outcome = referee.outcome_by_rules();
        referee
    }

    /// Threefold repetition and the fifty-move rule do not end the game.
    pub fn without_draw_claims(mut self) -> Self {
        self.claims_draws = false;
        self.sheet.outcome = self.outcome_by_rules();
        self
    }

    /// A move that takes longer than `st=` and `timemargin=` loses on time.
    pub fn strict_movetime(self) -> Self {
        Self { strict_movetime: true, ..self }
    }

    /// The opening's moves count toward a time control such as `40/60`.
    pub fn counting_opening(self) -> Self {
        Self { counts_opening: true, ..self }
    }

    /// The game was adjourned with this time on White's and Black's clocks.
    pub fn with_time_left(self, time_left: [Option<Duration>; 2]) -> Self {
        Self { time_left, ..self }
    }

    /// The game so far, whatever has happened.
    pub fn sheet(&self) -> &Scoresheet {
        &self.sheet
    }

    pub fn into_sheet(self) -> Scoresheet {
        self.sheet
    }

    /// Plays until the game ends or a player quits; after a quit, another call continues the game. A player's fault
    /// loses the game. Only Ctrl-C, the observer or [`Fault::Abort`] returns an error.
    pub fn play(
        &mut self,
        players: [&mut dyn Player; 2],
        seed: Seed,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        let [white, black] = players;
        if !self.has_started {
            self.start_game([&mut *white, &mut *black], seed)?;
            self.sheet.outcome = self.sheet.outcome.or_else(|| observer.adjudicate(&self.sheet));
            observer.position(&self.sheet)?;
        } else if self.sheet.outcome.is_some() {
            return Ok(());
        }
        while self.sheet.outcome.is_none() && self.play_turn([&mut *white, &mut *black], observer)? {}
        if let Some(outcome) = self.sheet.outcome {
            white.game_over(outcome);
            black.game_over(outcome);
        }
        Ok(())
    }

    /// Asks a player for one move for the side to move. With a seed, it first starts a new game.
    pub fn one_move(
        game: Game,
        player: &mut dyn Player,
        seed: Option<Seed>,
        clocks: Clocks,
    ) -> Result<Scoresheet> {
        let mut referee = Self { allows_pondering: false, ..Self::new(game, None) };
        let mut sides: [&mut dyn Player; 2] = [player, &mut GivenMove { name: "?", mv: None }];
        sides.rotate_left(referee.sheet.game.position().side_to_move() as usize);
        let [white, black] = sides;
        match seed {
            Some(seed) => referee.start_game([&mut *white, &mut *black], seed)?,
            None => referee.set_names_and_clocks([&*white, &*black]),
        }
        if let Clocks::Given(clocks) = clocks {
            referee.sheet.clocks = clocks;
        }
        if referee.sheet.outcome.is_none() {
            referee.play_turn([white, black], &mut ())?;
        }
        Ok(referee.sheet)
    }

    /// Records the players' names and sets their clocks.
    fn set_names_and_clocks(&mut self, players: [&dyn Player; 2]) {
        self.sheet.names = players.map(|player| player.name().into());
        self.sheet.clocks = Color::ALL.map(|color| {
            let mut clock = Clock::new(players[color as usize].control()?);
            let time_left = self.time_left[color as usize];
            if self.counts_opening || time_left.is_some() {
                (0..moves_by(&self.sheet.game, color)).for_each(|_| clock.count_move());
            }
            clock.left = time_left.unwrap_or(clock.left);
            Some(clock)
        });
    }

    /// Starts a new game for both players, before any clock runs.
    fn start_game(&mut self, players: [&mut dyn Player; 2], seed: Seed) -> Result<()> {
        self.has_started = true;
        self.set_names_and_clocks([&*players[0], &*players[1]]);
        for (player, color) in players.into_iter().zip(Color::ALL) {
            if self.sheet.outcome.is_none() {
                player.new_game(&self.sheet.game, color, seed).or_else(|fault| self.forfeit(color, fault))?;
            }
        }
        Ok(())
    }

    /// Asks the side to move for its action, and carries it out. Returns false if it quits.
    fn play_turn(&mut self, players: [&mut dyn Player; 2], observer: &mut dyn Observer) -> Result<bool> {
        signals::check()?;
        let color = self.sheet.game.position().side_to_move();
        let [white, black] = players;
        let (mover, opponent): (&mut dyn Player, &mut dyn Player) =
            if color == Color::White { (white, black) } else { (black, white) };
        let request = MoveRequest { game: &self.sheet.game, clocks: self.sheet.clocks };
        let started = Instant::now();
        let action = mover.choose(&request, opponent);
        // Time in which the driver itself was suspended is charged to nobody.
        let paused = pauses::since(started);
        let time = started.elapsed().saturating_sub(paused);
        let nodes = if let Ok(Action::Move(_, Some(search))) = action { search.nodes } else { None };
        let time = request.clock().map_or(time, |clock| clock.cost(time, nodes.unwrap_or(0)));
        let by_clock = request.clock().map(|clock| (clock.left, clock.allowance()));
        let strict_movetime = if self.strict_movetime { mover.movetime() } else { None };
        let by_move = strict_movetime.map(|(st, margin)| (st, st + margin));
        let allowance = by_clock.or(by_move);
        let is_timed = by_move.is_some() || request.clocks.iter().flatten().any(Clock::runs_in_real_time);
        self.sheet.was_suspended |= !paused.is_zero() && is_timed;
        match (action, allowance.filter(|&(_, limit)| time > limit)) {
            (Ok(Action::Quit), _) => return Ok(false),
            (Ok(Action::BookMove(mv)), _) => {
                self.sheet.play_from_book(mv);
                self.sheet.outcome = self.outcome_by_rules().or_else(|| observer.adjudicate(&self.sheet));
                observer.position(&self.sheet)?;
            }
            (Ok(_) | Err(Fault::Forfeit(Termination::Timeout, _)), Some((available, _))) => {
                self.lose_on_time(color, available)
            }
            (Err(fault), _) => self.forfeit(color, fault)?,
            (Ok(Action::Resign), _) => {
                self.sheet.outcome = Some(Outcome::win(!color, Termination::Resignation))
            }
            (Ok(Action::AgreeDraw), _) => self.sheet.outcome = Some(Outcome::draw(Termination::Agreement)),
            (Ok(Action::Undo), _) => {
                self.sheet.undo_turn();
                observer.position(&self.sheet)?;
            }
            (Ok(Action::Move(mv, _)), _) if !self.sheet.game.position().is_legal(mv) => {
                let message = format!("{} played {mv}, an illegal move", mover.name());
                self.forfeit(color, Fault::Forfeit(Termination::IllegalMove, message))?;
            }
            (Ok(Action::Move(mv, search)), _) => {
                self.record_move(mover, mv, search, time);
                self.sheet.outcome = self.outcome_by_rules().or_else(|| observer.adjudicate(&self.sheet));
                if self.sheet.outcome.is_none() && self.allows_pondering {
                    mover.ponder(&MoveRequest { game: &self.sheet.game, clocks: self.sheet.clocks });
                }
                observer.position(&self.sheet)?;
            }
        }
        Ok(true)
    }

    fn record_move(&mut self, mover: &mut dyn Player, mv: Move, search: Option<SearchInfo>, time: Duration) {
        let (mut diagnostics, position) = (mover.take_diagnostics(), self.sheet.game.position());
        if let Some((st, margin)) = mover.movetime()
            && time > st + if margin.is_zero() { OVERRUN_GRACE.max(st / 10) } else { margin }
        {
            let (name, time, st) = (mover.name(), time.as_secs_f64(), st.as_secs_f32());
            let text = format!("{name} took {time:.3} s, an overrun of st={st}, in {}", position.fen());
            diagnostics.warnings.push(Warning { kind: WarningKind::Overrun, text });
        }
        let color = position.side_to_move();
        let earlier = self.sheet.records.last().and_then(|record| record.search?.score);
        if let (Some(Score::Mate(theirs)), Some(Score::Mate(own))) = (earlier, search.and_then(|it| it.score))
            && theirs.signum() * own.signum() > 0
        {
            let (name, opponent, fen) = (mover.name(), &self.sheet.names[!color as usize], position.fen());
            let claim = if own > 0 { "claim to mate" } else { "expect to be mated" };
            let text = format!(
                "{name} gave `mate {own}` after {opponent}'s `mate {theirs}`: both sides {claim}, in {fen}"
            );
            diagnostics.warnings.push(Warning { kind: WarningKind::MateDispute, text });
        }
        self.sheet.warnings.extend(diagnostics.warnings.into_iter().map(|warning| (color, warning)));
        self.sheet.play(mv, search, time, diagnostics.output);
    }

    fn outcome_by_rules(&self) -> Option<Outcome> {
        let game = &self.sheet.game;
        let is_claim = |it| matches!(it, Termination::ThreefoldRepetition | Termination::FiftyMoves);
        let at_limit = self.max_moves.is_some_and(|limit| game.moves().len() / 2 >= limit as usize);
        match game.outcome() {
            Some(outcome) if self.claims_draws || !is_claim(outcome.termination) => Some(outcome),
            _ if at_limit => Some(Outcome::draw(Termination::MoveLimit)),
            _ => None,
        }
    }

    fn forfeit(&mut self, color: Color, fault: Fault) -> Result<()> {
        // A program that Ctrl-C killed has not lost.
        signals::check()?;
        let Fault::Forfeit(termination, message) = fault else { return Err(fault.into()) };
        self.sheet.outcome = Some(Outcome::win(!color, termination));
        self.sheet.fault = Some(message);
        Ok(())
    }

    fn lose_on_time(&mut self, color: Color, available: Duration) {
        let sheet = &mut self.sheet;
        sheet.outcome = Some(flag_outcome(&sheet.game, color));
        let name = &sheet.names[color as usize];
        sheet.fault =
            Some(format!("{name} ran out of time, with {:.3} s for the move", available.as_secs_f64()));
        if let Some(clock) = &mut sheet.clocks[color as usize] {
            clock.left = Duration::ZERO;
        }
    }
}

/// A side that plays the move that it is given, if any, and then quits.
pub struct GivenMove {
    pub name: &'static str,
    pub mv: Option<Move>,
}

impl Player for GivenMove {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&mut self, _request: &MoveRequest, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        Ok(self.mv.take().map_or(Action::Quit, |mv| Action::Move(mv, None)))
    }
}
