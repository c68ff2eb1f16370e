//! Memory in huge pages, for the tables that are read at random. With small pages, most reads would miss the TLB.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

const PAGE_BYTES: usize = 2 << 20;

/// Zeroed memory. It is mapped, since the allocator would not align it to a huge page.
pub fn map(bytes: usize) -> std::io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

pub struct HugeArray<T, const N: usize>(MmapMut, PhantomData<T>);

impl<T: Copy, const N: usize> HugeArray<T, N> {
    pub fn new(value: T) -> Self {
        let mut memory = map(size_of::<[T; N]>().next_multiple_of(PAGE_BYTES)).expect("no memory at all");
        for index in 0..N {
            // SAFETY: the mapping has room for the array, and begins at a page.
            unsafe { memory.as_mut_ptr().cast::<T>().add(index).write(value) };
        }
        Self(memory, PhantomData)
    }
}

impl<T, const N: usize> Deref for HugeArray<T, N> {
    type Target = [T; N];

    #[inline(always)]
    fn deref(&self) -> &[T; N] {
        // SAFETY: `new` has written every element.
        unsafe { &*self.0.as_ptr().cast() }
    }
}

impl<T, const N: usize> DerefMut for HugeArray<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; N] {
        // SAFETY: as in `deref`.
        unsafe { &mut *self.0.as_mut_ptr().cast() }
    }
}
