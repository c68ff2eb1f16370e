//! The warnings of `weights check`, and the table of `weights diff`.

use lucena::support::table;

use super::{Role, Slot, Stage, Term, Theme, Weights};

/// A table with more changes than this in a stage gets one line.
const MAX_LISTED_CHANGES: usize = 5;

/// Weights that are valid, but probably a mistake.
pub fn warnings(weights: &Weights) -> Vec<String> {
    let mut warnings = Vec::new();
    for stage in Stage::ALL {
        for term in weights.terms().filter(|term| term.direction().stages.contains(&stage)) {
            if let Some(slot) = term.slots().find(|&slot| !slot.sign().allows(weights.get(slot, stage))) {
                let (weight, title) = (weights.get(slot, stage), term.title());
                let effect = match (term.role(), weight > 0) {
                    (Role::Drawish, _) => "enlarges the lead for",
                    (_, true) => "rewards",
                    (_, false) => "penalises",
                };
                warnings.push(format!(
                    "[{stage}] {slot} = {weight} has an unusual sign: it {effect} \"{title}\""
                ));
            }
        }
        let counts_own_material = weights.custom_terms().any(|term| term.theme() == Theme::Material);
        let material = [Term::MaterialBalance, Term::PieceValue];
        if let Some(off) = material.into_iter().find(|&term| weights.is_off_in(term, stage))
            && !counts_own_material
        {
            warnings.push(format!("[{stage}] {} is off, so material counts for nothing", off.key()));
        }
    }
    let unused = weights.custom_terms().filter(|&term| weights.is_off(term)).map(Term::key);
    warnings.extend(
        unused.map(|key| format!("the term `{key}` has no weight; write `{key} = 20`, say, under [all]")),
    );
    warnings
}

type DiffRow = [String; 5];

/// A line for each theme, definition and weight that differs or, unless `every_entry`, for each table in
/// which many weights do.
pub fn diff([old_name, new_name]: [String; 2], both: [&Weights; 2], every_entry: bool) -> String {
    let [old, new] = both;
    let mut terms: Vec<Term> = Term::ALL.iter().copied().chain(old.custom_terms()).collect();
    terms.extend(new.custom_terms().filter(|&term| old.definition(term).is_none()));

    let mut lines = vec![["weight".to_owned(), old_name, new_name, "change".to_owned(), String::new()]];
    lines.extend(Theme::ALL.into_iter().flat_map(|theme| theme_lines(theme, both)));
    lines.extend(terms.iter().filter_map(|&term| definition_line(term, both)));
    for stage in Stage::ALL {
        lines.extend(terms.iter().flat_map(|&term| weight_lines(term, stage, both, every_entry)));
    }
    if lines.len() == 1 { "The weights are the same.\n".to_owned() } else { table(&lines, &[0, 4]) }
}

fn line(name: String, [from, to]: [i32; 2], remark: String) -> DiffRow {
    [name, from.to_string(), to.to_string(), format!("{:+}", to - from), remark]
}

fn theme_lines(theme: Theme, both: [&Weights; 2]) -> Vec<DiffRow> {
    let percents = both.map(|weights| weights.percents(theme));
    let (own, enemy) = (percents.map(|percents| percents.own), percents.map(|percents| percents.enemy));
    let sides = if own == enemy { vec![("", own)] } else { vec![(".own", own), (".enemy", enemy)] };
    let changed = sides.into_iter().filter(|(_, [from, to])| from != to);
    changed
        .map(|(side, values)| line(format!("themes.{}{side}", theme.key()), values, String::new()))
        .collect()
}

fn definition_line(term: Term, both: [&Weights; 2]) -> Option<DiffRow> {
    let [old, new] = both.map(|weights| weights.definition(term));
    let shown = new.or(old)?;
    let (from, to) = match (old, new) {
        _ if old == new => return None,
        (None, _) => ("none", "defined"),
        (_, None) => ("defined", "none"),
        _ => ("defined", "otherwise"),
    };
    let when = shown.when.as_ref().map(|when| format!(", when {}", when.text())).unwrap_or_default();
    let remark = format!("{}{when} ({})", shown.count.text(), shown.theme.key());
    Some([format!("terms.{}", term.key()), from.into(), to.into(), String::new(), remark])
}

fn weight_lines(term: Term, stage: Stage, both: [&Weights; 2], every_entry: bool) -> Vec<DiffRow> {
    let values = |slot: Slot| both.map(|weights| weights.get(slot, stage));
    let change = |&slot: &Slot| values(slot)[0].abs_diff(values(slot)[1]);
    let line = |slot: Slot, remark| line(format!("{stage}.{slot}"), values(slot), remark);
    let changed: Vec<Slot> = term.slots().filter(|slot| change(slot) != 0).collect();
    if every_entry || changed.len() <= MAX_LISTED_CHANGES {
        return changed.into_iter().map(|slot| line(slot, String::new())).collect();
    }
    let remark = format!("the biggest of {} changes in this table", changed.len());
    changed.into_iter().max_by_key(change).map(|biggest| line(biggest, remark)).into_iter().collect()
}
