#!/usr/bin/env bash
# Makes weights/default.toml: scripts/fit-default.sh FOLDER. The samples stay in FOLDER, and are used again.
# Lucena plays, Stockfish scores the positions, and each round's weights play the next round's games.
set -euo pipefail
folder=${1:?name a folder for the samples}
root=$(dirname "$0")/..
lucena=${LUCENA:-$root/target/release/lucena}
teacher=${TEACHER:-/usr/games/stockfish}
start=$root/scripts/fit-start.toml
mkdir -p "$folder"

# Games, and nodes a move.
rounds=("1300 150" "1900 700" "14600 400")

weights=$start
data=()
for round in "${!rounds[@]}"; do
    read -r games nodes <<<"${rounds[round]}"
    taught=$folder/taught-$round.epd
    if [ ! -e "$taught" ]; then
        "$lucena" samples --games "$games" --nodes "$nodes" --seed $((round + 1)) --weights "$weights" --out - |
            python3 "$root/scripts/teach.py" "$teacher" >"$taught.part"
        mv "$taught.part" "$taught"
    fi
    data+=("$taught")
    weights=$folder/weights-$round.toml
    "$lucena" weights tune "${data[@]}" --weights "$start" --result-share 0 --scale 400 --passes 32 --out "$weights" \
        --comment "Made by scripts/fit-default.sh, from Lucena's own games. Stockfish 15.1 was the teacher: it scored the positions."
done
cp "$weights" "$root/weights/default.toml"
