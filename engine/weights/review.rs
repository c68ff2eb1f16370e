//! Looking weights over: what in them is unlikely to be meant, and how two sets differ.

use super::{Slot, Term, Weights};
use crate::eval::Stage;
use crate::explain::layout::columns;

/// A table with more changes than this in a stage gets one line.
const MOST_ENTRIES: usize = 5;

/// What is allowed, but more often a slip than a plan.
pub fn doubts(weights: &Weights) -> Vec<String> {
    // Every dial of `classic` has its natural sign.
    let natural = Weights::shipped("classic").expect("classic is shipped");
    let mut doubts = Vec::new();
    for stage in Stage::ALL {
        for dial in Term::dials() {
            let (weight, key, title) = (weights.get(dial, stage), dial.key(), dial.title());
            if weight * natural.get(dial, stage) < 0 {
                let effect = if weight > 0 { "rewards" } else { "penalises" };
                doubts
                    .push(format!("[{stage}] {key} = {weight} has an unusual sign: it {effect} \"{title}\""));
            }
        }
        let is_off = |term: Term| term.slots().all(|slot| weights.get(slot, stage) == 0);
        if let Some(off) = [Term::MaterialBalance, Term::PieceValue].into_iter().find(|&term| is_off(term)) {
            doubts.push(format!("[{stage}] {} is off, so material counts for nothing", off.key()));
        }
    }
    doubts
}

/// A line for each weight that differs or, unless `every_entry`, for each table in which many do.
pub fn diff(names: [String; 2], [old, new]: [&Weights; 2], every_entry: bool) -> String {
    let [old_name, new_name] = names;
    let mut lines = vec![["weight".to_owned(), old_name, new_name, "change".to_owned(), String::new()]];
    for (stage, &term) in
        Stage::ALL.into_iter().flat_map(|stage| Term::ALL.iter().map(move |term| (stage, term)))
    {
        let change = |slot: Slot| new.get(slot, stage) - old.get(slot, stage);
        let line = |slot: Slot, remark: String| {
            let [from, to] = [old, new].map(|weights| weights.get(slot, stage).to_string());
            [format!("{stage}.{slot}"), from, to, format!("{:+}", change(slot)), remark]
        };
        let changed: Vec<Slot> = term.slots().filter(|&slot| change(slot) != 0).collect();
        if every_entry || changed.len() <= MOST_ENTRIES {
            lines.extend(changed.iter().map(|&slot| line(slot, String::new())));
        } else if let Some(&biggest) = changed.iter().max_by_key(|&&slot| change(slot).abs()) {
            lines.push(line(biggest, format!("the biggest of {} changes in this table", changed.len())));
        }
    }
    if lines.len() == 1 { "The weights are the same.\n".to_owned() } else { columns(&lines) }
}
