//! The command lines of fastchess and cutechess-cli. The expected output for fastchess is what version 1.8.2
//! gives with these mocks.

use lucena::pgn::{PgnGame, PgnReader};

use crate::{Folder, assert_has, tag};

const TWO: &str = "-engine cmd=./tunable name=a -engine cmd=./tunable name=b -each depth=1";

/// Openings that their move numbers tell apart.
fn with_book(openings: u32) -> Folder {
    let folder = Folder::with_mock();
    let opening = |number| lucena::STARTPOS_FEN.replace(" 0 1", &format!(" 0 {number}\n"));
    folder.write("book.epd", (1..=openings).map(opening).collect::<String>());
    folder
}

fn games(folder: &Folder) -> Vec<PgnGame> {
    PgnReader::open(&folder.path("g.pgn")).unwrap().map(Result::unwrap).collect()
}

/// For each game: White, Black, its round, and its opening's line in the book.
fn schedule(words: &str) -> String {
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
fn cutechess_arranges_the_games_its_way() {
    for (flags, expected) in [
        ("BOOK", "ab1:1"),
        ("BOOK -games 2 -rounds 2", "ab1:1 ba1:2 ab2:3 ba2:4"),
        ("BOOK -rounds 4 -repeat -concurrency 3", "ab1:1 ba2:1 ab3:2 ba4:2"),
        ("BOOK -engine cmd=./tunable name=c -games 2 -repeat", "bc1:1 cb1:1 ac2:2 ca2:2 ab3:3 ba3:3"),
        (
            "BOOK policy=round -engine cmd=./tunable name=c -tournament gauntlet -rounds 2",
            "ab1:1 ac1:1 ba2:2 ca2:2",
        ),
    ] {
        assert_eq!(schedule(&format!("{TWO} proto=uci -pgnout g.pgn {flags}")), expected, "{flags}");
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
        ("-use-affinity", "-use-affinity: this flag is not supported"),
        ("-config file=config.json", "-config: this flag"),
        ("-autosaveinterval 20", "-autosaveinterval: "),
        ("-each stderr=errors", "-each: `stderr=errors` is not supported"),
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
