#!/bin/sh
# A UCI engine that plays a bad part: uci.sh [MODE [LOG]]
#
# It knows no chess. It moves its king's knight out and back, so two of them draw by repetition in four moves.
# LOG gains `start PID` for each process, and every line received. With a LOG, MODE-once misbehaves in the
# first process only.
#
#   sound        plays properly
#   die          crashes on `go`
#   orphan       crashes on `go`, and a child of its own keeps its output open
#   close-input  closes its input before `go` and lives on
#   mute         never finishes the handshake
#   silent       never answers `go`
#   illegal      answers `bestmove a1a1`
#   nonsense     answers `bestmove banana`
#   stubborn     ignores `quit` and SIGTERM, and has children; LOG gains `child PID` for each
#   stuck        stubborn, and silent too
#   decoy        prints `bestmove a1a1` in an info string and on stderr before its move
#   flood        prints megabytes on both streams, some of them not UTF-8, before its first move
#   babble       prints without end, and never moves
#   chatty       takes two seconds over its first move, but is never silent
#   late         moves after two seconds
#   slow-ready   takes two seconds to answer `isready` after `ucinewgame`
#   one-game     exits when a second game begins
mode=${1:-sound} log=${2:-/dev/null} plies=0 games=0
case $mode in *-once) if [ -s "$log" ]; then mode=sound; else mode=${mode%-once}; fi ;; esac
echo "start $$" >>"$log"

case $mode in stubborn | stuck)
    trap '' TERM INT HUP
    sleep 600 &
    echo "child $!" >>"$log"
    if command -v setsid >/dev/null; then
        setsid sleep 600 &
        echo "child $!" >>"$log"
    fi
    ;;
esac

misbehave() {
    case $mode in
    die) echo 'out of cheese' >&2 && exit 3 ;;
    orphan) sleep 600 & exit 3 ;;
    silent | stuck) sleep 600 ;;
    illegal) move=a1a1 ;;
    nonsense) move=banana ;;
    decoy) echo 'info string bestmove a1a1' && echo 'bestmove a1a1' >&2 ;;
    flood)
        yes 'bestmove a1a1' | head -c 30000000 >&2
        head -c 100000000 /dev/zero
        printf '\n\377\376 caf\351\n'
        yes 'info string noise' | head -n 100000
        mode=sound
        ;;
    babble) yes 'info string noise' ;;
    chatty) for _ in 1 2 3 4 5 6 7 8 9 10; do echo 'info nodes 1' && sleep 0.2; done && mode=sound ;;
    late) sleep 2 ;;
    esac
}

while read -r line; do
    echo "$line" >>"$log"
    set -- $line
    case $1 in
    uci) [ "$mode" = mute ] || printf 'id name Mock\noption name Use NNUE type check default true\nuciok\n' ;;
    ucinewgame) games=$((games + 1)) && [ "$mode$games" = one-game2 ] && exit ;;
    isready)
        [ "$games" -gt 0 ] && case $mode in
        slow-ready) sleep 2 ;;
        close-input) exec <&- && echo readyok && sleep 600 ;;
        esac
        echo readyok
        ;;
    position) if [ "$3" = moves ]; then plies=$(($# - 3)); else plies=0; fi ;;
    go)
        case $((plies % 4)) in 0) move=g1f3 ;; 1) move=g8f6 ;; 2) move=f3g1 ;; 3) move=f6g8 ;; esac
        misbehave
        printf 'info depth 7 score cp 25 pv %s\nbestmove %s\n' $move $move
        ;;
    quit) [ "$mode" = stubborn ] || exit ;;
    esac
done
[ "$mode" = stubborn ] && sleep 600
