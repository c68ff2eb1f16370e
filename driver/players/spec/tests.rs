//! Reading players as users write them.

use proptest::prelude::*;

use super::*;
use crate::mutation::{mutated, seeded};

const FULL: &str = "lucena name=A depth=8 nodes=900 tc=40/3+0.03 timemargin=20 'option.Use NNUE=false' \
                    arg=-v dir=here weights=a.toml book=none ideas=i.toml human=h.toml level=7 seed=5 timeout=2.5 proto=uci \
                    ponder=on restart=on syzygy=tables initstr=a";

fn settings(text: &str, each: &str) -> String {
    PlayerSpec::parse_with(text, each).unwrap().settings()
}

#[test]
fn a_spec_is_split_as_a_shell_or_a_word_processor_leaves_it() {
    let plain = "cmd=stockfish proto=uci tc=3+0.03 'option.Use NNUE=false'";
    assert_eq!(settings("cmd=stockfish 'option.Use NNUE=false' tc=3+0.03", ""), plain);
    assert_eq!(settings("TC=3+0.03\tCmd=stockfish “Option.Use NNUE=false”", ""), plain);
    assert_eq!(PlayerSpec::parse("random name=O’Kelly").unwrap().name, "O’Kelly");
}

#[test]
fn own_settings_override_shared_ones_which_apply_only_where_they_can() {
    let each = "tc=1 depth=3 book=none option.Hash=8";
    assert_eq!(
        settings("lucena st=2 option.hash=4", each),
        "lucena proto=prompt depth=3 st=2 book=none option.hash=4"
    );
    assert_eq!(settings("cmd=x", each), "cmd=x proto=uci depth=3 tc=1 option.Hash=8");
    assert_eq!(settings("name=a", "cmd=x"), "cmd=x proto=uci");
}

#[test]
fn lucena_uses_its_prompts_unless_a_setting_needs_uci() {
    for (text, protocol) in [
        ("lucena depth=3 option.Threads=2", Protocol::Prompt),
        ("lucena tc=1", Protocol::Uci),
        ("lucena proto=uci", Protocol::Uci),
        ("lucena ponder=on", Protocol::Uci),
        ("lucena elo=1500 syzygy=tables restart=on", Protocol::Prompt),
        ("lucena option.middle.fork=3", Protocol::Uci),
        ("cmd=x profile=p.toml", Protocol::Prompt),
    ] {
        assert_eq!(PlayerSpec::parse(text).unwrap().protocol(), protocol, "{text}");
    }
}

#[test]
fn a_bad_spec_is_an_error_that_says_how_to_fix_it() {
    for (text, advice) in [
        ("", "start with human"),
        ("stockfish", "cmd=stockfish"),
        ("lucena dept=3", "did you mean depth="),
        ("lucena depth=0", "from 1 to 1000"),
        ("lucena level=21", "from 1 to 20"),
        ("lucena restart=maybe", "write on or off"),
        ("lucena st=0,5", "write seconds"),
        ("lucena 'depth=3", "not closed"),
        ("lucena tc=1 proto=prompt", "needs proto=uci"),
        ("cmd=x option.Use NNUE=false", "quote a setting"),
        ("cmd=x weights=a", "only for lucena"),
        ("cmd=x ideas=a", "only for lucena"),
        ("cmd=x proto=prompt", "needs profile="),
    ] {
        let Err(Error::Input { cause: message, .. }) = PlayerSpec::parse(text) else {
            panic!("{text} was taken")
        };
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn equal_names_are_numbered() {
    let mut specs = ["random", "random", "greedy name=random#2", "random"].map(|text| text.parse().unwrap());
    make_names_unique(&mut specs);
    assert_eq!(specs.map(|spec| spec.name), ["random", "random#2", "random#2#2", "random#3"]);
}

#[test]
#[cfg(unix)]
fn a_frozen_player_starts_again_only_with_the_files_that_it_had() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    let (inputs, outputs) = (["engine", "net", "eval", "flag"], ["run.log", "debug", "trace"]);
    inputs.iter().chain(&outputs).for_each(|file| write(file, "old"));
    fs::set_permissions(folder.path().join("engine"), fs::Permissions::from_mode(0o755)).unwrap();
    let text = "cmd=./engine arg=net arg=--x=flag option.EvalFile=eval arg=run.log 'option.Log File=debug' arg=trace";
    let mut spec = PlayerSpec::parse(text).unwrap().relative_to(folder.path());
    let unfrozen = spec.clone();
    let start = |_: &PlayerSpec| {
        write("trace", "started");
        Ok(())
    };
    spec.freeze(start).unwrap();

    outputs.iter().for_each(|file| write(file, "more lines"));
    for file in inputs {
        write(file, "edited");
        let error = spec.command().unwrap_err().to_string();
        assert!(error.contains(&format!("{file} of engine has changed")), "{error}");
        assert!(unfrozen != spec && unfrozen.command().is_ok());
        write(file, "old");
        assert!(spec.command().is_ok());
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn mutated_specs_are_refused_or_keep_their_settings_when_written_out(bytes in mutated(FULL.into())) {
        if let Ok(spec) = PlayerSpec::parse(&String::from_utf8_lossy(&bytes)) {
            prop_assert_eq!(settings(&spec.settings(), ""), spec.settings());
        }
    }
}
