//! What may be said of a move, as typed values. Nothing here is true until `checks/` has passed it, and only
//! `sentences/` puts it into words.

mod feature;
mod kings;
mod pawns;
mod pieces;

use lucena::measures::lead;
use lucena::tactics::Finding;
use lucena::{Color, Game, Move, Square};

use super::board;
use super::ideas::{Kind, MoveIdea};
use super::words::MaterialDiff;
use crate::weights::Theme::{CenterControl, Material, Mobility, PawnStructure};
pub use feature::{Change, Feature, Owner, Weakness};
pub use pawns::break_target;
pub use pieces::trapped_by;

/// A tactic is told in this many plies at most. Material that takes longer to win is not claimed.
pub const MAX_PLIES: usize = 6;

#[derive(Clone, Debug)]
pub enum Claim {
    /// The move mates or wins material by force.
    Wins(Forced),
    /// The other side then does.
    Loses(Forced, Lapse),
    /// The move wins a piece's worth by force, in more plies than are told.
    Combination(Forced),
    /// A pawn of the mover's cannot be stopped.
    Queens(Race),
    /// One of the other side's cannot.
    AllowsQueening(Race),
    Draws(Draw),
    AllowsDraw(Draw),
    /// Each of these three lines starts after a pass.
    Stops(Forced),
    Ignores(Forced),
    Threatens(Forced),
    /// The move takes something at a profit, whatever follows.
    Takes,
    /// This next move of the mover's is bad now, and good afterwards.
    Prepares(Move),
    /// The piece may be taken, and the line shows the attack that follows.
    OffersForAttack,
    /// The best reply is possible only now, and this is what it does.
    Allows(Box<Checked>),
    /// The same for a reply that no other comes near, where nothing simple can be said of it.
    AllowsReply {
        better: Move,
        is_ruled_out: bool,
    },
    Feature(Feature),
    /// A move that the file of ideas has words for.
    Idea(MoveIdea),
}

/// A claim that has passed its check.
#[derive(Clone, Debug)]
pub struct Checked {
    pub claim: Claim,
    /// The moves that it rests on, from the move in question.
    pub line: Game,
    /// About how many centipawns it accounts for.
    pub worth: i32,
}

/// A line in which one side mates or wins material, whatever the other does.
#[derive(Clone, Debug)]
pub struct Forced {
    pub line: Game,
    pub winner: Color,
    /// The main one first. Their plies count from the start of the line.
    pub motifs: Vec<Finding>,
    /// False if the line is only the search's best guess at how a threat would win.
    pub is_proved: bool,
    /// False if another good defence would lose clearly less than this line does.
    pub is_exact: bool,
    /// Whether the material is given up to stop the mate that the winner's first move threatens.
    pub parries_mate: bool,
    /// If the line ends an exchange that the loser began before it: the winner's material before that exchange.
    pub before_exchange: Option<MaterialDiff>,
}

/// What a losing move did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    IgnoresThreat,
    /// The moved piece is taken where it lands.
    StepsIntoCapture,
    /// The moved piece guarded this square, and what stands there is taken.
    DropsGuard(Square),
    Other,
}

/// A pawn that promotes at the end of a line.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    /// Where it stands at the start.
    pub pawn: Square,
    /// Whether other pawns are given up to make way for it.
    pub is_breakthrough: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Stalemate,
    Repetition,
    FiftyMoves,
    PerpetualCheck,
    /// Too little is left to mate with, or the solved endings know it to be drawn.
    DeadEnding,
}

impl Checked {
    pub fn feature(&self) -> Option<Feature> {
        if let Claim::Feature(feature) = self.claim { Some(feature) } else { None }
    }

    /// The name of its fact of position, or of its idea.
    pub fn fact(&self) -> Option<&str> {
        match &self.claim {
            Claim::Feature(feature) => Some(feature.name_and_theme().0),
            Claim::Idea(idea) => Some(&idea.name),
            _ => None,
        }
    }

    /// Whether it is about a tactic, a threat or a draw, and not about position.
    pub fn is_forcing(&self) -> bool {
        match &self.claim {
            Claim::Feature(_)
            | Claim::Idea(_)
            | Claim::Takes
            | Claim::Prepares(_)
            | Claim::Threatens(_)
            | Claim::AllowsReply { .. } => false,
            Claim::Allows(deed) => deed.is_forcing(),
            _ => true,
        }
    }

    /// Whether it is a matter of slow play, which does not win material soon.
    pub fn is_quiet(&self) -> bool {
        match &self.claim {
            Claim::Feature(Feature::Traps(_) | Feature::Pins { .. } | Feature::Break(_)) => false,
            Claim::Feature(feature) => {
                matches!(feature.name_and_theme().1, Mobility | PawnStructure | CenterControl | Material)
            }
            Claim::Idea(idea) => idea.kind != Kind::Ending,
            Claim::Allows(deed) => deed.is_quiet(),
            _ => false,
        }
    }

    /// How much it explains for its length: what hangs in one move is told before what is lost in five.
    pub fn plainness(&self) -> i32 {
        let plies =
            if matches!(self.claim, Claim::Combination(_)) { 12 } else { self.line.moves().len().min(12) };
        12 * self.worth / (6 + plies as i32)
    }
}

impl Forced {
    /// The winner's moves until checkmate, if the line ends so.
    pub fn mate(&self) -> Option<i32> {
        let moves = (self.line.moves().len() + 1 - self.first_ply()) / 2;
        if self.line.position().is_checkmate() { Some(moves as i32) } else { None }
    }

    /// What the winner gains along the line, in pawns.
    pub fn material(&self) -> i32 {
        lead(self.line.position().board(), self.winner) - lead(self.line.start().board(), self.winner)
    }

    /// Whether it is proved, and brief enough to be told move by move.
    pub fn is_short(&self) -> bool {
        self.is_proved && self.line.moves().len() <= MAX_PLIES
    }

    /// The ply of the winner's first move: 1 if the line starts with the loser's mistake.
    pub fn first_ply(&self) -> usize {
        usize::from(self.line.start().side_to_move() != self.winner)
    }

    pub fn first_move(&self) -> Move {
        self.line.moves()[self.first_ply()]
    }

    /// Where the most valuable piece or pawn that the winner takes stands at the start of the line.
    pub fn victim(&self) -> Option<Square> {
        let plies = (self.first_ply()..self.line.moves().len()).step_by(2).rev();
        let taken = |ply: usize| Some((self.line.positions()[ply].captured_by(self.line.moves()[ply])?, ply));
        let (_, ply) = plies.filter_map(taken).max_by_key(|&(piece, _)| lucena::measures::value(piece))?;
        Some(board::origin(&self.line, ply, self.line.moves()[ply].to))
    }

    /// In centipawns. A mate outweighs a queen.
    pub fn worth(&self) -> i32 {
        if self.mate().is_some() { 1200 } else { 100 * self.material() }
    }
}
