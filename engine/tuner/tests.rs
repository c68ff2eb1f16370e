use lucena::epd::Epd;
use lucena::{Board, Position};

use super::dataset::{Dataset, DatasetBuilder};
use super::labels::{Label, LabelledPosition, parse_label};
use super::model::{Objective, Vector, scores};
use super::optimizer::optimize;
use super::scope::FitScope;
use crate::eval::Evaluator;
use crate::eval::tests::{random_positions, random_weights};
use crate::weights::{Slot, Stage, Term, Theme, Weights};

fn score(evaluator: &Evaluator, board: &Board) -> f32 {
    evaluator.score_parts(board, &evaluator.trace(board)).total() as f32
}

/// The positions, labelled with the teacher's scores, three to a game and none held out.
fn training_set(positions: &[Position], teacher: &Weights, start: &Weights, only: &[Term]) -> Dataset {
    let (teacher, scope) = (Evaluator::new(teacher, Stage::Opening), FitScope::new(start, only, &[]));
    let mut builder = DatasetBuilder::new(start, &scope);
    for (index, board) in positions.iter().map(Position::board).enumerate() {
        let label = Label { result: None, score: Some(score(&teacher, board)) };
        builder.add(LabelledPosition { board: board.clone(), label, game: index as u64 / 3 * 10 + 1 });
    }
    builder.finish().0
}

fn mean_loss(objective: Objective, weights: &Vector, set: &Dataset) -> f64 {
    objective.losses(weights, &set.chunks).iter().sum::<f64>() / set.positions() as f64
}

fn by_scores(scale: f32) -> Objective {
    Objective { scale, label_scale: scale, result_share: 0.0, contrast: 0.0 }
}

#[test]
fn the_tuners_score_matches_the_evaluation_up_to_rounding() {
    let (weights, positions) = (Weights::default(), random_positions(1, 500));
    for only in [&[][..], &[Term::Mobility, Term::DangerAttacker]] {
        let set = training_set(&positions, &weights, &weights, only);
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
    let set = training_set(&random_positions(3, 600), &Weights::default(), &start, Term::ALL);
    let (objective, weights) = (Objective { contrast: 0.6, ..by_scores(800.0) }, Vector::of(&start));
    let gradient = objective.gradient(&weights, &set.chunks).gradient;
    let (plain, products) =
        ([Term::Mobility.into(), Term::Tempo.into()], [Term::MaterialBalance.into(), Term::PieceValue.at(3)]);
    let non_linear =
        [Term::DangerWeakSquare.into(), Term::DangerAttacker.cell(2, 1), Term::DrawPassedPawns.at(0)];
    for offset in [&plain[..], &products, &non_linear].concat().into_iter().map(Slot::offset) {
        for stage in 0..3 {
            let loss_at = |step: f32| {
                let mut moved = weights.clone();
                moved.0[offset][stage] += step;
                mean_loss(objective, &moved, &set)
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
fn with_full_contrast_only_the_first_of_equal_errors_in_a_game_counts() {
    let (teacher, start) = (Weights::default(), Weights::none());
    let thrice: Vec<_> = random_positions(7, 40).into_iter().flat_map(|position| vec![position; 3]).collect();
    let set = training_set(&thrice, &teacher, &start, &[]);
    let loss = |contrast| mean_loss(Objective { contrast, ..by_scores(400.0) }, &Vector::of(&start), &set);
    assert!(
        loss(0.0) > 0.01 && (loss(0.0) / loss(1.0) - 3.0).abs() < 1e-4,
        "{} and {}",
        loss(0.0),
        loss(1.0)
    );
}

#[test]
fn classics_dials_are_recovered_from_its_scores_and_nothing_else_moves() {
    let mut classic = Weights::shipped("classic").unwrap();
    let dials: Vec<Term> = Term::dials().collect();
    // A fit leaves the king's safety out of the end game.
    dials
        .iter()
        .filter(|dial| dial.theme() == Theme::KingSafety)
        .for_each(|&dial| classic.set(dial, Stage::End, 0));
    let mut start = classic.clone();
    for (&dial, stage) in dials.iter().flat_map(|dial| Stage::ALL.map(|stage| (dial, stage))) {
        start.set(dial, stage, if dial == Term::MaterialBalance { 60 } else { 0 });
    }
    let scope = FitScope::new(&start, &dials, &[]);
    let mut set = training_set(&random_positions(4, 1500), &classic, &start, &dials);
    let fitted =
        optimize(&start, &scope, [&mut set, &mut Dataset::default()], by_scores(2000.0), 2500, |_| {})
            .weights;
    for (slot, stage) in classic.slots().flat_map(|slot| Stage::ALL.map(|stage| (slot, stage))) {
        let slack = i32::from(scope.is_free(slot));
        let (found, true_weight) = (fitted.get(slot, stage), classic.get(slot, stage));
        assert!((found - true_weight).abs() <= slack, "{slot:?} in {stage}: {found} for {true_weight}");
    }
}

#[test]
fn every_format_gives_its_label_from_whites_side() {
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

#[test]
fn a_fit_that_keeps_the_value_of_a_pawn_does_not_choose_its_own_unit() {
    let is_full = |kept: &[Term]| FitScope::new(&Weights::default(), &[], kept).is_full;
    let kept = [Term::Fork, Term::MaterialBalance, Term::PieceValue];
    assert_eq!(kept.map(|term| is_full(&[term])), [true, false, false]);
}

#[test]
fn a_full_fit_keeps_each_terms_meaning_whatever_the_labels_say() {
    // The teacher has another unit, puts part of a pawn's value in its piece-square table, and likes doubled
    // pawns.
    let text = "base = 'none'\n[all]\nmaterial_balance = 100\npiece_value = [120, 650, 670, 1000, 1900]\n\
                pawn_doubled = 30\nbishop_pair = 90\nknight_mobility = [0, 9, 18, 27, 36, 30, 20, 10, 0]";
    let (mut teacher, start) = (Weights::parse("w", text).unwrap(), Weights::shipped("classic").unwrap());
    Stage::ALL
        .into_iter()
        .for_each(|stage| Term::PawnSquare.slots().for_each(|slot| teacher.set(slot, stage, 80)));
    let [mut training, mut held_out] = [(5, 6000), (6, 6000)]
        .map(|(seed, count)| training_set(&random_positions(seed, count), &teacher, &start, &[]));
    let objective = Objective { scale: 800.0, ..by_scores(1600.0) };
    let fit = optimize(
        &start,
        &FitScope::new(&start, &[], &[]),
        [&mut training, &mut held_out],
        objective,
        400,
        |_| {},
    );
    // The teacher needs no generic table, though some stand in for what the constraints forbid.
    assert!(!fit.turned_off.is_empty());
    assert!(fit.turned_off.iter().all(|&term| fit.weights.is_off(term)));

    let middle = |slot: Slot| fit.weights.get(slot, Stage::Middle);
    assert_eq!([middle(Term::MaterialBalance.into()), middle(Term::PieceValue.at(0))], [100, 100]);
    assert!((290..=350).contains(&middle(Term::PieceValue.at(1))), "{}", middle(Term::PieceValue.at(1)));
    assert!(middle(Term::BishopPair.into()) > 15, "{}", middle(Term::BishopPair.into()));
    // In the fit's unit, the teacher has 40 on every square.
    let pawn_squares: i32 = Term::PawnSquare.slots().skip(8).take(48).map(middle).sum();
    assert!((pawn_squares / 48).abs() < 10, "{pawn_squares}");
    assert!(Term::KnightMobility.slots().map(middle).is_sorted());
    assert_eq!(crate::weights::inspect::warnings(&fit.weights), [""; 0]);
}
