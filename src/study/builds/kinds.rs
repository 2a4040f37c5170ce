//! Sorts builds into kinds. Builds that resolve to the same scenarios are of one kind, and play alike.

use super::space::Space;
use super::template::{Sorter, Template};
use crate::fingerprint::fingerprint;
use engine::{Control, Result, parallel};
use indexmap::IndexSet;
use model::{Advice, Diagnostics, limits};
use rustc_hash::FxBuildHasher;

/// The builds that one thread resolves at a time, and the batches whose fingerprints are held at once.
const BATCH: u32 = 512;
const WAVE: usize = 64;

pub struct Kinds {
    pub of_build: Vec<u32>,
    /// How many builds each kind has.
    pub sizes: Vec<u32>,
    /// One for each template.
    pub plays: Vec<Plays>,
}

/// The distinct scenarios of one template. Kinds that differ only on other templates share one here.
#[derive(Default)]
pub struct Plays {
    pub of_kind: Vec<u32>,
    /// For each, a build that resolves to it.
    pub builds: Vec<u32>,
}

impl Kinds {
    /// Kinds are numbered in the order of their first builds.
    pub fn sort(space: &Space, templates: &[Template], control: &Control) -> Result<Self> {
        let count = space.count() as u32;
        let plays = templates.iter().map(|_| Plays::default()).collect();
        let mut kinds = Self { of_build: Vec::with_capacity(count as usize), sizes: Vec::new(), plays };
        let mut seen_kinds = IndexSet::with_hasher(FxBuildHasher);
        let mut seen_plays = vec![seen_kinds.clone(); templates.len()];
        let starts: Vec<_> = (0..count).step_by(BATCH as usize).collect();
        control.steps.plan(starts.len() as u64);
        for wave in starts.chunks(WAVE) {
            let batch = |sorters: &mut Vec<Sorter>, &start: &u32| {
                control.check()?;
                let mut prints = Vec::with_capacity(BATCH as usize * templates.len());
                for build in (start..count.min(start + BATCH)).map(|number| space.build(number)) {
                    for sorter in sorters.iter_mut() {
                        prints.push(sorter.fingerprint(&build)?);
                    }
                }
                control.steps.advance(1);
                engine::Result::Ok(prints)
            };
            for prints in
                parallel::map_init(wave, usize::MAX, || templates.iter().map(Sorter::new).collect(), batch)
            {
                for prints in prints?.chunks(templates.len()) {
                    let (kind, is_new) = seen_kinds.insert_full(fingerprint(&prints));
                    if is_new {
                        kinds.add(prints, &mut seen_plays);
                    }
                    kinds.sizes[kind] += 1;
                    kinds.of_build.push(kind as u32);
                }
            }
            if kinds.sizes.len() > limits::KINDS {
                let message = format!(
                    "over {} million of these builds play differently, which is the limit",
                    limits::KINDS / 1_000_000
                );
                return Err(Diagnostics::plain(
                    message,
                    Advice::FewerBuilds.or("pin some stats with --fix, or give fewer files"),
                )
                .into());
            }
        }
        Ok(kinds)
    }

    pub fn all(&self) -> Vec<u32> {
        (0..self.sizes.len() as u32).collect()
    }

    /// The kind of a build, if it is legal.
    pub fn of(&self, build: &[i32], space: &Space) -> Option<u32> {
        space.number(build).map(|number| self.of_build[number as usize])
    }

    fn add(&mut self, prints: &[u128], seen: &mut [IndexSet<u128, FxBuildHasher>]) {
        self.sizes.push(0);
        for ((plays, seen), print) in self.plays.iter_mut().zip(seen).zip(prints) {
            let (play, is_new) = seen.insert_full(*print);
            plays.of_kind.push(play as u32);
            plays.builds.extend(is_new.then_some(self.of_build.len() as u32));
        }
    }
}
