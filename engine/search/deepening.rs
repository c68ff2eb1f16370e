//! Iterative deepening: the root is searched one ply deeper each time, until a limit says stop.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::moves::Packed;
use super::node::{Query, RootNode};
use super::params::aspiration;
use super::root::Findings;
use super::score::{DRAW, INFINITE, LEAST_MATE, MATE, MAX_PLY, is_decisive, is_loss, is_mate, mated_in};
use super::time::Confidence;
use super::worker::Worker;
use super::{Bound, CurrentMove, Line, Report, Score};

const MAX_DEPTH: i32 = MAX_PLY as i32 - 1;
/// A search goes this many plies beyond the length of a mate before it takes it for the shortest, or for absent.
const PLIES_BEYOND_MATE: i32 = 8;
/// The move under search is announced once a search has run this long.
const QUIET_TIME: Duration = Duration::from_secs(1);
/// A helper that is this much deeper than the leader has had the processor that the leader lacked.
const STARVED_DEPTHS: i32 = 4;

impl Worker<'_> {
    /// The leading thread's search.
    pub fn lead(&mut self, on_report: &mut dyn FnMut(&Report)) {
        if self.task.root_moves.is_empty() {
            let score = Score(if self.task.order.game.position().in_check() { mated_in(0) } else { DRAW });
            self.root.findings.lines.push(Line { score, bound: Bound::Exact, pv: Vec::new() });
            return on_report(&self.report());
        }
        let (mut stable_depths, mut average, mut hunted_nodes) = (0, None, 0);
        for depth in 1..=self.last_depth() {
            let before = self.root.findings.lines.first().map(|line| line.pv[0]);
            self.search_depth(depth);
            self.hunt_mate(&mut hunted_nodes);
            let best = &self.root.findings.lines[0];
            if !self.stopped {
                on_report(&self.report());
            }
            stable_depths = if before == Some(best.pv[0]) { stable_depths + 1 } else { 0 };
            let score_drop = average.map_or(0, |average| average - best.score.0);
            average = Some(best.score.0 + score_drop * 2 / 3);
            if self.stopped
                || self.is_done(&Confidence { stable_depths, effort: self.root.effort(), score_drop })
            {
                break;
            }
        }
        if let Some(moves) = self.task.order.limits.mate.filter(|_| !self.has_wanted_mate() && !self.stopped)
            && let Some(line) = self.solve_mate(moves)
        {
            self.root.findings.lines = vec![line];
            on_report(&self.report());
        }
    }

    /// A helping thread's search.
    pub fn help(mut self) -> Findings {
        for depth in 1..=MAX_DEPTH {
            if self.stopped || self.task.root_moves.is_empty() {
                break;
            }
            self.search_depth(depth);
        }
        self.root.findings
    }

    /// The final report. A helper's line wins if it is both deeper and better, or much deeper.
    pub fn conclude(mut self, others: Vec<Findings>, on_report: &mut dyn FnMut(&Report)) -> Report {
        let limits = self.task.order.limits;
        let has_helpers = !others.is_empty();
        let own = &self.root.findings;
        let rank = |findings: &Findings| (findings.depth, findings.lines.first().map(|line| line.score));
        let is_better = |other: &Findings| {
            let is_much_deeper = other.depth >= own.depth + STARVED_DEPTHS && !is_mate(own.lines[0].score.0);
            is_much_deeper || (other.depth > own.depth && rank(other).1 > rank(own).1)
        };
        let may_replace = limits.depth.is_none() && limits.mate.is_none() && own.lines.len() == 1;
        if let Some(better) =
            others.into_iter().filter(|other| may_replace && is_better(other)).max_by_key(rank)
        {
            self.root.findings = better;
        }
        let report = self.report();
        if self.stopped || has_helpers {
            on_report(&report);
        }
        report
    }

    fn last_depth(&self) -> i32 {
        let limits = self.task.order.limits;
        let for_mate =
            limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(PLIES_BEYOND_MATE as u32));
        [limits.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH as u32, u32::min).max(1) as i32
    }

    fn has_wanted_mate(&self) -> bool {
        let found = self.root.findings.lines[0].score.mate_in().filter(|&moves| moves > 0);
        self.task.order.limits.mate.zip(found).is_some_and(|(wanted, found)| found as u32 <= wanted)
    }

    fn is_done(&self, confidence: &Confidence) -> bool {
        let (task, findings) = (self.task, &self.root.findings);
        let mate_is_sure =
            |line: &Line| findings.depth >= 2 * (MATE - line.score.0.abs()) + PLIES_BEYOND_MATE;
        let needs_no_more_time = !task.budget.allows_next_depth(task.start.elapsed(), confidence)
            || (task.budget.hard.is_some() && findings.lines.iter().all(mate_is_sure));
        let mut node_limits = [task.order.limits.soft_nodes, task.order.limits.nodes].into_iter().flatten();
        (needs_no_more_time && !task.is_pondering())
            || node_limits.any(|limit| self.all_nodes() >= limit)
            || task.order.signals.stop.load(Relaxed)
            || self.has_wanted_mate()
    }

    /// Finds each wanted line at one depth. If it is stopped, only a lone line is worth having unfinished.
    fn search_depth(&mut self, depth: i32) {
        let wanted = self.task.order.limits.multi_pv.clamp(1, self.task.root_moves.len());
        let mut lines = Vec::with_capacity(wanted);
        self.root.depth = depth;
        if let [known] = &self.root.findings.lines[..]
            && known.score.0 >= LEAST_MATE
        {
            return self.seek_shorter_mate(depth, known.score.0);
        }
        for index in 0..wanted {
            self.root.line_index = index;
            self.aspiration_search(depth, self.root.findings.lines.get(index).map(|line| line.score.0));
            lines.extend(self.root.line());
            if self.stopped {
                break;
            }
        }
        if !self.stopped || (wanted == 1 && lines.first().is_some_and(|line| self.is_news(line))) {
            self.root.sort(&mut lines);
            let board = self.task.order.game.position().board();
            lines = lines.into_iter().map(|line| self.task.solved.play_to_mate(board, line)).collect();
            self.root.findings = Findings { depth, lines };
        }
    }

    /// A mate that was proven stands, though a later depth might prune it away.
    fn seek_shorter_mate(&mut self, depth: i32, known: i32) {
        let board = self.task.order.game.position().board();
        self.root.reopen();
        self.search::<RootNode>(board, Query::new(known, INFINITE, depth, 0));
        let shorter = self
            .root
            .line()
            .map(|line| self.task.solved.play_to_mate(board, line))
            .filter(|line| line.score.0 > known);
        if let Some(line) = shorter {
            self.root.findings.lines = vec![line];
        }
        if !self.stopped {
            self.root.findings.depth = depth;
        }
    }

    /// Whether the line of a depth that was cut off says more than that of the depth before. A loss does not:
    /// one of the moves that were not searched may escape it.
    fn is_news(&self, line: &Line) -> bool {
        self.root.findings.lines.first().is_none_or(|known| {
            !is_loss(line.score.0) && (line.bound == Bound::Exact || line.pv[0] != known.pv[0])
        })
    }

    /// Searches in a narrow window around the last score, which is cheap, and widens it until the score fits.
    /// Worth 46 ± 33 Elo.
    fn aspiration_search(&mut self, depth: i32, last_score: Option<i32>) {
        let center = last_score.filter(|&score| depth >= aspiration::min_depth() && !is_decisive(score));
        let mut window = center
            .map_or(2 * INFINITE, |score| aspiration::window() + score * score / aspiration::score_divisor());
        let center = center.unwrap_or(DRAW);
        let (mut alpha, mut beta) = ((center - window).max(-INFINITE), (center + window).min(INFINITE));
        let mut shortening = 0;
        self.root.reopen();
        loop {
            let query = Query::new(alpha, beta, (depth - shortening).max(1), 0);
            let score = self.search::<RootNode>(self.task.order.game.position().board(), query);
            match Bound::of(score, alpha, beta) {
                _ if self.stopped => return,
                Bound::Exact => return,
                Bound::Upper => {
                    (alpha, beta, shortening) = ((score - window).max(-INFINITE), (alpha + beta) / 2, 0)
                }
                Bound::Lower => {
                    beta = if is_decisive(score) { INFINITE } else { (score + window).min(INFINITE) };
                    shortening = if is_decisive(score) {
                        0
                    } else {
                        (shortening + 1).min(aspiration::max_shortening())
                    };
                }
            }
            window = (window * aspiration::growth_percent() / 100).min(2 * INFINITE);
        }
    }

    /// Tells the caller which move of the root is searched next.
    pub fn announce(&self, mv: Packed, number: i32) {
        if self.is_leader && self.task.start.elapsed() >= QUIET_TIME {
            let (depth, number) = (self.root.depth as u32, self.root.line_index + number as usize);
            (self.task.order.on_current_move)(CurrentMove { depth, mv: mv.unpack(), number });
        }
    }

    fn report(&self) -> Report {
        let Findings { depth, mut lines } = self.root.findings.clone();
        // The tablebases know better than any score but a mate.
        for line in lines.iter_mut().filter(|line| !is_mate(line.score.0)) {
            let ranked =
                self.task.root_moves.iter().find(|ranked| line.pv.first() == Some(&ranked.mv.unpack()));
            if let Some(score) = ranked.and_then(|ranked| ranked.score) {
                (line.score, line.bound) = (Score(score), Bound::Exact);
            }
        }
        Report {
            depth: depth as u32,
            seldepth: self.root.seldepth as u32,
            nodes: self.all_nodes(),
            elapsed: self.task.start.elapsed(),
            hashfull: self.tt.permille_full(),
            is_solved: self.task.solved.probe(self.task.order.game.position().board()).is_some()
                || self.task.root_moves.iter().any(|ranked| ranked.score.is_some()),
            tbhits: self.task.tbhits.load(Relaxed),
            lines,
        }
    }
}
