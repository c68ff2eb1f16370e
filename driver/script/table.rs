//! A script's games against an engine.

use std::time::Duration;

use lucena::pgn::PgnGame;
use lucena::support::{Error, Result};
use lucena::{Color, Game, GameResult, Move, Position, outln};

use crate::expect::Session;
use crate::game::Referee;
use crate::players::{Action, Fault, Player, Seed, Turn};

/// The script's side of the board, with the move that it is about to make.
struct Hand(Option<Move>);

impl Player for Hand {
    fn name(&self) -> &str {
        "script"
    }

    fn choose(&mut self, _turn: &Turn, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        Ok(self.0.take().map_or(Action::Quit, |mv| Action::Move(mv, None)))
    }
}

/// One game. It begins only when it is first needed, since `side` and `fen` may follow `engine`.
pub struct Table {
    pub engine: Box<dyn Player + Send>,
    pub side: Color,
    pub start: Position,
    seed: Seed,
    referee: Option<Referee>,
    /// Whether the last `try` was passed over, so that there is no answer to check.
    skipped: bool,
}

impl Table {
    pub fn new(engine: Box<dyn Player + Send>, seed: Option<u64>) -> Self {
        let seed = Seed { run: seed, game: 0 };
        Self { engine, side: Color::White, start: Position::startpos(), seed, referee: None, skipped: false }
    }

    pub fn has_begun(&self) -> bool {
        self.referee.is_some()
    }

    /// Ends the game, if it has begun, so that the next move begins another.
    pub fn clear(&mut self) -> Option<PgnGame> {
        let record = self.referee.take()?.record;
        self.seed.game += 1;
        self.skipped = false;
        Some(record.to_pgn())
    }

    /// Runs `act` on the referee and both players, White first.
    fn with_players<T>(
        &mut self,
        mv: Option<Move>,
        act: impl FnOnce(&mut Referee, [&mut dyn Player; 2]) -> Result<T>,
    ) -> Result<&Referee> {
        let referee = self.referee.get_or_insert_with(|| Referee::new(Game::new(self.start.clone()), None));
        let mut players: [&mut dyn Player; 2] = [&mut Hand(mv), &mut *self.engine];
        players.rotate_left(self.side as usize);
        act(referee, players)?;
        referee.record.fault.as_ref().map_or(Ok(()), |fault| Err(Error::run(fault)))?;
        Ok(referee)
    }

    /// The game, at the script's turn or at its end.
    fn referee(&mut self) -> Result<&Referee> {
        if self.referee.is_none() {
            let seed = self.seed;
            self.with_players(None, |referee, players| referee.seat(players, seed))?;
            self.advance(None)?;
        }
        self.with_players(None, |_, _| Ok(()))
    }

    /// Plays the script's move, if there is one, and the engine's answer. Prints them.
    fn advance(&mut self, mv: Option<Move>) -> Result<()> {
        let side = self.side;
        let play = |referee: &mut Referee, [white, black]: [&mut dyn Player; 2]| {
            let first = referee.record.game.moves().len();
            let is_due = |referee: &Referee| {
                let game = &referee.record.game;
                let has_move =
                    game.position().side_to_move() != side || (mv.is_some() && game.moves().len() == first);
                referee.record.outcome.is_none() && has_move
            };
            while is_due(referee) {
                referee.turn([&mut *white, &mut *black], &mut ())?;
            }
            let game = &referee.record.game;
            if game.moves().len() > first {
                outln!("{}", game.positions()[first].san_line(&game.moves()[first..]))?;
            }
            referee.record.outcome.map_or(Ok(()), |outcome| outln!("Game over: {outcome}"))
        };
        self.with_players(mv, play).map(drop)
    }

    /// The move if it is legal now, or why not.
    pub fn legal(&mut self, text: &str) -> Result<Result<Move, String>> {
        let record = &self.referee()?.record;
        let position = record.game.position();
        Ok(match record.outcome {
            Some(outcome) => Err(format!("the game is over: {outcome}")),
            None => position
                .parse_move(text)
                .map_err(|error| format!("{text} is illegal in {}: {error}", position.fen())),
        })
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        let mv = self.legal(text)?.map_err(|cause| self.failure(cause))?;
        self.skipped = false;
        self.advance(Some(mv))
    }

    pub fn try_move(&mut self, text: &str) -> Result<()> {
        self.skipped = self.legal(text)?.is_err();
        if self.skipped { Ok(()) } else { self.play(text) }
    }

    pub fn check_reply(&mut self, wanted: &[String]) -> Result<()> {
        let (side, skipped) = (self.side, self.skipped);
        let game = &self.referee()?.record.game;
        let answer = game.moves().last().filter(|_| game.position().side_to_move() == side);
        let found = match answer.map(|&mv| (&game.positions()[game.moves().len() - 1], mv)) {
            _ if skipped => return Ok(()),
            Some((before, mv)) if wanted.iter().any(|text| before.parse_move(text) == Ok(mv)) => {
                return Ok(());
            }
            Some((before, mv)) => format!("played {}", before.san(mv)),
            None => "made no move".into(),
        };
        Err(self.failure(format!("awaited {}, but {} {found}", wanted.join(" or "), self.engine.name())))
    }

    pub fn check_result(&mut self, wanted: &[Option<GameResult>]) -> Result<()> {
        let outcome = self.referee()?.record.outcome;
        if wanted.contains(&outcome.map(|outcome| outcome.result)) {
            return Ok(());
        }
        let wanted: Vec<_> =
            wanted.iter().map(|result| result.map_or("*".into(), |it| it.to_string())).collect();
        let found = outcome.map_or("* (still open)".into(), |outcome| outcome.to_string());
        Err(self.failure(format!("awaited {}, but the game stands at {found}", wanted.join(" or "))))
    }

    /// The engine's program, at the game's position.
    pub fn session(&mut self) -> Result<&mut Session> {
        let game = match &self.referee {
            Some(referee) => referee.record.game.clone(),
            None => self.referee()?.record.game.clone(),
        };
        self.engine.lend(&game)
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.engine.set_timeout(timeout);
    }

    fn failure(&self, cause: String) -> Error {
        Error::Run(cause + &self.engine.last_output())
    }
}
