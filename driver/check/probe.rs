//! The program under test, and what a check can find.

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Game, Position};

use crate::expect::{Failure, Session, Wait};
use crate::players::{Fault, Player, PlayerSpec, Warning, WarningKind};

pub type Verdict<T = ()> = Result<T, Finding>;

pub enum Finding {
    Failure(String),
    Warning(String),
    /// The program does not offer what the check is about.
    Skipped(String),
    Abort(Error),
}

impl Finding {
    /// For a check whose failure costs no game.
    pub fn soften(self) -> Self {
        if let Self::Failure(detail) = self { Self::Warning(detail) } else { self }
    }
}

impl From<Error> for Finding {
    fn from(error: Error) -> Self {
        if let Error::Run(message) = error { Self::Failure(message) } else { Self::Abort(error) }
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Error::from(fault).into()
    }
}

impl From<Failure> for Finding {
    fn from(failure: Failure) -> Self {
        Fault::from(failure).into()
    }
}

/// Fails with `complaint` unless all is `well`.
pub fn require(well: bool, complaint: impl FnOnce() -> String) -> Verdict {
    if well { Ok(()) } else { Err(Finding::Failure(complaint())) }
}

/// The first of a move's warnings that is not about time, which has checks of its own.
pub fn heed<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> Verdict {
    let warning = warnings.into_iter().find(|warning| warning.kind != WarningKind::Overrun);
    warning.map_or(Ok(()), |warning| Err(Finding::Warning(warning.text.clone())))
}

/// A game that this program's source spells out.
pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen).expect("a check's position is legal"));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).expect("a check's move is legal"));
    }
    game
}

pub struct Probe {
    pub spec: PlayerSpec,
    player: Option<Box<dyn Player + Send>>,
    /// The game that the program was last given outside a check's own lines.
    game: Game,
    transcript: Vec<String>,
}

impl Probe {
    pub fn new(spec: PlayerSpec) -> Self {
        Self { spec, player: None, game: Game::default(), transcript: Vec::new() }
    }

    pub fn start(&mut self) -> Verdict {
        heed(&self.player()?.option_warnings())
    }

    pub fn player(&mut self) -> Verdict<&mut dyn Player> {
        Ok(match &mut self.player {
            Some(player) => &mut **player,
            stopped => &mut **stopped.insert(self.spec.start()?),
        })
    }

    pub fn hang_up(&mut self) {
        self.player = None;
    }

    /// Starts a new game at this position, in whatever way its protocol has.
    pub fn set_up(&mut self, game: &Game) -> Verdict {
        self.game.clone_from(game);
        Ok(self.player()?.new_game(game, !game.position().side_to_move(), Default::default())?)
    }

    pub fn session(&mut self) -> Verdict<&mut Session> {
        self.player()?;
        let player = self.player.as_mut().ok_or_else(|| Error::run("the program is not running"))?;
        Ok(player.lend(&self.game)?)
    }

    pub fn send(&mut self, text: &str) -> Verdict {
        self.transcript.extend(text.split('\n').map(|line| line.escape_default().to_string()));
        Ok(self.session()?.send(text)?)
    }

    /// The lines before the first that `ends` them, and then that one.
    pub fn lines_until(&mut self, awaited: &str, ends: impl Fn(&str) -> bool) -> Verdict<Vec<String>> {
        let mut wait = Wait::at_most(self.spec.timeout, awaited);
        let (session, mut lines) = (self.session()?, Vec::new());
        loop {
            let line = session.line(&mut wait)?;
            let is_last = ends(&line);
            keep(&mut lines, line);
            if is_last {
                return Ok(lines);
            }
        }
    }

    /// What it prints within this time, or until a line `ends` that. Silence is no fault.
    pub fn lines_within(&mut self, time: Duration, ends: impl Fn(&str) -> bool) -> Verdict<Vec<String>> {
        let (session, mut lines, mut wait) = (self.session()?, Vec::<String>::new(), Wait::at_most(time, ""));
        while !lines.last().is_some_and(|line| ends(line)) {
            match session.line(&mut wait) {
                Err(Failure::Timeout(_)) => break,
                line => keep(&mut lines, line?),
            }
        }
        Ok(lines)
    }

    /// Notes a game in which the program is asked something.
    pub fn note(&mut self, game: &Game) {
        let moves = game.start().uci_line(game.moves()).join(" ");
        let keyword = if moves.is_empty() { "" } else { " moves " };
        self.transcript = vec![format!("position fen {}{keyword}{moves}", game.start().fen())];
    }

    pub fn take_transcript(&mut self) -> Vec<String> {
        std::mem::take(&mut self.transcript)
    }
}

/// A flood leaves its first lines and its last one.
fn keep(lines: &mut Vec<String>, mut line: String) {
    line.truncate(line.floor_char_boundary(4_096));
    lines.truncate(4_096);
    lines.push(line);
}
