//! CPU feature detection, function multiversioning and prefetching.

#[cfg(target_arch = "x86_64")]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(target_arch = "x86_64")]
static HAS_AVX2: AtomicBool = AtomicBool::new(false);

/// Detects the processor's features. Until it is called, the portable code runs.
pub fn detect() {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;
        HAS_AVX2
            .store(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"), Relaxed);
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn has_avx2() -> bool {
    HAS_AVX2.load(Relaxed)
}

/// `multiversion!(name, || work)` compiles the work twice, portably and for AVX2, and chooses at run time, since
/// `cargo install` targets baseline x86-64. A profiler shows the AVX2 copy as `name`. Only inlined code benefits,
/// so what the work calls is `#[inline(always)]`.
macro_rules! multiversion {
    ($name:ident, $($closure:tt)+) => {{
        #[inline(never)]
        fn portable<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn $name<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        let work = $crate::cpu::once(#[inline(always)] $($closure)+);
        match () {
            // SAFETY: `detect` has found every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            () if $crate::cpu::has_avx2() => unsafe { $name(work) },
            () => portable(work),
        }
    }};
}
pub(crate) use multiversion;

/// Gives the macro a place where a closure may have an attribute.
#[inline(always)]
pub fn once<T, F: FnOnce() -> T>(work: F) -> F {
    work
}

/// Builds a boxed array without putting it on the stack. Its fixed length saves most bounds checks.
pub fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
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
