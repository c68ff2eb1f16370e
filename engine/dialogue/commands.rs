//! What may be typed at the move prompt.

use std::path::{Path, PathBuf};

use lucena::cli::read_fen;
use lucena::pgn::MAX_PLIES;
use lucena::support::{Error, Result};
use lucena::{Color, Game, MoveError, Outcome, Termination};

use super::questions::PlayerKind;
use super::{Dialogue, Next};
use crate::explain::wrapped;
use crate::moves;

const HELP: &str = "\
Type a move as e2e4, E2-E4, Nf3, O-O or e7e8n, or one of these:
  moves [SQUARE]  mark where the pieces, or one piece, can move
  hint            suggest a move, with its reason
  hint idea       give only its idea; `hint piece` names the piece
  threat          say what each side threatens
  ideas           tell every structure, ending and pattern on the board
  undo            go back to your last turn
  explain         say who stands better, and why the engine chose its last move
  why [MOVE]      say why the last move was played, or try a move of yours
  explain WORDS   open a theme, a term or all the terms, or show what moves change
  book            list the book's moves here
  fen             print the position
  board           draw the board again
  reload          read the weights, the book and the ideas again
  save FILE       write the game as PGN
  resign          give up the game
  new [FEN]       start another game
  force MOVE...   play moves for both sides, with no reply
  go              have the engine take the side to move
  seed N          seed the random choices
  quit, q         leave";

impl Dialogue {
    /// An error here fails one command, and the dialogue continues.
    pub(super) fn handle_line(&mut self, line: &str) -> Result<Next> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("quit" | "q" | "exit", "") => return Ok(Next::Quit),
            ("help" | "?", _) => self.console.say(HELP),
            ("moves", square) => self.show_moves(square)?,
            ("hint", step) => self.hint(step)?,
            ("threat" | "threats", "") => self.threats()?,
            ("why", tried) => self.explain(&format!("why {tried}"))?,
            ("ideas", "") => self.explain("ideas")?,
            ("undo", "") => return self.undo(),
            ("explain", words) => self.explain(words)?,
            ("book", "") => {
                self.console.say_sanitized(crate::book::probe::text(self.engine.book(), self.game.position()))
            }
            ("fen", "") => self.console.say(self.game.position().fen()),
            ("board", "") => self.show_board(),
            ("reload", "") => self.console.say_sanitized(self.engine.reload()?),
            ("save", file) => self.save(file)?,
            ("resign", "") => return self.resign(),
            ("new", fen) => return self.new_game(fen),
            ("force", moves) => return Ok(self.force(moves)),
            ("go", "") => {
                self.give_engine(self.game.position().side_to_move());
                return Ok(if self.outcome().is_some() { Next::Show } else { Next::Think });
            }
            ("seed", seed) => {
                let seed = seed.parse().map_err(|_| Error::input("a seed is a whole number from 0"))?;
                self.engine.set_seed(Some(seed));
            }
            _ => return Ok(self.play_typed_move(line)),
        }
        Ok(Next::Ask)
    }

    fn illegal_move(&mut self, reason: &str) -> Next {
        self.console.say(format_args!("Illegal move: {reason}"));
        Next::Ask
    }

    fn play_typed_move(&mut self, text: &str) -> Next {
        if self.outcome().is_some() {
            return self.illegal_move("the game has ended; type new, undo or quit");
        }
        match self.game.position().parse_move(text) {
            Ok(mv) => self.game.play(mv),
            Err(error @ MoveError::NotUnderstood) => {
                return self.illegal_move(&format!("{error}; write e2e4 or Nf3, or type help"));
            }
            Err(error) => return self.illegal_move(&error.to_string()),
        }
        self.choice = None;
        self.after_move()
    }

    /// Plays all the moves, or none.
    fn force(&mut self, moves: &str) -> Next {
        if self.resigned.is_some() {
            return self.illegal_move("the game has ended; type new, undo or quit");
        }
        let mut game = self.game.clone();
        for (index, text) in moves.split_whitespace().enumerate() {
            match game.position().parse_move(text) {
                Ok(mv) if game.moves().len() < MAX_PLIES => game.play(mv),
                Ok(_) => return self.illegal_move(&format!("a game may have {MAX_PLIES} plies at most")),
                Err(error) => return self.illegal_move(&format!("{error} (move {} of the list)", index + 1)),
            }
        }
        self.resume_with(game)
    }

    fn new_game(&mut self, fen: &str) -> Result<Next> {
        let start =
            read_fen(if fen.is_empty() { lucena::STARTPOS_FEN } else { fen }, self.options.engine.chess960)?;
        self.recorder.close_game()?;
        self.engine.new_game();
        self.named_opening = None;
        Ok(self.resume_with(Game::new(start)))
    }

    fn undo(&mut self) -> Result<Next> {
        let mut game = self.game.clone();
        // After a resignation, only the resignation is undone.
        while self.resigned.is_none() {
            game.undo().ok_or_else(|| Error::input("there is no move of yours to take back"))?;
            if self.player(game.position().side_to_move()) == PlayerKind::Human
                || !self.players.contains(&PlayerKind::Human)
            {
                break;
            }
        }
        Ok(self.resume_with(game))
    }

    /// Continues from `game` with the user to move. If the engine was playing, it takes the other side.
    fn resume_with(&mut self, game: Game) -> Next {
        (self.game, self.resigned, self.choice) = (game, None, None);
        if self.players.contains(&PlayerKind::Computer) {
            self.give_engine(!self.game.position().side_to_move());
        }
        Next::Show
    }

    fn give_engine(&mut self, side: Color) {
        self.players =
            Color::ALL.map(|color| if color == side { PlayerKind::Computer } else { PlayerKind::Human });
    }

    fn resign(&mut self) -> Result<Next> {
        self.require_game_in_progress()?;
        self.resigned = Some(Outcome::win(!self.game.position().side_to_move(), Termination::Resignation));
        Ok(Next::Show)
    }

    fn require_game_in_progress(&self) -> Result<()> {
        self.outcome().map_or(Ok(()), |_| Err(Error::input("the game has ended")))
    }

    fn show_moves(&mut self, square: &str) -> Result<()> {
        let from = if square.is_empty() { None } else { Some(moves::parse_square(square)?) };
        self.console.say(moves::show(self.game.position(), from, false, self.options.board)?);
        Ok(())
    }

    fn hint(&mut self, step: &str) -> Result<()> {
        self.require_game_in_progress()?;
        let position = self.game.position();
        let book_moves = self.engine.book().moves(position);
        let from_book = book_moves.first().filter(|entry| entry.weight > 0 && !self.options.engine.no_book);
        let hint = self.engine.explain(&self.game, |it| it.hint(from_book.map(|entry| entry.mv)));
        let Some(hint) = hint else { return Ok(()) };
        let text = match step.to_lowercase().as_str() {
            "" => {
                let reason: String = hint.reason.iter().chain(&hint.plan).map(|text| wrapped(text)).collect();
                format!("{} ({})\n{reason}", position.san(hint.mv), position.uci(hint.mv))
            }
            "idea" if hint.reason.is_none() && from_book.is_some() => "The book has a move here.".to_owned(),
            "idea" => hint.idea,
            "piece" => hint.piece,
            _ => return Err(Error::input("write hint, hint idea or hint piece")),
        };
        self.console.say_sanitized(format_args!("Hint: {text}"));
        Ok(())
    }

    fn threats(&mut self) -> Result<()> {
        self.require_game_in_progress()?;
        self.console.say_sanitized(self.engine.explain(&self.game, |it| it.threats()));
        Ok(())
    }

    fn explain(&mut self, words: &str) -> Result<()> {
        let answer = |words| self.engine.explain(&self.game, |it| it.answer(words));
        let (word, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
        let text = match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) if self.choice.is_some() => format!("{}\n{}", answer("")?, self.why_played(false)?),
            ("why", "") => self.why_played(true)?,
            ("why", tried) => {
                let tried = tried.strip_prefix("not ").unwrap_or(tried);
                let invalid = |error| Error::input(format!("cannot try {tried:.20}: {error}"));
                let tried = self.game.position().parse_move(tried).map_err(invalid)?;
                self.engine.explain(&self.game, |it| it.why_not(tried))?
            }
            _ => answer(words)?,
        };
        self.console.say_sanitized(text);
        Ok(())
    }

    fn why_played(&self, names_opening: bool) -> Result<String> {
        let mut before = self.game.clone();
        let played = before.undo().ok_or_else(|| Error::input("no move has been played yet"))?;
        super::reasons::why(&self.engine, &before, played, self.choice.as_ref(), names_opening)
    }

    fn save(&mut self, file: &str) -> Result<()> {
        let path = PathBuf::from(file.trim_matches(['"', '\'']));
        if path == Path::new("") {
            return Err(Error::input("name a file, as in `save game.pgn`"));
        }
        self.recorder.save(&path, &self.pgn())?;
        self.console.say_sanitized(format_args!("Saved {}", path.display()));
        Ok(())
    }
}
