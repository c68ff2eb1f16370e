//! The formulas, checked on simulated matches between players whose true Elo is known.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Decision, Pairing, Sample, Sprt, expected_score, ratings};

/// Plays a pair. Its opening favours one colour by a random amount, which ties the two games together.
fn play_pair(sample: &mut Sample, elo: f64, random: &mut StdRng) {
    let score = expected_score(elo);
    let bias = random.random_range(0.0..0.9) * score.min(1.0 - score);
    let halves = [score + bias, score - bias].map(|score| {
        let (draws, roll) = (0.8 * score.min(1.0 - score), random.random::<f64>());
        usize::from(roll < score - draws / 2.0) + usize::from(roll < score + draws / 2.0)
    });
    sample.pairs[halves[0] + halves[1]] += 1;
}

fn play_match(pairs: usize, elo: f64, random: &mut StdRng) -> Sample {
    let mut sample = Sample::default();
    (0..pairs).for_each(|_| play_pair(&mut sample, elo, random));
    sample
}

/// How often in a hundred a trial comes out true. `cargo test simulation -- --nocapture` shows it.
fn percent(name: &str, trials: usize, mut trial: impl FnMut(&mut StdRng) -> bool) -> f64 {
    let mut random = StdRng::seed_from_u64(1);
    let percent = 100.0 * (0..trials).filter(|_| trial(&mut random)).count() as f64 / trials as f64;
    println!("{name}: {percent:.1}% of {trials}");
    percent
}

#[test]
fn intervals_cover_the_true_elo_95_times_in_100() {
    for (pairs, truth) in [(50, 0.0), (50, 100.0), (500, 10.0), (500, -250.0)] {
        let covered = percent(&format!("{pairs} pairs cover {truth} Elo"), 4000, |random| {
            let elo = play_match(pairs, truth, random).elo().unwrap();
            (elo.value - truth).abs() <= elo.error.unwrap()
        });
        assert!((93.5..96.5).contains(&covered));
    }
}

#[test]
fn intervals_of_short_matches_are_only_a_little_too_narrow() {
    for (pairs, least) in [(3, 86.0), (10, 92.0)] {
        let covered = percent(&format!("{pairs} pairs cover 0 Elo"), 4000, |random| {
            let mut matches = std::iter::repeat_with(|| play_match(pairs, 0.0, random).elo());
            let (value, error) = matches.find_map(|elo| Some((elo?.value, elo?.error?))).unwrap();
            value.abs() <= error
        });
        assert!(covered > least);
    }
}

#[test]
fn intervals_cover_the_true_ratings_of_many_players() {
    let truth = [120.0, 30.0, -50.0, -100.0];
    let round_robin = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    for (name, meetings) in
        [("a round robin covers", &round_robin[..]), ("a gauntlet covers", &round_robin[..3])]
    {
        let covered = percent(name, 2000, |random| {
            let play = |&[a, b]: &[usize; 2]| Pairing {
                players: [a, b],
                sample: play_match(100, truth[a] - truth[b], random),
            };
            let pairings: Vec<_> = meetings.iter().map(play).collect();
            let player = random.random_range(0..truth.len());
            let elo = ratings(truth.len(), &pairings)[player].unwrap();
            (elo.value - truth[player]).abs() <= elo.error.unwrap()
        });
        assert!((93.5..96.5).contains(&covered));
    }
}

#[test]
fn the_sprt_errs_5_times_in_100() {
    let sprt = Sprt { elo0: 0.0, elo1: 30.0 };
    for (truth, wrong) in [(sprt.elo0, Decision::H1), (sprt.elo1, Decision::H0)] {
        let errors = percent(&format!("the SPRT errs at {truth} Elo"), 1500, |random| {
            let mut sample = Sample::default();
            while Decision::of(sprt.llr(&sample.pairs)) == Decision::Continue {
                play_pair(&mut sample, truth, random);
            }
            Decision::of(sprt.llr(&sample.pairs)) == wrong
        });
        assert!((3.0..6.5).contains(&errors));
    }
}

#[test]
fn equal_players_are_seldom_told_apart_however_few_the_games() {
    for pairs in [2, 5, 20, 200] {
        let told = percent(&format!("{pairs} pairs tell equals apart"), 4000, |random| {
            !(0.025..=0.975).contains(&play_match(pairs, 0.0, random).superiority())
        });
        assert!(told < 6.0);
    }
}
