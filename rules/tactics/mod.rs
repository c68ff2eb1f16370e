//! The motifs of a winning line: why what it wins could not be saved.
//!
//! `line.rs` finds what the line wins. Each detector starts from one such gain, and looks back for its cause.

mod attraction;
mod continuation;
mod defenders;
mod discovery;
mod fork;
mod line;
mod material;
mod mates;
mod motif;
mod pin;
mod ply;
mod practice;
mod skewer;
#[cfg(test)]
mod tests;
mod threat;
mod trap;

use std::cmp::Reverse;

pub use motif::{Finding, Motif};
pub use ply::Ply;
pub use practice::{plays_fork, relies_on_pin};
pub use threat::threat_to;

use crate::Game;
use line::{Gain, Line};

type Detector = fn(&Line, &Gain) -> Option<Finding>;

/// Of two motifs that win as much, the earlier here explains it better.
const CAUSES: [Detector; 14] = [
    mates::smothered_mate,
    mates::back_rank_mate,
    discovery::double_check,
    material::hanging_piece,
    discovery::discovered_attack,
    fork::fork,
    skewer::skewer,
    pin::pin,
    trap::trapped_piece,
    defenders::capturing_defender,
    defenders::deflection,
    defenders::interference,
    attraction::attraction,
    material::intermezzo,
];

/// These say how the material changes hands and not why, so they come last.
const MEANS: [Detector; 2] = [material::sacrifice, material::promotion];

/// The motifs by which the side that moves first in a forced line mates or wins material, the main one first.
pub fn motifs(line: &Game) -> Vec<Finding> {
    let given_plies = line.moves().len();
    let completed = continuation::completed(line);
    let line = Line::new(&completed);
    let mut gains = line.gains();
    gains.sort_by_key(|gain| Reverse(gain.profit));

    let mut findings = Vec::new();
    for detectors in [&CAUSES[..], &MEANS[..]] {
        let explain = |detect: &Detector| {
            let mut found = gains.iter().filter_map(|gain| Some((gain.profit, detect(&line, gain)?)));
            found.find(|(_, finding)| finding.ply < given_plies)
        };
        let mut found: Vec<_> = detectors.iter().filter_map(explain).collect();
        found.sort_by_key(|&(profit, _)| Reverse(profit));
        findings.extend(found.into_iter().map(|(_, finding)| finding));
    }
    findings
}
