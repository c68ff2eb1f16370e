//! A move that the file of ideas has words for.

use super::Study;
use super::position::{DECISIVE, USEFUL};
use crate::explain::claims::{Checked, Claim};
use crate::explain::ideas::{Ideas, Kind};

/// The move is a textbook move of an idea that holds, or brings an idea about that the reply does not trade away.
pub fn named_move(ideas: &Ideas, study: &Study) -> Option<Checked> {
    let (position, mv) = (study.position(), study.mv());
    let is_traded = study.reply().is_some_and(|it| it.position().captured_by(it.mv()).is_some());
    let reached = if is_traded { None } else { ideas.reached_by(position, mv) };
    let idea = ideas.textbook_move(position, mv).or(reached)?;
    let worth = if idea.kind == Kind::Ending { DECISIVE } else { USEFUL };
    Some(Checked { claim: Claim::Idea(idea), line: study.first_plies(1), worth })
}
