//! Each tool's order of the openings for a seed, on which all the workers of a distributed test must agree.

use super::tool::Tool;

pub fn shuffle<T>(items: &mut [T], tool: Tool, seed: u64) {
    let mut next: Box<dyn FnMut() -> u64> = match tool {
        Tool::Fastchess => {
            let mut twister = rand_mt::Mt64::new(seed);
            Box::new(move || twister.next_u64())
        }
        Tool::Cutechess => {
            let mut twister = OddTwister::new(seed as u32);
            Box::new(move || twister.next().into())
        }
    };
    for first in 0..items.len() {
        items.swap(first, first + (next() % (items.len() - first) as u64) as usize);
    }
}

/// MT19937, with the constants of Matsumoto and Nishimura, but for one step: where the standard joins a word's top bit
/// to the next word, cutechess-cli adds its lowest bit. So no crate gives its numbers.
struct OddTwister {
    /// The last 624 words, the oldest first.
    words: std::collections::VecDeque<u32>,
}

impl OddTwister {
    fn new(seed: u32) -> Self {
        let next = |word: &mut u32, index| {
            let following = (*word ^ (*word >> 30)).wrapping_mul(1_812_433_253).wrapping_add(index);
            Some(std::mem::replace(word, following))
        };
        Self { words: (1..=624).scan(seed, next).collect() }
    }

    fn next(&mut self) -> u32 {
        let joined = (self.words[0] & 1) + (self.words[1] & 0x7fff_ffff);
        let word = self.words[397] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        self.words.pop_front();
        self.words.push_back(word);
        let tempered = word ^ (word >> 11);
        let tempered = tempered ^ ((tempered << 7) & 0x9d2c_5680);
        let tempered = tempered ^ ((tempered << 15) & 0xefc6_0000);
        tempered ^ (tempered >> 18)
    }
}

#[test]
fn the_first_opening_is_drawn_by_the_first_number_of_the_cpp_standards_generator() {
    let mut openings: Vec<u64> = (0..1000).collect();
    shuffle(&mut openings, Tool::Fastchess, 5489);
    assert_eq!(openings[0], 14_514_284_786_278_117_030 % 1000);
}
