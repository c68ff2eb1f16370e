//! Which weights a fit may change.

use crate::weights::{Role, SLOT_COUNT, Slot, Term, Weights};

pub struct FitScope {
    pub terms: Vec<Term>,
    /// By each slot's offset.
    is_free: Vec<bool>,
    /// In a full fit, value can move from one term to another.
    pub is_full: bool,
}

impl FitScope {
    /// The terms in `only` or, if it is empty, all but the `mate_` terms; and none that is `kept`.
    pub fn new(start: &Weights, only: &[Term], kept: &[Term]) -> Self {
        let is_all = only.is_empty();
        let is_usual = |term: &Term| term.role() != Role::Mating && *term != Term::MaterialBalance;
        let is_chosen =
            |term: &Term| !kept.contains(term) && if is_all { is_usual(term) } else { only.contains(term) };
        let terms: Vec<Term> = start.terms().filter(is_chosen).collect();
        let mut is_free = vec![false; SLOT_COUNT + start.custom_terms().count()];
        terms.iter().flat_map(|term| term.slots()).for_each(|slot| is_free[slot.offset()] = true);
        let is_full = is_all && !kept.contains(&Term::PieceValue) && !kept.contains(&Term::MaterialBalance);
        // The pawn is the unit.
        is_free[Term::PieceValue.at(0).offset()] = false;
        Self { terms, is_free, is_full }
    }

    pub fn is_free(&self, slot: Slot) -> bool {
        self.is_free[slot.offset()]
    }

    pub fn slot_count(&self) -> usize {
        self.is_free.len()
    }
}
