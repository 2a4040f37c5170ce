//! Plays one list against another: quickly under plans that are borrowed from like fights, or after a short search
//! that starts from those.

use crate::army::lists::Lists;
use crate::fingerprint::fingerprint;
use crate::outcome::{main_figure, outcome};
use crate::{Battlefield, List, Outcome, Roster};
use engine::{Control, Method, Planned, Result, Stream, parallel};
use indexmap::{IndexMap, IndexSet};
use model::choices::SidePlan;
use model::spec::Play;
use model::{Scenario, SideId};
use stats::Measure;

/// A fight's search gets one part in so many of a usual one: at first, and where much hangs on it.
const PARTS: [u64; 2] = [16, 4];
/// The most plans from other fights that a side's search starts with.
const REPERTOIRE: usize = 10;
/// The trials of a fight that chooses.
const CHOOSING: u64 = 6_000;
/// The most kinds of unit in a drill, and the most models that are added to make it even.
const MUSTER: usize = 6;
const REINFORCEMENTS: usize = 12;
const GLANCE: u64 = 256;

/// The fights of two factions' lists, of which the first faction's comes first. Or those of side `a` against lists.
pub struct Fights<'a> {
    roster: &'a Roster,
    is_mirror: bool,
    /// The first list is empty, and stands for side `a` as its file has it.
    keeps_a: bool,
    pub finals: IndexMap<[List; 2], Final>,
    control: &'a Control,
}

/// A fight with plans of its own.
pub struct Final {
    /// For each seat that the first list can have.
    seats: Vec<Planned>,
    /// The first list's, in the trials that choose.
    pub score: Measure,
    pub is_close: bool,
}

impl<'a> Fights<'a> {
    pub fn against_a(roster: &'a Roster, control: &'a Control) -> Self {
        Self { roster, is_mirror: false, keeps_a: true, finals: IndexMap::new(), control }
    }

    /// It starts with drills, so that there are plans to borrow: mixed squads, and each unit in numbers, where it may
    /// want quite another plan. No cost has a part in them.
    pub fn new(
        roster: &'a Roster,
        is_mirror: bool,
        lists: &[Lists; 2],
        method: Method,
        control: &'a Control,
    ) -> Result<Self> {
        let mut fights = Self { is_mirror, keeps_a: false, ..Self::against_a(roster, control) };
        if roster.plays == [Play::Simple; 2] {
            return Ok(fights);
        }
        let (units, kinds) =
            (lists.each_ref().map(Lists::units), MUSTER.min(roster.battlefield.room() as usize));
        let muster = |side: usize, number: usize| {
            Vec::from_iter(
                units[side].iter().copied().cycle().skip(number * kinds).take(kinds.min(units[side].len())),
            )
        };
        let count = units[0].len().max(units[1].len()).div_ceil(kinds);
        fights.drill(
            (0..count).map(|number| [muster(0, number), muster(1, number)]).collect(),
            true,
            method,
        )?;
        let mut alone = Vec::new();
        for side in 0..if fights.is_mirror { 1 } else { 2 } {
            for (number, &unit) in
                units[side].iter().enumerate().filter(|(_, it)| lists[side].offers[**it].most > 1)
            {
                let mut musters = [vec![unit], muster(1 - side, number % count)];
                musters.rotate_left(side);
                alone.push(musters);
            }
        }
        fights.drill(alone, false, method)?;
        Ok(fights)
    }

    fn drill(&mut self, musters: Vec<[Vec<usize>; 2]>, is_close: bool, method: Method) -> Result<()> {
        let fights = parallel::try_map(&musters, |musters| self.evened(musters, method))?;
        self.search(fights, is_close, method).map(drop)
    }

    /// One of each unit, and more for the weaker side. A search sees little in a fight that is decided.
    fn evened(&self, musters: &[Vec<usize>; 2], method: Method) -> Result<[List; 2]> {
        let counts = |muster: &Vec<usize>| {
            Vec::from_iter((0..self.roster.ids.len()).map(|it| i32::from(muster.contains(&it))))
        };
        let mut lists = musters.each_ref().map(|muster| List { counts: counts(muster), ..List::default() });
        for added in 0..REINFORCEMENTS {
            let score = self.screen(std::slice::from_ref(&lists), method.at_most(GLANCE))?[0].value;
            let weaker = usize::from(score > 0.5);
            if (0.25..=0.75).contains(&score) || lists[weaker].size() == self.roster.battlefield.room() {
                break;
            }
            lists[weaker].counts[musters[weaker][added % musters[weaker].len()]] += 1;
        }
        Ok(lists)
    }

    fn battle(
        &self,
        battlefield: &mut Battlefield,
        lists: &[List; 2],
        seat: SideId,
        parts: u64,
    ) -> Result<Scenario> {
        if !self.keeps_a {
            battlefield.seat_list(seat, &self.roster.ids, &lists[0]);
        }
        battlefield.seat_list(seat.other(), &self.roster.ids, &lists[1]);
        battlefield.spec.direction.search_parts = Some(parts);
        Ok(battlefield.spec.resolve_main()?)
    }

    fn seats(&self) -> &[SideId] {
        if self.keeps_a { &[SideId::A] } else { self.roster.battlefield.seats() }
    }

    /// The lists that have played a side of a fight like this, the likest first, with their mixes of plans.
    fn likest(&self, lists: &[List; 2], at: usize, side: SideId) -> Vec<(&List, Vec<&SidePlan>)> {
        let seat = self.seats()[at];
        let place = |side: SideId| usize::from(side != seat);
        let mut known = Vec::new();
        for (others, fight) in &self.finals {
            let are_alike = self.is_mirror && self.seats().len() == 1;
            for theirs in SideId::BOTH.into_iter().filter(|theirs| *theirs == side || are_alike) {
                let apart =
                    |own: SideId, theirs: SideId| distance(&lists[place(own)], &others[place(theirs)]);
                let doubt = if fight.is_close { 0.0 } else { 0.3 };
                let distance = 2.0 * apart(side, theirs) + apart(side.other(), theirs.other()) + doubt;
                let plans = fight.seats[at].plans.iter().flatten().flat_map(|it| &it.mixes[theirs]);
                known.push((distance, (&others[place(theirs)], plans.map(|it| &it.plan).collect())));
            }
        }
        stats::rank(&mut known, |it| -it.0);
        known.into_iter().map(|it| it.1).collect()
    }

    /// Each unit plays as it did in the likest list that had it.
    fn borrowed(&self, likest: &[(&List, Vec<&SidePlan>)]) -> SidePlan {
        let Some((first, mix)) = likest.first() else { return SidePlan::new() };
        let mut plan = mix.first().copied().cloned().unwrap_or_default();
        for (unit, (id, _)) in
            self.roster.ids.iter().zip(&first.counts).enumerate().filter(|(_, it)| *it.1 == 0)
        {
            let lent = likest.iter().find(|(list, _)| list.counts[unit] > 0).and_then(|(_, mix)| mix.first());
            let choices =
                lent.into_iter().flat_map(|plan| plan.iter()).filter(|((kind, _), _)| *kind.id == **id);
            plan.extend(choices.map(|(key, choice)| (key.clone(), choice.clone())));
        }
        plan
    }

    /// The first list's score in each fight, under borrowed plans.
    pub fn screen(&self, fights: &[[List; 2]], method: Method) -> Result<Vec<Measure>> {
        let weight = 1.0 / self.seats().len() as f64;
        let play = |battlefield: &mut Battlefield, (lists, number): &(&[List; 2], u64)| {
            let scores = self.seats().iter().enumerate().map(|(at, &seat)| {
                let mut battle = self.battle(battlefield, lists, seat, 1)?;
                if let Scenario::Battle(battle) = &mut battle {
                    let plans = SideId::BOTH.map(|side| self.borrowed(&self.likest(lists, at, side)));
                    **battle = std::mem::take(&mut **battle).with_plans(plans.each_ref());
                }
                let method = method.part(*number).part(seat.index() as u64).weighted(weight);
                Ok((weight, for_seat(main_figure(&battle, method, self.control)?, seat)))
            });
            Ok(Measure::blend(scores.collect::<Result<Vec<_>>>()?))
        };
        let numbered = Vec::from_iter(fights.iter().zip(0..));
        parallel::map_init(&numbered, 16, || self.roster.battlefield.clone(), play).into_iter().collect()
    }

    /// Gives fights their plans and a score, unless they have them. Returns those that it searched.
    pub fn search(
        &mut self,
        fights: Vec<[List; 2]>,
        is_close: bool,
        method: Method,
    ) -> Result<IndexSet<[List; 2]>> {
        let is_known = |lists: &_| self.finals.get(lists).is_some_and(|it| it.is_close >= is_close);
        let new = IndexSet::<_>::from_iter(fights.into_iter().filter(|lists| !is_known(lists)));
        let finals = parallel::try_map(&new, |lists| {
            let seats = (0..self.seats().len()).map(|at| self.plan(lists, at, is_close, method));
            let seats = seats.collect::<Result<Vec<_>>>()?;
            let score =
                self.play(&seats, of_pair(method.stream(Stream::Pairs), lists).at_most(CHOOSING))?.score;
            Ok(Final { seats, score, is_close })
        })?;
        self.finals.extend(new.iter().cloned().zip(finals));
        Ok(new)
    }

    /// A short search would not find anew what earlier ones have, so it starts with their plans.
    fn plan(&self, lists: &[List; 2], at: usize, is_close: bool, method: Method) -> Result<Planned> {
        let start = SideId::BOTH.map(|side| {
            let likest = self.likest(lists, at, side);
            let borrowed = self.borrowed(&likest);
            let known = [&borrowed].into_iter().chain(likest.iter().flat_map(|(_, mix)| mix.iter().copied()));
            IndexSet::<_>::from_iter(known).into_iter().take(REPERTOIRE).cloned().collect()
        });
        let parts = PARTS[usize::from(is_close)];
        let battle = self.battle(&mut self.roster.battlefield.clone(), lists, self.seats()[at], parts)?;
        let seed = of_pair(method, lists).stream(Stream::Finals).part(parts).seed;
        Planned::starting_from(start, &battle, seed, false, self.control)
    }

    /// A fight that has been searched, for the first list.
    pub fn replay(&self, lists: &[List; 2], method: Method) -> Result<Outcome> {
        self.play(&self.finals[lists].seats, of_pair(method, lists))
    }

    fn play(&self, seats: &[Planned], method: Method) -> Result<Outcome> {
        let weight = 1.0 / seats.len() as f64;
        let outcomes = self.seats().iter().zip(seats).map(|(&seat, planned)| {
            let method = method.part(seat.index() as u64).weighted(weight);
            let played = outcome(&planned.scenario, method, self.control)?;
            let score = Measure { luck: planned.luck, ..for_seat(played.score, seat) };
            Ok((weight, Outcome { score, ..played }))
        });
        Ok(Outcome::blend(&outcomes.collect::<Result<Vec<_>>>()?))
    }
}

/// From 0 for lists of the same make-up to 2 for those with no unit in common.
fn distance(a: &List, b: &List) -> f64 {
    let share = |list: &List, unit: usize| f64::from(list.counts[unit]) / f64::from(list.size());
    (0..a.counts.len()).map(|unit| (share(a, unit) - share(b, unit)).abs()).sum()
}

/// Each pair of lists has dice of its own.
fn of_pair(method: Method, lists: &[List; 2]) -> Method {
    method.part(fingerprint(lists) as u64)
}

fn for_seat(score: Measure, seat: SideId) -> Measure {
    if seat == SideId::A { score } else { score.complement() }
}
