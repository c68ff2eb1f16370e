//! Several players' results in a suite, with the positions where they differ.

use lucena::support::{excerpt, table};
use serde_json::{Value, json};

use super::output::{self, Answer, HEADINGS, Run, Suite};
use super::problem::Problem;

/// A position with each player's answer.
struct Compared<'a> {
    file: &'a str,
    problem: &'a Problem,
    answers: Vec<&'a Answer>,
}

impl Compared<'_> {
    fn points(&self, answer: &Answer) -> Option<u64> {
        self.problem.points_for(answer.mv).map(|[earned, _]| earned)
    }

    /// Two right moves are no difference, and nor are two wrong ones that earn the same.
    fn differs(&self) -> bool {
        let mark = |answer: &Answer| (answer.solved, self.points(answer));
        self.answers.windows(2).any(|pair| mark(pair[0]) != mark(pair[1]))
    }

    fn cell(&self, answer: &Answer) -> String {
        let Some(mv) = answer.mv else {
            return if answer.fault.is_some() { "forfeit" } else { "resigned" }.into();
        };
        let points = self.points(answer).map_or(String::new(), |points| format!(" ({points})"));
        format!("{}{points} {}", self.problem.position.san(mv), if answer.solved { "ok" } else { "miss" })
    }
}

/// After Ctrl-C there are fewer answers than problems.
fn compared<'a>(suites: &'a [Suite], runs: &'a [Run]) -> impl Iterator<Item = Compared<'a>> {
    let problems =
        suites.iter().flat_map(|suite| suite.problems.iter().map(|problem| (&*suite.name, problem)));
    problems.enumerate().map_while(|(index, (file, problem))| {
        Some(Compared {
            file,
            problem,
            answers: runs.iter().map(|run| run.answers.get(index)).collect::<Option<_>>()?,
        })
    })
}

pub fn text(suites: &[Suite], runs: &[Run]) -> String {
    let differences: Vec<_> = compared(suites, runs).filter(Compared::differs).collect();
    let missed = compared(suites, runs).filter(|it| it.answers.iter().all(|answer| !answer.solved)).count();
    let totals: String = runs.iter().map(|run| output::total(suites, run) + "\n").collect();
    format!(
        "{}{}\n{totals}They differ in {} of {}, and {} missed {missed}.",
        table_of_differences(&differences, suites.len() > 1, runs),
        table_of_scores(suites, runs),
        differences.len(),
        compared(suites, runs).count(),
        if runs.len() == 2 { "both" } else { "all" },
    )
}

fn table_of_differences(differences: &[Compared], names_files: bool, runs: &[Run]) -> String {
    if differences.is_empty() {
        return String::new();
    }
    let headings = ["Position", "Expected"].into_iter().chain(runs.iter().map(|run| run.player));
    let mut rows: Vec<Vec<String>> = vec![headings.map(String::from).collect()];
    for it in differences {
        let id = excerpt(&it.problem.id);
        let position = if names_files { format!("{}: {id}", it.file) } else { id };
        let cells = it.answers.iter().map(|answer| it.cell(answer));
        rows.push([position, it.problem.solution()].into_iter().chain(cells).collect());
    }
    table(&rows, &Vec::from_iter(0..rows[0].len())) + "\n"
}

/// The players' rows for one file or theme stand together.
fn table_of_scores(suites: &[Suite], runs: &[Run]) -> String {
    let mut rows = Vec::new();
    for run in runs {
        rows.extend(
            output::rows(suites, run).into_iter().map(|row| with_player(row, run.player)).enumerate(),
        );
    }
    rows.sort_by_key(|&(index, _)| index);
    let headings = with_player(HEADINGS.map(String::from).into(), "Player");
    table(&Vec::from_iter([headings].into_iter().chain(rows.into_iter().map(|(_, row)| row))), &[0, 1])
}

fn with_player(mut row: Vec<String>, player: &str) -> Vec<String> {
    row.insert(1, player.into());
    row
}

pub fn json(suites: &[Suite], runs: &[Run]) -> Value {
    let difference = |it: Compared| {
        let answer = |(run, answer): (&Run, &&Answer)| {
            let mv = answer.mv.map(|mv| it.problem.position.uci(mv));
            json!({"player": run.player, "move": mv, "solved": answer.solved, "points": it.points(answer)})
        };
        let answers: Vec<_> = runs.iter().zip(&it.answers).map(answer).collect();
        let Compared { file, problem, .. } = it;
        json!({"file": file, "id": problem.id, "line": problem.line, "expected": problem.solution(), "answers": answers})
    };
    json!({
        "players": runs.iter().map(|run| output::json(suites, run)).collect::<Vec<_>>(),
        "differences": compared(suites, runs).filter(Compared::differs).map(difference).collect::<Vec<_>>(),
    })
}
