//! A skill check, and the roll that may oppose it.

use super::Reroll;
use crate::keys::{Key, dr, key, pool, table, whole};
use crate::{Formula, Placed, limits};

table! {
    pub struct Check as "a key of a check" {
        /// The unit that rolls; not needed for a plain number of dice.
        unit: Option<Placed<String>> = key(),
        /// The dice, as a number or a formula.
        pool: Option<Formula> = pool().instead_of("talent"),
        /// In place of a pool: a talent, rolled with its attribute.
        talent: Option<Placed<String>> = key().instead_of("pool"),
        /// The face that a die needs, from 2 to 6.
        dr: Formula = dr().required(),
        /// The successes that it takes.
        need: i32 = whole(1, limits::DICE).or(1),
        /// The dice that are rolled once more.
        reroll: Reroll = key().or("none"),
        /// The most successes that count; any number if left out.
        limit: Option<Formula> = Key { bounds: (1, limits::DICE.into()), ..pool() },
        /// A roll whose successes are subtracted first.
        against: Option<Placed<Opponent>> = key(),
    }

    pub struct Opponent as "a key of an opposing roll" {
        /// The unit that rolls; not needed for a plain number of dice.
        unit: Option<Placed<String>> = key(),
        /// The dice, as a number or a formula.
        pool: Option<Formula> = pool().instead_of("talent"),
        /// In place of a pool: a talent, rolled with its attribute.
        talent: Option<Placed<String>> = key().instead_of("pool"),
        /// The face that a die needs; the check's own if left out.
        dr: Option<Formula> = dr(),
        /// The dice that are rolled once more.
        reroll: Reroll = key().or("none"),
        /// The most successes that count; any number if left out.
        limit: Option<Formula> = Key { bounds: (1, limits::DICE.into()), ..pool() },
    }
}
