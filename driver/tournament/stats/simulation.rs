//! The formulas, checked on simulated matches between players whose true Elo is known.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Anchor, Decision, EloModel, Pairing, Sample, Sprt, expected_score, ratings};

/// Plays a pair. Its opening favours one colour by a random amount, which correlates the two games.
fn play_pair(sample: &mut Sample, elo: f64, rng: &mut StdRng) {
    let score = expected_score(elo);
    let bias = rng.random_range(0.0..0.9) * score.min(1.0 - score);
    let half_points = [score + bias, score - bias].map(|score| {
        let (draws, roll) = (0.8 * score.min(1.0 - score), rng.random::<f64>());
        usize::from(roll < score - draws / 2.0) + usize::from(roll < score + draws / 2.0)
    });
    sample.pairs[half_points[0] + half_points[1]] += 1;
}

fn play_match(pairs: usize, elo: f64, rng: &mut StdRng) -> Sample {
    let mut sample = Sample::default();
    (0..pairs).for_each(|_| play_pair(&mut sample, elo, rng));
    sample
}

/// The percentage of trials that succeed. `cargo test simulation -- --nocapture` prints it.
fn percent(name: &str, trials: usize, mut trial: impl FnMut(&mut StdRng) -> bool) -> f64 {
    let mut rng = StdRng::seed_from_u64(1);
    let percent = 100.0 * (0..trials).filter(|_| trial(&mut rng)).count() as f64 / trials as f64;
    println!("{name}: {percent:.1}% of {trials}");
    percent
}

#[test]
fn intervals_cover_the_true_elo_95_times_in_100() {
    for (pairs, truth) in [(50, 0.0), (50, 100.0), (500, 10.0), (500, -250.0)] {
        let covered = percent(&format!("{pairs} pairs cover {truth} Elo"), 4000, |rng| {
            let elo = play_match(pairs, truth, rng).elo().unwrap();
            (elo.value - truth).abs() <= elo.error.unwrap()
        });
        assert!((93.5..96.5).contains(&covered));
    }
}

#[test]
fn intervals_of_short_matches_are_only_a_little_too_narrow() {
    for (pairs, min) in [(10, 92.0), (20, 93.0)] {
        let covered = percent(&format!("{pairs} pairs cover 0 Elo"), 4000, |rng| {
            let mut matches = std::iter::repeat_with(|| play_match(pairs, 0.0, rng).elo());
            let (value, error) = matches.find_map(|elo| Some((elo?.value, elo?.error?))).unwrap();
            value.abs() <= error
        });
        assert!(covered > min);
    }
}

#[test]
fn intervals_cover_the_true_ratings_of_many_players() {
    let truth = [120.0, 30.0, -50.0, -100.0];
    let round_robin = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    for (name, meetings, anchor) in [
        ("a round robin covers", &round_robin[..], None),
        ("a gauntlet covers", &round_robin[..3], None),
        ("an anchored list covers", &round_robin[..], Some(Anchor { player: 3, elo: truth[3] })),
    ] {
        let covered = percent(name, 2000, |rng| {
            let play = |&[a, b]: &[usize; 2]| Pairing {
                players: [a, b],
                sample: play_match(100, truth[a] - truth[b], rng),
            };
            let pairings: Vec<_> = meetings.iter().map(play).collect();
            let player = rng.random_range(0..anchor.map_or(truth.len(), |anchor| anchor.player));
            let elo = ratings(truth.len(), &pairings, anchor)[player].unwrap();
            (elo.value - truth[player]).abs() <= elo.error.unwrap()
        });
        assert!((93.5..96.5).contains(&covered));
    }
}

/// The normalised Elo of [`play_pair`], from the mean and variance that its rules give.
fn true_normalized_elo(elo: f64) -> f64 {
    const STEPS: u32 = 1000;
    let score = expected_score(elo);
    let game_variance = |score: f64| score * (1.0 - score) - 0.2 * score.min(1.0 - score);
    let biases =
        (0..STEPS).map(|step| 0.9 * (f64::from(step) + 0.5) / f64::from(STEPS) * score.min(1.0 - score));
    let variance: f64 = biases.map(|bias| game_variance(score + bias) + game_variance(score - bias)).sum();
    (score - 0.5) / (variance / f64::from(2 * STEPS)).sqrt() * 800.0 / std::f64::consts::LN_10
}

#[test]
fn intervals_cover_the_true_normalized_elo() {
    for (pairs, elo) in [(50, 0.0), (500, 10.0), (500, 50.0)] {
        let truth = true_normalized_elo(elo);
        let covered = percent(&format!("{pairs} pairs cover {truth:.1} nElo"), 4000, |rng| {
            let found = play_match(pairs, elo, rng).normalized_elo().unwrap();
            (found.value - truth).abs() <= found.error.unwrap()
        });
        assert!((93.0..96.5).contains(&covered));
    }
}

#[test]
fn the_sprt_errs_as_often_as_alpha_and_beta_say() {
    const LEAD: f64 = 30.0;
    let logistic = Sprt::logistic(0.0, LEAD);
    let normalized =
        Sprt { model: EloModel::Normalized, elo1: true_normalized_elo(LEAD), beta: 0.1, ..logistic };
    for sprt in [logistic, normalized] {
        for (truth, wrong, rate) in [(0.0, Decision::H1, sprt.alpha), (LEAD, Decision::H0, sprt.beta)] {
            let errors = percent(&format!("the SPRT of {sprt} errs at {truth} Elo"), 1500, |rng| {
                let (mut sample, mut decision) = (Sample::default(), Decision::Continue);
                while decision == Decision::Continue {
                    play_pair(&mut sample, truth, rng);
                    decision = sprt.decide(sprt.llr(sample.pairs));
                }
                decision == wrong
            });
            assert!((60.0 * rate..130.0 * rate).contains(&errors));
        }
    }
}

#[test]
fn equal_players_are_seldom_told_apart_however_few_the_games() {
    for pairs in [2, 5, 20, 200] {
        let told = percent(&format!("{pairs} pairs tell equals apart"), 4000, |rng| {
            !(0.025..=0.975).contains(&play_match(pairs, 0.0, rng).los())
        });
        assert!(told < 6.0);
    }
}
