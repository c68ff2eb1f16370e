//! The players that need no program: `random` and `greedy`, and `exact` and `heuristic` for three-piece endgames.

use lucena::measures::value;
use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, Position};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::endgame::{Minimax, exact_score};
use super::player::{Action, Fault, MoveRequest, Player, Seed};
use super::spec::{Kind, PlayerSpec};

pub struct Builtin {
    spec: PlayerSpec,
    /// A fixed algorithm, so that a seed plays the same on every machine.
    rng: Xoshiro256PlusPlus,
    /// For `heuristic`, from its first move of a game.
    minimax: Option<Minimax>,
}

impl Builtin {
    /// A kind that is not built in plays as `exact` does, which gives a human's hints.
    pub fn new(spec: &PlayerSpec) -> Self {
        Self { spec: spec.clone(), rng: Xoshiro256PlusPlus::seed_from_u64(0), minimax: None }
    }

    /// One of the moves that it likes best.
    pub fn pick(&mut self, position: &Position) -> Option<Move> {
        let moves = match self.spec.kind {
            Kind::Random => position.legal_moves(),
            Kind::Greedy => greediest(position),
            Kind::Heuristic => {
                self.minimax.get_or_insert_with(|| Minimax::for_mover(position)).best_moves(position)
            }
            _ => best_by(position, |mv| exact_score(position, mv)),
        };
        moves.choose(&mut self.rng).copied()
    }

    fn plays_only_endgames(&self) -> bool {
        !matches!(self.spec.kind, Kind::Random | Kind::Greedy)
    }
}

impl Player for Builtin {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn check_opening(&self, opening: &Game) -> Result<()> {
        if self.plays_only_endgames() && opening.position().board().occupied().len() > 3 {
            return Err(Error::input(format!("{} plays only positions with three pieces", self.spec.name)));
        }
        Ok(())
    }

    fn new_game(&mut self, opening: &Game, color: Color, mut seed: Seed) -> Result<(), Fault> {
        self.check_opening(opening)?;
        // Without a seed, the endgame players break ties in the same way in every run.
        if self.plays_only_endgames() {
            seed.run.get_or_insert(0);
        }
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed.for_player(self.spec.seed, color));
        self.minimax = None;
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        let mv = self.pick(request.game.position()).ok_or_else(|| Error::run("there is no legal move"))?;
        Ok(Action::Move(mv, None))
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
