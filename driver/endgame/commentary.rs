//! Shows an endgame as it is played, builds its report, and takes a human's moves.

use std::cell::RefCell;

use lucena::pgn::PgnGame;
use lucena::support::{Result, today};
use lucena::{Color, Diagram, DiagramStyle, Game, color_name};

use super::coach;
use crate::game::{Observer, Scoresheet, moves_by};
use crate::play::{Console, GameFiles, GameView, HumanCommand};
use crate::players::endgame::{attacker, description};
use crate::players::{Action, Builtin, Fault, Kind, MoveRequest, Player, PlayerSpec, Seed};
use crate::terminal::board::Marks;

pub struct Commentary<'a> {
    /// White's and Black's.
    pub specs: &'a [PlayerSpec; 2],
    pub console: Console,
    pub files: GameFiles,
    /// Everything shown, except a human's commands and their answers.
    pub report: String,
    pub file_style: DiagramStyle,
    /// The ply of the position last shown.
    pub plies: Option<usize>,
}

impl Commentary<'_> {
    fn follow(&mut self, game: &Game) -> Result<()> {
        let plies = game.moves().len();
        let mut remark = None;
        match self.plies.replace(plies) {
            None => self.introduce(game),
            Some(before) if before > plies => self.show_and_record("Taken back:"),
            Some(_) => {
                let (position, mv) = (&game.positions()[plies - 1], game.moves()[plies - 1]);
                self.show_and_record(&position.san_line(&[mv]));
                if self.is_human(position.side_to_move()) {
                    remark = coach::remark(position, mv);
                }
            }
        }
        self.console.show_board(game, self.viewer(), Marks::of(game));
        self.console.say("");
        self.report +=
            &format!("{}\n\n", Diagram::new(game.position(), self.file_style).seen_by(self.viewer()));
        remark.inspect(|remark| self.show_and_record(&format!("{remark}\n")));
        match self.is_human(game.position().side_to_move()) {
            true => self.files.update(&self.pgn(game), String::new, false),
            false => Ok(()),
        }
    }

    fn introduce(&mut self, game: &Game) {
        let start = game.start();
        self.show_and_record(&format!("Position: {}", start.fen()));
        for (role, color) in [("Attacker", attacker(start)), ("Defender", !attacker(start))] {
            let player = description(&self.specs[color as usize], start, color);
            self.show_and_record(&format!("{role}: {}, {player}", color_name(color)));
        }
        self.show_and_record(&format!("With best play: {}\n", coach::best_play_result(start)));
    }

    pub fn conclude(&mut self, sheet: &Scoresheet) {
        let [white, black] = Color::ALL.map(|color| moves_by(&sheet.game, color));
        if attacker(sheet.game.start()) == Color::Black {
            self.show_and_record(&format!("Moves of Black, the attacker: {black}"));
        }
        let result = sheet.outcome.map_or("unfinished".into(), |outcome| outcome.termination.to_string());
        self.show_and_record(&format!("Number of moves made: {white}\nGame result: {result}"));
    }

    pub fn record(&mut self, sheet: &Scoresheet) -> Result<()> {
        let mut pgn = self.pgn(&sheet.game);
        if let Some(outcome) = sheet.outcome {
            pgn.result = Some(outcome.result);
            pgn.add_comment(&outcome.termination.to_string());
        }
        self.files.update(&pgn, String::new, true)
    }

    fn pgn(&self, game: &Game) -> PgnGame {
        PgnGame::new(game.clone(), None)
            .with_tag("Event", "Endgame")
            .with_tag("Date", today())
            .with_tag("White", &self.specs[0].name)
            .with_tag("Black", &self.specs[1].name)
    }

    fn show_and_record(&mut self, text: &str) {
        self.console.say(text);
        self.report.extend([text, "\n"]);
    }

    fn is_human(&self, color: Color) -> bool {
        self.specs[color as usize].kind == Kind::Human
    }

    fn viewer(&self) -> Color {
        Color::ALL.into_iter().find(|&color| self.is_human(color)).unwrap_or(Color::White)
    }
}

impl Observer for &RefCell<Commentary<'_>> {
    fn position(&mut self, sheet: &Scoresheet) -> Result<()> {
        self.borrow_mut().follow(&sheet.game)
    }
}

/// A human player, whose hints come from the tablebase.
pub struct EndgameHuman<'a, 'b> {
    pub commentary: &'a RefCell<Commentary<'b>>,
    pub tablebase: Builtin,
}

impl Player for EndgameHuman<'_, '_> {
    fn name(&self) -> &str {
        self.tablebase.name()
    }

    fn new_game(&mut self, opening: &Game, color: Color, seed: Seed) -> Result<(), Fault> {
        self.tablebase.new_game(opening, color, seed)
    }

    fn choose(&mut self, request: &MoveRequest, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        let (game, position) = (request.game, request.game.position());
        let commentary = &mut *self.commentary.borrow_mut();
        let names = commentary.specs.each_ref().map(|spec| spec.name.as_str());
        let view = GameView { game, names, clocks: [None; 2], opening: None, viewer: commentary.viewer() };
        loop {
            let answer = match commentary.console.ask(&view)? {
                HumanCommand::Move(mv) => return Ok(Action::Move(mv, None)),
                HumanCommand::Resign => return Ok(Action::Resign),
                HumanCommand::Quit => return Ok(Action::Quit),
                HumanCommand::Nothing => continue,
                HumanCommand::Undo if game.moves().len() >= 2 => return Ok(Action::Undo),
                HumanCommand::Undo => "There is no move of yours to take back.".into(),
                HumanCommand::Draw => "An ending is played out here, with no draw offers.".into(),
                HumanCommand::Hint => {
                    let hint = self.tablebase.pick(position).map(|mv| position.san(mv)).unwrap_or_default();
                    format!("Hint: {hint} ({})", coach::best_play_result(position))
                }
                HumanCommand::Threat => {
                    "This endgame is solved: `explain` says where each move leads.".into()
                }
                HumanCommand::Explain(_) => coach::moves_by_result(position),
                HumanCommand::Book | HumanCommand::Reload => {
                    "This endgame is solved: it has no book or weights.".into()
                }
                HumanCommand::Save(path) => commentary.files.save(&path, &commentary.pgn(game)),
            };
            commentary.console.say(answer);
        }
    }
}
