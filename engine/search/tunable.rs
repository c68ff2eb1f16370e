//! The macro that declares search parameters. Each becomes a function, which is a constant in the normal build.
//! With the cargo feature `tune` it reads a variable instead, which a UCI option sets.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Groups of `name = default, min..=max;`. Every value in a range must be safe to search with.
macro_rules! tunable {
    ($($(#[$group_doc:meta])* $group:ident {
        $($(#[$doc:meta])* $name:ident = $default:literal, $min:literal..=$max:literal;)+
    })+) => {
        $($(#[$group_doc])* pub mod $group {$(
            const _: () = assert!($min <= $default && $default <= $max);

            $(#[$doc])*
            #[cfg(not(feature = "tune"))]
            #[inline(always)]
            pub const fn $name() -> i32 {
                $default
            }

            #[cfg(feature = "tune")]
            #[inline(always)]
            pub fn $name() -> i32 {
                $name::TUNABLE.get()
            }

            #[cfg(feature = "tune")]
            pub(super) mod $name {
                use crate::search::tunable::Tunable;
                const NAME: &str = concat!(stringify!($group), "_", stringify!($name));
                pub static TUNABLE: Tunable = Tunable::new(NAME, $default, $min..=$max);
            }
        )+})+

        #[cfg(feature = "tune")]
        pub static TUNABLES: &[&super::tunable::Tunable] = &[$($(&$group::$name::TUNABLE,)+)+];
    };
}

/// An array of parameters, which is a constant in the normal build.
macro_rules! list {
    ($($number:expr),+) => {{
        #[cfg(not(feature = "tune"))]
        let list = const { [$($number),+] };
        #[cfg(feature = "tune")]
        let list = [$($number),+];
        list
    }};
}

pub(super) use {list, tunable};

#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i32>,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub const fn new(name: &'static str, default: i32, range: std::ops::RangeInclusive<i32>) -> Self {
        Self { name, range, value: AtomicI32::new(default) }
    }

    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }

    /// Its line in OpenBench's list: `name, int, start, min, max, c_end, r_end`.
    pub fn spsa_line(&self) -> String {
        const STEPS_IN_RANGE: f64 = 20.0;
        const LEARNING_RATE: f64 = 0.002;
        let (min, max) = (self.range.start(), self.range.end());
        let step = (f64::from(max - min) / STEPS_IN_RANGE).max(0.5);
        format!("{}, int, {}, {min}, {max}, {step}, {LEARNING_RATE}", self.name, self.get())
    }
}
