//! Iterative deepening: the root is searched one ply deeper each time, until a limit says stop.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{AtRoot, Query};
use super::params::aspiration::*;
use super::root::Findings;
use super::score::{DRAW, INFINITE, MATE, MAX_PLY, is_mate, mated_in};
use super::time::Confidence;
use super::worker::Worker;
use super::{Bound, Line, Report, Score};

const MAX_DEPTH: i32 = MAX_PLY as i32 - 1;
/// A search goes this many plies beyond the length of a mate before it takes it for the shortest, or for absent.
const PLIES_BEYOND_MATE: i32 = 8;

impl Worker<'_> {
    /// The leading thread's search.
    pub fn lead(&mut self, on_report: &mut dyn FnMut(&Report)) {
        if self.task.root_moves.is_empty() {
            let score = Score(if self.task.game.position().in_check() { mated_in(0) } else { DRAW });
            self.root.findings.lines.push(Line { score, bound: Bound::Exact, pv: Vec::new() });
            return on_report(&self.report());
        }
        let (mut stable_depths, mut average) = (0, None);
        for depth in 1..=self.last_depth() {
            let before = self.root.findings.lines.first().cloned();
            self.search_depth(depth);
            let best = &self.root.findings.lines[0];
            if !self.stopped || before.as_ref() != Some(best) {
                on_report(&self.report());
            }
            stable_depths =
                if before.is_some_and(|before| before.pv[0] == best.pv[0]) { stable_depths + 1 } else { 0 };
            let score_drop = average.map_or(0, |average| average - best.score.0);
            average = Some(best.score.0 + score_drop * 2 / 3);
            if self.stopped
                || self.is_done(&Confidence { stable_depths, effort: self.root.effort(), score_drop })
            {
                break;
            }
        }
        if let Some(moves) = self.task.limits.mate.filter(|_| !self.has_wanted_mate() && !self.stopped)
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

    /// The final report. A helper's line wins if it is both deeper and better.
    pub fn conclude(mut self, others: Vec<Findings>, on_report: &mut dyn FnMut(&Report)) -> Report {
        let limits = self.task.limits;
        let own = &self.root.findings;
        let rank = |findings: &Findings| (findings.depth, findings.lines.first().map(|line| line.score));
        let is_better = |other: &Findings| other.depth > own.depth && rank(other).1 > rank(own).1;
        let may_replace = limits.depth.is_none() && limits.mate.is_none() && own.lines.len() == 1;
        if let Some(better) =
            others.into_iter().filter(|other| may_replace && is_better(other)).max_by_key(rank)
        {
            self.root.findings = better;
            on_report(&self.report());
        }
        self.report()
    }

    fn last_depth(&self) -> i32 {
        let limits = self.task.limits;
        let for_mate =
            limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(PLIES_BEYOND_MATE as u32));
        [limits.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH as u32, u32::min).max(1) as i32
    }

    fn has_wanted_mate(&self) -> bool {
        let found = self.root.findings.lines[0].score.mate_in().filter(|&moves| moves > 0);
        self.task.limits.mate.zip(found).is_some_and(|(wanted, found)| found as u32 <= wanted)
    }

    fn is_done(&self, confidence: &Confidence) -> bool {
        let (task, findings) = (self.task, &self.root.findings);
        let mate_is_sure =
            |line: &Line| findings.depth >= 2 * (MATE - line.score.0.abs()) + PLIES_BEYOND_MATE;
        let needs_no_more_time = !task.budget.allows_next_depth(task.start.elapsed(), confidence)
            || (task.budget.hard.is_some() && findings.lines.iter().all(mate_is_sure));
        let mut node_limits = [task.limits.soft_nodes, task.limits.nodes].into_iter().flatten();
        (needs_no_more_time && !task.is_pondering())
            || node_limits.any(|limit| self.all_nodes() >= limit)
            || task.signals.stop.load(Relaxed)
            || self.has_wanted_mate()
    }

    /// Finds each wanted line at one depth. If it is stopped, only a lone line is worth having unfinished.
    fn search_depth(&mut self, depth: i32) {
        let wanted = self.task.limits.multi_pv.clamp(1, self.task.root_moves.len());
        let mut lines = Vec::with_capacity(wanted);
        self.root.depth = depth;
        for index in 0..wanted {
            self.root.line_index = index;
            self.aspire(depth, self.root.findings.lines.get(index).map(|line| line.score.0));
            lines.extend(self.root.line());
            if self.stopped {
                break;
            }
        }
        let keeps_its_move = || lines[0].pv[0] == self.root.findings.lines[0].pv[0];
        let says_something =
            || lines[0].bound == Bound::Exact || !self.root.has_a_move() || !keeps_its_move();
        if !self.stopped || (wanted == 1 && lines.len() == 1 && says_something()) {
            lines.sort_by_key(|line| -line.score);
            self.root.sort(wanted);
            self.root.findings = Findings { depth, lines };
        }
    }

    /// Searches in a narrow window around the last score, which is cheap, and widens it until the score fits.
    fn aspire(&mut self, depth: i32, last_score: Option<i32>) {
        let center = last_score.filter(|&score| depth >= MIN_DEPTH && !is_mate(score));
        let mut window = center.map_or(2 * INFINITE, |score| WINDOW + score * score / SCORE_DIVISOR);
        let center = center.unwrap_or(DRAW);
        let (mut alpha, mut beta) = ((center - window).max(-INFINITE), (center + window).min(INFINITE));
        let mut shortening = 0;
        self.root.reopen();
        loop {
            let query = Query::new(alpha, beta, (depth - shortening).max(1), 0);
            let score = self.search::<AtRoot>(self.task.game.position().board(), query);
            match Bound::of(score, alpha, beta) {
                _ if self.stopped => return,
                Bound::Exact => return,
                Bound::Upper => {
                    (alpha, beta, shortening) = ((score - window).max(-INFINITE), (alpha + beta) / 2, 0)
                }
                Bound::Lower => {
                    beta = (score + window).min(INFINITE);
                    shortening = if is_mate(score) { 0 } else { (shortening + 1).min(MAX_SHORTENING) };
                }
            }
            window = (window * GROWTH_PERCENT / 100).min(2 * INFINITE);
        }
    }

    fn report(&self) -> Report {
        let Findings { depth, lines } = self.root.findings.clone();
        Report {
            depth: depth as u32,
            seldepth: self.root.seldepth as u32,
            nodes: self.all_nodes(),
            elapsed: self.task.start.elapsed(),
            hashfull: self.table.permille_full(),
            lines,
        }
    }
}
