//! Reading numbers from a file that may end anywhere.

pub fn array_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

/// One of a list of little-endian 16-bit numbers.
pub fn u16_in(list: &[u8], index: usize) -> Option<usize> {
    Some(u16::from_le_bytes(array_at(list, index.checked_mul(2)?)?).into())
}

pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.bytes.get(self.reserve(length)?..self.offset)
    }

    pub fn byte(&mut self) -> Option<u8> {
        Some(self.take(1)?[0])
    }

    /// A little-endian number of up to four bytes.
    pub fn number(&mut self, width: usize) -> Option<usize> {
        Some(self.take(width)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Passes over a part that may lie beyond its bytes, and gives the part's start.
    pub fn reserve(&mut self, length: usize) -> Option<usize> {
        let end = self.offset.checked_add(length).filter(|&end| isize::try_from(end).is_ok())?;
        Some(std::mem::replace(&mut self.offset, end))
    }

    pub fn align(&mut self, multiple: usize) {
        self.offset = self.offset.next_multiple_of(multiple);
    }
}
