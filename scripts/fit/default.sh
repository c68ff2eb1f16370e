#!/usr/bin/env bash
# Makes weights/default.toml: scripts/fit/default.sh FOLDER 8MOVES UHO NAMED. docs/tuning.md describes the three
# files of openings. The games and samples stay in FOLDER, and are used again; a run that was stopped goes on with
# the first game that is missing. Stockfish plays most of the games, and scores every position.
set -euo pipefail
usage="name a folder for the samples, and three files of openings"
folder=${1:?$usage}
named=${4:?$usage}
declare -A books=([8moves]=$2 [uho]=$3 [named]=$folder/named.pgn)
root=$(dirname "$0")/../..
lucena=${LUCENA:-$root/target/release/lucena}
driver=${DRIVER:-$root/target/release/lucena-driver}
teacher=${TEACHER:-/usr/games/stockfish}
mkdir -p "$folder"
# The lines of six plies or more, which with their move numbers are nine words.
awk -F'\t' 'split($3, words, " ") >= 9 { print "[Event \"?\"]\n\n" $3 " *\n" }' "$named" >"${books[named]}"

# play NAME BOOK SEED GAMES NODES OPPONENT: the teacher at so many nodes, against a player.
play() {
    local games=$folder/$1.pgn resume=()
    [[ -f $games ]] && return
    [[ -f $folder/$1.part.pgn ]] && resume=(--resume)
    "$driver" match --engine "cmd=$teacher name=teacher nodes=$5" --engine "$6 name=opponent" \
        --each "proto=uci option.Hash=1" --openings "$2" --seed "$3" --games "$4" --draw --resign \
        --concurrency "$(nproc)" --pgn "$folder/$1.part.pgn" "${resume[@]}"
    mv "$folder/$1.part.pgn" "$games"
}

# label NAME OPTION…: Stockfish 15.1 prints 1.00 for what is 112 in weights whose pawn is 100.
label() {
    [[ -f $folder/$1.epd ]] && return
    "$lucena" samples "${@:2}" --nodes 150 --teacher "$teacher" --teacher-static --teacher-scale 112 \
        --out "$folder/$1.part.epd"
    mv "$folder/$1.part.epd" "$folder/$1.epd"
}

# Against itself the teacher has unequal nodes, so that the two games of an opening differ. Against Lucena, the games
# go where Lucena's judgement is wrong.
declare -A opponents=([teacher]="cmd=$teacher" [lucena]="cmd=$lucena option.OwnBook=false")
# A seed, the games from each book, the teacher's nodes, the opponent and its nodes, and the books.
matches=(
    "1 500 6000 teacher 5000 8moves uho"
    "2 500 6000 teacher 5000 8moves uho"
    "3 301 6000 teacher 5000 uho"
    "4 500 3500 teacher 2500 uho named"
    "5 500 3500 teacher 2500 uho named"
    "11 1000 1000 teacher 750 uho"
    "12 1000 1000 teacher 750 8moves"
    "13 1000 2000 lucena 4000 uho"
    "14 1000 2000 lucena 4000 8moves"
    "15 1000 2000 teacher 1500 8moves uho named"
    "16 1000 2000 teacher 1500 8moves uho"
    "17 1000 2000 teacher 1500 8moves uho named"
    "20 1000 2000 lucena 4000 uho named"
)
data=()
for match in "${matches[@]}"; do
    read -r seed games nodes opponent its_nodes its_books <<<"$match"
    for book in $its_books; do
        name=$seed-$book
        play "$name" "${books[$book]}" "$seed" "$games" "$nodes" "${opponents[$opponent]} nodes=$its_nodes"
        # A seed of its own names the games apart from those of the other files.
        label "$name" --from "$folder/$name.pgn" --sidelines 50 --seed "$(cksum <<<"$name" | cut -c1-6)"
        data+=("$folder/$name.epd")
    done
done
# The positions that were played count three times: they show what strong games turn on, and sidelines do not.
grep -h ' c9 ' "${data[@]}" >"$folder/played.epd"
# Quick games of Lucena's own add the uneven material and the wandering kings that strong games lack.
label own --games 1000 --sidelines 80 --seed 1
data+=("$folder/played.epd" "$folder/played.epd" "$folder/own.epd")

# Kept as in start.toml, so that `explain` gives these ideas the credit that a coach would. The rest is fitted around them.
kept=pawn_doubled,pawn_hole,center_pawn,center_attack,center_control,space,can_castle,passed,passed_rook_behind,fork
# The teacher's static score does not know that this ending is drawn.
kept+=,draw_wrong_corner
# With much less, the search sees too late that a bishop can be shut in.
kept+=,bishop_trapped

# A fit is regularised toward its start, which is mostly zero. A second fit, from the first, lets large weights grow.
cp "$root/scripts/fit/start.toml" "$folder/fit-0.toml"
for round in 1 2; do
    "$lucena" weights tune "${data[@]}" --weights "$folder/fit-$((round - 1)).toml" --keep "$kept" \
        --result-share 0 --scale 280 --contrast 20 --passes 10 --out "$folder/fit-$round.toml" --force \
        --comment "Made by scripts/fit/default.sh. Stockfish 15.1 was the teacher: it played most of the games, and scored the positions."
done

# A fit finds what best predicts the teacher. A search does better if it makes more of threats and attacks.
percents=(threats=107 'danger_*=115' '*_aim=110' tempo=85)
# These are for the reader. A passed pawn should gain by a step, even away from its defenders or up to a blockader,
# and an open file should count for more than what the rook happens to attack from it.
percents+=(passed=150 passed_weak=40 passed_blockader=50 rook_file=115)
# Every bishop has pawns on its colour, and the fit pays that penalty back in the bishop's value.
percents+=(piece_value.bishop=95 bishop_pawns=80 bishop_scope=120)
"$lucena" weights scale "$folder/fit-2.toml" "${percents[@]}" --out "$root/weights/default.toml" --force
