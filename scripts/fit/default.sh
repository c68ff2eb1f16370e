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

# A fit finds what best predicts the teacher. In games, the engine does better with these percentages of that.
percents=(mobility=94 passed_pawns=108 threats=118 'danger_*=108' '*_aim=120' tempo=85)
percents+=(piece_value.knight=103 piece_value.bishop=102 piece_value.rook=104 piece_value.queen=102)
# These two are for the reader: a passed pawn should gain by a step, even away from its defenders.
percents+=(passed=122 passed_weak=60)
# The teacher's static score does not know that this ending is drawn.
percents+=(draw_wrong_corner=160)
"$lucena" weights scale "$folder/fitted.toml" "${percents[@]}" --out "$root/weights/default.toml" --force
