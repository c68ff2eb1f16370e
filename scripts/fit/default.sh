#!/usr/bin/env bash
# Makes weights/default.toml: scripts/fit/default.sh FOLDER. The samples stay in FOLDER, and are used again;
# a run that was stopped goes on with the first game that is missing.
# Lucena plays the games, and Stockfish scores their positions.
set -euo pipefail
folder=${1:?name a folder for the samples}
root=$(dirname "$0")/../..
lucena=${LUCENA:-$root/target/release/lucena}
teacher=${TEACHER:-/usr/games/stockfish}
mkdir -p "$folder"

parts=("--games 9000 --nodes 150 --sidelines 25" "--games 2500 --nodes 600 --sidelines 40" "--games 32000 --nodes 150")
# Kept as in start.toml, so that `explain` gives these ideas the credit that a coach would. The rest is fitted around them.
kept=pawn_doubled,pawn_hole,center_pawn,center_attack,center_control,space,can_castle,passed,passed_rook_behind,fork
kept+=,draw_opposite_bishops,draw_king_in_front

data=()
for part in "${!parts[@]}"; do
    read -ra options <<<"${parts[part]}"
    data+=("$folder/taught-$part.epd")
    # Stockfish 15.1 prints 1.00 for what is 112 in weights whose pawn is 100.
    "$lucena" samples "${options[@]}" --seed $((part + 1)) --out "${data[part]}" \
        --teacher "$teacher" --teacher-static --teacher-scale 112
done
"$lucena" weights tune "${data[@]}" --weights "$root/scripts/fit/start.toml" --keep "$kept" \
    --result-share 0 --scale 280 --contrast 80 --passes 8 --out "$folder/fitted.toml" --force \
    --comment "Made by scripts/fit/default.sh, from Lucena's own games. Stockfish 15.1 was the teacher: it scored the positions."
python3 "$root/scripts/fit/emphasize.py" <"$folder/fitted.toml" >"$root/weights/default.toml"
