#!/bin/sh
# A student's program for `profile=student`: it plays the first legal move, or its argument if it has one.
while read -r _position && read -r first _; do
    echo "move ${1:-$first}"
done
