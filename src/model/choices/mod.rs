//! What a search chooses among. A choice is a key of a plan with its value, so a designer could have written it.

mod keys;
mod menu;
mod options;

use crate::Formula;
use crate::formula::{self, PlayName, Property, Term};
use crate::keys::{Names, Scope};
use crate::scenario::{PlanKey, Side, Weights};
use crate::spec::{Stance, Tactic, Targeting};
pub use keys::keys;
pub use menu::{Tweak, has_any, kinds, tweaks};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What stands for the first of a choice's names in its formula and its words. The next is `NAME1`.
pub const NAME: &str = "NAME";

/// The units of one id in one squad, which follow one plan.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    pub squad: usize,
    pub id: Arc<str>,
}

/// All that a side has chosen. It goes by ids, so it carries over to a battle of other numbers and builds.
pub type SidePlan = BTreeMap<(Kind, PlanKey), Choice>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub setting: Setting,
    /// What the unit then does, as in "closes to melee". For a `use`, it follows "uses ITEM".
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Formula(Template),
    Stance(Stance),
    Zone(char),
    Target(Targeting),
    Order(Tactic),
    Weights(Weights),
}

/// A formula's text, with the file's own names kept apart, since no text could name some of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    pub text: String,
    pub names: Vec<Property>,
}

impl Kind {
    /// Indices into the side's units. A leader is listed apart from its copies.
    pub fn units(&self, side: &Side) -> Vec<usize> {
        let is_meant = |index: &usize| {
            let unit = &side.units[*index];
            unit.squad == self.squad && is_id(&side.groups[unit.group].0, &self.id)
        };
        (0..side.units.len()).filter(is_meant).collect()
    }
}

/// A study sets one side's copies of a unit apart by a dot after their id.
pub(crate) fn is_id(own: &str, id: &str) -> bool {
    own.trim_end_matches('.') == id.trim_end_matches('.')
}

impl Template {
    pub fn parse(&self) -> Formula {
        let meaning = |name: &str, span| match name.split_once(NAME) {
            Some((whose, index)) => {
                let property = self.names[index.parse().unwrap_or(0)].clone();
                let name =
                    if whose.is_empty() { PlayName::Holder(property) } else { PlayName::Other(property) };
                Ok(Term::InPlay(name, span))
            }
            None => Names::default().meaning(name, span, Scope::Plan),
        };
        let term = formula::parse(&self.text, false, &meaning).expect("the menu's formulas are sound");
        Formula { term, ..Formula::default() }
    }

    /// Puts its names into its text, or into words about it.
    pub fn fill(&self, text: &str, say: impl Fn(&Property) -> String) -> String {
        let mut parts = text.split(NAME);
        let first = parts.next().unwrap_or_default().to_string();
        parts.fold(first, |filled, part| {
            let index = part.chars().next().and_then(|digit| digit.to_digit(10));
            filled + &say(&self.names[index.unwrap_or(0) as usize]) + &part[usize::from(index.is_some())..]
        })
    }
}
