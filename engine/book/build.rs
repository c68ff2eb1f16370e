//! Making a book from games.

use std::cmp::Reverse;
use std::collections::HashMap;

use lucena::pgn::Tags;
use lucena::support::book::{BookLine, MAX_WEIGHT, OpeningNames, Step};
use lucena::{Color, Game, GameResult, Move, Position, color_name};

/// Whose moves, in which games, go into the book.
#[derive(clap::Args)]
pub struct Filter {
    /// Only the moves of players rated this or more
    #[arg(long, value_name = "ELO")]
    min_rating: Option<u32>,
    /// Only games that ended so: 1-0, 0-1 or draw; `won` and `lost` take only the moves of the side that did
    #[arg(long, value_name = "RESULT,...", value_delimiter = ',', value_parser = Ending::parse)]
    result: Vec<Ending>,
    /// Only the moves of this player: words of the name, in any letter case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

#[derive(Clone, Copy)]
enum Ending {
    Result(GameResult),
    Won,
    Lost,
}

impl Ending {
    fn parse(text: &str) -> Result<Self, &'static str> {
        match text.to_lowercase().as_str() {
            "won" | "win" => Ok(Self::Won),
            "lost" | "loss" => Ok(Self::Lost),
            "draw" | "drawn" => Ok(Self::Result(GameResult::Draw)),
            other => GameResult::parse(other).map(Self::Result).ok_or("it is 1-0, 0-1, draw, won or lost"),
        }
    }

    fn fits(self, result: GameResult, side: Color) -> bool {
        match self {
            Self::Result(wanted) => result == wanted,
            Self::Won => result.winner() == Some(side),
            Self::Lost => result.winner() == Some(!side),
        }
    }
}

impl Filter {
    /// Whether White's moves and whether Black's count in this game.
    pub fn sides(&self, tags: &Tags, result: Option<GameResult>) -> [bool; 2] {
        Color::ALL.map(|side| {
            let rating = || tags.get(["WhiteElo", "BlackElo"][side as usize])?.trim().parse::<u32>().ok();
            let name = || tags.get(color_name(side)).unwrap_or_default();
            let fits = |ending: &Ending| result.is_some_and(|result| ending.fits(result, side));
            self.min_rating.is_none_or(|least| rating().is_some_and(|rating| rating >= least))
                && (self.result.is_empty() || self.result.iter().any(fits))
                && self.player.as_ref().is_none_or(|player| is_called(name(), player))
        })
    }
}

/// `Carlsen` and `magnus carlsen` both find `Carlsen, Magnus`; `Carl` does not.
fn is_called(name: &str, wanted: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let name = words(name);
    words(wanted).iter().all(|word| name.contains(word))
}

/// How many different moves a [`Collection`] holds at most, which bounds its memory.
pub const MAX_COLLECTED_MOVES: usize = 25_000_000;

/// The start of a game.
#[derive(PartialEq, Eq, Hash)]
struct Opening {
    /// An index into [`Collection::starts`].
    start: usize,
    moves: Vec<Move>,
    /// The one side whose moves count, if not both.
    side: Option<Color>,
}

/// The openings of many games, and how often each move was played.
#[derive(Default)]
pub struct Collection {
    starts: Vec<Position>,
    start_by_key: HashMap<u64, usize>,
    openings: HashMap<Opening, u32>,
    games_by_move: HashMap<(u64, Move), u32>,
    pub games: usize,
}

impl Collection {
    pub fn is_full(&self) -> bool {
        self.games_by_move.len() > MAX_COLLECTED_MOVES
    }

    pub fn add(&mut self, game: &Game, side: Option<Color>) {
        let start = *self.start_by_key.entry(game.start().key()).or_insert_with(|| {
            self.starts.push(game.start().clone());
            self.starts.len() - 1
        });
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            *self.games_by_move.entry((position.key(), mv)).or_default() += 1;
        }
        *self.openings.entry(Opening { start, moves: game.moves().to_vec(), side }).or_default() += 1;
        self.games += 1;
    }

    /// Each game up to its first move that fewer than `least_games` have, weighted by how many are alike.
    /// The lines are in the order of a tree whose most played branch comes first.
    pub fn lines(&self, least_games: u32) -> Vec<BookLine> {
        let mut branches = HashMap::new();
        for (opening, &games) in &self.openings {
            let mut position = self.starts[opening.start].clone();
            let (mut moves, mut order) = (Vec::new(), Vec::new());
            for &mv in &opening.moves {
                let played = self.games_by_move[&(position.key(), mv)];
                if played < least_games {
                    break;
                }
                moves.push(mv);
                order.push((Reverse(played), mv.from, mv.to, mv.promotion));
                position.play(mv);
            }
            if !moves.is_empty() {
                branches.entry(Opening { moves, ..*opening }).or_insert((order, 0)).1 += games;
            }
        }
        let mut branches: Vec<_> = branches.into_iter().collect();
        branches.sort_unstable_by(|(a, (a_order, _)), (b, (b_order, _))| {
            let side = |opening: &Opening| opening.side.map(|side| side as u8);
            (a.start, a_order, side(a)).cmp(&(b.start, b_order, side(b)))
        });
        branches.into_iter().map(|(opening, (_, games))| self.line(opening, games)).collect()
    }

    fn line(&self, opening: Opening, games: u32) -> BookLine {
        let mut game = Game::new(self.starts[opening.start].clone());
        opening.moves.iter().for_each(|&mv| game.play(mv));
        BookLine {
            name: OpeningNames::shipped().reached(game.positions()).map(str::to_owned),
            start: game.start().clone(),
            steps: opening.moves.into_iter().map(|mv| Step { mv, shunned: false }).collect(),
            weight: games.min(MAX_WEIGHT),
            side: opening.side,
        }
    }
}

/// The lines as a text book, with a heading over each pair of first moves.
pub fn to_text(lines: &[BookLine], games: usize) -> String {
    fn head(line: &BookLine) -> (&Position, &[Step]) {
        (&line.start, &line.steps[..line.steps.len().min(2)])
    }
    let mut text = format!("# A book made from {games} games. A line's weight is its number of games.\n");
    for group in lines.chunk_by(|a, b| head(a) == head(b)) {
        let (start, steps) = head(&group[0]);
        text += &format!("\n# {}\n", start.san_line(&steps.iter().map(|step| step.mv).collect::<Vec<_>>()));
        text.extend(group.iter().map(|line| format!("{line}\n")));
    }
    text
}
