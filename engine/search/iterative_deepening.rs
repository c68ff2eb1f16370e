//! Iterative deepening and aspiration windows.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::alpha_beta::{RootNode, SearchArgs};
use super::moves::PackedMove;
use super::params::aspiration;
use super::root::Iteration;
use super::score::{DRAW, INFINITE, MATE, MAX_PLY, MIN_MATE_SCORE, is_decisive, is_loss, is_mate, mated_in};
use super::time::IterationStats;
use super::worker::Worker;
use super::{Bound, CurrentMove, PvLine, Score, SearchReport};

const MAX_DEPTH: i32 = MAX_PLY as i32 - 1;
/// How many plies past a mate's length to search, before taking it as the shortest or as absent.
const PLIES_BEYOND_MATE: i32 = 8;
/// `currmove` is reported once a search has run this long.
const CURRMOVE_DELAY: Duration = Duration::from_secs(1);
/// If a helper is this much deeper, the main thread was starved of processor time.
const STARVED_DEPTHS: i32 = 4;

impl Worker<'_> {
    pub fn run_main_thread(&mut self, on_report: &mut dyn FnMut(&SearchReport)) {
        if self.shared.root_moves.is_empty() {
            let score = Score(if self.shared.ctx.game.position().in_check() { mated_in(0) } else { DRAW });
            self.root.result.lines.push(PvLine { score, bound: Bound::Exact, pv: Vec::new() });
            return on_report(&self.report());
        }
        let (mut stable_iterations, mut average, mut proof_nodes) = (0, None, 0);
        let mut tried_mate_in_two = false;
        for depth in 1..=self.last_depth() {
            let before = self.root.result.lines.first().map(|line| line.pv[0]);
            self.search_iteration(depth);
            tried_mate_in_two = tried_mate_in_two || self.try_mate_in_two();
            self.run_proof_search(&mut proof_nodes);
            let best = &self.root.result.lines[0];
            if !self.stopped {
                on_report(&self.report());
            }
            stable_iterations = if before == Some(best.pv[0]) { stable_iterations + 1 } else { 0 };
            let score_drop = average.map_or(0, |average| average - best.score.0);
            average = Some(best.score.0 + score_drop * 2 / 3);
            let stats = IterationStats { stable_iterations, effort: self.root.effort(), score_drop };
            if self.stopped || self.should_stop(&stats) {
                break;
            }
        }
        if let Some(moves) = self.shared.ctx.limits.mate
            && !(self.stopped || self.found_requested_mate())
            && let Some(line) = self.solve_mate(moves)
        {
            self.root.result.lines = vec![line];
            on_report(&self.report());
        }
    }

    pub fn run_helper_thread(mut self) -> Iteration {
        for depth in 1..=MAX_DEPTH {
            if self.stopped || self.shared.root_moves.is_empty() {
                break;
            }
            self.search_iteration(depth);
        }
        self.root.result
    }

    /// Best thread selection: a helper's result wins if it is both deeper and better, or much deeper.
    pub fn final_report(
        mut self,
        others: Vec<Iteration>,
        on_report: &mut dyn FnMut(&SearchReport),
    ) -> SearchReport {
        let limits = self.shared.ctx.limits;
        let has_helpers = !others.is_empty();
        let own = &self.root.result;
        let rank = |result: &Iteration| (result.depth, result.lines.first().map(|line| line.score));
        let is_better = |other: &Iteration| {
            let is_much_deeper = other.depth >= own.depth + STARVED_DEPTHS && !is_mate(own.lines[0].score.0);
            is_much_deeper || (other.depth > own.depth && rank(other).1 > rank(own).1)
        };
        let may_replace = limits.depth.is_none() && limits.mate.is_none() && own.lines.len() == 1;
        if may_replace && let Some(better) = others.into_iter().filter(is_better).max_by_key(rank) {
            self.root.result = better;
        }
        let report = self.report();
        if self.stopped || has_helpers {
            on_report(&report);
        }
        report
    }

    fn last_depth(&self) -> i32 {
        let limits = self.shared.ctx.limits;
        let for_mate =
            limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(PLIES_BEYOND_MATE as u32));
        [limits.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH as u32, u32::min).max(1) as i32
    }

    fn found_requested_mate(&self) -> bool {
        let found = self.root.result.lines[0].score.mate_in().filter(|&moves| moves > 0);
        self.shared.ctx.limits.mate.zip(found).is_some_and(|(requested, found)| found as u32 <= requested)
    }

    fn should_stop(&self, stats: &IterationStats) -> bool {
        let (shared, result) = (self.shared, &self.root.result);
        let mate_is_sure =
            |line: &PvLine| result.depth >= 2 * (MATE - line.score.0.abs()) + PLIES_BEYOND_MATE;
        let time_is_up = !shared.budget.allows_next_iteration(shared.time_used(self.all_nodes()), stats)
            || (shared.budget.hard.is_some() && result.lines.iter().all(mate_is_sure));
        let mut node_limits = [shared.ctx.limits.soft_nodes, shared.ctx.limits.nodes].into_iter().flatten();
        (time_is_up && !shared.is_pondering())
            || node_limits.any(|limit| self.all_nodes() >= limit)
            || shared.ctx.signals.stop.load(Relaxed)
            || self.found_requested_mate()
    }

    /// One iteration, over all MultiPV lines. An interrupted iteration is used only when there is a single line.
    fn search_iteration(&mut self, depth: i32) {
        let requested = self.shared.ctx.limits.multi_pv.clamp(1, self.shared.root_moves.len());
        let mut lines = Vec::with_capacity(requested);
        self.root.depth = depth;
        if let [known] = &self.root.result.lines[..]
            && known.score.0 >= MIN_MATE_SCORE
        {
            return self.search_shorter_mate(depth, known.score.0);
        }
        for index in 0..requested {
            self.root.line_index = index;
            self.aspiration_search(depth, self.root.result.lines.get(index).map(|line| line.score.0));
            lines.extend(self.root.line());
            if self.stopped {
                break;
            }
        }
        if !self.stopped || (requested == 1 && lines.first().is_some_and(|line| self.improves_result(line))) {
            self.root.sort(&mut lines);
            let (solved, board) = (self.shared.solved, self.shared.board);
            lines = lines.into_iter().map(|line| solved.extend_to_mate(board, line)).collect();
            self.root.result = Iteration { depth, lines };
        }
    }

    /// Searches with a known mate as alpha, since a deeper iteration might otherwise prune that mate away.
    fn search_shorter_mate(&mut self, depth: i32, known: i32) {
        let board = self.shared.board;
        self.root.reset_line();
        self.search::<RootNode>(board, SearchArgs::new(known, INFINITE, depth, 0));
        let line = self.root.line().map(|line| self.shared.solved.extend_to_mate(board, line));
        if let Some(line) = line.filter(|line| line.score.0 > known) {
            self.root.result.lines = vec![line];
        }
        if !self.stopped {
            self.root.result.depth = depth;
        }
    }

    /// Whether an interrupted iteration's line should replace the previous one. A loss should not: one of the
    /// unsearched moves may avoid it.
    fn improves_result(&self, line: &PvLine) -> bool {
        self.root.result.lines.first().is_none_or(|known| {
            !is_loss(line.score.0) && (line.bound == Bound::Exact || line.pv[0] != known.pv[0])
        })
    }

    /// Aspiration windows: searches a narrow window around the last score, and widens it on a fail high or low.
    fn aspiration_search(&mut self, depth: i32, last_score: Option<i32>) {
        let center = last_score.filter(|&score| depth >= aspiration::min_depth() && !is_decisive(score));
        let mut window = center
            .map_or(2 * INFINITE, |score| aspiration::window() + score * score / aspiration::score_divisor());
        let center = center.unwrap_or(DRAW);
        let (mut alpha, mut beta) = ((center - window).max(-INFINITE), (center + window).min(INFINITE));
        let mut reduction = 0;
        self.root.reset_line();
        loop {
            let args = SearchArgs::new(alpha, beta, (depth - reduction).max(1), 0);
            let score = self.search::<RootNode>(self.shared.board, args);
            match Bound::of(score, alpha, beta) {
                _ if self.stopped => return,
                Bound::Exact => return,
                Bound::Upper => {
                    (alpha, beta, reduction) = ((score - window).max(-INFINITE), (alpha + beta) / 2, 0)
                }
                Bound::Lower if is_decisive(score) => (beta, reduction) = (INFINITE, 0),
                Bound::Lower => {
                    beta = (score + window).min(INFINITE);
                    reduction = (reduction + 1).min(aspiration::max_shortening());
                }
            }
            window = (window * aspiration::growth_percent() / 100).min(2 * INFINITE);
        }
    }

    pub fn report_current_move(&self, mv: PackedMove, number: i32) {
        if self.is_main && self.shared.start.elapsed() >= CURRMOVE_DELAY {
            let (depth, number) = (self.root.depth as u32, self.root.line_index + number as usize);
            (self.shared.ctx.on_current_move)(CurrentMove { depth, mv: mv.unpack(), number });
        }
    }

    fn report(&self) -> SearchReport {
        let Iteration { depth, mut lines } = self.root.result.clone();
        // A tablebase score overrides any search score but a mate.
        for line in lines.iter_mut().filter(|line| !is_mate(line.score.0)) {
            let ranked =
                self.shared.root_moves.iter().find(|ranked| line.pv.first() == Some(&ranked.mv.unpack()));
            if let Some(tb_rank) = ranked.and_then(|ranked| ranked.tb_rank) {
                (line.score, line.bound) = (Score(tb_rank.score()), Bound::Exact);
            }
        }
        SearchReport {
            depth: depth as u32,
            seldepth: self.root.seldepth as u32,
            nodes: self.all_nodes(),
            elapsed: self.shared.start.elapsed(),
            hashfull: self.tt.hashfull(),
            is_solved: self.shared.solved.probe(self.shared.board).is_some()
                || self.shared.root_moves.iter().any(|ranked| ranked.tb_rank.is_some()),
            tbhits: self.shared.tbhits.load(Relaxed),
            lines,
        }
    }
}
