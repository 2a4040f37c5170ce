//! A scenario that any build of one unit can be put into.

use super::gear::Gear;
use super::space::Space;
use crate::fingerprint::fingerprint;
use crate::outcome::{main_figure, outcome};
use crate::{Battlefield, Outcome};
use engine::{Control, Method, Result, Stream};
use model::spec::{Kind, Unit, slot};
use model::{Advice, Scenario, SideId, Slots, Spec, list};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use stats::Measure;
use std::sync::Arc;

/// Enough to tell whether fights stall.
const STALEMATE_TRIALS: u64 = 16_384;

#[derive(Clone, Debug)]
pub struct Template {
    spec: Spec,
    /// The units that take the build, as the file has them.
    blanks: Vec<Unit>,
    /// The open items, and which of them the blanks have now.
    gear: Option<(Arc<Gear>, Option<Vec<i32>>)>,
    /// Nothing is erased from its battle, which serves only to tell builds apart.
    is_whole: bool,
    /// The unit wants the main figure low.
    opposes: bool,
    pub method: Method,
    /// Its share of a build's score.
    pub weight: f64,
}

/// Tells which builds give one scenario. Many differ only in what their battle never reads, and are resolved once.
pub struct Sorter {
    template: Template,
    /// All that the battles so far have read of a profile, and their fingerprints by that of those values.
    slots: Slots,
    known: FxHashMap<u128, u128>,
}

impl Sorter {
    pub fn new(template: &Template) -> Self {
        Self { template: template.clone(), slots: 0, known: FxHashMap::default() }
    }

    /// That of the build's scenario.
    pub fn fingerprint(&mut self, build: &[i32]) -> model::Result<u128> {
        self.template.take(build);
        let Template { spec, blanks, is_whole, .. } = &self.template;
        // All blanks are copies of one unit.
        let unit =
            blanks.first().filter(|_| spec.kind == Some(Kind::Battle)).map(|it| &spec.units.0[&*it.id]);
        if let Some((unit, Ok(profile))) = unit.map(|unit| (unit, spec.profile(unit))) {
            let items = (
                unit.equipment.len(),
                spec.items(unit).map(|(id, _)| id.as_str()).collect::<SmallVec<[_; 8]>>(),
            );
            let key = |slots| fingerprint(&(profile.values_in(slots).collect::<SmallVec<[_; 32]>>(), &items));
            if let Some(print) = self.known.get(&key(self.slots)) {
                return Ok(*print);
            } else if let Ok((battle, slots)) = spec.battle(!is_whole) {
                if slots & !self.slots != 0 {
                    (self.slots, self.known) = (self.slots | slots, FxHashMap::default());
                }
                return Ok(*self.known.entry(key(self.slots)).or_insert(fingerprint(&battle)));
            }
        }
        // It is no battle, or has an error to tell.
        Ok(fingerprint(&self.template.resolve(build)?))
    }
}

impl Template {
    /// The unit in the place that the file gives it.
    pub fn of(mut spec: Spec, id: &str, space: &Space, method: Method) -> Self {
        if spec.faces_itself(id) {
            spec.set_apart(id, SideId::B);
        }
        let opposes = spec.is_enemy(id);
        Self::new(spec, &[id], space, opposes, method)
    }

    /// The unit against a copy that has the same build as itself. Having it in both seats keeps all that can
    /// matter against another build, unless that may have other items: a rifleman's mirror has no melee.
    pub fn mirror(battlefield: &Battlefield, id: &str, space: &Space) -> Self {
        let (mut battlefield, rival) = with_rival(battlefield, id, |unit| unit.clone());
        battlefield.seat([(id, 1), (&rival, 1)]);
        let is_whole =
            space.gear.is_some() || battlefield.spec.abilities.values().any(|item| *item.automatic);
        Self { is_whole, ..Self::new(battlefield.spec, &[id, &rival], space, false, battlefield.method) }
    }

    /// The unit against a copy that has this build, from each seat that differs.
    pub fn against(battlefield: &Battlefield, id: &str, space: &Space, build: &[i32]) -> Vec<Self> {
        let (mut battlefield, rival) = with_rival(battlefield, id, |unit| {
            let equipped =
                space.gear.as_ref().map(|gear| gear.equipped(&battlefield.spec, unit, space.flags(build)));
            let mut rival = equipped.unwrap_or_else(|| unit.clone());
            rival.set_build(build);
            rival
        });
        let seats = battlefield.seats();
        let templates = seats.iter().map(|&seat| {
            let mut forces = [(id, 1), (&rival, 1)];
            forces.swap(0, seat.index());
            battlefield.seat(forces);
            Self::new(battlefield.spec.clone(), &[id], space, seat == SideId::B, battlefield.method)
                .shared(seats.len(), seat as u64)
        });
        templates.collect()
    }

    fn new(mut spec: Spec, blanks: &[&str], space: &Space, opposes: bool, method: Method) -> Self {
        // Each thread works on a copy, which a long roster would make slow.
        let fielded: Vec<_> = spec.fielded().into_iter().map(String::from).collect();
        spec.units.0.retain(|id, _| fielded.contains(id));
        spec.units.0.values_mut().for_each(|unit| unit.exempt &= !blanks.contains(&&*unit.id));
        spec.counts_points = false;
        let blanks = blanks.iter().filter_map(|id| spec.units.0.get(*id).cloned()).collect();
        let gear = space.gear.clone().map(|gear| (gear, None));
        Self { spec, blanks, gear, is_whole: false, opposes, method, weight: 1.0 }
    }

    /// As one of `count` that weigh alike, with a stream of trials of its own.
    pub fn shared(self, count: usize, stream: u64) -> Self {
        Self { weight: self.weight / count as f64, method: self.method.part(stream), ..self }
    }

    fn take(&mut self, build: &[i32]) {
        let flags = &build[self.spec.stats.len()..];
        if let Some((gear, held)) = self.gear.as_mut().filter(|(_, held)| held.as_deref() != Some(flags)) {
            for blank in &self.blanks {
                let unit = gear.equipped(&self.spec, blank, flags);
                self.spec.units.0.insert(blank.id.to_string(), unit);
            }
            *held = Some(flags.to_vec());
        }
        for blank in &self.blanks {
            self.spec.units.0.get_mut(&*blank.id).into_iter().for_each(|unit| unit.set_build(build));
        }
    }

    pub fn resolve(&mut self, build: &[i32]) -> model::Result<Scenario> {
        self.take(build);
        let scenario = match self.is_whole {
            true => self.spec.unerased_battle().map(|battle| Scenario::Battle(Box::new(battle))),
            false => self.spec.resolve_main(),
        };
        scenario.map_err(|mut diagnostics| {
            let stats =
                list(self.spec.stats.iter().zip(build).map(|(name, value)| format!("{name} {value}")), "and");
            for diagnostic in &mut diagnostics.0 {
                diagnostic.help +=
                    &Advice::TerminalOnly.or(format!("; or use --fix to leave out the build with {stats}"));
            }
            diagnostics
        })
    }

    /// Whether an open item that a build takes requires this stat.
    pub fn requires(&self, stat: usize, build: &[i32]) -> bool {
        let taken = self.gear.iter().flat_map(|(gear, _)| gear.taken(&build[self.spec.stats.len()..]));
        taken.flat_map(|gear| &gear.item(&self.spec).requires.0).any(|(at, _)| *at == slot::STATS + stat)
    }

    /// The main figure, from the unit's side.
    pub fn score(&mut self, build: &[i32], method: Method, control: &Control) -> Result<Measure> {
        let figure = main_figure(&self.resolve(build)?, method, control)?;
        Ok(if self.opposes { figure.complement() } else { figure })
    }
}

/// A build's score over some templates, on a stream of trials that no race uses.
pub fn score(templates: &[Template], build: &[i32], stream: u64, control: &Control) -> Result<Measure> {
    let parts = templates.iter().map(|template| {
        let method = template.method.stream(Stream::Confirming).part(stream);
        Ok((template.weight, template.clone().score(build, method, control)?))
    });
    Ok(Measure::blend(parts.collect::<Result<Vec<_>>>()?))
}

/// The same with the share of its fights that run out of rounds.
pub fn play(templates: &[Template], build: &[i32], stream: u64, control: &Control) -> Result<Outcome> {
    let parts = templates.iter().map(|template| {
        let method = template.method.stream(Stream::Confirming).part(stream);
        let played = outcome(&template.clone().resolve(build)?, method, control)?;
        let score = if template.opposes { played.score.complement() } else { played.score };
        Ok((template.weight, Outcome { score, ..played }))
    });
    Ok(Outcome::blend(&parts.collect::<Result<Vec<_>>>()?))
}

/// The share of a build's fights that run out of rounds. The race keeps only scores, so it is played anew.
pub fn out_of_rounds(templates: &[Template], build: &[i32], control: &Control) -> Result<Measure> {
    let mut parts = Vec::new();
    for template in templates {
        let scenario = template.clone().resolve(build)?;
        if let Scenario::Battle(_) = scenario {
            let played = outcome(&scenario, template.method.at_most(STALEMATE_TRIALS), control)?;
            parts.push((template.weight, played.out_of_rounds));
        }
    }
    Ok(Measure::blend(parts))
}

/// Why they do, where that is plain.
pub fn stalemate_cause(templates: &[Template], build: &[i32]) -> Option<String> {
    templates
        .iter()
        .cloned()
        .find_map(|mut template| template.resolve(build).ok()?.stalemate_cause(&template.spec))
}

/// The battlefield with a copy of the unit, under an id that no file can have.
fn with_rival(battlefield: &Battlefield, id: &str, copy: impl Fn(&Unit) -> Unit) -> (Battlefield, String) {
    let (mut battlefield, rival) = (battlefield.clone(), format!("{id}."));
    let copy = Unit {
        id: rival.as_str().into(),
        copy_of: Some(id.into()),
        exempt: false,
        ..copy(&battlefield.spec.units.0[id])
    };
    battlefield.spec.units.0.insert(rival.clone(), copy);
    (battlefield, rival)
}
