//! What the hot loops need of the machine: its newest instructions, and large tables of a known size.

/// Runs `work` as it is compiled for the newest instructions that this processor has, since `cargo install`
/// builds for the oldest. Only inlined code gains, so the closure and what it calls are `#[inline(always)]`.
#[inline(always)]
pub fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        // SAFETY: the processor has AVX2 and BMI2, and with them come the older BMI1, LZCNT and POPCNT.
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
