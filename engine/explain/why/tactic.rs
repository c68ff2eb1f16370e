//! A mate or a gain of material in words: as what the better move wins, or as what the worse one suffers.

use lucena::measures::{distance, lead};
use lucena::motifs::material::is_en_prise;
use lucena::motifs::{Combination, Ply, mates};
use lucena::{BitBoard, Color, Game, Piece, color_name, piece_name};

use super::motifs::{self, Motif};
use super::prize::{Prize, Tally};
use super::{Claim, MOST_PLIES_TOLD, Reason, Rivals};
use crate::analysis::{Analyst, QUICK_SEARCH_NODES};
use crate::explain::words::{MaterialDiff, capitalized, move_in_prose};
use crate::search::PvLine;

/// The moves by which one side mates or wins material in one of the rivals' lines.
pub struct Tactic<'a> {
    rivals: &'a Rivals<'a>,
    pub prize: &'a Prize,
    /// The game, and then the prize's moves.
    game: Game,
    /// The ply of that game at which the winner starts.
    first: usize,
    /// Whether the line is as long as the search said that the mate is.
    is_counted: bool,
    motifs: Vec<Motif>,
}

impl<'a> Tactic<'a> {
    pub fn new(rivals: &'a Rivals, line: &PvLine, prize: &'a Prize) -> Self {
        let game = rivals.continued(&prize.moves);
        let first = rivals.game.moves().len() + usize::from(!prize.is_won());
        let motifs = motifs::of(&Combination::new(&game, first));
        let is_counted = line.score.mate_in().map(Claim::Mate) == Some(prize.claim);
        Self { rivals, prize, game, first, is_counted, motifs }
    }

    fn winner(&self) -> Color {
        self.blow(0).mover()
    }

    fn blow(&self, step: usize) -> Ply<'_> {
        Ply::of(&self.game, self.first + 2 * step)
    }

    fn is_mate(&self) -> bool {
        matches!(self.prize.claim, Claim::Mate(_))
    }

    fn main_motif(&self) -> Option<&Motif> {
        self.motifs.first().filter(|motif| motif.pays && !self.is_mate())
    }

    /// The sentence under the name of its motif, and then an entry for every other name that applies.
    pub fn reasons(&self, text: String) -> Vec<Reason> {
        let last_blow = self.blow((self.game.moves().len() - self.first - 1) / 2).to().bitboard();
        let plain = |text| self.reason(if self.is_mate() { "mate" } else { "material" }, text, last_blow);
        let of_motif = |motif: &Motif, text| self.reason(motif.name, text, motif.squares);
        let mut reasons = vec![match self.main_motif() {
            Some(motif) => of_motif(motif, text),
            None => plain(text),
        }];
        if let Some((name, pattern)) = self.pattern() {
            reasons.push(self.reason(name, format!("It ends in a {pattern}."), last_blow));
        }
        let others = self.motifs.iter().skip(usize::from(self.main_motif().is_some()));
        reasons.extend(
            others.map(|motif| of_motif(motif, self.clause(motif).replacen("after", "After", 1) + ".")),
        );
        if self.main_motif().is_some() {
            let line = self.rivals.position().san_line(&self.prize.moves);
            reasons.push(plain(format!("{} {} after {line}.", color_name(self.winner()), self.deed())));
        }
        reasons
    }

    pub fn reason(&self, name: &'static str, text: String, squares: BitBoard) -> Reason {
        let (line, missed, claim) = (self.prize.moves.clone(), self.prize.is_won(), Some(self.prize.claim));
        Reason { kind: "tactic", name, text, squares, line, missed, claim }
    }

    fn pattern(&self) -> Option<(&'static str, &'static str)> {
        let end = self.game.position();
        let smothered = mates::smothered(end).then_some(("smotheredMate", "smothered mate"));
        smothered.or(mates::back_rank(end).then_some(("backRankMate", "back-rank mate")))
    }

    /// `mate in 2`, `a back-rank mate in 3`.
    fn mate(&self) -> String {
        let kind = self.pattern().map_or("mate".to_owned(), |(_, pattern)| format!("a {pattern}"));
        match self.prize.claim {
            Claim::Mate(moves) if self.is_counted => format!("{kind} in {}", moves.abs()),
            _ => kind,
        }
    }

    /// The men that the winner gains.
    fn booty(&self) -> String {
        booty(self.rivals, self.prize)
    }

    /// The piece that the winner makes of a pawn, if that is most of the gain.
    fn promotion(&self) -> Option<Piece> {
        let line = Combination::new(&self.game, self.first);
        let piece = line.blows().find_map(|blow| blow.mv.promotion)?;
        let count = |board: &lucena::Board| board.colored_pieces(self.winner(), piece).len();
        (count(line.end().board()) > count(line.start().board())).then_some(piece)
    }

    /// Whether the first move only makes good what was taken just before.
    fn takes_back(&self) -> bool {
        let (line, first) = (Combination::new(&self.game, self.first), self.blow(0));
        let restores = |before: &lucena::Position| {
            let lead = |position: &lucena::Position| lead(position.board(), self.winner());
            lead(line.end()) <= lead(before)
        };
        let is_recapture = match line.provocation() {
            Some(last) => last.captured().is_some() && last.to() == first.to() && restores(last.before),
            None => lead(line.end().board(), self.winner()) == 0,
        };
        self.prize.is_won() && first.captured().is_some() && is_recapture
    }

    /// What the winner does: `wins the exchange`, `forces mate in 2`.
    fn deed(&self) -> String {
        match self.promotion() {
            _ if self.is_mate() => format!("forces {}", self.mate()),
            Some(piece) => format!("makes a new {}", piece_name(piece)),
            None if self.takes_back() => format!("wins back {}", self.booty()),
            None if self.is_king_hunt() => {
                format!("wins {} by an attack on {}'s king", self.booty(), color_name(!self.winner()))
            }
            None => format!("wins {}", self.booty()),
        }
    }

    /// Whether a long combination, with a queen in it, starts with an offer to the king or a run of checks.
    fn is_king_hunt(&self) -> bool {
        let line = Combination::new(&self.game, self.first);
        let (first, board) = (self.blow(0), line.start().board());
        let is_offer = first.gives_check() && is_en_prise(first.after, first.to());
        line.length() > 3
            && !board.colored_pieces(self.winner(), Piece::Queen).is_empty()
            && ((is_offer && distance(first.to(), board.king(!self.winner())) == 1)
                || line.blows().take(4).filter(Ply::gives_check).count() >= 3)
    }

    /// The winner's moves and the replies, up to a ply of the game.
    fn moves_until(&self, end: usize) -> String {
        self.game.positions()[self.first].san_line(&self.game.moves()[self.first..end])
    }

    /// `Nc7+ forks…`, or `after 1. Bxf7+ Kxf7, Ne5+ forks…`.
    fn clause(&self, motif: &Motif) -> String {
        let blow = self.blow(motif.step);
        let clause = format!("{} {}", move_in_prose(blow.before, blow.mv), motif.deed);
        match motif.step {
            0 => clause,
            step => format!("after {}, {clause}", self.moves_until(self.first + 2 * step)),
        }
    }

    /// How it is done, to follow what is won or lost.
    fn means(&self) -> String {
        let (first, plies) = (self.blow(0), self.game.moves().len() - self.first);
        let (opening, line) =
            (move_in_prose(first.before, first.mv), self.moves_until(self.game.moves().len()));
        match (self.main_motif(), first.captured()) {
            (Some(motif), _) => format!(": {}", self.clause(motif)),
            _ if plies > MOST_PLIES_TOLD => format!(" by force, starting with {opening}"),
            _ if self.is_mate() => format!(": {line}"),
            (None, Some(piece)) if plies == 1 => {
                format!(": {opening} takes the {} on {}", piece_name(piece), first.to())
            }
            _ => format!(" after {line}"),
        }
    }

    /// What the better move wins. `other` is what the worse one comes to.
    pub fn praise(&self, other: Option<&Prize>) -> String {
        let ([name, other_name], deed) = (self.rivals.names(), self.deed());
        let plies = self.prize.moves.len();
        let is_lesser_capture = |other: &Prize| {
            let captures = self.rivals.position().captured_by(other.moves[0]).is_some();
            captures && !self.is_mate() && (1..self.prize.size()).contains(&other.size())
        };
        let sentence = match (self.main_motif(), self.pattern()) {
            (_, Some((_, pattern))) if plies == 1 => format!("{name} is checkmate, a {pattern}"),
            _ if plies == 1 && self.is_mate() => format!("{name} is checkmate"),
            (Some(motif), _) if motif.name == "hangingPiece" && self.takes_back() => format!("{name} {deed}"),
            (Some(motif), _) if motif.name == "hangingPiece" && plies == 1 => {
                format!("{name} {deed}, which is undefended on {}", self.blow(0).to())
            }
            (Some(motif), _) if motif.step == 0 => format!("{name} {}, and {deed}", motif.deed),
            (None, _) if plies == 1 => format!("{name} {deed}"),
            (None, _) if plies > MOST_PLIES_TOLD && self.is_mate() => format!("{name} {deed}"),
            (None, _) if plies > MOST_PLIES_TOLD => {
                format!("{name} {deed}{}", if self.is_king_hunt() { "" } else { ", some moves on" })
            }
            _ => format!("{name} {deed}{}", self.means()),
        };
        match other.filter(|other| is_lesser_capture(other)) {
            Some(other) => format!("{sentence}; {other_name} gets only {}.", booty(self.rivals, other)),
            None => format!("{sentence}."),
        }
    }

    pub fn missed(&self, other: Option<&Prize>) -> String {
        let what = match other.map(|other| other.claim) {
            Some(Claim::Mate(1..)) => "Misses a quicker mate",
            _ if self.is_mate() => "Misses a mate",
            _ if self.takes_back() => "Leaves material behind",
            _ if self.rivals.is_win_at_stake() => "Misses a win",
            _ => "Misses a chance",
        };
        format!("{what}: {}", self.praise(other).replacen(": ", "; ", 1))
    }

    /// What the worse move does, as a verb's phrase: `loses a knight`.
    fn loss(&self) -> String {
        match self.promotion() {
            _ if self.is_mate() => format!("allows {}", self.mate()),
            Some(piece) => format!("lets {} make a new {}", color_name(self.winner()), piece_name(piece)),
            None => format!("loses {}", self.booty()),
        }
    }

    /// What the worse move suffers. `other` is what the better one comes to.
    pub fn blame(&self, other: Option<&Prize>) -> String {
        let [name, _] = self.rivals.names();
        let lesser_evil = match other.map(|other| (other, other.claim)) {
            Some((_, Claim::Mate(..0))) => format!(" {name} holds out longer."),
            Some((other, Claim::Material(..0))) if !self.is_mate() => {
                format!(" {name} gives up only {}.", booty(self.rivals, other))
            }
            _ => String::new(),
        };
        format!("{}{}.{lesser_evil}", capitalized(&self.loss()), self.means())
    }

    /// That the better move spares its side this.
    pub fn avoidance(&self, other: Option<&Prize>, threat: Option<&str>) -> String {
        let [name, other_name] = self.rivals.names();
        let merit = match (other.map(|other| other.claim), threat) {
            (Some(Claim::Mate(..0)), _) => "holds out longer".to_owned(),
            (Some(Claim::Material(..0)), _) if !self.is_mate() => "gives up less".to_owned(),
            (_, Some(threat)) => format!("stops the threat of {threat}"),
            _ => "is safer".to_owned(),
        };
        format!("{name} {merit}, while {other_name} {}{}.", self.loss(), self.means())
    }

    /// The winner's first move, if it would have won as well had the loser passed.
    pub fn was_threatened(&self, analyst: &mut Analyst) -> Option<String> {
        let (start, blow) = (self.rivals.position().after_null_move()?, self.blow(0));
        let is_same = start.is_legal(blow.mv) && start.captured_by(blow.mv) == blow.captured();
        let game = is_same.then(|| Game::new(start.clone()))?;
        let line = analyst.quick_search(&game, QUICK_SEARCH_NODES).filter(|line| line.pv[0] == blow.mv)?;
        let line = analyst.complete_line(&game, line, 0);
        let prize = Tally::of(&start, &line.pv).prize(&line, self.prize.moves.len() + 2);
        prize.filter(Prize::is_won).map(|_| move_in_prose(&start, blow.mv))
    }
}

/// The men that change hands along a prize's moves, as its winner sees them.
fn booty(rivals: &Rivals, prize: &Prize) -> String {
    let winner = if prize.is_won() { rivals.mover() } else { !rivals.mover() };
    let [start, end] =
        [&[][..], &prize.moves].map(|moves| MaterialDiff::of(rivals.position_after(moves).board(), winner));
    end.since(start).with_minors_equal().words()
}
