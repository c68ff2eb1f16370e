//! The material of an ending, as its books write it: `KRP v KR`.

use std::ops::RangeInclusive;

use lucena::support::excerpt;
use lucena::{Board, Color, Piece};

const ANY_NUMBER: u32 = 64;

#[derive(Clone)]
pub struct Material {
    text: String,
    /// How many of each kind of piece the own side may have, and then the enemy.
    counts: [[RangeInclusive<u32>; Piece::NUM]; 2],
}

impl Material {
    pub fn parse(text: &str) -> Result<Self, String> {
        let letters = text.to_lowercase().replace("vs", "v").replace(char::is_whitespace, "");
        let counts = letters.split_once('v').and_then(|(own, enemy)| Some([counts(own)?, counts(enemy)?]));
        let counts = counts.ok_or_else(|| {
            let cause = "write each side's king and pieces, as in `KRP v KR` or `KBP+ v KP*`";
            format!("`{}` is no material; {cause}", excerpt(text))
        })?;
        Ok(Self { text: excerpt(text), counts })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn fits(&self, board: &Board, own: Color) -> bool {
        [own, !own].into_iter().zip(&self.counts).all(|(side, counts)| {
            let mut pieces = Piece::ALL.into_iter().zip(counts);
            pieces.all(|(piece, count)| count.contains(&board.colored_pieces(side, piece).len()))
        })
    }
}

/// After a letter, `+` is one or more, and `*` any number.
fn counts(letters: &str) -> Option<[RangeInclusive<u32>; Piece::NUM]> {
    let mut bounds = [(0, 0); Piece::NUM];
    let mut letters = letters.chars().peekable();
    while let Some(letter) = letters.next() {
        let (min, max) = &mut bounds[Piece::try_from(letter).ok()? as usize];
        let sign = letters.next_if(|next| "+*".contains(*next));
        *min += u32::from(sign != Some('*'));
        *max += if sign.is_some() { ANY_NUMBER } else { 1 };
    }
    if bounds[Piece::King as usize] == (1, 1) { Some(bounds.map(|(min, max)| min..=max)) } else { None }
}
