//! What the hot loops need of the machine: its newest instructions, and quick ways to memory.

#[cfg(target_arch = "x86_64")]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(target_arch = "x86_64")]
static HAS_AVX2: AtomicBool = AtomicBool::new(false);

/// Asks the processor what it can do. Until then, the slower code runs.
pub fn detect() {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;
        HAS_AVX2
            .store(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"), Relaxed);
    }
}

/// Runs `work` as it is compiled for the newest instructions that this processor has, since `cargo install`
/// builds for the oldest. Only inlined code gains, so the closure and what it calls are `#[inline(always)]`.
#[inline(always)]
pub fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if HAS_AVX2.load(Relaxed) {
        // SAFETY: `detect` has found every feature that the function enables.
        return unsafe { with_avx2(work) };
    }
    anywhere(work)
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
fn anywhere<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// An array that is never on the stack. Its length is known, so most of its bounds checks fall away.
pub fn on_heap<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}

/// Starts loading a value from memory, ahead of its use.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(value).cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
