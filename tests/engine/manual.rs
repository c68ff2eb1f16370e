//! The programs' help, man pages, completions and the shipped files.

use std::fs;

use crate::common::{driver, engine, project_path, stderr_of, stdout_of};

#[test]
fn every_command_of_both_programs_has_a_man_page_with_an_example() {
    let folder = tempfile::tempdir().unwrap();
    for program in [engine, driver] {
        stdout_of(program().args(["man", "--out"]).arg(folder.path()));
        assert!(stdout_of(program().arg("--version")).contains(env!("CARGO_PKG_VERSION")));
        assert!(stdout_of(program().args(["completions", "bash"])).contains("--seed"));
    }
    assert!(folder.path().join("lucena-perft.1").exists() && folder.path().join("lucena-driver.1").exists());
    let pages = fs::read_dir(folder.path()).unwrap().map(|page| page.unwrap().path());
    let bare: Vec<_> =
        pages.filter(|page| !fs::read_to_string(page).unwrap().to_lowercase().contains("example")).collect();
    assert!(stdout_of(engine().arg("man")).contains(".SH EXAMPLES\n.nf\n  lucena "));
    assert!(bare.is_empty(), "no example in {bare:?}");
}

#[test]
fn the_shipped_files_are_written_out_and_an_edited_one_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let write_out = || {
        let mut command = engine();
        command.args(["files", "--out"]).arg(folder.path());
        command
    };
    stdout_of(&mut write_out());
    for source in ["weights", "book"] {
        for file in fs::read_dir(project_path(source)).unwrap().map(Result::unwrap) {
            let copy = folder.path().join(source).join(file.file_name());
            assert_eq!(fs::read(&copy).ok(), fs::read(file.path()).ok(), "{copy:?}");
        }
    }
    let edited = folder.path().join("weights/classic.toml");
    assert_eq!(stdout_of(engine().args(["files", "classic"])), fs::read_to_string(&edited).unwrap());
    fs::write(&edited, "# mine").unwrap();
    assert!(stderr_of(&mut write_out(), 2).contains("classic.toml already exists"));
    assert_eq!(fs::read_to_string(&edited).unwrap(), "# mine");
}

#[test]
fn a_number_out_of_range_is_bad_usage() {
    for arguments in
        [["--threads", "257"], ["--hash", "65537"], ["--level", "21"], ["--depth", "0"], ["perft", "65"]]
    {
        assert!(stderr_of(engine().args(arguments), 2).contains("is not in"), "{arguments:?}");
    }
}
