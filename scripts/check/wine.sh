#!/usr/bin/env bash
# Builds both programs for Windows, and uses them under Wine.
#
#     scripts/check/wine.sh               a game, scripts, matches, a review and the page
#     scripts/check/wine.sh ARGUMENT...   `cargo test ARGUMENT...` instead
#
# It needs micromamba, curl, pgrep, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
work=${CARGO_TARGET_DIR:-$project/target}/wine
target=x86_64-pc-windows-gnu
built=$work/$target/debug
export WINEPREFIX=$work/prefix WINEDEBUG=-all
mkdir -p "$built"

# Nobody packages the standard library for this target, so it is built from its source.
[ -d "$work/rust" ] || micromamba create --quiet --yes --no-deps --prefix "$work/rust" --channel conda-forge \
    rust=1.96 rust-src=1.96 "rust-std-$(rustc --print host-tuple)=1.96"
cross() {
    (cd "$project" && PATH="$work/rust/bin:$PATH" RUSTC_BOOTSTRAP=1 \
        CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
        cargo "$1" --quiet --locked -Zbuild-std --target "$target" --target-dir "$work" "${@:2}")
}

# Rust's standard library imports a function that Wine 8 lacks.
[ -d "$WINEPREFIX" ] || wineboot --init 2>/dev/null
shim=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$shim" ] || x86_64-w64-mingw32-gcc -shared -x c - -o "$shim" -ladvapi32 <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END

cross build --message-format short --bins --examples
if [ $# -gt 0 ]; then
    cross test "$@"
    exit
fi

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
# Wine's services are started apart, or each command's output would stay open for as long as they run.
wineserver --wait && wineserver --persistent=30 && wineboot >/dev/null 2>&1
mkdir "$scratch/My Engines"
cd "$scratch"
cp "$built"/{lucena,lucena-driver}.exe .
cp "$built"/examples/mock-{uci,teacher}.exe 'My Engines'

driver() { wine lucena-driver.exe "$@"; }

# Runs a command, whose output must hold the text.
expect() {
    local what=$1 wanted=$2 output
    output=$("${@:3}" 2>&1) && [[ $output == *"$wanted"* ]] && echo "ok: $what" && return
    printf 'FAILED: %s\nwanted: %s\n%s\n' "$what" "$wanted" "$(tail -c 2000 <<<"$output")"
    return 1
}

fails() { ! "$@"; }

# Waits until a file holds the text.
await() {
    for _ in {1..1200}; do grep -qs "$2" "$1" && return || sleep 0.1; done
    echo "FAILED: no '$2' came in $1"
    return 1
}

# Wine's processes are the system's too.
stuck_mocks() { pgrep --count --full "mock-uci.exe.* $1" || true; }

none_is_left() {
    for _ in {1..100}; do [ "$(stuck_mocks "$1")" != 0 ] || { echo none && return; }; sleep 0.1; done
}

expect 'a game through the prompts' 'Game over' \
    driver play --white 'lucena depth=2' --black 'lucena depth=1' --max-moves 30 --pgn game.pgn
expect 'a person plays, in colours and figurines' $'\e[48;5;180m ♞' \
    env CLICOLOR_FORCE=1 WT_SESSION=1 wine lucena-driver.exe play --black 'lucena depth=1' <<<$'e4\nresign'
expect 'scripts' 'back-rank.txt: passed' driver script "$project"/tests/scripts/{bare-moves,back-rank}.txt

mock='"cmd=My Engines\mock-uci"'
expect 'a path with a space and a backslash, and no .exe' 'threefold repetition' \
    driver match --engine "$mock name=a" --engine "$mock name=b" --games 2 --openings none
printf '@"%%~dp0mock-uci.exe" %%*\r\n' >'My Engines/wrapper.bat'
expect "a batch file, and a crash's last words" 'out of cheese' \
    fails driver match --engine '"cmd=My Engines\wrapper.bat" arg=die' --engine random --games 2

# Wine gives a program on a pseudo-console no standard handles, so `cmd` opens them for it.
printf '@"%%~dp0mock-teacher.exe" <CONIN$ >CONOUT$\r\n' >'My Engines/teacher.bat'
cp "$project/tests/mocks/teacher.toml" .
expect 'a game on a pseudo-console' 'threefold repetition' \
    driver match --engine '"cmd=My Engines\teacher.bat" profile=teacher.toml' --engine "$mock" --games 2 --openings none
cat >console.txt <<'END'
timeout 60
spawn "My Engines\teacher.bat"
answer Shall I be White\? => no
expect Your move:\x20
send Nf3
line ^I play Nf6
expect Your move:
press ctrl-d
exit 0
END
expect 'a script on a pseudo-console' passed driver script console.txt

match=(match --engine 'lucena nodes=50 proto=uci' --engine greedy --max-moves 20 --games 40 --seed 1 --pgn match.pgn --resume)
wine lucena-driver.exe "${match[@]}" >/dev/null 2>&1 &
running=$!
await match.pgn Result
kill -STOP "$running"
expect 'a lock on the file of a running match' 'another run' bash -c '! wine lucena-driver.exe "$@"' - "${match[@]}"
expect 'which can be read meanwhile' greedy driver report match.pgn
kill -KILL "$running"
wait "$running" 2>/dev/null || true
expect 'a killed match resumes' '' driver "${match[@]}"
expect 'and has each game once' 40 grep -c '^\[Result' match.pgn

# Wine turns SIGINT into Ctrl-C. Job control keeps the shell from ignoring it in the background.
set -m
for signal in INT KILL; do
    log=log-$signal-$$
    printf 'engine %s arg=stuck arg=%s timeout=999\nmove e4\n' "$mock" "$log" >stuck.txt
    wine lucena-driver.exe script stuck.txt --pgn "$signal.pgn" >/dev/null 2>&1 </dev/null &
    await "$log" '^go'
    expect 'a stuck engine runs, with a child' 2 stuck_mocks "$log"
    kill "-$signal" $!
    wait $! 2>/dev/null || true
    expect "neither outlives SIG$signal" none none_is_left "$log"
    [ "$signal" = KILL ] || expect 'Ctrl-C saves the game' '1. e4' cat INT.pgn
done
mkfifo keys
wine lucena-driver.exe play --black 'lucena depth=1' --pgn typed.pgn <keys >/dev/null 2>&1 &
exec 3>keys
echo e4 >&3
await typed.pgn '1. e4'
kill -INT $!
status=0 && wait $! || status=$?
expect 'Ctrl-C at the prompt leaves with its own status' 130 echo "$status"
expect 'and the game can be resumed' '2. Nf3' driver play --pgn typed.pgn --resume <<<Nf3
set +m

expect 'a review' accuracy driver review game.pgn --engine 'lucena nodes=300' --json

wine lucena-driver.exe serve --port 0 >serve.log 2>&1 &
await serve.log http://
address=$(grep -om1 'http://127.0.0.1:[0-9]*' serve.log)
expect 'the page' '<script' curl --silent --fail --noproxy '*' "$address/"
