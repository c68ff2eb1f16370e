//! `lucena book`: building, checking and showing opening books.

mod build;
mod check;
pub mod command;
mod filter;
pub mod probe;
mod soundness;
#[cfg(test)]
mod tests;
