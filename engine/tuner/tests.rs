use lucena::epd::Epd;
use lucena::{Board, Position};

use super::corpus::{Corpus, Set};
use super::descent::{descend, free_slots};
use super::labels::{Label, Labelled, parse_label};
use super::model::{Objective, Vector, scores};
use crate::eval::tests::{random_positions, random_weights};
use crate::eval::{Evaluator, Record, Stage};
use crate::weights::{Slot, Term, Weights};

fn score(evaluator: &Evaluator, board: &Board) -> f32 {
    evaluator.steps(board, &Record::of(board)).total() as f32
}

/// The positions, labelled with the teacher's scores, none held out.
fn training_set(positions: &[Position], teacher: &Weights, start: &Weights, is_free: &[bool]) -> Set {
    let [teacher, start] = [teacher, start].map(|weights| Evaluator::new(weights, Stage::Opening));
    let mut corpus = Corpus::new(&start, is_free);
    for (index, board) in positions.iter().map(Position::board).enumerate() {
        let label = Label { result: None, score: Some(score(&teacher, board)) };
        corpus.add(Labelled { board: board.clone(), label, game: 10 * index as u64 + 1 });
    }
    corpus.finish().0
}

#[test]
fn the_tuners_score_is_the_evaluations_but_for_rounding() {
    let (weights, positions) = (Weights::default(), random_positions(1, 500));
    for only in [&[][..], &[Term::Mobility, Term::DangerAttacker]] {
        let set = training_set(&positions, &weights, &weights, &free_slots(only));
        for (score, label) in set.chunks.iter().flat_map(|chunk| scores(&Vector::of(&weights), chunk)) {
            let exact = label.score.unwrap();
            assert!((score - exact).abs() <= 8.0 + 0.03 * exact.abs(), "{score} against {exact}");
        }
    }
}

#[test]
fn the_gradient_matches_finite_differences_for_every_kind_of_term() {
    let mut start = random_weights(2, 4);
    for stage in Stage::ALL {
        start.set(Term::MaterialBalance, stage, 90);
        start.set(Term::DangerBase, stage, 150);
        Term::PieceValue.slots().for_each(|slot| start.set(slot, stage, 100 + 60 * slot.index as i32));
    }
    let set = training_set(&random_positions(3, 600), &Weights::default(), &start, &free_slots(Term::ALL));
    let (objective, weights) = (Objective { scale: 800.0, result_share: 0.0 }, Vector::of(&start));
    let gradient = objective.gradient(&weights, &set.chunks).1;
    let (plain, products) =
        ([Term::Mobility.into(), Term::Tempo.into()], [Term::MaterialBalance.into(), Term::PieceValue.at(3)]);
    let non_linear =
        [Term::DangerWeakSquare.into(), Term::DangerAttacker.cell(2, 1), Term::DrawPassedPawns.at(0)];
    for offset in [&plain[..], &products, &non_linear].concat().into_iter().map(Slot::offset) {
        for stage in 0..3 {
            let loss_at = |step: f32| {
                let mut moved = weights.clone();
                moved.0[offset][stage] += step;
                objective.loss(&moved, &set.chunks)
            };
            let (measured, derived) =
                ((loss_at(0.25) - loss_at(-0.25)) * 2.0, f64::from(gradient.0[offset][stage]));
            assert!(
                derived != 0.0 && (measured - derived).abs() < 0.02 * derived.abs() + 2e-8,
                "{offset}: {measured} against {derived}"
            );
        }
    }
}

#[test]
fn classics_dials_are_recovered_from_its_scores_and_nothing_else_moves() {
    let classic = Weights::shipped("classic").unwrap();
    let dials: Vec<Term> = Term::dials().collect();
    let mut start = classic.clone();
    for (&dial, stage) in dials.iter().flat_map(|dial| Stage::ALL.map(|stage| (dial, stage))) {
        start.set(dial, stage, if dial == Term::MaterialBalance { 60 } else { 0 });
    }
    let is_free = free_slots(&dials);
    let mut set = training_set(&random_positions(4, 1500), &classic, &start, &is_free);
    let fitted =
        descend(&start, &is_free, &mut set, Objective { scale: 2000.0, result_share: 0.0 }, 2500, |_| {});
    for (slot, stage) in Slot::all().flat_map(|slot| Stage::ALL.map(|stage| (slot, stage))) {
        // Random games keep no castling right until the end game.
        let slack = if (slot.term, stage) == (Term::CanCastle, Stage::End) {
            50
        } else {
            i32::from(is_free[slot.offset()])
        };
        let (found, true_weight) = (fitted.get(slot, stage), classic.get(slot, stage));
        assert!((found - true_weight).abs() <= slack, "{slot:?} in {stage}: {found} for {true_weight}");
    }
}

#[test]
fn every_dialect_gives_its_label_from_whites_side() {
    let label = |rest: &str| {
        parse_label(&Epd::parse(&format!("4k3/8/8/8/8/8/4P3/4K3 b - - 0 9 {rest}"), false).unwrap())
    };
    for (rest, result, score) in [
        (r#"c9 "1-0";"#, Some(1.0), None),
        (r#"C9 “½-½”; c8 "−15"; c7 "4";"#, Some(0.5), Some(-15.0)),
        ("[0.5]", Some(0.5), None),
        ("[0-1] 40", Some(0.0), Some(40.0)),
        ("| +31 | 1.0", Some(1.0), Some(31.0)),
        ("ce -80;", None, Some(80.0)),
        (r#""0-1";"#, Some(0.0), None),
    ] {
        assert_eq!(label(rest), Ok(Label { result, score }), "{rest}");
    }
    for rest in ["", "bm Kd7;", "[2]", "[nan]", "| 0.31 | 1", "| 31", r#"c9 "*";"#] {
        assert!(label(rest).is_err(), "{rest}");
    }
}
