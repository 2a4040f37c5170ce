//! Which parts of a battle play smart, and how it takes their plans.

use super::battle::{Battle, Side, Squad};
use super::plan::{SidePlan, Strategy, UnitPlan};
use crate::SideId;
use crate::spec::Play;
use std::sync::Arc;

impl Squad {
    #[inline(always)]
    pub fn is_smart(&self) -> bool {
        self.play == Play::Smart
    }
}

impl Side {
    pub fn is_smart(&self) -> bool {
        self.squads.iter().any(Squad::is_smart)
    }
}

impl Battle {
    pub fn needs_plans(&self) -> bool {
        self.sides.iter().any(|side| side.is_smart() && side.strategy.is_none())
    }

    pub fn plain_plan(&self, side: SideId) -> SidePlan {
        self.sides[side]
            .units
            .iter()
            .map(|unit| UnitPlan::plain(unit, self.sides[side.other()].groups.len()))
            .collect()
    }

    pub fn adopt(&mut self, side: SideId, strategy: Strategy) {
        for plan in strategy.mix.0.iter().flat_map(|(plan, _)| plan) {
            self.memory.round |= plan.reads_round();
            self.memory.moved |= plan.reads_moved();
        }
        self.sides[side].strategy = Some(Arc::new(strategy));
    }
}
