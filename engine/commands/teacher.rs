//! The flags of `lucena samples` that choose a teacher.

use std::path::PathBuf;
use std::time::Duration;

use lucena::support::resume::file_word;
use lucena::support::{Result, one_line};

use crate::tuner::teacher::{Question, TeacherSpec, locate};

#[derive(clap::Args)]
#[command(next_help_heading = "Teacher")]
pub struct TeacherArgs {
    /// A UCI engine that scores the positions, instead of Lucena
    #[arg(long, value_name = "PROGRAM")]
    teacher: Option<PathBuf>,
    /// An argument for that program; may be repeated
    #[arg(long, value_name = "ARG", requires = "teacher", allow_hyphen_values = true)]
    teacher_arg: Vec<String>,
    /// One of its UCI options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "teacher", value_parser = parse_option)]
    teacher_option: Vec<(String, String)>,
    /// How many nodes it searches in each position
    #[arg(long, value_name = "N", default_value_t = 3000, requires = "teacher")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    teacher_nodes: u64,
    /// Ask for its static evaluation instead, by Stockfish's `eval` command
    #[arg(long, requires = "teacher", conflicts_with = "teacher_nodes")]
    teacher_static: bool,
    /// Multiply its scores, to put them in the unit of the weights
    #[arg(long, value_name = "PERCENT", default_value_t = 100, requires = "teacher")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    teacher_scale: u16,
    /// How long to wait for one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "teacher")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    teacher_timeout: u32,
}

impl TeacherArgs {
    pub fn spec(&self) -> Result<Option<TeacherSpec>> {
        let Some(program) = &self.teacher else { return Ok(None) };
        Ok(Some(TeacherSpec {
            program: locate(program)?,
            arguments: self.teacher_arg.clone(),
            options: self.teacher_option.clone(),
            question: if self.teacher_static {
                Question::Static
            } else {
                Question::Search(self.teacher_nodes)
            },
            percent: self.teacher_scale,
            timeout: Duration::from_secs(self.teacher_timeout.into()),
        }))
    }
}

/// All that decides a teacher's scores.
pub fn settings(spec: &TeacherSpec) -> Vec<String> {
    let question = match spec.question {
        Question::Search(nodes) => format!("teacher-nodes={nodes}"),
        Question::Static => "teacher-static".into(),
    };
    let mut words = vec![format!("teacher={}", file_word(&spec.program)), question];
    words.push(format!("teacher-scale={}", spec.percent));
    words.extend(spec.arguments.iter().map(|argument| format!("teacher-arg={}", one_line(argument))));
    words.extend(spec.options.iter().map(|(name, value)| format!("teacher-option={name}={value}")));
    words
}

fn parse_option(text: &str) -> Result<(String, String), String> {
    let text = one_line(text);
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().into(), value.trim().into()))
}
