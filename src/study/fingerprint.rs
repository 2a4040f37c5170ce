//! A hash that stands in for a value.

use std::hash::{Hash, Hasher};

/// A fiftieth of the size of a scenario. With 128 bits, two never meet by chance.
pub fn fingerprint(value: &impl Hash) -> u128 {
    let mut print = Fingerprint(Fingerprint::ODD);
    value.hash(&mut print);
    print.0
}

struct Fingerprint(u128);

impl Fingerprint {
    /// The multiplier of the PCG generators.
    const ODD: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
}

impl Hasher for Fingerprint {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            let word = word.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte));
            self.0 = (self.0 ^ u128::from(word)).wrapping_mul(Self::ODD).rotate_left(64);
        }
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
