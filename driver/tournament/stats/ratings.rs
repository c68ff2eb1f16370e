//! Ratings for many players: the Bradley-Terry model, fitted by maximum likelihood.

use super::{ELO_PER_LOGIT, Elo, MIN_GAMES_FOR_INTERVAL, Sample, Z_95};

/// Above this, a rating's error ignores the errors of the opponents' ratings.
const MAX_FOR_EXACT_ERRORS: usize = 300;
/// Bounds the time spent on a large, sparsely connected set of players.
const MAX_UPDATES: usize = 200_000_000;

/// The games of two players, from the first one's side.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub players: [usize; 2],
    pub sample: Sample,
}

/// A player whose rating is fixed.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub player: usize,
    pub elo: f64,
}

/// Each player's Elo: relative to the anchor if there is one, or else to the opponent for two players and to
/// the average for more.
///
/// Two players are a finite distance apart only if each has scored against the other, directly or through
/// a chain of players. One group of such players is rated: the anchor's, or else the largest.
pub fn ratings(players: usize, pairings: &[Pairing], anchor: Option<Anchor>) -> Vec<Option<Elo>> {
    let mut all = vec![None; players];
    if let (2, [Pairing { players: [first, second], sample }]) = (players, pairings) {
        (all[*first], all[*second]) = (sample.elo(), sample.reversed().elo());
        if let Some(Anchor { player, elo }) = anchor {
            all[1 - player].iter_mut().for_each(|lead| lead.value += elo);
            all[player] = Some(Elo { value: elo, error: None });
        }
        return all;
    }
    let group = rated_group(players, pairings, anchor.map(|anchor| anchor.player));
    if let Some(Anchor { player, elo }) = anchor {
        all[player] = Some(Elo { value: elo, error: None });
    }
    let within = |pairing: &Pairing| {
        let [first, second] = pairing.players.map(|player| group.binary_search(&player).ok());
        Some(Pairing { players: [first?, second?], ..*pairing })
    };
    let pairings: Vec<_> = pairings.iter().filter_map(within).collect();
    if pairings.is_empty() {
        return all;
    }
    let strengths = fit(group.len(), &pairings);
    let origin = anchor.and_then(|anchor| group.binary_search(&anchor.player).ok());
    let (unit, base) =
        origin.zip(anchor).map_or((1.0, 0.0), |(origin, anchor)| (strengths[origin], anchor.elo));
    let variances = variances(&strengths, &pairings, origin);
    let mut games = vec![0.0; group.len()];
    pairings
        .iter()
        .for_each(|it| it.players.into_iter().for_each(|player| games[player] += it.sample.games()));
    for (((player, strength), variance), games) in group.iter().zip(&strengths).zip(variances).zip(games) {
        let error = (variance > 1e-12 && games >= MIN_GAMES_FOR_INTERVAL)
            .then(|| Z_95 * ELO_PER_LOGIT * variance.sqrt());
        all[*player] = Some(Elo { value: base + ELO_PER_LOGIT * (strength / unit).ln(), error });
    }
    all
}

/// The largest strongly connected component of the "scored against" graph, or `member`'s, by Kosaraju's
/// algorithm.
fn rated_group(players: usize, pairings: &[Pairing], member: Option<usize>) -> Vec<usize> {
    let (mut scored_against, mut conceded_to) = (vec![Vec::new(); players], vec![Vec::new(); players]);
    for &Pairing { players: [first, second], sample } in pairings {
        for (scorer, other, sample) in [(first, second, sample), (second, first, sample.reversed())] {
            if sample.points() > 0.0 {
                scored_against[scorer].push(other);
                conceded_to[other].push(scorer);
            }
        }
    }
    let mut seen = vec![false; players];
    let finished: Vec<_> = (0..players).flat_map(|root| walk(root, &mut scored_against, &mut seen)).collect();
    seen.fill(false);
    let groups = finished.into_iter().rev().map(|root| walk(root, &mut conceded_to, &mut seen));
    let groups = groups.filter(|group| member.is_none_or(|member| group.contains(&member)));
    let mut largest = groups.min_by_key(|group| std::cmp::Reverse(group.len())).unwrap_or_default();
    largest.sort_unstable();
    largest
}

/// The unseen players reachable from `root`, in depth-first post-order. The edges are consumed.
fn walk(root: usize, edges: &mut [Vec<usize>], seen: &mut [bool]) -> Vec<usize> {
    let mut is_new = |player: usize| !std::mem::replace(&mut seen[player], true);
    let mut finished = Vec::new();
    let mut path = Vec::from_iter(is_new(root).then_some(root));
    while let Some(&player) = path.last() {
        match edges[player].pop() {
            Some(next) => path.extend(is_new(next).then_some(next)),
            None => finished.extend(path.pop()),
        }
    }
    finished
}

/// Strengths with a geometric mean of 1, by Newman's iteration. Strength a scores a / (a + b) against b.
fn fit(players: usize, pairings: &[Pairing]) -> Vec<f64> {
    let mut opponents = vec![Vec::new(); players];
    for &Pairing { players: [first, second], sample } in pairings {
        let (won, lost) = (sample.points(), sample.games() - sample.points());
        opponents[first].push((second, won, lost));
        opponents[second].push((first, lost, won));
    }
    let mut strengths = vec![1.0_f64; players];
    for _ in 0..(MAX_UPDATES / pairings.len()).min(100_000) {
        let mut largest_change = 0.0_f64;
        for (player, opponents) in opponents.iter().enumerate() {
            let (mut gains, mut losses) = (0.0, 0.0);
            for &(other, won, lost) in opponents {
                let share = 1.0 / (strengths[player] + strengths[other]);
                gains += won * strengths[other] * share;
                losses += lost * share;
            }
            largest_change = largest_change.max((gains / losses / strengths[player] - 1.0).abs());
            strengths[player] = gains / losses;
        }
        if largest_change < 1e-7 {
            break;
        }
    }
    let mean = (strengths.iter().map(|strength| strength.ln()).sum::<f64>() / players as f64).exp();
    strengths.into_iter().map(|strength| strength / mean).collect()
}

/// The variance of each log-strength, relative to the player `origin` or else to the average. It sums the
/// variance of each pairing's points, times the squared effect of a point there on that rating.
fn variances(strengths: &[f64], pairings: &[Pairing], origin: Option<usize>) -> Vec<f64> {
    let players = strengths.len();
    let terms = pairings.iter().map(|&Pairing { players: [a, b], sample }| {
        let score = strengths[a] / (strengths[a] + strengths[b]);
        (a, b, sample.games() * score * (1.0 - score), sample.variance(score))
    });
    if players > MAX_FOR_EXACT_ERRORS {
        let mut sums = vec![(0.0, 0.0); players];
        for (a, b, slope, variance) in terms {
            for player in [a, b] {
                sums[player] = (sums[player].0 + slope, sums[player].1 + variance);
            }
        }
        let own = |player: usize| sums[player].1 / sums[player].0.powi(2);
        let variance =
            |player| if origin == Some(player) { 0.0 } else { own(player) + origin.map_or(0.0, own) };
        return (0..players).map(variance).collect();
    }
    // A constant in every cell pins the average rating, and cancels in the differences below.
    let mut information = vec![vec![1.0; players]; players];
    for (a, b, slope, _) in terms.clone() {
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            information[row][column] += sign * slope;
        }
    }
    let effects = inverse(information);
    let effect = |player: usize, a: usize, b: usize| effects[player][a] - effects[player][b];
    let variance = |player| {
        let relative = |a, b| effect(player, a, b) - origin.map_or(0.0, |origin| effect(origin, a, b));
        terms.clone().map(|(a, b, _, variance)| variance * relative(a, b).powi(2)).sum()
    };
    (0..players).map(variance).collect()
}

/// Gauss-Jordan elimination in place; a positive definite matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairing(players: [usize; 2], wins: u32, losses: u32) -> Pairing {
        Pairing { players, sample: Sample { pairs: [0; 5], singles: [losses, 0, wins] } }
    }

    #[test]
    fn leads_add_up_along_a_chain_and_a_perfect_score_has_no_rating() {
        // Ten to one is 400 Elo.
        let chain = [pairing([0, 1], 5, 0), pairing([1, 2], 10, 1), pairing([2, 3], 10, 1)];
        let rounded = |elo: Option<Elo>| elo.map(|elo| elo.value.round() as i32);
        let found: Vec<_> = ratings(4, &chain, None).into_iter().map(rounded).collect();
        assert_eq!(found, [None, Some(400), Some(0), Some(-400)]);
        let anchored = ratings(4, &chain, Some(Anchor { player: 3, elo: 1500.0 }));
        assert_eq!(anchored[3].unwrap().error, None);
        let found: Vec<_> = anchored.into_iter().map(rounded).collect();
        assert_eq!(found, [None, Some(2300), Some(1900), Some(1500)]);
    }

    #[test]
    fn in_a_large_field_errors_follow_from_a_players_own_games() {
        let players = MAX_FOR_EXACT_ERRORS + 1;
        let ring: Vec<_> = (0..players).map(|a| pairing([a, (a + 1) % players], 25, 25)).collect();
        // A hundred even games: a score of 50% ± 9.8%, at 6.95 Elo to the percent.
        assert_eq!(ratings(players, &ring, None)[7].unwrap().error.unwrap().round(), 68.0);
    }
}
