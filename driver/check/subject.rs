//! The program under test, and what a check can find.

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Game, Position};

use crate::expect::{Endings, Failure, Session, Wait};
use crate::players::{Player, PlayerSpec, Warning, WarningKind};

pub type CheckResult<T = ()> = Result<T, Finding>;

pub enum Finding {
    Failure(String),
    /// A failure that is never downgraded.
    Crash(String),
    Warning(String),
    /// The program does not offer what the check is about.
    Skipped(String),
    Abort(Error),
}

impl Finding {
    /// Turns a failure into a warning.
    pub fn downgrade(self) -> Self {
        if let Self::Failure(detail) = self { Self::Warning(detail) } else { self }
    }
}

impl<E: Into<Error>> From<E> for Finding {
    fn from(error: E) -> Self {
        match error.into() {
            Error::Run(message) => Self::Failure(message),
            error => Self::Abort(error),
        }
    }
}

pub fn require(condition: bool, message: impl FnOnce() -> String) -> CheckResult {
    if condition { Ok(()) } else { Err(Finding::Failure(message())) }
}

/// Reports a move's first warning, except those that have checks of their own.
pub fn check_warnings<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> CheckResult {
    let warning = warnings.into_iter().find(|warning| {
        !matches!(warning.kind, WarningKind::Overrun | WarningKind::NoScore | WarningKind::PvPastDraw)
    });
    warning.map_or(Ok(()), |warning| Err(Finding::Warning(warning.text.clone())))
}

/// Builds a game from a hard-coded FEN and moves.
pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen).expect("a check's position is legal"));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).expect("a check's move is legal"));
    }
    game
}

pub struct TestSubject {
    pub spec: PlayerSpec,
    player: Option<Box<dyn Player + Send>>,
    /// The game last given through the `Player`, as opposed to a check's raw lines.
    game: Game,
    pub transcript: Vec<String>,
    pub endings: Endings,
}

impl TestSubject {
    pub fn new(spec: PlayerSpec) -> Self {
        Self { spec, player: None, game: Game::default(), transcript: Vec::new(), endings: Endings::watch() }
    }

    pub fn start(&mut self) -> CheckResult {
        check_warnings(&self.player()?.option_warnings())
    }

    pub fn start_and_end(&mut self) -> CheckResult {
        self.player()?;
        self.terminate();
        Ok(())
    }

    pub fn player(&mut self) -> CheckResult<&mut dyn Player> {
        Ok(match &mut self.player {
            Some(player) => &mut **player,
            stopped => &mut **stopped.insert(self.spec.start()?),
        })
    }

    pub fn terminate(&mut self) {
        self.player = None;
    }

    /// Ends the program after input that its protocol does not allow, so that a crash on that is no failure.
    pub fn excuse(&mut self) {
        self.terminate();
        self.endings.take();
    }

    /// Starts a new game at this position, in whatever way its protocol has.
    pub fn set_up(&mut self, game: &Game) -> CheckResult {
        self.game.clone_from(game);
        Ok(self.player()?.new_game(game, !game.position().side_to_move(), Default::default())?)
    }

    pub fn session(&mut self) -> CheckResult<&mut Session> {
        let game = self.game.clone();
        Ok(self.player()?.raw_session(&game)?)
    }

    pub fn send(&mut self, text: &str) -> CheckResult {
        self.transcript.extend(text.split('\n').map(|line| line.escape_default().to_string()));
        Ok(self.session()?.send(text)?)
    }

    /// Its lines up to and including the first for which `ends` is true.
    pub fn lines_until(&mut self, expected: &str, ends: impl Fn(&str) -> bool) -> CheckResult<Vec<String>> {
        let mut wait = Wait::at_most(self.spec.timeout, expected);
        let (session, mut lines) = (self.session()?, Vec::new());
        loop {
            let line = session.line(&mut wait)?;
            let is_last = ends(&line);
            push_bounded(&mut lines, line);
            if is_last {
                return Ok(lines);
            }
        }
    }

    /// What it prints within this time, or up to a line for which `ends` is true. Silence is not a failure.
    pub fn lines_within(&mut self, time: Duration, ends: impl Fn(&str) -> bool) -> CheckResult<Vec<String>> {
        let (session, mut lines, mut wait) = (self.session()?, Vec::<String>::new(), Wait::at_most(time, ""));
        while !lines.last().is_some_and(|line| ends(line)) {
            match session.line(&mut wait) {
                Err(Failure::Timeout(_)) => break,
                line => push_bounded(&mut lines, line?),
            }
        }
        Ok(lines)
    }

    /// Starts the transcript with the position that the program is asked about.
    pub fn log_position(&mut self, game: &Game) {
        let moves = game.start().uci_line(game.moves()).join(" ");
        let keyword = if moves.is_empty() { "" } else { " moves " };
        self.transcript = vec![format!("position fen {}{keyword}{moves}", game.start().fen())];
    }
}

/// Bounds memory: of a flood of output, only the first lines and the last one are kept.
fn push_bounded(lines: &mut Vec<String>, mut line: String) {
    line.truncate(line.floor_char_boundary(4_096));
    lines.truncate(4_096);
    lines.push(line);
}
