//! Bishop and rook attacks by kindergarten bitboards: one multiplication turns a line's occupancy into an
//! index. The tables fit in the L1 cache, unlike those of cozy-chess's magic bitboards.

use lucena::{BitBoard, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
/// Collects the occupancy of files b to g in the top six bits, if no two squares share a file.
const GATHER_FILES: u64 = FILE_A << 1;
/// The same for a2 to a7, in reverse.
const GATHER_RANKS: u64 = 0x0080_4020_1008_0400;

/// The squares of a line that a slider at `from` attacks. `inner` is the occupancy of the inner six.
const fn along_line(from: usize, inner: usize) -> u64 {
    let (occupied, mut attacked) = (inner << 1, 0);
    let (mut up, mut down) = (from, from);
    while up < 7 && (up == from || occupied >> up & 1 == 0) {
        up += 1;
        attacked |= 1 << up;
    }
    while down > 0 && (down == from || occupied >> down & 1 == 0) {
        down -= 1;
        attacked |= 1 << down;
    }
    attacked
}

/// Maps a line of eight bits onto file a.
const fn to_file_a(line: u64) -> u64 {
    let (mut file, mut rank) = (0, 0);
    while rank < 8 {
        file |= (line >> rank & 1) << (8 * rank);
        rank += 1;
    }
    file
}

#[inline(always)]
const fn gather(occupied: u64, factor: u64) -> usize {
    (occupied.wrapping_mul(factor) >> 58) as usize
}

struct Tables {
    /// By the slider's file: the whole files on which it attacks a square of its rank or diagonal.
    files: [[u64; 64]; 8],
    /// By the slider's rank: the squares that it would attack on file a.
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
            tables.on_file_a[first][gather(to_file_a((second as u64) << 1), GATHER_RANKS)] =
                to_file_a(attacked);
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
fn slider_attacks_match_those_of_cozy_chess() {
    for seed in 0..500 {
        let random = |stream| super::hash_pair(seed, stream);
        let occupied = BitBoard(random(0) & random(seed % 2));
        for square in Square::ALL {
            assert_eq!(bishop_attacks(square, occupied), cozy_chess::get_bishop_moves(square, occupied));
            assert_eq!(rook_attacks(square, occupied), cozy_chess::get_rook_moves(square, occupied));
        }
    }
}
