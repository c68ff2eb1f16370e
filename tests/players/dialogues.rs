//! Scripts that talk to programs which are not ours.
#![cfg(unix)]

use crate::common::{peer, stderr_of};
use crate::*;

/// Runs a script with a long timeout, which only a real failure reaches.
fn run_script(lines: &str) -> assert_cmd::assert::Assert {
    Folder::new().script(&format!("timeout 99\n{lines}")).assert()
}

#[track_caller]
fn assert_fails(lines: &str, message: &str) {
    assert_contains(&stderr_of(&mut Folder::new().script(&format!("timeout 99\n{lines}")), 1), message);
}

#[test]
fn a_terminal_has_a_size() {
    run_script("spawn stty size\nline ^24 80$").success();
}

#[test]
fn exit_checks_how_the_program_ends() {
    run_script(
        "spawn sh -c 'seq 100000; exit 3'\nexit 3\nspawn sh -c 'exec <&- >&- 2>&-; sleep 0.5'\nexit 0",
    )
    .success();
    let message =
        "line 3: exit 0\nexpected status 0, but sh exited with status 3\nIt last printed:\n  | oops";
    assert_fails("spawn sh -c 'echo oops; exit 3'\nexit 0", message);
    assert_fails("spawn sh -c 'kill -ABRT $$'\nexit 0", "but sh was killed by SIGABRT");
    assert_fails("spawn cat\ntimeout 0.1\nexit 0", "cat did not end within 0.1 s");
}

#[test]
fn a_program_that_crashes_fails_the_script_unless_an_exit_line_expects_it() {
    let crash = "spawn sh -c 'echo bye; kill -SEGV $$'\nexpect bye";
    let message = "sh was killed by SIGSEGV, and no `exit 139` expects that\nIt last printed:\n  | bye";
    assert_fails(crash, &format!("after its last line\n{message}"));
    assert_fails(
        &format!("{crash}\nspawn true"),
        &format!("line 4: spawn true\nbefore this line, {message}"),
    );
    assert_fails(&format!("{crash}\nengine random"), message);
    assert_fails("spawn sh -c 'read a; kill -ABRT $$'\nsend a", "killed by SIGABRT");
    assert_fails("spawn sh -c 'sh -c \"kill -SEGV \\$\\$\"; exit $?'", "exited with status 139");
    run_script(&format!("{crash}\nexit 139")).success();
}

#[test]
fn a_program_that_is_interrupted_or_outlives_the_script_has_not_crashed() {
    run_script("spawn cat\nsend up\nline up\npress ctrl-c\nspawn cat").success().stderr("");
    let program = r#"spawn sh -c 'trap "kill -SEGV $$" INT; echo up; while :; do :; done'"#;
    assert_fails(&format!("{program}\nline up\npress ctrl-c"), "killed by SIGSEGV");
}

#[test]
fn a_status_that_no_line_checks_is_a_warning() {
    let warning = "warning: script.txt: sh exited with status 2, and no `exit` line checks that\n";
    run_script("spawn sh -c 'echo usage; exit 2'\nline usage").success().stderr(warning);
}

#[test]
fn an_engine_that_crashes_after_its_last_move_fails_the_script() {
    let folder = Folder::new();
    folder.write("engine.sh", "read fen; read legal; echo move e7e5; kill -SEGV $$");
    let script = "engine cmd=sh arg=engine.sh profile=student\nmove e4\nreply e5";
    assert_contains(&stderr_of(&mut folder.script(script), 1), "killed by SIGSEGV");
    folder.write("engine.sh", format!("'{}'; kill -ABRT $$", mock_path("uci")));
    let script = "engine cmd=sh arg=engine.sh\nmove Nf3";
    assert_contains(&stderr_of(&mut folder.script(script), 1), "killed by SIGABRT");
}

#[test]
fn a_comment_is_no_part_of_a_pattern_or_of_what_is_sent() {
    assert_fails("reject ERROR  # no errors\nspawn echo ERROR", "against `reject ERROR`");
    let lines = r#"spawn sh -c 'printf "Name? "; read a; printf "root # "; read b; echo "<$a|$b>"'
        answer Name\? => Vera  # any name
        expect root #          # the prompt
        send Ra8# wins         # a mate
        line <Vera\|Ra8# wins>$  # both answers
        exit 0"#;
    run_script(lines).success().stderr("");
}

#[test]
fn a_hash_that_could_be_either_stays_text_with_a_warning() {
    let run = run_script("spawn cat\nsend top # of list\nline top # of list").success();
    let warnings = String::from_utf8_lossy(&run.get_output().stderr);
    assert_contains(&warnings, "line 3: `# of list` is sent too");
    assert_contains(&warnings, "line 4: `# of list` is part of the pattern");
}

#[test]
fn line_waits_for_the_newline_and_reads_all_of_one_line() {
    let halves = "spawn sh -c 'printf \"is: e7e\"; sleep 0.2; echo \"8q!\"; echo next; cat'";
    run_script(&format!(
        "{halves}\nline is: (?<move>\\w+)\nexpect \\Anext\nsend <${{move}}>\nline ^<e7e8q>$"
    ))
    .success();
    assert_fails("spawn printf done\nline done", "before it printed a line with `done`");
    assert_fails("spawn printf 'a\\nb\\n'\nline a\\sb", "before it printed a line");
}

#[test]
fn a_name_that_no_group_has_set_is_left_for_the_shell() {
    run_script("spawn sh\nsend x=7; echo \"<${x}>\"\nexpect <7>").success();
}

#[test]
fn reject_fails_at_once_wherever_the_text_comes() {
    let message = "sh printed `Error 7`, against `reject Error \\d`";
    for rest in ["expect never", "expect fine", "exit 0", "send more"] {
        assert_fails(
            &format!("reject Error \\d\nspawn sh -c 'echo Error 7; echo fine; cat'\n{rest}\nline more"),
            message,
        );
    }
    assert_fails("spawn sh -c 'echo fine Error 7'\nexpect fine\nreject Error \\d", message);
    run_script("spawn sh -c 'echo Error 7; echo fine'\nline Error\nreject Error\nline fine\nexit 0")
        .success();
}

#[test]
fn reject_watches_an_engine_as_it_plays_and_ends_with_its_script() {
    let folder = Folder::new();
    let engine = format!("engine {}", mock("uci", "decoy"));
    folder.write("strict", format!("{engine}\nreject a1a1\nmove Nf3"));
    folder.write("lenient", format!("{engine}\nmove Nf3"));
    let message = stderr_of(&mut folder.driver(&["script", "strict", "lenient"]), 1);
    assert_contains(&message, "strict: line 3: move Nf3\nmock printed `a1a1`");
    assert_contains(&message, "1 of 2 scripts failed");
}

#[test]
fn answer_replies_to_every_prompt_except_one_that_is_expected() {
    let asker =
        r#"spawn sh -c 'for n in 1 2 3; do printf "Say $n: "; read a; all=$all$a; done; echo "<$all>"'"#;
    let answer = r"answer Say (?<n>\d): => ${n}x";
    run_script(&format!("{asker}\n{answer}\nline <1x2x3x>")).success();
    run_script(&format!("{answer}\n{asker}\nexit 0")).success();
    run_script(&format!("{asker}\n{answer}\nexpect Say 2:\nsend -\nanswer Say \\d: =>\nline <1x->"))
        .success();
    assert_fails("spawn yes\nanswer y\\b => n\ntimeout 0.2\nexpect never", "line 5: expect never\nyes ");
}

#[test]
fn type_sends_exactly_its_bytes() {
    let typed = r#"type " \t\x1b\x03\"\\""#;
    run_script(&format!("spawn od -An -N6 -tx1\n{typed}\nline 20 +09 +1b +03 +22 +5c")).success();
}

#[test]
fn ctrl_c_interrupts_unless_the_program_has_asked_for_the_character() {
    run_script("spawn cat\nsend up\nline up\npress ctrl-c\nexit 130").success();
    run_script("spawn sh -c 'stty -isig; echo up; od -An -N1 -tx1'\nline up\npress ctrl-c\nline 03")
        .success();
}

#[test]
fn ctrl_d_ends_the_input_and_long_lines_stay_whole() {
    run_script(&format!("spawn wc -c\nsend {}\npress ctrl-d\nline \\b9001$\nexit 0", "x".repeat(9000)))
        .success();
    run_script(
        "spawn sh -c 'cat; echo again; cat'\npress ctrl-d\nline again\nsend b\nline b\npress ctrl-d\nexit 0",
    )
    .success();
    run_script(&format!("engine {}\npress ctrl-d\nexit 0", partner())).success();
}

#[test]
fn plain_drops_colour_and_cursor_codes_even_when_they_come_in_halves() {
    let painter = r#"spawn sh -c 'printf "go \033[1;3"; sleep 0.2; printf "1mred\033[0m\033[2K ♞\n"'"#;
    run_script(&format!("{painter}\nexpect go\nplain\nline ^ red ♞$")).success();
    assert_fails(&format!("{painter}\nline go red"), "before it printed");
}

#[test]
fn a_script_without_a_shebang_is_run_by_the_shell() {
    let folder = Folder::new();
    let lines = "timeout 99\nspawn sh -c 'echo \"echo \\$TERM \\$1\" >bare; chmod +x bare'\nexit 0\nspawn ./bare a\nline dumb a";
    folder.script(lines).assert().success();
}

#[test]
#[ignore = "needs Python"]
fn python_is_driven_at_its_prompt() {
    // Many short sleeps, since Python sleeps through a signal that comes just before one.
    let lines = r#"reject SyntaxError|IndentationError
        spawn python3 -q
        expect >>>
        send def twice(n):
        type "    return 2 * n\n\n"
        send print("is", twice(21))
        line is (?<answer>\d+)
        send import time; print("a" + "sleep", ${answer} + 1); [time.sleep(0.01) for _ in range(99999)]
        line asleep 43
        press ctrl-c
        line KeyboardInterrupt
        send twice(4)
        line 8
        expect >>>
        press ctrl-d
        exit 0"#;
    run_script(lines).success();
}

#[test]
#[ignore = "needs hoichess"]
fn hoichess_is_played_in_its_console() {
    let lines = r"plain
        reject Illegal move
        expect ^White \(1\): $
        send sd 2
        send e4
        line ^4 \|.*\| P \|
        line My move is: (?<reply>\S+)
        send force
        send undo
        send ${reply}
        line Your move was
        send quit
        exit 0";
    run_script(&format!("spawn {}\n{lines}", peer("hoichess"))).success();
}
