//! A checked claim as a sentence, with what JSON says of it.

use lucena::measures::lead;
use lucena::tactics::Finding;
use lucena::{BitBoard, Game};
use serde_json::{Value, json};

use crate::explain::claims::{Checked, Claim, Draw, Forced, Lapse};
use crate::explain::ideas::Kind;
use crate::explain::sentences::{is_recapture, motif_phrase, named_squares, predicate};
use crate::explain::words::{capitalized, move_in_prose, square_names};
use crate::weights::Theme;

#[derive(Clone, Debug)]
pub struct Reason {
    pub checked: Checked,
    pub text: String,
    /// Whether it only names a further motif, or the threat, of the reason before it.
    pub is_detail: bool,
    kind: &'static str,
    name: &'static str,
    squares: BitBoard,
    /// Whether its line is the better move's.
    missed: bool,
}

impl Reason {
    /// `Qe7 stops…` for a merit of the better move, and `Nf6 ignores…` for a flaw of the worse.
    pub fn about_better(checked: &Checked, is_merit: bool) -> Vec<Self> {
        Self::entries(checked, is_merit, &|predicate| format!("{} {predicate}.", subject(&checked.line)))
    }

    /// `Misses Qe7, which stops…`, and `Ignores…`.
    pub fn about_worse(checked: &Checked, is_merit: bool) -> Vec<Self> {
        Self::entries(checked, is_merit, &|predicate| match predicate.strip_prefix("is ") {
            _ if is_merit => format!("Misses {}, which {predicate}.", subject(&checked.line)),
            Some(rest) => format!("It is {rest}."),
            None => capitalized(predicate) + ".",
        })
    }

    /// The reason, and an entry for each further motif of its line.
    fn entries(checked: &Checked, missed: bool, sentence: &dyn Fn(&str) -> String) -> Vec<Self> {
        let ((kind, name), predicate) = (kind_and_name(&checked.claim), predicate(checked));
        let (text, mut squares) = (sentence(&predicate), named_squares(&predicate));
        // An idea's words may name no square but by the move itself.
        if let Claim::Idea(_) = checked.claim {
            squares |= checked.line.start().landing_square(checked.line.moves()[0]).bitboard();
        }
        let mut entries =
            vec![Self { checked: checked.clone(), text, is_detail: false, kind, name, squares, missed }];
        let (Claim::Wins(forced) | Claim::Combination(forced) | Claim::Loses(forced, _)) = &checked.claim
        else {
            return entries;
        };
        for &finding in forced.motifs.iter().filter(|_| !is_recapture(forced)) {
            let (phrase, squares) = motif_phrase(forced, finding);
            if predicate.contains(&phrase) {
                entries[0].squares |= squares;
            }
            if finding.motif.name() != name {
                let Finding { motif, ply } = finding;
                let mv = move_in_prose(&forced.line.positions()[ply], forced.line.moves()[ply]);
                let (text, squares) = (format!("{mv} {phrase}."), squares | named_squares(&phrase));
                entries.push(Self {
                    text,
                    is_detail: true,
                    name: motif.name(),
                    squares,
                    ..entries[0].clone()
                });
            }
        }
        if matches!(checked.claim, Claim::Loses(_, Lapse::IgnoresThreat)) {
            let (line, rest) = (&forced.line, &forced.line.moves()[1..]);
            let threat =
                Forced { line: Game::of(&line.positions()[1], rest), motifs: Vec::new(), ..forced.clone() };
            let line = Game::of(line.start(), &line.moves()[..2]);
            let ignores = Checked { claim: Claim::Ignores(threat), line, worth: checked.worth };
            entries.extend(
                Self::entries(&ignores, missed, sentence)
                    .into_iter()
                    .map(|it| Self { is_detail: true, ..it }),
            );
        }
        entries
    }

    pub fn json(&self) -> Value {
        let Checked { claim, line, .. } = &self.checked;
        let mut json = json!({
            "kind": self.kind,
            "name": self.name,
            "text": self.text,
            "squares": square_names(self.squares),
            "line": line.start().uci_line(line.moves()),
            "missed": self.missed,
        });
        match claim {
            Claim::Wins(forced) | Claim::Combination(forced) => add_gain(&mut json, forced, 1),
            Claim::Loses(forced, _) => add_gain(&mut json, forced, -1),
            Claim::Queens(_) | Claim::AllowsQueening(_) => {
                let [then, now] =
                    [line.start(), line.position()].map(|it| lead(it.board(), line.start().side_to_move()));
                json["material"] = (now - then).into();
            }
            Claim::Feature(_) | Claim::Idea(_) => json["fact"] = self.checked.fact().into(),
            _ => {}
        }
        json
    }
}

/// Adds `mate` or `material`, with this sign.
pub fn add_gain(json: &mut Value, forced: &Forced, sign: i32) {
    match forced.mate() {
        Some(moves) => json["mate"] = (sign * moves).into(),
        None => json["material"] = (sign * forced.material()).into(),
    }
}

fn subject(line: &Game) -> String {
    line.start().san(line.moves()[0])
}

fn kind_and_name(claim: &Claim) -> (&'static str, &'static str) {
    match claim {
        Claim::Wins(forced) | Claim::Loses(forced, _) => {
            let name = match forced.motifs.first() {
                _ if forced.mate().is_some() => "mate",
                _ if is_recapture(forced) => "recapture",
                Some(finding) => finding.motif.name(),
                None => "material",
            };
            ("tactic", name)
        }
        Claim::Queens(_) | Claim::AllowsQueening(_) => ("tactic", "promotion"),
        Claim::Draws(draw) | Claim::AllowsDraw(draw) => {
            let name = match draw {
                Draw::Stalemate => "stalemate",
                Draw::Repetition => "repetition",
                Draw::FiftyMoves => "fiftyMoves",
                Draw::PerpetualCheck => "perpetualCheck",
                Draw::DeadEnding => "drawnEnding",
            };
            ("draw", name)
        }
        Claim::Stops(_) | Claim::Ignores(_) => ("threat", "threat"),
        Claim::Combination(_) => ("tactic", "combination"),
        Claim::Threatens(_) => ("threat", "threatens"),
        Claim::AllowsReply { .. } => ("threat", "allows"),
        Claim::Takes => ("theme", Theme::Material.key()),
        Claim::Prepares(_) => ("theme", Theme::PawnStructure.key()),
        Claim::OffersForAttack => ("theme", Theme::KingSafety.key()),
        Claim::Allows(deed) => match kind_and_name(&deed.claim) {
            ("threat" | "tactic", _) => ("threat", "allows"),
            other => other,
        },
        Claim::Feature(feature) => ("theme", feature.name_and_theme().1.key()),
        Claim::Idea(idea) => {
            let theme = match idea.kind {
                Kind::Ending => Theme::Endgame,
                Kind::Structure => Theme::PawnStructure,
                Kind::Pattern => Theme::Mobility,
            };
            ("theme", theme.key())
        }
    }
}
