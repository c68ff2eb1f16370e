#!/bin/sh
# An xboard engine that moves its king's knight out and back: xboard.sh [MODE [LOG]]
# LOG gains `start PID` for each process, and every line received.
#
#   sound     protocol 2, with `usermove` and `ping`
#   old       announces nothing, and writes its moves as `1. ... g8f6`
#   no-reuse  wants a fresh process for each game
#   no-sd     refuses `sd`
#   drowsy    announces its features only when one more line follows `protover`
#   mute      says `done=0` and no more
#   resign    resigns
#   claim     claims a win in place of a move
#   refuse    calls every move illegal
mode=${1:-sound} log=${2:-/dev/null}
echo "start $$" >>"$log"

play() {
    case $((plies % 4)) in 0) move=g1f3 ;; 1) move=g8f6 ;; 2) move=f3g1 ;; 3) move=f6g8 ;; esac
    plies=$((plies + 1))
    case $mode in
    old) echo "1. ... $move" ;;
    resign) echo resign ;;
    claim) echo '0-1 {Black mates}' ;;
    *) printf '7 25 1 100 %s\nmove %s\n' $move $move ;;
    esac
}

if [ "$mode" = drowsy ]; then
    read -r _ && read -r _ && read -r _ && echo 'feature usermove=1 done=1'
fi

while read -r line; do
    echo "$line" >>"$log"
    case $mode:$line in
    old:protover*) echo 'Error (unknown command): protover' ;;
    mute:protover*) echo 'feature done=0' ;;
    no-reuse:protover*) echo 'feature reuse=0 done=1' ;;
    *:protover*) echo 'feature usermove=1 ping=1 setboard=1 memory=1 option="Own Book -check 1" done=1' ;;
    no-sd:sd*) echo "Illegal move: $line" ;;
    refuse:usermove*) echo "Illegal move: ${line#* }" ;;
    *:ping*) echo "pong ${line#* }" ;;
    *:new) plies=0 forced=no ;;
    *:force) forced=yes ;;
    *:go) forced=no && play ;;
    *:usermove* | *:[a-h][1-8][a-h][1-8]) plies=$((plies + 1)) && [ $forced = no ] && play ;;
    *:quit) exit ;;
    esac
done
