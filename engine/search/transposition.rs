//! The transposition table (TT), shared by all threads without locks.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lucena::support::{Error, Result};
use memmap2::MmapMut;

use super::Bound;
use super::moves::PackedMove;
use super::score::{FIFTY_MOVES, NO_SCORE, is_decisive, is_mate, mating_in};
use crate::{cpu, huge_pages};

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
pub const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;

#[derive(Clone, Copy, Debug)]
pub struct TtEntry {
    pub mv: PackedMove,
    pub score: i32,
    /// `None` if only the static evaluation is stored.
    pub bound: Option<Bound>,
    /// Before correction.
    pub raw_eval: i32,
    pub depth: i32,
    /// The position has been on a principal variation.
    pub was_pv: bool,
}

impl TtEntry {
    pub const NONE: Self = Self {
        mv: PackedMove::NONE,
        score: NO_SCORE,
        bound: None,
        raw_eval: NO_SCORE,
        depth: -1,
        was_pv: false,
    };

    /// Whether the stored bound proves on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn is_conclusive(&self, threshold: i32) -> bool {
        self.bound.is_some_and(|bound| bound.is_conclusive(self.score, threshold))
    }

    /// Whether the score is a mate that may come after the fifty-move limit, given the halfmove `clock` at `ply`.
    #[inline(always)]
    pub fn mates_too_late(&self, clock: u8, ply: usize) -> bool {
        is_mate(self.score) && self.score.abs() < mating_in(ply + FIFTY_MOVES - usize::from(clock))
    }

    /// Mate and tablebase scores are stored relative to this node, since it may be reached at another ply.
    #[inline(always)]
    fn pack(self, ply: usize, age: u8) -> u64 {
        let score =
            if is_decisive(self.score) { self.score + self.score.signum() * ply as i32 } else { self.score };
        let flags = self.bound.map_or(0, |bound| bound as u8) | u8::from(self.was_pv) << 2 | age << 3;
        u64::from(self.mv.0)
            | u64::from(score as u16) << 16
            | u64::from(self.raw_eval as u16) << 32
            | u64::from((self.depth + 2) as u8) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(data: u64, ply: usize) -> Self {
        let score = i32::from((data >> 16) as i16);
        Self {
            mv: PackedMove(data as u16),
            score: if is_decisive(score) { score - score.signum() * ply as i32 } else { score },
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [(data >> 56) as usize % 4],
            raw_eval: i32::from((data >> 32) as i16),
            depth: depth_of(data),
            was_pv: data >> 58 & 1 != 0,
        }
    }
}

/// An empty slot has a depth of −2, below every real one.
#[inline(always)]
fn depth_of(data: u64) -> i32 {
    i32::from((data >> 48) as u8) - 2
}

#[inline(always)]
fn age_of(data: u64) -> u8 {
    (data >> 59) as u8
}

/// Lockless hashing: key bits mixed with the data, so that an entry torn by two threads matches no position.
#[inline(always)]
fn check(key: u64, data: u64) -> u64 {
    (key ^ data.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CHECK_BITS)) & CHECK_MASK
}

#[repr(align(32))]
struct Cluster {
    checks: AtomicU64,
    slots: [AtomicU64; WAYS],
}

impl Cluster {
    /// The slot that holds this key, and its data.
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, u64)> {
        let checks = self.checks.load(Relaxed);
        for (way, slot) in self.slots.iter().enumerate() {
            let data = slot.load(Relaxed);
            if checks >> (way * CHECK_BITS) & CHECK_MASK == check(key, data) && data != 0 {
                return Some((way, data));
            }
        }
        None
    }
}

pub struct TranspositionTable {
    memory: MmapMut,
    age: u8,
}

impl TranspositionTable {
    /// Falls back to the smallest table if the allocation fails.
    pub fn new(megabytes: u32) -> Self {
        let memory = allocate(megabytes).or_else(|_| allocate(1)).expect("no memory at all");
        Self { memory, age: 0 }
    }

    pub fn resize(&mut self, megabytes: u32) -> Result<()> {
        if byte_count(megabytes) != self.bytes() {
            self.memory = allocate(megabytes)?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.memory.len()
    }

    pub fn clear(&mut self) {
        self.memory.fill(0);
        self.age = 0;
    }

    /// Starts a new generation. Entries of older ones are replaced first.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn clusters(&self) -> &[Cluster] {
        // SAFETY: a mapping begins at a page, any bytes are a cluster, and only `&mut self` reads them as bytes.
        unsafe {
            std::slice::from_raw_parts(self.memory.as_ptr().cast(), self.bytes() / size_of::<Cluster>())
        }
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        let clusters = self.clusters();
        &clusters[((u128::from(key) * clusters.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> TtEntry {
        self.cluster(key).find(key).map_or(TtEntry::NONE, |(_, data)| TtEntry::unpack(data, ply))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        /// An entry of this search is overwritten only by an exact score, or by one that is nearly as deep.
        const DEPTH_SLACK: i32 = 4;
        /// For replacement, each generation of age counts as this many plies of depth.
        const PLIES_PER_AGE: i32 = 4;

        let cluster = self.cluster(key);
        let way = if let Some((way, old)) = cluster.find(key) {
            let depth = entry.depth + DEPTH_SLACK + 2 * i32::from(entry.was_pv);
            if entry.bound != Some(Bound::Exact) && age_of(old) == self.age && depth <= depth_of(old) {
                return;
            }
            if !entry.mv.is_some() {
                entry.mv = PackedMove(old as u16);
            }
            way
        } else {
            let (mut victim, mut min_worth) = (0, i32::MAX);
            for (way, slot) in cluster.slots.iter().enumerate() {
                let data = slot.load(Relaxed);
                let worth =
                    depth_of(data) - PLIES_PER_AGE * i32::from(self.age.wrapping_sub(age_of(data)) % AGES);
                victim = select_unpredictable(worth < min_worth, way, victim);
                min_worth = min_worth.min(worth);
            }
            victim
        };
        let (data, shift) = (entry.pack(ply, self.age), way * CHECK_BITS);
        let others = cluster.checks.load(Relaxed) & !(CHECK_MASK << shift);
        cluster.slots[way].store(data, Relaxed);
        cluster.checks.store(others | check(key, data) << shift, Relaxed);
    }

    /// UCI's `hashfull`: of a thousand slots, how many this search has filled.
    pub fn hashfull(&self) -> u32 {
        let sample = self.clusters().iter().flat_map(|cluster| &cluster.slots).take(1000);
        sample.map(|slot| slot.load(Relaxed)).filter(|&data| data != 0 && age_of(data) == self.age).count()
            as u32
    }
}

fn byte_count(megabytes: u32) -> usize {
    (megabytes.max(1) as usize).saturating_mul(1 << 20)
}

fn allocate(megabytes: u32) -> Result<MmapMut> {
    let mut memory = huge_pages::map(byte_count(megabytes))
        .map_err(|_| Error::run(format!("there is not enough memory for a hash table of {megabytes} MB")))?;
    // Touches every page now, so that the first search takes no page faults.
    memory.fill(0);
    Ok(memory)
}
