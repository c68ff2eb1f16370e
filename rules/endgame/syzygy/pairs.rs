//! The compression. A symbol stands for one value or for a pair of symbols, and blocks of a fixed size hold
//! symbols in a canonical Huffman code. A sparse index leads to a block near the wanted value.

use std::ops::Range;

use super::bytes::{Cursor, array_at, u16_in};

const MAX_CODE_BITS: usize = 32;
/// In place of a pair's second symbol, it marks a symbol that is one value.
const NO_SYMBOL: usize = 0xfff;
/// No symbol stands for more values.
const MAX_RUN: usize = 256;
/// A block's number and an offset into it.
const SPARSE_ENTRY_BYTES: usize = 6;

/// A compressed list of values. The header gives the sizes of its three parts, which come later in the file.
#[derive(Default)]
pub struct Pairs {
    block_bytes: usize,
    /// The sparse index has an entry for the middle of each span of this many values.
    span: u64,
    shortest_code: usize,
    /// For each length of code from the shortest: the least such code, in the high bits, and its symbol.
    codes: Vec<(u64, usize)>,
    symbols: Vec<Symbol>,
    /// The sparse index, each block's number of values less one, and the blocks.
    sizes: [usize; 3],
    parts: [Range<usize>; 3],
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
        let block_bytes = 1_usize.checked_shl(cursor.byte()?.into())?;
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
        cursor.skip(count % 2)?;
        let sizes = [
            usize::try_from(values.div_ceil(span)).ok()?.checked_mul(SPARSE_ENTRY_BYTES)?,
            blocks.checked_add(spare_blocks)?.checked_mul(2)?,
            blocks.checked_mul(block_bytes)?,
        ];
        Some(Self { block_bytes, span, shortest_code, codes, symbols, sizes, ..Self::default() })
    }

    /// Notes that one of the three parts starts at the cursor.
    pub fn place(&mut self, part: usize, cursor: &mut Cursor) -> Option<()> {
        self.parts[part] = cursor.skip(self.sizes[part])?;
        Some(())
    }

    pub fn get(&self, file: &[u8], index: u64) -> Option<usize> {
        let (block, mut offset) = self.locate(file, index)?;
        let start = block.checked_mul(self.block_bytes).filter(|&start| start < self.sizes[2])?;
        let (block, mut bit) = (&file[self.parts[2].start + start..], 0);
        let mut symbol = loop {
            let window = u64::from_be_bytes(array_at(block, bit / 8)?) << (bit % 8);
            let longer = self.codes.iter().position(|&(least, _)| window >= least)?;
            let ((least, first_symbol), length) = (self.codes[longer], self.shortest_code + longer);
            let symbol =
                self.symbols.get(first_symbol.checked_add(((window - least) >> (64 - length)) as usize)?)?;
            let Some(rest) = offset.checked_sub(symbol.run.into()) else { break symbol };
            (offset, bit) = (rest, bit + length);
        };
        while symbol.run > 1 {
            let left = &self.symbols[usize::from(symbol.left)];
            (symbol, offset) = match offset.checked_sub(left.run.into()) {
                None => (left, offset),
                Some(rest) => (&self.symbols[usize::from(symbol.right)], rest),
            };
        }
        Some(symbol.left.into())
    }

    /// The block that holds a value, and how many come before it there.
    fn locate(&self, file: &[u8], index: u64) -> Option<(usize, usize)> {
        let offset = usize::try_from(index / self.span).ok()?.checked_mul(SPARSE_ENTRY_BYTES)?;
        let mut entry = Cursor { bytes: &file[self.parts[0].clone()], offset };
        let mut block = entry.number(4)?;
        let mut offset = entry.number(2)? as i64 + (index % self.span) as i64 - (self.span / 2) as i64;
        let values_in = |block| Some(u16_in(&file[self.parts[1].clone()], block)? as i64 + 1);
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += values_in(block)?;
        }
        while offset >= values_in(block)? {
            offset -= values_in(block)?;
            block += 1;
        }
        Some((block, offset as usize))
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
