//! Finds programs, in particular the `lucena` engine.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

use lucena::note;
use lucena::support::{Error, Result};

use crate::expect::{NOT_EXECUTABLE_HINT, executable_candidates, is_executable};

const ENGINE: &str = "lucena";
/// Where Debian puts chess programs. Root's PATH lacks them.
const GAMES_FOLDERS: [&str; 2] = ["/usr/games", "/usr/local/games"];

/// The engine beside the driver, else the one on PATH.
fn engine_path() -> Result<PathBuf> {
    static FOUND: OnceLock<Result<PathBuf>> = OnceLock::new();
    let find = || {
        let beside = env::current_exe()
            .map(|driver| driver.with_file_name(ENGINE).with_extension(env::consts::EXE_EXTENSION))
            .ok();
        if let Some(engine) = beside.as_ref().filter(|engine| !is_up_to_date(engine)) {
            build_under_cargo(engine)?;
        }
        beside.into_iter().chain(on_path(ENGINE)).find(|path| is_executable(path)).ok_or_else(|| {
            Error::run(
                "there is no `lucena` beside lucena-driver or on PATH; `cargo build --release` builds both",
            )
        })
    };
    FOUND.get_or_init(find).clone()
}

/// A command that runs `program` in `folder`. A path is looked for there first, a bare name on PATH first.
pub fn command(program: &str, folder: Option<&Path>) -> Result<Command> {
    let mut command = Command::new(program_path(program, folder)?);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    Ok(command)
}

pub fn program_path(program: &str, folder: Option<&Path>) -> Result<PathBuf> {
    let cannot_run = |cause: &str| Error::run(format!("cannot run {program}: {cause}"));
    if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        return Err(cannot_run(&format!("there is no folder {}", folder.display())));
    }
    if program == ENGINE {
        return engine_path();
    }
    let mut candidates: Vec<PathBuf> =
        if program.contains(path::is_separator) { Vec::new() } else { on_path(program).collect() };
    candidates.extend(folder.into_iter().flat_map(|folder| executable_candidates(&folder.join(program))));
    candidates.extend(executable_candidates(program.as_ref()));
    match candidates.iter().find(|path| is_executable(path)) {
        Some(path) => path::absolute(path).map_err(|error| cannot_run(&error.to_string())),
        None if candidates.iter().any(|path| path.is_file()) => {
            Err(cannot_run(&format!("it is not executable; {NOT_EXECUTABLE_HINT}")))
        }
        None if candidates.iter().any(|path| path.is_dir()) => Err(cannot_run("it is a folder")),
        None if program.contains(' ') => {
            Err(cannot_run("there is no such program; give each argument as arg="))
        }
        None => Err(cannot_run("there is no such program")),
    }
}

fn on_path(program: &str) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders
        .into_iter()
        .chain(GAMES_FOLDERS.map(PathBuf::from))
        .flat_map(move |folder| executable_candidates(&folder.join(program)))
}

/// Whether the engine exists, and is newer than the sources that cargo lists beside it.
fn is_up_to_date(engine: &Path) -> bool {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let Some(built) = modified(engine) else { return false };
    let rule = fs::read_to_string(engine.with_extension("d")).unwrap_or_default().replace("\\ ", "\0");
    let mut sources = rule.split_whitespace().skip(1).map(|source| source.replace('\0', " "));
    sources.all(|source| modified(Path::new(&source)).is_none_or(|changed| changed <= built))
}

/// `cargo run` builds only the program that it runs, so a driver that it started builds the engine itself.
fn build_under_cargo(engine: &Path) -> Result<()> {
    let ours = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let profile_folder = engine.parent().filter(|folder| ours && folder.join("deps").is_dir());
    let (Some(cargo), Some(package), Some(folder)) =
        (env::var_os("CARGO"), env::var_os("CARGO_MANIFEST_DIR"), profile_folder)
    else {
        return Ok(());
    };
    note!("Building the engine, which `cargo run` leaves out.");
    let profile = folder.file_name().filter(|&name| name != "debug").unwrap_or("dev".as_ref());
    let mut build = Command::new(cargo);
    build.args(["build", "--bin", ENGINE, "--profile"]).arg(profile);
    build.arg("--manifest-path").arg(Path::new(&package).join("Cargo.toml"));
    build.arg("--target-dir").arg(folder.parent().unwrap_or(folder));
    match build.stdin(Stdio::null()).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Error::run("cargo could not build the engine")),
        Err(error) => Err(Error::run(format!("cannot run cargo to build the engine: {error}"))),
    }
}
