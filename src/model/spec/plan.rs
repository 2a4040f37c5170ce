//! How one kind of unit fights, as a file says it.

use super::{Stance, Targeting};
use crate::keys::{Key, Scope, choice, key, table, whole};
use crate::scenario::Decision;
use crate::{Formula, Placed, limits};
use std::collections::BTreeMap;

choice! {
    #[derive(PartialOrd, Ord)]
    pub enum Play { Simple = "simple", Sensible = "sensible", Smart = "smart" }
}

/// By the unit's id.
pub type Plans = BTreeMap<String, Placed<Plan>>;

pub(super) fn in_plan(least: i32, most: i32) -> Key {
    Key { scope: Scope::Plan, ..whole(least, most) }
}

fn test() -> Key {
    in_plan(-limits::AMOUNT, limits::AMOUNT)
}

table! {
    pub struct Plan as "a key of a plan" {
        /// It advances in place of attacking until the nearest enemy is this near; its reach if left out.
        close_to: Option<Formula> = in_plan(0, limits::PACES),
        /// It advances only while this holds: "round > 3 or threatened".
        advance_if: Option<Formula> = test(),
        /// It attacks only while this holds: "not hidden or round > 2".
        attack_if: Option<Formula> = test(),
        /// On the line, the paces that it steps ahead when it stands level with an ally at the front.
        bait: Option<Formula> = in_plan(0, limits::PACES),
        /// Only the targets for which this is highest are attacked; as its squad if left out.
        prefer: Option<Formula> = test(),
        /// Whom it attacks first; as its squad if left out.
        target: Option<Placed<Targeting>> = key(),
        /// When it uses a medkit; when bleeding, or down to half health, if left out.
        medkit_if: Option<Formula> = test(),
        /// By item, when it uses that one's actions, its special attack and its modifiers that spend: "crowd >= 2".
        r#use: BTreeMap<String, Formula> = test(),
        /// How it moves; as its squad if left out.
        stance: Option<Placed<Stance>> = key(),
        /// The zone of the map that it makes for, or "" for none; as its squad if left out.
        goes_to: Option<Placed<String>> = key(),
        /// Whether it goes round when the short way on a map is blocked; in all but simple play if left out.
        goes_round: Option<bool> = key(),
    }
}

impl Plan {
    /// Equal for plans that say the same.
    pub fn texts(&self) -> Vec<Option<String>> {
        let formulas = Decision::ALL.map(|decision| self.formula(decision).map(|it| it.text.clone()));
        let uses = self.r#use.iter().map(|(item, when)| Some(format!("{item} = {}", when.text)));
        let words = [
            self.target.as_deref().map(Targeting::to_string),
            self.stance.as_deref().map(Stance::to_string),
            self.goes_to.as_deref().cloned(),
            self.goes_round.map(|it| it.to_string()),
        ];
        formulas.into_iter().chain(words).chain(uses).collect()
    }

    pub fn formula(&self, decision: Decision) -> Option<&Formula> {
        match decision {
            Decision::CloseTo => &self.close_to,
            Decision::AdvanceIf => &self.advance_if,
            Decision::AttackIf => &self.attack_if,
            Decision::Bait => &self.bait,
            Decision::Prefer => &self.prefer,
            Decision::MedkitIf => &self.medkit_if,
        }
        .as_ref()
    }
}
