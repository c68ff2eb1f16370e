//! What learners use: the solved endgames, the `endgame` and `play` commands, and the levels.

mod tables;
