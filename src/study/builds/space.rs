//! The builds that a search tries, by number.

use super::gear::Gear;
use super::legal::{Legal, Loadout};
use super::spending::Build;
use indexmap::IndexSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Space {
    pub stats: Vec<String>,
    /// What the rules allow each stat, before `requires` and `--fix`.
    pub bounds: Vec<RangeInclusive<i32>>,
    /// `None` where the unit keeps what it has.
    pub gear: Option<Arc<Gear>>,
    builds: Builds,
}

#[derive(Clone, Debug)]
enum Builds {
    /// Every legal one: each loadout, with the number that follows its last build.
    All(Vec<(Loadout, u64)>),
    Chosen(IndexSet<Build>),
}

impl Space {
    /// `loadouts` are in the order of their flags.
    pub fn all(legal: &Legal, loadouts: Vec<Loadout>) -> Self {
        let numbered = loadouts.into_iter().scan(0_u64, |end, loadout| {
            *end = end.saturating_add(loadout.count());
            Some((loadout, *end))
        });
        Self::new(legal, Builds::All(numbered.collect()))
    }

    pub fn chosen(legal: &Legal, builds: IndexSet<Build>) -> Self {
        Self::new(legal, Builds::Chosen(builds))
    }

    fn new(legal: &Legal, builds: Builds) -> Self {
        let has_gear = !(legal.gear.open.is_empty() && legal.gear.barred.is_empty());
        Self {
            stats: legal.specs[0].stats.clone(),
            bounds: legal.budgets.iter().flat_map(|budget| budget.bounds.clone()).collect(),
            gear: has_gear.then(|| Arc::new(legal.gear.clone())),
            builds,
        }
    }

    /// Whether it holds every legal build.
    pub fn is_complete(&self) -> bool {
        matches!(self.builds, Builds::All(_))
    }

    /// It stops at `u64::MAX`.
    pub fn count(&self) -> u64 {
        match &self.builds {
            Builds::All(loadouts) => loadouts.last().map_or(0, |(_, end)| *end),
            Builds::Chosen(builds) => builds.len() as u64,
        }
    }

    pub fn build(&self, number: u32) -> Build {
        match &self.builds {
            Builds::All(loadouts) => {
                let (loadout, end) = &loadouts[loadouts.partition_point(|(_, end)| *end <= number.into())];
                loadout.build(u64::from(number) + loadout.count() - end)
            }
            Builds::Chosen(builds) => builds[number as usize].clone(),
        }
    }

    /// The number of a build, if it is one of these.
    pub fn number(&self, build: &[i32]) -> Option<u32> {
        let number = match &self.builds {
            Builds::All(loadouts) => {
                let found = loadouts.binary_search_by_key(&self.flags(build), |(loadout, _)| &loadout.flags);
                let (loadout, end) = &loadouts[found.ok()?];
                end - loadout.count() + loadout.number(build)?
            }
            Builds::Chosen(builds) => builds.get_index_of(build)? as u64,
        };
        number.try_into().ok()
    }

    /// The part of a build that says which open items it takes.
    pub fn flags<'a>(&self, build: &'a [i32]) -> &'a [i32] {
        &build[self.stats.len()..]
    }

    /// Those of these builds that are one point away.
    pub fn neighbours(&self, build: &[i32]) -> Vec<u32> {
        self.steps(build).iter().filter_map(|build| self.number(build)).collect()
    }

    /// A build with one point moved to another stat, or spent if it was left over. Not all are legal.
    pub fn steps(&self, build: &[i32]) -> Vec<Build> {
        let ends = || (0..self.stats.len()).map(Some).chain([None]);
        let moves = ends().flat_map(|from| ends().filter(move |to| *to != from).map(move |to| (from, to)));
        let steps = moves.map(|(from, to)| {
            let mut build = build.to_vec();
            from.into_iter().for_each(|stat| build[stat] -= 1);
            to.into_iter().for_each(|stat| build[stat] += 1);
            build
        });
        steps.collect()
    }
}
