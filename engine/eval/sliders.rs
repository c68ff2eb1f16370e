//! What bishops and rooks attack, by kindergarten bitboards: one multiplication gathers a line's men into an index.
//! The tables fit in the processor's nearest cache, which those of the rules' own magic bitboards do not.

use lucena::{BitBoard, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
/// Carries the men of files b to g into the highest six bits, if no two share a file.
const GATHER_FILES: u64 = FILE_A << 1;
/// The same for the men on a2 to a7, in reverse.
const GATHER_RANKS: u64 = 0x0080_4020_1008_0400;

/// The places of a line that a man at `from` attacks, where `inner` has the men on its inner six.
const fn along_line(from: usize, inner: usize) -> u64 {
    let (men, mut attacked) = (inner << 1, 0);
    let (mut up, mut down) = (from, from);
    while up < 7 && (up == from || men >> up & 1 == 0) {
        up += 1;
        attacked |= 1 << up;
    }
    while down > 0 && (down == from || men >> down & 1 == 0) {
        down -= 1;
        attacked |= 1 << down;
    }
    attacked
}

/// Stands a line of eight bits on file a.
const fn upright(line: u64) -> u64 {
    let (mut file, mut rank) = (0, 0);
    while rank < 8 {
        file |= (line >> rank & 1) << (8 * rank);
        rank += 1;
    }
    file
}

#[inline(always)]
const fn gather(men: u64, factor: u64) -> usize {
    (men.wrapping_mul(factor) >> 58) as usize
}

struct Tables {
    /// By the man's file: the whole files on which it attacks a square of its rank or diagonal.
    files: [[u64; 64]; 8],
    /// By the man's rank: the squares that it would attack on file a.
    on_file_a: [[u64; 64]; 8],
    /// The two diagonals through each square.
    diagonals: [[u64; 2]; Square::NUM],
}

static TABLES: Tables = {
    let mut tables = Tables { files: [[0; 64]; 8], on_file_a: [[0; 64]; 8], diagonals: [[0; 2]; 64] };
    let mut pair = 0;
    while pair < 64 * 64 {
        let (first, second): (usize, usize) = (pair / 64, pair % 64);
        if first < 8 {
            let attacked = along_line(first, second);
            tables.files[first][second] = attacked * FILE_A;
            tables.on_file_a[first][gather(upright((second as u64) << 1), GATHER_RANKS)] = upright(attacked);
        }
        tables.diagonals[first][0] |= ((first / 8 + second % 8 == second / 8 + first % 8) as u64) << second;
        tables.diagonals[first][1] |= ((first / 8 + first % 8 == second / 8 + second % 8) as u64) << second;
        pair += 1;
    }
    tables
};

#[inline(always)]
pub fn bishop_attacks(square: Square, occupied: BitBoard) -> BitBoard {
    let (files, [rising, falling]) = (&TABLES.files[square as usize % 8], TABLES.diagonals[square as usize]);
    BitBoard(
        (files[gather(occupied.0 & rising, GATHER_FILES)] & rising)
            | (files[gather(occupied.0 & falling, GATHER_FILES)] & falling),
    )
}

#[inline(always)]
pub fn rook_attacks(square: Square, occupied: BitBoard) -> BitBoard {
    let (rank, file) = (square as usize / 8, square as usize % 8);
    let on_rank = TABLES.files[file][(occupied.0 >> (8 * rank + 1)) as usize % 64] & 0xff << (8 * rank);
    let on_file = TABLES.on_file_a[rank][gather(occupied.0 >> file & FILE_A, GATHER_RANKS)] << file;
    BitBoard(on_rank | on_file)
}

#[test]
fn they_are_the_attacks_that_the_rules_give() {
    for seed in 0..500 {
        let random = |stream| super::hash_pair(seed, stream);
        let occupied = BitBoard(random(0) & random(seed % 2));
        for square in Square::ALL {
            assert_eq!(bishop_attacks(square, occupied), cozy_chess::get_bishop_moves(square, occupied));
            assert_eq!(rook_attacks(square, occupied), cozy_chess::get_rook_moves(square, occupied));
        }
    }
}
