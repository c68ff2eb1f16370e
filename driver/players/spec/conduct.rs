//! Choices in how the driver deals with an engine, which no setting of a player names.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    /// The scoresheet keeps a UCI engine's output for each move.
    pub keeps_output: bool,
    /// Its option `Seed` is left alone, and not set for each game.
    pub keeps_own_seed: bool,
    /// An option that it does not list, or a value that it does not take, is not sent.
    pub withholds_bad_options: bool,
    /// A button is a bad option, whatever its value.
    pub refuses_buttons: bool,
    /// Its options are sent again before each game.
    pub repeats_options: bool,
    /// Its option `Ponder` is set even if it is not to ponder.
    pub always_sets_ponder: bool,
    /// It is sent `debug on`.
    pub debugs: bool,
    /// Every mate score is held to its PV, and not only the last.
    pub checks_every_mate: bool,
}
