//! The command lines of fastchess, and what cutechess-cli's share with them. The expected output for fastchess is
//! what version 1.8.2 gives with these mocks.

use lucena::pgn::{PgnGame, PgnReader};

use crate::{Folder, assert_has, tag};

pub const TWO: &str = "-engine cmd=./tunable name=a -engine cmd=./tunable name=b -each depth=1";

/// Openings that their move numbers tell apart.
pub fn with_book(openings: u32) -> Folder {
    let folder = Folder::with_mock();
    let opening = |number| lucena::STARTPOS_FEN.replace(" 0 1", &format!(" hmvc 0; fmvn {number};\n"));
    folder.write("book.epd", (1..=openings).map(opening).collect::<String>());
    folder
}

pub fn games(folder: &Folder) -> Vec<PgnGame> {
    PgnReader::open(&folder.path("g.pgn")).unwrap().map(Result::unwrap).collect()
}

/// For each game: White, Black, its round, and its opening's line in the book.
pub fn schedule(words: &str) -> String {
    let folder = with_book(9);
    folder.stdout(&words.replace("BOOK", "-openings file=book.epd format=epd"));
    let describe = |game: &PgnGame| {
        let [white, black, round] = ["White", "Black", "Round"].map(|name| tag(game, name));
        format!("{white}{black}{round}:{}", game.game.start().fullmove_number())
    };
    games(&folder).iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn fastchess_arranges_the_games_its_way() {
    for (flags, expected) in [
        ("BOOK", "ab1:1 ba1:1 ab2:2 ba2:2"),
        ("BOOK start=9 -games 1 -rounds 3 -reverse", "ba1:9 ab2:1 ba3:2"),
        ("BOOK order=random -srand 7 -games 1 -rounds 4 -noswap", "ab1:1 ab2:4 ab3:2 ab4:3"),
        ("BOOK -engine cmd=./tunable name=c -games 1", "ab1:1 ca2:2 bc3:1 ba4:2 ac5:1 cb6:2"),
    ] {
        assert_eq!(schedule(&format!("{TWO} -pgnout file=g.pgn {flags}")), expected, "{flags}");
    }
}

#[test]
fn each_tool_counts_the_moves_of_an_adjudication_its_way() {
    for (scores, flags, ending) in [
        ([-500, 0], "-resign movecount=2 score=500", "0-1 3"),
        ([-500, 0], "-resign movecount=2 score=500 twosided=true", "1/2-1/2 8"),
        ([-500, 500], "-resign movecount=2 score=500 twosided=true", "0-1 5"),
        ([-500, -500], "-resign movecount=2 score=500 twosided=true", "1-0 4"),
        ([-500, -500], "-resign movecount=2 score=500 twosided=true -as cutechess-cli", "1/2-1/2 8"),
        ([5, 5], "-draw movenumber=3 movecount=1 score=5 -openings file=book.epd start=3", "1/2-1/2 2"),
        (
            [5, 5],
            "-draw movenumber=3 movecount=1 score=5 -openings file=book.epd start=3 -as cutechess",
            "1/2-1/2 6",
        ),
        ([0, 0], "-maxmoves 2", "1/2-1/2 4"),
    ] {
        let folder = with_book(3);
        let engines = scores.map(|score| format!("-engine cmd=./tunable option.Score={score}")).join(" ");
        folder.stdout(&format!("{engines} -each depth=1 -games 1 -rounds 1 -pgnout file=g.pgn {flags}"));
        let game = &games(&folder)[0];
        assert_eq!(format!("{} {}", tag(game, "Result"), tag(game, "PlyCount")), ending, "{flags}");
    }
}

#[test]
fn the_statistics_are_printed_in_each_tools_format() {
    let folder = Folder::with_mock();
    // They differ in a pawn of each side, so that no game repeats.
    let ranks = ["p7", "1p6", "2p5", "3p4"];
    let opening =
        |black: &str, white: &str| format!("4k1n1/{black}/8/8/8/8/{}/4K1N1 w - -\n", white.to_uppercase());
    folder.write("book.epd", ranks.map(|black| ranks.map(|white| opening(black, white)).concat()).concat());
    let words = "-openings file=book.epd -engine cmd=./tunable -engine cmd=./tunable name=b option.Hash=8 option.Score=-9 -each depth=2 \
                 -resign score=9 -games 2 -rounds 500 -sprt elo0=0 elo1=100 alpha=0.05 beta=0.1";
    let text = folder.stdout(&format!("{words} model=logistic"));
    for line in [
        "Started game 2 of 1000 (b vs tunable)\nFinished game 2 (b vs tunable): 0-1 {Black wins by adjudication}\n",
        "Results of tunable vs b (2 plies, NULL, 16MB - 8MB, book.epd):\n",
        "Games: 24, Wins: 24, Losses: 0, Draws: 0, Points: 24.0 (100.00 %)\nPtnml(0-2): [0, 0, 0, 0, 12]",
        "LLR: 2.96 (102.5%) (-2.25, 2.89) [0.00, 100.00]\n",
        "SPRT ([0.00, 100.00]) completed - H1 was accepted\nFinished match\n",
    ] {
        assert_has(&text, line);
    }
    let text = folder.stdout(&format!("{words} -as cutechess-cli -rounds 1 -repeat"));
    for line in [
        "Score of Tunable 1.0 vs b: 2 - 0 - 0  [1.000] 2\n...      Tunable 1.0 playing White: 1 - 0 - 0  [1.000] 1\n",
        "Elo difference: inf +/- nan, LOS: 92.1 %, DrawRatio: 0.0 %\n",
        "lbound -2.25, ubound 2.89\n\nPlayer: Tunable 1.0\n   \"Win: Black wins by adjudication\": 1\n",
    ] {
        assert_has(&text, line);
    }
}

#[test]
fn openbenchs_worker_gets_what_it_parses() {
    let folder = with_book(3);
    let engine = |name, more| {
        format!("-engine dir=./ cmd=./{name} proto=uci tc=600.00+0.08 timemargin=250 option.Hash=8 {more}")
    };
    let text = folder.stdout(&format!(
        "-recover -variant standard -testEnv -concurrency 2 -rounds 2 -games 2 {} {} \
         -openings file=book.epd format=epd order=random start=2 -srand 1 \
         -pgnout file=g.pgn seldepth=true nodes=true match_line='^info string pgncomment .*'",
        engine("tunable", "name=x-dev"),
        engine("uci", "name=x-base args='die-once log'"),
    ));
    // It stops reading at the first empty line.
    let read: Vec<_> = text.lines().take_while(|line| !line.is_empty()).collect();
    assert_eq!(read.iter().filter(|line| line.starts_with("Finished game ")).count(), 4);
    assert_has(&text, " disconnects}\n");
    assert_has(&folder.read("log"), "wtime 600080 ");
    assert!(games(&folder).iter().any(|game| tag(game, "Termination") == "abandoned"));
    assert_has(&folder.read("g.pgn"), "s, n=1234, sd=9, line=\"info string pgncomment ply 2\"}");
    assert!(folder.stdout("-version").starts_with("as fastchess 1.8."));
}

#[test]
fn without_recover_a_crash_ends_the_match() {
    let words = "-engine cmd=./uci args=die -engine cmd=./uci -each nodes=1 -pgnout file=g.pgn";
    let folder = Folder::with_mock();
    assert_has(&folder.stderr(words, 1), "game 1: White disconnects");
    assert_has(&games(&folder)[0].introduction, "out of cheese");
}

#[test]
fn an_unsupported_flag_is_an_error_that_names_it() {
    let folder = Folder::with_mock();
    for (flags, message) in [
        ("-use-afinity", "-use-afinity: this flag is not supported"),
        ("-use-affinity 3-1", "-use-affinity: cannot read `3-1`"),
        ("-config file=config.json -as cutechess-cli", "config.json: cannot read"),
        ("-config outname=c.json -as cutechess-cli", "-config: only a fastchess command"),
        ("-each proto=xboard trust", "`trust` is not supported for xboard"),
        ("-engine cmd=./uci -resultformat wide", "-resultformat: `wide`"),
        ("-each stdin=errors", "-each: `stdin=errors` is not supported"),
        ("-each tc=hg60", "`tc=hg60`"),
        ("-variant atomic", "-variant: `atomic`"),
        ("-tournament knockout", "`knockout`"),
        ("-log file=log compress=true", "`compress=true`"),
        ("-pgnout file=g nodez=true", "`nodez=true`"),
        ("-recover now", "-recover: `now`"),
        ("-rounds many", "-rounds: cannot read `many`"),
        ("-each tc=1 st=1", "cannot go together"),
        ("-each depth=0 -engine cmd=./uci", "needs a limit"),
        ("-sprt elo0=5 elo1=0", "the lower first"),
    ] {
        let words = if message.contains("limit") { TWO.replace("depth=1", "proto=uci") } else { TWO.into() };
        assert_has(&folder.stderr(&format!("{words} {flags}"), 2), message);
    }
}

#[test]
fn the_first_line_says_what_the_guess_changed() {
    let folder = with_book(9);
    let words = format!("{TWO} proto=uci -openings file=book.epd format=epd -repeat -recover -rounds 4");
    for (more, line) in [
        ("", "as fastchess reads it, though both tools take it: 8 games. With -as cutechess-cli: 4 games."),
        (
            "-pgnout z.pgn",
            "as cutechess-cli reads it, because of `-pgnout z.pgn`: 4 games. With -as fastchess: 8 games.",
        ),
        ("-as cutechess-cli", "as cutechess-cli reads it."),
    ] {
        let errors = folder.stderr(&format!("{words} {more}"), 0);
        assert_eq!(errors.lines().next().unwrap(), format!("This command is read {line}"));
    }
}

#[test]
fn fishtests_worker_gets_its_checksum_and_knows_the_warnings() {
    let folder = with_book(3);
    let words = "-testEnv -recover -repeat -games 2 -rounds 2 -ratinginterval 1 -scoreinterval 1 -autosaveinterval 0 \
        -report penta=true -pgnout file=g.pgn -crc32 pgn=true -site example.org/tests/view/1 -event 'Batch 0: a vs b' \
        -srand 3 -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -variant standard \
        -concurrency 2 -openings file=book.epd format=epd order=random plies=16 start=2 -check-mate-pvs \
        -engine name=New-a tc=600.000+0.100 cmd=./tunable dir=. option.Reply=a1a8 option.Hash=99 option.Nerv=1 \
        -engine name=Base-b tc=600.000+0.100 cmd=./tunable dir=. -each proto=uci timemargin=10000";
    // The second run adds to the file.
    for _ in 0..2 {
        let text = folder.stdout(words);
        let checksum = lucena::support::resume::checksum(&folder.path("g.pgn")).unwrap();
        let last = text.lines().rfind(|line| line.contains("has CRC32:")).unwrap();
        assert_eq!(last, format!("File g.pgn has CRC32: {checksum:#x}"));
        for start in
            ["Illegal PV move :: New-a", "Invalid value for option :: New-a", "Engine doesn't have option"]
        {
            assert_has(&text, &format!("\nWarning; {start}"));
        }
    }
}

#[test]
fn each_tool_sends_the_options_its_way() {
    let options = "'option.Use NNUE=maybe' 'option.Clear Hash=true' option.Style=Solid option.Nothing=1";
    for (words, expected) in [
        ("-as fastchess", "Clear Hash|Style value Solid|Clear Hash|Style value Solid"),
        ("-as fastchess -each 'option.Clear Hash=false'", "Style value Solid|Style value Solid"),
        ("-as cutechess-cli", "Style value Solid"),
    ] {
        let folder = Folder::with_mock();
        let engines = format!("-engine cmd=./uci name=a arg=tabs arg=log {options} -engine cmd=./uci name=b");
        folder.stdout(&format!("{engines} -each depth=1 -games 2 -rounds 1 {words}"));
        let log = folder.read("log");
        let sent: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("setoption name ")).collect();
        assert_eq!(sent.join("|"), expected, "{words}");
    }
}

#[test]
fn strict_fails_on_what_fastchess_warns_of_and_so_does_match() {
    let folder = Folder::with_mock();
    for (mode, warning) in [
        ("say:info depth 8 score cp 1 pv b1c3", "gave `bestmove g1f3`, though its last PV begins with b1c3"),
        ("say:info depth 8 score mate 9", "both sides claim to mate"),
        ("only:info depth 8 pv {}", "gave no `score cp N`"),
        (
            "say:info score cp 0 pv g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 e2e4",
            "after a draw by threefold repetition",
        ),
    ] {
        let player = format!("cmd=./uci \"arg={mode}\"");
        let words = format!("-engine {player} -engine {player} -each depth=1 -as fastchess -rounds 1");
        assert_has(&folder.stderr(&format!("{words} -strict"), 1), warning);
        let words = format!("match --engine '{player}' --engine '{player}' --games 1 --openings none");
        assert_has(&folder.stderr(&format!("{words} --strict"), 1), warning);
    }
}

#[test]
fn check_mate_pvs_holds_every_line_to_its_mate() {
    let folder = Folder::with_mock();
    let words = "-engine cmd=./uci 'arg=say:info multipv 2 score mate 3 pv {}' -engine cmd=./uci -each depth=1 -strict";
    folder.stdout(words);
    assert_has(&folder.stderr(&format!("{words} -check-mate-pvs"), 1), "short PV for `mate 3`");
}

#[test]
fn compliance_runs_the_checks_and_fails_an_engine_that_knows_no_chess() {
    let output =
        Folder::with_mock().driver("--compliance ./uci illegal").assert().code(1).get_output().clone();
    assert_has(&String::from_utf8(output.stdout).unwrap(), "answered `bestmove a1a1`");
}
