//! A field on which any two forces can meet, each from both seats.

use super::outcome::{Outcome, outcome};
use super::{Settings, finals};
use engine::{Control, Method, Result, parallel};
use indexmap::IndexSet;
use model::choices::SidePlan;
use model::map::Zone;
use model::scenario::Battle;
use model::spec::{Kind, Side, Tactic};
use model::{Diagnostics, Place, Placed, Scenario, SideId, Spec};
use request::Options;
use stats::Measure;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The trials of each side's search, in a hurry.
const HURRIED_SEARCH: RangeInclusive<u64> = 1_500..=50_000;

/// A unit's id, and how many of it.
pub type Force<'a> = (&'a str, i32);

/// A mixed squad. Its units are numbered as in some list of ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    pub counts: Vec<i32>,
    pub leader: Option<usize>,
    pub tactic: Tactic,
}

/// A file's field and rules. Its sides keep their settings, less their units, squads, leader, tactic and `protect`.
#[derive(Clone, Debug)]
pub struct Battlefield {
    pub spec: Spec,
    pub method: Method,
    /// A battle searches for its plans in about as many trials as it plays, and no more.
    pub is_hurried: bool,
}

/// The distinct battles that some pairings come to. A battle and its mirror image are one.
#[derive(Default)]
pub struct Schedule(IndexSet<Battle>);

/// Two forces, which meet from both seats.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// For each seat, a battle of the schedule and the side that the first force has in it. A force does
    /// not play itself.
    seats: Option<[(usize, SideId); 2]>,
    /// The score is a half by symmetry.
    is_even: bool,
}

impl List {
    pub fn size(&self) -> i32 {
        self.counts.iter().sum()
    }

    /// The counts, for sums with parts of a model.
    pub fn shares(&self) -> Vec<f64> {
        self.counts.iter().map(|count| f64::from(*count)).collect()
    }
}

impl Battlefield {
    pub fn new(spec: &Spec, settings: Settings) -> Self {
        let mut battlefield = Self::against_b(spec, settings.method(spec, || spec.map.grid.is_none()));
        let keys = &mut *battlefield.spec;
        keys.kind = Some(Kind::Battle);
        vacate(&mut keys.b.value);
        [&mut keys.a.value, &mut keys.b.value].into_iter().for_each(|side| side.goal.protect = None);
        battlefield
    }

    /// Only side `a` is emptied, and it keeps its goal.
    pub fn against_b(spec: &Spec, method: Method) -> Self {
        let mut spec = spec.clone();
        spec.counts_points = false;
        vacate(&mut spec.a.value);
        Self { spec, method, is_hurried: false }
    }

    /// Only side `b` is emptied. It has nobody left to protect, or to send to a zone.
    pub fn against_a(spec: &Spec, method: Method) -> Self {
        let mut spec = spec.clone();
        spec.counts_points = false;
        let side = spec.side_mut(SideId::B);
        vacate(side);
        side.goal.protect = None;
        side.goal.by = None;
        Self { spec, method, is_hurried: false }
    }

    /// The same, where all its battles follow these plans. Seats that are alike both follow the first.
    pub fn with_plans(mut self, [a, b]: [SidePlan; 2], both_choose: bool) -> Self {
        let b = if both_choose && self.seats_are_alike() { a.clone() } else { b };
        finals::screen(&mut self.spec, vec![[a, b]]);
        self
    }

    /// The same for so many pairings of finalists.
    pub fn for_finals(mut self, pairings: usize, options: &Options) -> Self {
        finals::direct(&mut self.spec, pairings);
        Self { method: finals::method(self.method, options), ..self }
    }

    /// The same without what the file says of the field and the sides.
    pub fn levelled(mut self) -> Self {
        let (blank, _) = Spec::read(&model::Node::default());
        let keys = &mut *self.spec;
        (keys.field, keys.map) = (blank.field.clone(), blank.map.clone());
        (keys.a, keys.b) = (blank.a.clone(), blank.b.clone());
        self
    }

    /// Those that differ.
    pub fn seats(&self) -> &'static [SideId] {
        if self.seats_are_alike() { &[SideId::A] } else { &SideId::BOTH }
    }

    pub fn seats_are_alike(&self) -> bool {
        let seat = |side: &Side| {
            let prefers = side.prefer.as_ref().map(|formula| formula.text.clone());
            let skips: Vec<_> = side.skips.iter().map(|id| id.value.clone()).collect();
            let goal = [&side.goal.survive, &side.goal.losses].map(|number| number.as_deref().copied());
            let plans = side.plan.iter().map(|(id, plan)| (id.clone(), plan.texts())).collect::<Vec<_>>();
            let is_written = [&side.stance.place, &side.target.place].map(Place::is_known);
            (
                (plans, is_written),
                *side.target,
                *side.cover,
                *side.stealth,
                *side.stance,
                *side.medkits,
                side.morale,
                side.play.as_deref().copied().unwrap_or(self.spec.play),
                prefers,
                skips,
                goal,
            )
        };
        self.spec.map.get().is_none() && seat(&self.spec.a) == seat(&self.spec.b)
    }

    /// The most units that both seats have room for.
    pub fn room(&self) -> i32 {
        match (self.zone(SideId::A, self.spec.a.at.as_ref()), self.zone(SideId::B, self.spec.b.at.as_ref())) {
            (Some(a), Some(b)) if a.name == b.name => a.squares.len() as i32 / 2,
            (Some(a), Some(b)) => a.squares.len().min(b.squares.len()) as i32,
            _ => i32::MAX,
        }
    }

    /// The most units that a side has room for, once the other stands.
    pub fn room_for(&self, side: SideId) -> i32 {
        let [own, other] = [side, side.other()].map(|side| self.spec.sides()[side]);
        let Some(own) = self.zone(side, own.at.as_ref()) else { return i32::MAX };
        let starters = other.fielded_squads().filter(|squad| squad.arrives.is_none());
        let beside = starters
            .filter(|squad| self.zone(side.other(), squad.at).is_some_and(|zone| zone.name == own.name));
        own.squares.len() as i32
            - beside.flat_map(|squad| squad.fielded()).map(|(_, count)| count).sum::<i32>()
    }
    fn zone(&self, side: SideId, at: Option<&Placed<String>>) -> Option<&Zone> {
        self.spec.map.get()?.zone(at.map_or(side.key(), |at| at).trim().parse().ok()?)
    }

    pub fn seat_list(&mut self, side: SideId, ids: &[String], list: &List) {
        let side = self.spec.side_mut(side);
        let counts = ids.iter().zip(&list.counts).filter(|(_, count)| **count > 0);
        side.units.value =
            counts.map(|(id, count)| (id.clone(), Placed { value: *count, ..Placed::default() })).collect();
        side.leader = list.leader.map(|leader| Placed { value: ids[leader].clone(), ..Placed::default() });
        side.tactic.value = list.tactic;
    }

    /// The first list's score, as the mean over both seats. A standoff is a stalemate, even if the outnumbered flee.
    pub fn score_lists(
        &mut self,
        ids: &[String],
        lists: [&List; 2],
        method: Method,
        control: &Control,
    ) -> Result<Outcome> {
        let [home, away] = [self.list_battle(ids, lists)?, self.list_battle(ids, [lists[1], lists[0]])?];
        if home.is_standoff() && away.is_standoff() {
            return Ok(Outcome {
                score: Measure::exact(0.5, true),
                out_of_rounds: Measure::exact(1.0, true),
            });
        }
        self.play([home, away], method, control)
    }

    pub fn list_battle(&mut self, ids: &[String], lists: [&List; 2]) -> model::Result<Battle> {
        SideId::each(lists).for_each(|(side, list)| self.seat_list(side, ids, list));
        self.seated_battle()
    }

    /// Puts these forces on sides `a` and `b`.
    pub fn seat(&mut self, forces: [Force; 2]) {
        let keys = &mut *self.spec;
        for (side, (id, count)) in [&mut keys.a.value, &mut keys.b.value].into_iter().zip(forces) {
            side.units.value = BTreeMap::from([(id.into(), Placed { value: count, ..Placed::default() })]);
        }
    }

    /// The first force's score, as the mean over both seats.
    pub fn score(&mut self, forces: [Force; 2], method: Method, control: &Control) -> Result<Outcome> {
        if forces[0] == forces[1] {
            return Ok(Pairing::mean(&[Pairing { seats: None, is_even: true }], &[]));
        }
        let seats = [self.battle(forces)?, self.battle([forces[1], forces[0]])?];
        self.play(seats, method, control)
    }

    fn play(&self, mut seats: [Battle; 2], method: Method, control: &Control) -> Result<Outcome> {
        for search in seats.iter_mut().filter_map(|battle| battle.search.as_mut()).filter(|_| self.is_hurried)
        {
            search.trials.get_or_insert(
                (method.effort.most_trials() / 2).clamp(*HURRIED_SEARCH.start(), *HURRIED_SEARCH.end()),
            );
        }
        let ([home, away], mut schedule) = (seats, Schedule::default());
        let pairing = schedule.add_seats(home, away);
        Ok(Pairing::mean(&[pairing], &schedule.play(method, control, || ())?))
    }

    /// Whether no attack can ever be made, from either seat.
    pub fn is_standoff(&mut self, [own, other]: [Force; 2]) -> model::Result<bool> {
        Ok(self.battle([own, other])?.is_standoff() && self.battle([other, own])?.is_standoff())
    }

    /// Why fights between these forces run out of rounds, where that is plain.
    pub fn stalemate_cause(&self, forces: [Force; 2]) -> Option<String> {
        let mut battlefield = self.clone();
        battlefield.seat(forces);
        let keys = &mut *battlefield.spec;
        (keys.a.value.name, keys.b.value.name) = (None, None);
        battlefield.spec.resolve_main().ok()?.stalemate_cause(&battlefield.spec)
    }

    fn battle(&mut self, forces: [Force; 2]) -> model::Result<Battle> {
        self.seat(forces);
        self.seated_battle()
    }

    /// The battle names no unit, so that units which play alike give equal battles.
    fn seated_battle(&self) -> model::Result<Battle> {
        let Scenario::Battle(mut battle) = self.spec.resolve_main()? else {
            return Err(Diagnostics::plain("units can meet only in a battle", "set kind = \"battle\""));
        };
        for side in &mut battle.sides {
            side.groups
                .iter_mut()
                .zip(0..)
                .for_each(|((id, _), number)| *id = i32::to_string(&number).into());
        }
        Ok(*battle)
    }
}

/// Takes a side's units away. One that has only squads takes the ground of the first, and the best play of any.
fn vacate(side: &mut Side) {
    let zones = side.fielded_squads().next().map(|first| (first.at.cloned(), first.goes_to.cloned()));
    (side.at, side.goes_to) = zones.unwrap_or((side.at.take(), side.goes_to.take()));
    side.play = side.listed_squads().filter_map(|squad| squad.play).max_by_key(|play| play.value).cloned();
    (side.leader, side.tactic.value) = (None, Tactic::None);
    side.units.value.clear();
    side.squads.clear();
}

impl Schedule {
    pub fn add(&mut self, battlefield: &mut Battlefield, [own, other]: [Force; 2]) -> model::Result<Pairing> {
        if own == other {
            return Ok(Pairing { seats: None, is_even: true });
        }
        Ok(self.add_seats(battlefield.battle([own, other])?, battlefield.battle([other, own])?))
    }

    fn add_seats(&mut self, home: Battle, away: Battle) -> Pairing {
        // Forces that play alike are still played, for how often they run out of rounds.
        let is_even = home == away;
        let seats = [home, away.mirrored()].map(|battle| {
            let mirrored = self.0.get_index_of(&battle.clone().mirrored());
            mirrored.map_or_else(|| (self.0.insert_full(battle).0, SideId::A), |index| (index, SideId::B))
        });
        Pairing { seats: Some(seats), is_even }
    }

    pub fn battles(&self) -> u64 {
        self.0.len() as u64
    }

    /// Side `a`'s score in each battle. Each has trials of its own, so that their errors are independent.
    pub fn play(self, method: Method, control: &Control, done: impl Fn() + Sync) -> Result<Vec<Outcome>> {
        parallel::try_map(self.0.into_iter().enumerate(), |(index, battle)| {
            let method = method.part(index as u64);
            outcome(&Scenario::Battle(Box::new(battle)), method, control).inspect(|_| done())
        })
    }
}

impl Pairing {
    /// The mean over some pairings. A battle that serves twice is not twice the evidence.
    pub fn mean(pairings: &[Self], played: &[Outcome]) -> Outcome {
        let (mut scores, mut shares, mut even) = (BTreeMap::new(), BTreeMap::new(), 0.0);
        let weight = 0.5 / pairings.len() as f64;
        for Self { seats, is_even } in pairings {
            even += if *is_even { 2.0 * weight } else { 0.0 };
            for &(battle, side) in seats.iter().flatten() {
                *shares.entry(battle).or_insert(0.0) += weight;
                if !is_even {
                    *scores.entry((battle, side)).or_insert(0.0) += weight;
                }
            }
        }
        let scores = scores.into_iter().map(|((battle, side), weight)| {
            (weight, if side == SideId::A { played[battle].score } else { played[battle].score.complement() })
        });
        let shares = shares.into_iter().map(|(battle, weight)| (weight, played[battle].out_of_rounds));
        Outcome {
            score: Measure::blend(scores.chain((even > 0.0).then_some((even, Measure::exact(0.5, true))))),
            out_of_rounds: Measure::blend(shares),
        }
    }
}
