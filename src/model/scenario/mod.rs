//! A scenario as plain numbers and compiled formulas. Whatever cannot matter has been erased, so that
//! scenarios which must give the same results are equal.

mod ability;
mod battle;
mod campaign;
mod costs;
mod dice;
mod expr;
mod infiltration;
mod plain;
mod plan;
mod smart;
mod unit;

use super::spec::DiceRules;
pub use ability::*;
pub use battle::*;
pub use campaign::*;
pub use costs::*;
pub use dice::*;
pub use expr::*;
pub use infiltration::*;
pub use plan::*;
pub use unit::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scenario {
    Battle(Box<Battle>),
    Check(Check),
    Infiltration(Infiltration),
    Campaign(Box<Campaign>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    pub dice: DiceRules,
    pub roll: Roll,
    pub against: Roll,
    pub need: i32,
}

impl Scenario {
    pub fn needs_plans(&self) -> bool {
        match self {
            Self::Battle(battle) => battle.needs_plans(),
            Self::Campaign(campaign) => campaign.battles().any(Battle::needs_plans),
            _ => false,
        }
    }

    pub fn main_figure_name(&self) -> &'static str {
        match self {
            Self::Battle(_) => "score.a",
            Self::Check(_) | Self::Campaign(_) => "success",
            Self::Infiltration(_) => "goal",
        }
    }
}
