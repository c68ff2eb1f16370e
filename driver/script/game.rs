//! A script's games against an engine.

use lucena::pgn::PgnGame;
use lucena::support::{Error, Result};
use lucena::{Color, Game, GameResult, Move, Position, outln};

use crate::expect::Session;
use crate::game::{GivenMove, Referee, Scoresheet};
use crate::players::{Player, Seed};

/// One game. It begins only when it is first needed, since `side` and `fen` may follow `engine`.
pub struct ScriptedGame {
    pub engine: Box<dyn Player + Send>,
    pub side: Color,
    pub start: Position,
    seed: Seed,
    referee: Option<Referee>,
    /// Whether the last `try` was skipped, so that there is no reply to check.
    skipped: bool,
}

impl ScriptedGame {
    pub fn new(engine: Box<dyn Player + Send>, seed: Option<u64>) -> Self {
        let seed = Seed::new(seed, 0);
        Self { engine, side: Color::White, start: Position::startpos(), seed, referee: None, skipped: false }
    }

    pub fn has_begun(&self) -> bool {
        self.referee.is_some()
    }

    /// Ends the game, if it has begun, so that the next move begins another.
    pub fn clear(&mut self) -> Option<PgnGame> {
        let sheet = self.referee.take()?.into_sheet();
        self.seed.game += 1;
        self.skipped = false;
        Some(sheet.to_pgn())
    }

    /// The game, at the script's turn or at its end.
    fn sheet(&mut self) -> Result<&Scoresheet> {
        match self.referee {
            Some(ref referee) => unless_fault(referee.sheet()),
            None => self.advance(None),
        }
    }

    /// Plays the script's move, if there is one, and the engine's answer. Prints them.
    fn advance(&mut self, mv: Option<Move>) -> Result<&Scoresheet> {
        let referee = self.referee.get_or_insert_with(|| Referee::new(Game::new(self.start.clone()), None));
        let first = referee.sheet().game.moves().len();
        let mut players: [&mut dyn Player; 2] = [&mut GivenMove { name: "script", mv }, &mut *self.engine];
        players.rotate_left(self.side as usize);
        referee.play(players, self.seed, &mut ())?;
        let Scoresheet { game, outcome, .. } = referee.sheet();
        if game.moves().len() > first {
            outln!("{}", game.positions()[first].san_line(&game.moves()[first..]))?;
        }
        outcome.map_or(Ok(()), |outcome| outln!("Game over: {outcome}"))?;
        unless_fault(referee.sheet())
    }

    /// The move if it is legal now, or why not.
    pub fn legal(&mut self, text: &str) -> Result<Result<Move, String>> {
        let sheet = self.sheet()?;
        let position = sheet.game.position();
        Ok(match sheet.outcome {
            Some(outcome) => Err(format!("the game is over: {outcome}")),
            None => position
                .parse_move(text)
                .map_err(|error| format!("{text} is illegal in {}: {error}", position.fen())),
        })
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        let mv = self.legal(text)?.map_err(|cause| self.failure(cause))?;
        self.skipped = false;
        self.advance(Some(mv)).map(drop)
    }

    pub fn try_move(&mut self, text: &str) -> Result<()> {
        self.skipped = self.legal(text)?.is_err();
        if self.skipped { Ok(()) } else { self.play(text) }
    }

    pub fn check_reply(&mut self, wanted: &[String]) -> Result<()> {
        let (side, skipped) = (self.side, self.skipped);
        let game = &self.sheet()?.game;
        let answer = if game.position().side_to_move() == side { game.moves().last() } else { None };
        let found = match answer.map(|&mv| (&game.positions()[game.moves().len() - 1], mv)) {
            _ if skipped => return Ok(()),
            Some((before, mv)) if wanted.iter().any(|text| before.parse_move(text) == Ok(mv)) => {
                return Ok(());
            }
            Some((before, mv)) => format!("played {}", before.san(mv)),
            None => "made no move".into(),
        };
        Err(self.failure(format!("expected {}, but {} {found}", wanted.join(" or "), self.engine.name())))
    }

    pub fn check_result(&mut self, wanted: &[Option<GameResult>]) -> Result<()> {
        let outcome = self.sheet()?.outcome;
        if wanted.contains(&outcome.map(|outcome| outcome.result)) {
            return Ok(());
        }
        let wanted: Vec<_> =
            wanted.iter().map(|result| result.map_or("*".into(), |it| it.to_string())).collect();
        let found = outcome.map_or("* (in progress)".into(), |outcome| outcome.to_string());
        Err(self.failure(format!("expected {}, but the game stands at {found}", wanted.join(" or "))))
    }

    /// The engine's program, at the game's position.
    pub fn session(&mut self) -> Result<&mut Session> {
        let game = match &self.referee {
            Some(referee) => referee.sheet().game.clone(),
            None => self.sheet()?.game.clone(),
        };
        self.engine.raw_session(&game)
    }

    fn failure(&self, cause: String) -> Error {
        Error::Run(cause + &self.engine.last_output())
    }
}

fn unless_fault(sheet: &Scoresheet) -> Result<&Scoresheet> {
    sheet.fault.as_ref().map_or(Ok(sheet), |fault| Err(Error::run(fault)))
}
