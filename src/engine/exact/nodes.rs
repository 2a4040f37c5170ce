//! Numbers the states of a game. They are told apart by all that they feed to a hasher, which is far
//! smaller than a state, and quicker to compare.

use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

#[derive(Default)]
pub struct Nodes {
    numbers: FxHashMap<Box<[u64]>, u32>,
    words: Words,
}

#[derive(Default)]
struct Words(Vec<u64>);

impl Nodes {
    /// A state's number, and whether it is new.
    #[inline(always)]
    pub fn number(&mut self, state: &impl Hash) -> (u32, bool) {
        self.words.0.clear();
        state.hash(&mut self.words);
        if let Some(known) = self.numbers.get(&self.words.0[..]) {
            return (*known, false);
        }
        let number = self.numbers.len() as u32;
        self.numbers.insert(self.words.0[..].into(), number);
        (number, true)
    }
}

impl Hasher for Words {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0.push(u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("the words are read, and never made into one")
    }
}
