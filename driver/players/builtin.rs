//! The players that need no program: `random` and `greedy`.

use lucena::measures::value;
use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, Position};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::player::{Action, Fault, MoveRequest, Player, Seed};
use super::spec::{Kind, PlayerSpec};

pub struct Builtin {
    spec: PlayerSpec,
    /// A fixed algorithm, so that a seed plays the same on every machine.
    rng: Xoshiro256PlusPlus,
}

impl Builtin {
    pub fn new(spec: &PlayerSpec) -> Self {
        Self { spec: spec.clone(), rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }
}

impl Player for Builtin {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn new_game(&mut self, _opening: &Game, color: Color, seed: Seed) -> Result<(), Fault> {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed.for_player(self.spec.seed, color));
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        let position = request.game.position();
        let moves = if self.spec.kind == Kind::Greedy { greediest(position) } else { position.legal_moves() };
        let mv = moves.choose(&mut self.rng).ok_or_else(|| Error::run("there is no legal move"))?;
        Ok(Action::Move(*mv, None))
    }
}

/// The mates, or else the moves that gain the most material.
fn greediest(position: &Position) -> Vec<Move> {
    best_by(position, |mv| match position.after(mv).is_checkmate() {
        true => i32::MAX,
        false => position.captured_by(mv).map_or(0, value) + mv.promotion.map_or(0, |piece| value(piece) - 1),
    })
}

/// All the legal moves that share the highest score.
pub fn best_by<T: Ord + Copy>(position: &Position, mut score: impl FnMut(Move) -> T) -> Vec<Move> {
    let scored: Vec<_> = position.legal_moves().into_iter().map(|mv| (score(mv), mv)).collect();
    let best = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, mv)| mv).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greedy_mates_if_it_can_and_else_takes_the_most() {
        for (fen, best) in [
            ("6k1/5ppp/8/8/8/7r/6P1/R5K1 w - -", vec!["Ra8#"]),
            ("6k1/8/8/8/r7/7q/6P1/R5K1 w - -", vec!["gxh3"]),
            ("8/1P5k/8/8/r7/8/8/R5K1 w - -", vec!["b8=Q"]),
            ("7k/8/8/2n1b3/3P4/8/8/6K1 w - -", vec!["dxc5", "dxe5"]),
        ] {
            let position = Position::from_fen(fen).unwrap();
            assert_eq!(greediest(&position).iter().map(|&mv| position.san(mv)).collect::<Vec<_>>(), best);
        }
    }
}
