//! Exact chances.

use num_bigint::BigUint;
use rules::odds::Amount;
use std::fmt;

/// So many out of a power of six. Unlike a general fraction, it needs no common divisor found at each step.
#[derive(Clone, Debug, Default)]
pub struct Fraction {
    count: BigUint,
    power: u32,
}

impl Amount for Fraction {
    fn sixths(count: i32) -> Self {
        Self { count: count.unsigned_abs().into(), power: 1 }
    }

    fn plus(self, other: &Self) -> Self {
        let six_to = |power: u32| BigUint::from(6_u8).pow(power);
        match self.power.cmp(&other.power) {
            _ if self.count == BigUint::ZERO => other.clone(),
            std::cmp::Ordering::Equal => Self { count: self.count + &other.count, ..self },
            std::cmp::Ordering::Less => Self {
                count: self.count * six_to(other.power - self.power) + &other.count,
                power: other.power,
            },
            std::cmp::Ordering::Greater => other.clone().plus(&self),
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self { count: &self.count * &other.count, power: self.power + other.power }
    }
}

/// In lowest terms.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut above, mut below) = (self.count.clone(), BigUint::from(1_u8));
        for prime in [2_u32, 3] {
            let mut left = self.power;
            while left > 0 && &above % prime == BigUint::ZERO {
                (above, left) = (above / prime, left - 1);
            }
            below *= BigUint::from(prime).pow(left);
        }
        if below == BigUint::from(1_u8) { write!(f, "{above}") } else { write!(f, "{above}/{below}") }
    }
}
