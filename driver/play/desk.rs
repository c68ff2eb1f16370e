//! Follows the referee's record of a game, on the screen and on disk.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lucena::pgn::PgnGame;
use lucena::support::book::{self, OpeningNames};
use lucena::support::{Error, Result};
use lucena::{Color, color_name, game_svg, note};

use super::{Command, Console, GameFiles, View, moves_by, seats};
use crate::game::{Record, Referee};
use crate::players::{Kind, PlayerSpec};

/// Between programs, the files are brought up to date no oftener than this.
const WRITE_INTERVAL: Duration = Duration::from_millis(500);

pub struct Desk {
    pub console: Console,
    files: GameFiles,
    people: [bool; 2],
    player_tags: Vec<(String, String)>,
    /// The game as it was handed over, with its tags and comments.
    earlier: PgnGame,
    /// The text book that a player was given, and its names.
    book: Option<PathBuf>,
    own_names: OpeningNames,
    /// The game as it was last shown, and when.
    record: Record,
    shown: Option<Instant>,
    written: Option<Instant>,
}

impl Desk {
    pub fn new(console: Console, files: GameFiles, specs: &[PlayerSpec; 2], earlier: PgnGame) -> Self {
        let mut books = specs.iter().filter_map(|spec| spec.book.as_ref()).map(PathBuf::from);
        let mut desk = Self {
            console,
            files,
            people: specs.each_ref().map(|spec| spec.kind == Kind::Human),
            player_tags: seats::tags_of(specs),
            book: books.find(|path| path.is_file() && !book::is_polyglot(path)),
            own_names: OpeningNames::default(),
            record: Referee::new(earlier.game.clone(), None).record,
            earlier,
            shown: None,
            written: None,
        };
        desk.read_opening_names();
        desk
    }

    pub fn is_person(&self, color: Color) -> bool {
        self.people[color as usize]
    }

    /// A faulty book leaves the names as they were. The engine reads it too, and says what is wrong.
    pub fn read_opening_names(&mut self) {
        let Some(Ok(text)) = self.book.as_deref().map(book::open) else { return };
        let mut names = OpeningNames::default();
        if book::read_lines(text, |_, line| line.map(|line| names.add(&line))).is_ok() {
            self.own_names = names;
        }
    }

    /// Gives each clock the time that a saved game had left on it, and the moves left in its period.
    pub fn set_adjourned_clocks(&self, record: &mut Record) {
        for (clock, color) in record.clocks.iter_mut().zip(Color::ALL) {
            let left = self.earlier.tags.get(&clock_tag(color)).and_then(read_clock);
            let Some((clock, left)) = clock.as_mut().zip(left) else { continue };
            let made = moves_by(&record.game, color) as u32;
            clock.left = left;
            clock.moves_to_go = clock.control().moves.map(|period| period - made % period);
        }
    }

    /// Shows and writes down what the last turn did.
    pub fn follow(&mut self, record: &Record) -> Result<()> {
        let (plies, before) = (record.game.moves().len(), self.record.game.moves().len());
        let is_first = self.shown.is_none();
        self.record.clone_from(record);
        self.shown = Some(Instant::now());
        let awaits_person = self.is_person(record.game.position().side_to_move());
        if is_first || plies != before {
            let headline = match plies {
                _ if is_first && self.people.contains(&true) => {
                    "Type a move such as e4 or Nf3, or help.".into()
                }
                _ if is_first => String::new(),
                _ if plies < before => "Taken back.".into(),
                _ => last_move(record),
            };
            if self.console.is_terminal() || awaits_person || record.outcome.is_some() {
                let view = self.view(record);
                self.console.show(&headline, &view);
            } else if !is_first {
                self.console.quote(&headline);
            }
        }
        if awaits_person || self.written.is_none_or(|written| written.elapsed() > WRITE_INTERVAL) {
            self.written = Some(Instant::now());
            self.files.update(&self.pgn(record), || picture(record, self.people))?;
        }
        self.console.check()
    }

    pub fn ask(&mut self) -> Result<Command> {
        let record = self.record_now();
        let view = self.view(&record);
        self.console.ask(&view)
    }

    pub fn save(&mut self, path: &Path) -> String {
        self.files.save(path, &self.pgn(&self.record_now()))
    }

    /// Tells how the game ended and writes it down. If it `ended` in a failure, the game is kept unasked.
    pub fn close(&mut self, record: &Record, ended: Result<()>) -> Result<()> {
        self.record.clone_from(record);
        let pgn = self.pgn(&self.record_now());
        let written = self.files.finish(&pgn, || picture(record, self.people));
        if let Some(outcome) = record.outcome {
            let view = self.view(record);
            self.console.show_moves_so_far(&view);
            if let Some(flag) = record.fault.as_ref().filter(|_| ended.is_ok()) {
                self.console.quote(flag);
            }
            self.console.say(format_args!("Game over: {outcome}"));
        }
        let ended = ended.and(written);
        if matches!(ended, Err(Error::Run(_) | Error::Input(_))) && !record.game.moves().is_empty() {
            match self.files.rescue(&pgn) {
                Ok(path) => note!(
                    "The game so far is saved in {0}; `play --continue {0}` goes on with it.",
                    path.display()
                ),
                Err(_) => note!("The game so far could not be saved. Here it is:\n\n{pgn}"),
            }
        }
        ended.and(self.console.check())
    }

    /// The record, with the time that the side to move has used so far.
    fn record_now(&self) -> Record {
        let mut record = self.record.clone();
        let running = record.clocks[record.game.position().side_to_move() as usize].as_mut();
        if let Some((clock, since)) = running.zip(self.shown).filter(|_| record.outcome.is_none()) {
            clock.left = clock.left.saturating_sub(since.elapsed());
        }
        record
    }

    fn opening(&self, record: &Record) -> Option<String> {
        let positions = record.game.positions();
        self.own_names
            .of_game(positions)
            .or_else(|| OpeningNames::shipped().of_game(positions))
            .map(str::to_owned)
    }

    fn view<'a>(&self, record: &'a Record) -> View<'a> {
        View {
            game: &record.game,
            names: record.names.each_ref().map(String::as_str),
            clocks: record.clocks.map(|clock| clock.map(|clock| clock.left)),
            opening: self.opening(record),
            viewer: viewer(record, self.people),
        }
    }

    fn pgn(&self, record: &Record) -> PgnGame {
        let mut pgn = record.to_pgn().with_tag("Event", "Casual game");
        for name in ["Event", "Site", "Round"] {
            self.earlier.tags.known(name).inspect(|value| pgn.tags.set(name, value));
        }
        self.player_tags.iter().for_each(|(name, value)| pgn.tags.set(name, value));
        self.opening(record).inspect(|name| pgn.tags.set("Opening", name));
        for (clock, color) in record.clocks.iter().zip(Color::ALL) {
            clock.inspect(|clock| pgn.tags.set(&clock_tag(color), write_clock(clock.left)));
        }
        pgn.introduction.clone_from(&self.earlier.introduction);
        for (ply, comment) in pgn.comments.iter_mut().enumerate().take(record.opening_plies) {
            self.earlier.comment(ply).clone_into(comment);
        }
        pgn
    }
}

/// The side at the bottom: the person's, and between two people that of the one to move.
fn viewer(record: &Record, people: [bool; 2]) -> Color {
    match people {
        [true, true] => record.game.position().side_to_move(),
        [false, true] => Color::Black,
        [_, false] => Color::White,
    }
}

fn picture(record: &Record, people: [bool; 2]) -> String {
    game_svg(&record.game, viewer(record, people), &record.names.join(" - "))
}

/// `lucena plays 1... e5 (+0.25)`
fn last_move(record: &Record) -> String {
    let Some((position, &mv)) = record.game.positions().iter().zip(record.game.moves()).next_back() else {
        return String::new();
    };
    let score = record.notes.last().and_then(|note| note.thought?.score);
    let score = score.map(|score| format!(" ({score})")).unwrap_or_default();
    format!("{} plays {}{score}", record.names[position.side_to_move() as usize], position.san_line(&[mv]))
}

fn clock_tag(color: Color) -> String {
    format!("{}Clock", color_name(color))
}

/// `0:04:05.3`
fn write_clock(left: Duration) -> String {
    let seconds = left.as_secs();
    format!("{}:{:02}:{:02}.{}", seconds / 3600, seconds / 60 % 60, seconds % 60, left.subsec_millis() / 100)
}

/// A clock that had run out is not taken over.
fn read_clock(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    crate::players::parse_seconds(&seconds.to_string()).ok()
}
