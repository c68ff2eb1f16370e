#!/bin/sh
# An old teaching program that plays one game, moving its king's knight out and back: teacher.sh [MODE [LOG]]
# It insists on a terminal. MODE is sound, or nonsense: it prompts again with no move. LOG gains `start PID`.
mode=${1:-sound}
echo "start $$" >>"${2:-/dev/null}"
[ -t 0 ] || exit 1

play() {
    [ "$mode" = nonsense ] && echo 'Let me think about that.' && return
    if [ "$move" = "Nf$out" ]; then move=Ng$home; else move=Nf$out; fi
    echo "I play $move (0.25 at depth 3)"
}

printf 'Shall I be White? '
read -r white
if [ "$white" = yes ]; then home=1 out=3 && play; else home=8 out=6; fi
while printf 'Your move: ' && read -r line; do
    case $line in [a-h][1-8][a-h][1-8]) echo 'Write moves as in a book.' ;; *) play ;; esac
done
