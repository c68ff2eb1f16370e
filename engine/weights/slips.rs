//! The warnings that loading gives: lines that are valid, but do nothing or were meant for another section.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use lucena::support::toml::Item;

use super::section::Section;
use super::{Percents, Slot, Stage, Term, Theme, Weights};

/// What a section says of one term.
pub struct GivenWeights<'a> {
    pub entry: Item<'a>,
    pub section: Section,
    pub term: Term,
    pub weights: Vec<(Slot, i32)>,
}

/// For a key that names both a theme and a term: the numbers that suit only a weight, and the least that suits only
/// a percentage.
fn telltale_numbers(key: &str) -> Option<(RangeInclusive<i32>, i32)> {
    let term = Theme::named(key).and_then(|_| Term::named(key))?;
    // The others are counted dozens of times in a position, and the move only once.
    Some(if term == Term::Tempo { (1..=30, 100) } else { (1..=15, 30) })
}

pub fn of_theme(weights: &Weights, theme: Theme, entry: Item) -> Option<String> {
    let (key, Percents { own, enemy }) = (theme.key(), weights.percents(theme));
    let cause = if !entry.is_section() && telltale_numbers(key).is_some_and(|(small, _)| small.contains(&own))
    {
        format!(
            "`{key} = {own}` under [themes] cuts the whole theme to {own}%; for the term of that name, in \
             centipawns, move it under [all] or a stage"
        )
    } else if [own, enemy].iter().any(|percent| ![0, 100].contains(percent))
        && weights.terms().all(|term| term.theme() != theme || weights.is_off(term))
    {
        format!("the theme `{key}` has no effect: all of its terms are 0 in these weights")
    } else {
        return None;
    };
    Some(entry.key_error(cause).to_string())
}

/// A file with no base lists every weight, so there a theme that is off is no slip.
pub fn of_weights(weights: &Weights, all_given: &[GivenWeights], has_base: bool) -> Vec<String> {
    let mut overriding_stages = HashMap::<usize, usize>::new();
    for given in all_given.iter().filter(|given| given.section != Section::All) {
        given.weights.iter().for_each(|(slot, _)| *overriding_stages.entry(slot.offset()).or_default() += 1);
    }
    let is_overridden =
        |(slot, _): &(Slot, i32)| overriding_stages.get(&slot.offset()) == Some(&Stage::ALL.len());
    let differs =
        |&(slot, weight): &(Slot, i32)| Stage::ALL.iter().any(|&stage| weights.get(slot, stage) != weight);

    let slip = |GivenWeights { entry, section, term, weights: given }: &GivenWeights| {
        let key = term.key();
        let cause = if let ([(_, weight)], Some((_, large))) = (&given[..], telltale_numbers(key))
            && *weight >= large
        {
            format!(
                "`{key} = {weight}` under {section} is one term's weight in centipawns, and a very large one; for \
                 {weight}% of the theme, move it under [themes]"
            )
        } else if *section == Section::All && given.iter().all(is_overridden) && given.iter().any(differs) {
            format!("`{key}` under [all] has no effect: [opening], [middle] and [end] each override it")
        } else if has_base {
            let slots: Vec<Slot> = given.iter().map(|&(slot, _)| slot).collect();
            format!("`{key}` under {section} has no effect: {}", why_ignored(weights, *section, &slots)?)
        } else {
            return None;
        };
        Some(entry.key_error(cause).to_string())
    };
    all_given.iter().filter_map(slip).collect()
}

/// Why these weights of one term can change no score, though they are not 0.
pub fn why_ignored(weights: &Weights, section: Section, slots: &[Slot]) -> Option<String> {
    let term = slots.iter().find(|&&slot| section.stages().any(|stage| weights.get(slot, stage) != 0))?.term;
    let is_on_back_rank = |slot: &Slot| !(8..56).contains(&slot.index);
    if weights.percents(term.theme()) == (Percents { own: 0, enemy: 0 }) {
        Some(format!("its theme, `{}`, is at 0%", term.theme().key()))
    } else if term == Term::PieceValue
        && section.stages().all(|stage| weights.is_off_in(Term::MaterialBalance, stage))
    {
        Some("`material_balance`, which multiplies it, is 0".into())
    } else if [Term::PawnSquare, Term::PawnSquareOpposite].contains(&term)
        && slots.iter().all(is_on_back_rank)
    {
        Some("no pawn stands on rank 1 or 8".into())
    } else {
        None
    }
}
