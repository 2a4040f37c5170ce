//! The units of a file, for the studies that play each against every other.

use super::{Battlefield, Context, Factions, Settings};
use engine::{Effort, Engine};
use input::Draft;
use model::spec::{Play, Points, Unit};
use model::{Advice, Change, Node, Part, Place, Result, Spec};
use request::Options;
use std::ops::RangeInclusive;
use std::path::Path;

pub struct Roster {
    /// Smart sides play sensibly on it, unless a study has put another in its place.
    pub battlefield: Battlefield,
    /// As the file has it.
    pub plays: [Play; 2],
    /// All of them are legal.
    pub ids: Vec<String>,
    pub tree: Node,
}

impl Roster {
    /// The units that are `wanted`, or else all of the file's own. There may be `most` of them.
    pub fn load(
        context: &mut Context,
        file: &Path,
        wanted: &[String],
        most: usize,
        options: &Options,
    ) -> Result<Self> {
        let draft = context.draft(file, options)?;
        Self::of(context, draft, wanted, most, options)
    }

    pub fn name(&self, unit: usize) -> &str {
        &self.unit(unit).name
    }

    pub fn unit(&self, unit: usize) -> &Unit {
        &self.battlefield.spec.units.0[&self.ids[unit]]
    }

    pub fn factions(&self) -> Factions {
        Factions::of_ids(&self.battlefield.spec, &self.ids)
    }

    /// Leaves the units that a faction may field.
    pub fn keep_faction(&mut self, name: &str) -> Result<()> {
        let (factions, units) = (self.factions(), &self.battlefield.spec.units.0);
        let kept = factions.named(name)?;
        self.ids.retain(|id| factions.number(&units[id]).is_none_or(|own| own == kept));
        Ok(())
    }

    /// The changes that give units these full costs. A unit's own cost is what its items leave.
    pub fn with_costs(&self, costs: &[(usize, Points)]) -> Vec<Change> {
        let own = costs.iter().map(|(unit, cost)| {
            let gear = self.battlefield.spec.gear_cost(self.unit(*unit)).unwrap_or_default();
            Change::new(format!("units.{}.cost", self.ids[*unit]), Points(cost.0.saturating_sub(gear.0)))
        });
        own.collect()
    }

    /// Plays at most so many trials, unless the options ask for more.
    pub fn limit_trials(&mut self, most: u64, options: &Options) {
        if let (Effort::Trials(trials), None) = (&mut self.battlefield.method.effort, options.trials) {
            *trials = most.min(*trials);
        }
    }

    /// The same, of a file that has been read.
    pub fn of(
        context: &mut Context,
        draft: Draft,
        wanted: &[String],
        most: usize,
        options: &Options,
    ) -> Result<Self> {
        Self::within(context, draft, wanted, 2..=most, options)
    }

    /// The same, where one unit may be enough.
    pub fn within(
        context: &mut Context,
        draft: Draft,
        wanted: &[String],
        sizes: RangeInclusive<usize>,
        options: &Options,
    ) -> Result<Self> {
        let ((least, most), (spec, mut diagnostics)) = (sizes.into_inner(), Spec::read(&draft.tree));
        diagnostics.append(spec.cost_warnings());
        let own: Vec<_> = spec.units.0.keys().filter(|id| !draft.borrowed.contains(*id)).cloned().collect();
        let mut ids = match (wanted, &own[..]) {
            ([], []) => spec.units.0.keys().cloned().collect(),
            ([], _) => own,
            _ => wanted.iter().map(|id| id.trim().to_string()).collect(),
        };
        ids.sort();
        ids.dedup();
        for id in &ids {
            let Some(unit) = diagnostics.keep(spec.unit(id, &Place::named("--units"))) else { continue };
            diagnostics.append(spec.breaches_of(unit));
            diagnostics.keep(spec.profile(unit));
        }
        if ids.is_empty() && least == 1 && !diagnostics.has_errors() {
            diagnostics.error(
                &spec.place,
                "there are no units",
                Advice::MakeUnit.or("describe some under [units]"),
            );
        } else if ids.len() < least && !diagnostics.has_errors() {
            let message = format!(
                "it takes at least two units to compare, and there {}",
                ["are none", "is one"][ids.len()]
            );
            let help = if wanted.is_empty() {
                Advice::MakeUnit.or("describe more under [units]")
            } else {
                format!("name more in {}", Part::Flag("--units"))
            };
            diagnostics.error(&spec.place, message, help);
        } else if ids.len() > most {
            let message = format!("there are {} units to compare, and the limit is {most}", ids.len());
            diagnostics.error(&spec.place, message, format!("choose some with {}", Part::Flag("--units")));
        }

        let settings =
            Settings { engine: options.engine.unwrap_or(Engine::Auto), precision: options.precision() };
        let mut roster = Self {
            battlefield: Battlefield::new(&spec, settings),
            plays: Default::default(),
            ids,
            tree: draft.tree,
        };
        roster.move_to(roster.battlefield.clone());
        context.accept(diagnostics, roster)
    }

    /// Plays on this one instead.
    pub fn move_to(&mut self, battlefield: Battlefield) {
        self.plays = battlefield.spec.plays();
        self.battlefield = battlefield;
        self.battlefield.spec.direction.forgoes_smart = true;
    }

    pub fn is_smart(&self) -> bool {
        self.plays.contains(&Play::Smart)
    }

    /// The battlefield for so many pairings of finalists, if the file has a smart side.
    pub fn finals(&self, pairings: usize, options: &Options) -> Option<Battlefield> {
        self.is_smart().then(|| {
            Battlefield { is_hurried: false, ..self.battlefield.clone() }.for_finals(pairings, options)
        })
    }
}
