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
mod unit;
mod weights;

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
pub use weights::*;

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
    /// Its own, or those of its stages.
    pub fn battles(&self) -> impl Iterator<Item = &Battle> {
        let (battle, campaign) = match self {
            Self::Battle(battle) => (Some(&**battle), None),
            Self::Campaign(campaign) => (None, Some(campaign.battles())),
            _ => (None, None),
        };
        battle.into_iter().chain(campaign.into_iter().flatten())
    }

    /// It plays the same, since costs only count the points.
    pub fn without_costs(&self) -> Self {
        let mut scenario = self.clone();
        let battles: Vec<&mut Battle> = match &mut scenario {
            Self::Battle(battle) => vec![battle],
            Self::Check(_) => Vec::new(),
            Self::Infiltration(it) => it.targets.iter_mut().flat_map(|target| &mut target.loud).collect(),
            Self::Campaign(campaign) => (campaign.scenes.iter_mut())
                .filter_map(|it| {
                    if let Play::Battle(battle, _) = &mut it.play { Some(&mut **battle) } else { None }
                })
                .collect(),
        };
        battles.into_iter().flat_map(|battle| &mut battle.sides).for_each(|side| side.costs = None);
        scenario
    }

    pub fn needs_plans(&self) -> bool {
        self.battles().any(Battle::needs_plans)
    }

    pub fn main_figure_name(&self) -> &'static str {
        match self {
            Self::Battle(_) => "score.a",
            Self::Check(_) | Self::Campaign(_) => "success",
            Self::Infiltration(_) => "goal",
        }
    }
}
