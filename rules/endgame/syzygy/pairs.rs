//! The compression. A symbol stands for one value or for a pair of symbols, and blocks of a fixed size hold
//! symbols in a canonical Huffman code. A sparse index leads to a block near the wanted value.
//!
//! The index, the blocks' counts and the blocks say the same thing three times over. Each lookup checks that they
//! agree, so that damage gives no answer rather than a wrong one, however large the file.

use std::borrow::Cow;
use std::ops::Range;

use super::bytes::{Cursor, array_at, u16_in};
use super::source::Source;

const MAX_CODE_BITS: usize = 32;
/// In place of a pair's second symbol, it marks a symbol that is one value.
const NO_SYMBOL: usize = 0xfff;
/// No symbol stands for more values.
const MAX_RUN: usize = 256;
/// A block's number and an offset into it.
const SPARSE_ENTRY_BYTES: usize = 6;
const MAX_BLOCK_BYTES: usize = 1 << 16;
const MAX_BLOCK_VALUES: usize = 1 << 16;
/// How many blocks on each side of one with a run of zeros are checked with it.
const NEIGHBOURS: usize = 4;

/// A compressed list of values. The header gives the sizes of its three parts, which come later in the file.
pub struct Pairs {
    values: u64,
    blocks: usize,
    block_bytes: usize,
    /// The sparse index has an entry for the middle of each span of this many values.
    span: u64,
    shortest_code: usize,
    longest_code: usize,
    /// For each length of code from the shortest: the least such code, in the high bits, and its symbol.
    codes: Vec<(u64, usize)>,
    symbols: Vec<Symbol>,
    /// The sparse index, each block's number of values less one, and the blocks.
    sizes: [usize; 3],
    starts: [usize; 3],
}

/// A value whose place is known: the first, one that the sparse index names, or the one after the last.
struct Landmark {
    index: u64,
    block: usize,
    /// How many values come before it in its block.
    offset: u64,
}

#[derive(Clone, Copy)]
struct Symbol {
    /// The first of the pair, or the value.
    left: u16,
    right: u16,
    /// How many values it stands for.
    run: u16,
}

impl Pairs {
    pub fn read_header(cursor: &mut Cursor, values: u64) -> Option<Self> {
        let block_bytes = 1_usize.checked_shl(cursor.byte()?.into()).filter(|&it| it <= MAX_BLOCK_BYTES)?;
        let span = 1_u32.checked_shl(cursor.byte()?.into())?.into();
        let (spare_blocks, blocks) = (cursor.number(1)?, cursor.number(4)?);
        let (longest_code, shortest_code) = (cursor.number(1)?, cursor.number(1)?);
        if shortest_code == 0 || shortest_code > longest_code || longest_code > MAX_CODE_BITS {
            return None;
        }
        let first_symbols: Option<Vec<_>> =
            (shortest_code..=longest_code).map(|_| cursor.number(2)).collect();
        let codes = least_codes(&first_symbols?, shortest_code)?;
        let count = cursor.number(2)?;
        let symbols = read_symbols(cursor.take(3 * count)?)?;
        cursor.take(count % 2)?;
        let sizes = [
            usize::try_from(values.div_ceil(span)).ok()?.checked_mul(SPARSE_ENTRY_BYTES)?,
            blocks.checked_add(spare_blocks)?.checked_mul(2)?,
            blocks.checked_mul(block_bytes)?,
        ];
        Some(Self {
            values,
            blocks,
            block_bytes,
            span,
            shortest_code,
            longest_code,
            codes,
            symbols,
            sizes,
            starts: [0; 3],
        })
    }

    /// Notes that one of the three parts starts at the cursor.
    pub fn place(&mut self, part: usize, cursor: &mut Cursor) -> Option<()> {
        self.starts[part] = cursor.reserve(self.sizes[part])?;
        Some(())
    }

    pub fn get(&self, file: &Source, index: u64) -> Option<usize> {
        let stretch = index.saturating_add(self.span / 2) / self.span;
        let mut blocks = self.blocks_of(file, stretch)?.into_iter();
        let (block, first, count) = blocks.find(|&(_, first, count)| index < first + count as u64)?;
        let bytes = self.read_block(file, block)?;
        let (mut symbol, mut offset) =
            self.decode(&bytes, block, count, index.checked_sub(first)? as usize)?;
        // Zeros are a valid code, and may make the right count by chance. A hole in a file spans many blocks.
        if bytes.as_chunks::<8>().0.contains(&[0; 8]) {
            self.check_blocks(
                file,
                block.saturating_sub(NEIGHBOURS)..self.blocks.min(block + NEIGHBOURS + 1),
            )?;
        }
        while symbol.run > 1 {
            let left = self.symbols[usize::from(symbol.left)];
            (symbol, offset) = match offset.checked_sub(left.run.into()) {
                None => (left, offset),
                Some(rest) => (self.symbols[usize::from(symbol.right)], rest),
            };
        }
        Some(symbol.left.into())
    }

    /// Checks all that any lookup would.
    pub fn check(&self, file: &Source) -> Option<()> {
        for stretch in 0..=(self.values - 1 + self.span / 2) / self.span {
            self.blocks_of(file, stretch)?;
        }
        self.check_blocks(file, 0..self.blocks)
    }

    fn check_blocks(&self, file: &Source, blocks: Range<usize>) -> Option<()> {
        let counts = file.read(self.starts[1] + 2 * blocks.start, 2 * blocks.len())?;
        for (nth, block) in blocks.enumerate() {
            self.decode(&self.read_block(file, block)?, block, u16_in(&counts, nth)? + 1, 0)?;
        }
        Some(())
    }

    /// With eight bytes more, the window from which a code is read. The checksum leaves room after the last block.
    fn read_block<'a>(&self, file: &'a Source, block: usize) -> Option<Cow<'a, [u8]>> {
        file.read(self.starts[2] + block * self.block_bytes, self.block_bytes + 8)
    }

    /// The blocks from one landmark to the next: each one's number, the index of its first value, and its count.
    /// `None` unless the counts add up to the distance between the landmarks.
    fn blocks_of(&self, file: &Source, stretch: u64) -> Option<Vec<(usize, u64, usize)>> {
        let (from, to) = (self.landmark(file, stretch)?, self.landmark(file, stretch + 1)?);
        let end = self.blocks.min(to.block.checked_add(1)?);
        let length = end.checked_sub(from.block).filter(|&length| length as u64 <= self.span + 1)?;
        let counts = file.read(self.starts[1] + 2 * from.block, 2 * length)?;
        let (mut blocks, mut first) = (Vec::with_capacity(length), from.index.checked_sub(from.offset)?);
        for block in from.block..end {
            let count = u16_in(&counts, block - from.block)? + 1;
            blocks.push((block, first, count));
            if block < to.block {
                first += count as u64;
            }
        }
        (first + to.offset == to.index).then_some(blocks)
    }

    fn landmark(&self, file: &Source, number: u64) -> Option<Landmark> {
        let Some(entry) = number.checked_sub(1) else {
            return Some(Landmark { index: 0, block: 0, offset: 0 });
        };
        let index = entry * self.span + self.span / 2;
        if index >= self.values {
            return Some(Landmark { index: self.values, block: self.blocks, offset: 0 });
        }
        let bytes = file.read(self.starts[0] + entry as usize * SPARSE_ENTRY_BYTES, SPARSE_ENTRY_BYTES)?;
        let mut entry = Cursor { bytes: &bytes, offset: 0 };
        Some(Landmark { index, block: entry.number(4)?, offset: entry.number(2)? as u64 })
    }

    /// The symbol that holds the value at `offset` in a block, and the value's offset in that symbol. `None` unless
    /// `count` values fill the block. Its last symbol may stand for more values than are left.
    fn decode(&self, bytes: &[u8], block: usize, count: usize, offset: usize) -> Option<(Symbol, usize)> {
        let (mut bit, mut decoded, mut found) = (0, 0, None);
        while decoded < count {
            let window = u64::from_be_bytes(array_at(bytes, bit / 8)?) << (bit % 8);
            let longer = self.codes.iter().position(|&(least, _)| window >= least)?;
            let ((least, first_symbol), length) = (self.codes[longer], self.shortest_code + longer);
            let symbol =
                self.symbols.get(first_symbol.checked_add(((window - least) >> (64 - length)) as usize)?)?;
            if decoded <= offset {
                found = Some((*symbol, offset - decoded));
            }
            (bit, decoded) = (bit + length, decoded + usize::from(symbol.run));
        }
        let spare_bits = (8 * self.block_bytes).checked_sub(bit)?;
        let is_full =
            spare_bits < self.longest_code || count + MAX_RUN > MAX_BLOCK_VALUES || block + 1 == self.blocks;
        if is_full { found } else { None }
    }
}

/// The longest codes start from zero, and each shorter length starts where the longer ones end.
fn least_codes(first_symbols: &[usize], shortest: usize) -> Option<Vec<(u64, usize)>> {
    let (mut codes, mut least) = (vec![(0, *first_symbols.last()?)], 0);
    for (longer, pair) in first_symbols.windows(2).enumerate().rev() {
        least = (least + pair[0].checked_sub(pair[1])? as u64) / 2;
        codes.push((least << (64 - shortest - longer), pair[0]));
    }
    codes.reverse();
    Some(codes)
}

/// Three bytes hold two numbers of twelve bits.
fn read_symbols(bytes: &[u8]) -> Option<Vec<Symbol>> {
    let unpack = |&[low, middle, high]: &[u8; 3]| {
        let both = u32::from_le_bytes([low, middle, high, 0]);
        Symbol { left: (both & 0xfff) as u16, right: (both >> 12) as u16, run: 0 }
    };
    let mut symbols: Vec<_> = bytes.as_chunks().0.iter().map(unpack).collect();
    for index in 0..symbols.len() {
        measure_run(&mut symbols, index, 0)?;
    }
    Some(symbols)
}

/// `None` for a symbol that is made of itself, or of one that does not exist.
fn measure_run(symbols: &mut [Symbol], index: usize, depth: usize) -> Option<u16> {
    let Symbol { left, right, run } = *symbols.get(index).filter(|_| depth <= MAX_RUN)?;
    let run = match run {
        0 if usize::from(right) == NO_SYMBOL => 1,
        0 => measure_run(symbols, left.into(), depth + 1)? + measure_run(symbols, right.into(), depth + 1)?,
        known => known,
    };
    symbols[index].run = run;
    (usize::from(run) <= MAX_RUN).then_some(run)
}
