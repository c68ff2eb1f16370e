//! Shows the game on the screen and saves it to disk, as the referee plays it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use lucena::book::{self, OpeningNames, TextBook};
use lucena::pgn::{AnnotatedMove, PgnGame, Tags};
use lucena::support::{Error, Result};
use lucena::{Color, color_name, game_svg, note};

use super::command::HumanCommand;
use super::console::Console;
use super::files::GameFiles;
use super::offer::offer_review;
use super::view::GameView;
use super::{draw, lineup, saved};
use crate::expect::{pauses, signals};
use crate::game::{Observer, Scoresheet, clock_text, moves_by};
use crate::players::{Kind, PlayerSpec, parse_seconds};

/// In a game between programs, the files are written at most this often.
const WRITE_INTERVAL: Duration = Duration::from_millis(500);

pub struct Presenter {
    pub console: Console,
    files: GameFiles,
    humans: [bool; 2],
    specs: [PlayerSpec; 2],
    player_tags: Vec<(String, String)>,
    /// The game as it was loaded, with its tags and comments.
    earlier: PgnGame,
    /// Before each turn of a program.
    pause: Duration,
    /// The text book that a player was given, and its names.
    book: Option<PathBuf>,
    own_names: OpeningNames,
    /// The game as it was last shown, and when.
    sheet: Scoresheet,
    shown: Option<Instant>,
    written: Option<Instant>,
}

impl Presenter {
    pub fn new(
        console: Console,
        files: GameFiles,
        specs: &[PlayerSpec; 2],
        earlier: PgnGame,
        pause: Duration,
    ) -> Self {
        let mut books = specs.iter().filter_map(|spec| spec.book.as_ref()).map(PathBuf::from);
        let mut presenter = Self {
            console,
            files,
            humans: specs.each_ref().map(|spec| spec.kind == Kind::Human),
            specs: specs.clone(),
            player_tags: Vec::new(),
            book: books.find(|path| path.is_file() && !book::is_polyglot(path)),
            own_names: OpeningNames::default(),
            sheet: Scoresheet::new(earlier.game.clone()),
            earlier,
            pause,
            shown: None,
            written: None,
        };
        presenter.read_player_files();
        presenter
    }

    fn is_human(&self, color: Color) -> bool {
        self.humans[color as usize]
    }

    /// A book with an error leaves the names as they were. The engine reads it too, and reports the error.
    pub fn read_player_files(&mut self) {
        self.player_tags = lineup::tags_of(&self.specs);
        if let Some(Ok(book)) = self.book.as_deref().map(|path| book::open(path).and_then(TextBook::read)) {
            self.own_names = book.names().clone();
        }
    }

    /// Shows and saves the result of the last turn.
    fn follow(&mut self, sheet: &Scoresheet) -> Result<()> {
        let (plies, before) = (sheet.game.moves().len(), self.sheet.game.moves().len());
        let is_first = self.shown.is_none();
        self.sheet.clone_from(sheet);
        self.shown = Some(Instant::now());
        let awaits_human = self.is_human(sheet.game.position().side_to_move());
        if is_first || plies != before {
            let headline = match plies {
                _ if is_first && self.humans.contains(&true) => {
                    "Type a move such as e4 or Nf3, or help.".into()
                }
                _ if is_first => String::new(),
                _ if plies < before => "Taken back.".into(),
                _ => last_move(sheet),
            };
            if self.console.is_terminal() || awaits_human || sheet.outcome.is_some() {
                let view = self.view(sheet);
                self.console.show(&headline, &view);
            } else if !is_first {
                self.console.quote(&headline);
            }
        }
        if awaits_human || self.written.is_none_or(|written| written.elapsed() > WRITE_INTERVAL) {
            self.written = Some(Instant::now());
            self.files.update(&self.pgn(sheet), || svg(sheet, self.humans), false)?;
        }
        self.console.check()
    }

    pub fn ask(&mut self) -> Result<HumanCommand> {
        let sheet = self.sheet_now();
        let view = self.view(&sheet);
        self.console.ask(&view)
    }

    /// Offers a draw for the side to move, and returns whether the other side accepts.
    pub fn offer_draw(&mut self) -> Result<bool> {
        let position = self.sheet.game.position();
        let other = !position.side_to_move();
        let refusal = if self.is_human(other) {
            let question = format!("{}, do you accept a draw?", color_name(other));
            if self.console.confirm(&question, position)? { None } else { Some(String::new()) }
        } else {
            draw::refusal(&self.sheet).map(|reason| format!(": {reason}"))
        };
        let name = &self.sheet.names[other as usize];
        self.console.quote(&match &refusal {
            Some(reason) => format!("{name} declines the draw{reason}."),
            None => format!("{name} accepts the draw."),
        });
        Ok(refusal.is_none())
    }

    pub fn save(&mut self, path: &Path) -> String {
        self.files.save(path, &self.pgn(&self.sheet_now()))
    }

    /// Shows the result and saves the game. If it `ended` in an error, the game is saved even without `--pgn`.
    pub fn close(&mut self, sheet: &Scoresheet, ended: Result<()>) -> Result<()> {
        self.console.stop_clock();
        self.sheet.clone_from(sheet);
        let pgn = self.pgn(&self.sheet_now());
        let written = self.files.update(&pgn, || svg(sheet, self.humans), true);
        if let Some(outcome) = sheet.outcome {
            let view = self.view(sheet);
            self.console.show_moves_so_far(&view);
            if let Some(flag) = &sheet.fault
                && ended.is_ok()
            {
                self.console.quote(flag);
            }
            self.console.say(format_args!("Game over: {outcome}"));
        }
        let ended = ended.and(written);
        if matches!(ended, Err(Error::Run(_) | Error::Input { .. })) && !sheet.game.moves().is_empty() {
            match self.files.save_unfinished(&pgn) {
                Ok(path) => note!(
                    "The game so far is saved in {0}; `play --continue {0}` goes on with it.",
                    path.display()
                ),
                Err(_) => note!("The game so far could not be saved. Here it is:\n\n{pgn}"),
            }
        }
        ended.and(self.console.check())
    }

    /// After [`Presenter::close`], for a finished game in which a person has moved.
    pub fn offer_review(&self) -> Result<()> {
        let game = &self.sheet.game;
        let mut humans: Vec<Color> = Color::ALL.into();
        humans.retain(|&color| self.is_human(color) && moves_by(game, color) > 0);
        if humans.is_empty() || self.sheet.outcome.is_none() {
            return Ok(());
        }
        offer_review(
            &self.pgn(&self.sheet),
            &humans,
            self.specs.iter().find_map(PlayerSpec::ideas_file).as_deref(),
            self.files.pgn_file(),
            self.console.interactive_appearance(),
        )
    }

    /// How long the side to move has been thinking.
    pub fn thinking_time(&self) -> Duration {
        self.shown.map_or(Duration::ZERO, |shown| shown.elapsed().saturating_sub(pauses::since(shown)))
    }

    /// The sheet, with the time that the side to move has used so far.
    fn sheet_now(&self) -> Scoresheet {
        let mut sheet = self.sheet.clone();
        let running = sheet.clocks[sheet.game.position().side_to_move() as usize].as_mut();
        if let Some(clock) = running
            && sheet.outcome.is_none()
        {
            clock.left = clock.left.saturating_sub(self.thinking_time());
        }
        sheet
    }

    fn opening(&self, sheet: &Scoresheet) -> Option<String> {
        let positions = sheet.game.positions();
        self.own_names
            .of_game(positions)
            .or_else(|| OpeningNames::shipped().of_game(positions))
            .map(str::to_owned)
    }

    fn view<'a>(&self, sheet: &'a Scoresheet) -> GameView<'a> {
        GameView {
            game: &sheet.game,
            names: sheet.names.each_ref().map(String::as_str),
            clocks: sheet.clocks.map(|clock| clock.map(|clock| clock.left)),
            opening: self.opening(sheet),
            viewer: viewer(sheet, self.humans),
        }
    }

    fn pgn(&self, sheet: &Scoresheet) -> PgnGame {
        let mut pgn = sheet.to_pgn().with_tag("Event", "Casual game");
        self.player_tags.iter().for_each(|(name, value)| pgn.tags.set(name, value));
        self.opening(sheet).inspect(|name| pgn.tags.set("Opening", name));
        for (clock, color) in sheet.clocks.iter().zip(Color::ALL) {
            clock.inspect(|clock| pgn.tags.set(&clock_tag(color), write_clock(clock.left)));
        }
        saved::keep_tags(&self.earlier.tags, &mut pgn.tags);
        // The loaded moves keep their annotations. Annotated moves that were taken back become a variation.
        let mut tree = self.earlier.tree();
        let is_bare =
            |it: &AnnotatedMove| it.nags.is_empty() && it.variations.is_empty() && !is_remark(&it.comment);
        if tree.moves[sheet.opening_plies..].iter().all(is_bare) {
            tree.moves.truncate(sheet.opening_plies);
        }
        tree.follow(sheet.game.moves());
        for (ply, played) in tree.moves.iter_mut().enumerate().skip(sheet.opening_plies) {
            let comments = [played.comment.as_str(), pgn.comment(ply)];
            played.comment = comments.join(" ").trim().into();
        }
        pgn.set_tree(tree);
        if sheet.records.is_empty() && sheet.fault.is_some() {
            pgn.add_comment(&sheet.fault_comment());
        }
        pgn
    }
}

impl Observer for &RefCell<Presenter> {
    fn position(&mut self, sheet: &Scoresheet) -> Result<()> {
        let mut presenter = self.borrow_mut();
        presenter.follow(sheet)?;
        let awaits_program =
            sheet.outcome.is_none() && !presenter.is_human(sheet.game.position().side_to_move());
        let start = Instant::now();
        while awaits_program && start.elapsed() < presenter.pause {
            thread::sleep(presenter.pause.saturating_sub(start.elapsed()).min(Duration::from_millis(50)));
            signals::check()?;
        }
        if awaits_program {
            let view = presenter.view(sheet);
            presenter.console.run_clock(&view, Instant::now(), "");
        }
        Ok(())
    }
}

/// Whether a comment says more than a program's score and time.
fn is_remark(comment: &str) -> bool {
    comment.contains(|c: char| !c.is_ascii_digit() && !"+-M./s ".contains(c))
}

/// The side at the bottom: the person's, and between two people that of the one to move.
fn viewer(sheet: &Scoresheet, humans: [bool; 2]) -> Color {
    match humans {
        [true, true] => sheet.game.position().side_to_move(),
        [false, true] => Color::Black,
        [_, false] => Color::White,
    }
}

fn svg(sheet: &Scoresheet, humans: [bool; 2]) -> String {
    game_svg(&sheet.game, viewer(sheet, humans), &sheet.names.join(" - "))
}

/// `lucena plays 1... e5 (+0.25)`
fn last_move(sheet: &Scoresheet) -> String {
    let Some((position, &mv)) = sheet.game.positions().iter().zip(sheet.game.moves()).next_back() else {
        return String::new();
    };
    let score = sheet.records.last().and_then(|record| record.search?.score);
    let score = score.map(|score| format!(" ({score})")).unwrap_or_default();
    format!("{} plays {}{score}", sheet.names[position.side_to_move() as usize], position.san_line(&[mv]))
}

/// What a saved game had left on White's and Black's clocks. A clock that had run out is not taken over.
pub fn time_left(tags: &Tags) -> [Option<Duration>; 2] {
    let seconds = |color| clock_text::read(tags.get(&clock_tag(color))?);
    Color::ALL.map(|color| parse_seconds(&seconds(color)?.to_string()).ok())
}

fn clock_tag(color: Color) -> String {
    format!("{}Clock", color_name(color))
}

/// `0:04:05.3`
fn write_clock(left: Duration) -> String {
    format!("{}.{}", clock_text::write(left), left.subsec_millis() / 100)
}
