//! Plays one list against another: quickly under plans that all lists share, or with a short search that starts
//! from those.

use super::Pair;
use crate::fingerprint::fingerprint;
use crate::outcome::{main_figure, outcome};
use crate::{Battlefield, List, Outcome, Roster};
use engine::{Control, Method, Planned, Result, Stream, parallel};
use model::choices::SidePlan;
use model::{Scenario, SideId};
use stats::Measure;

/// The search for shared plans, and that of one fight, get one part in so many of a usual search.
const SHARED_PARTS: u64 = 3;
const OWN_PARTS: u64 = 16;
/// The most kinds of unit in a fight that finds shared plans, and the most models that are added to make it even.
const MUSTER: usize = 6;
const REINFORCEMENTS: usize = 8;
const GLANCE: u64 = 256;

/// The fights of two factions' lists.
pub struct Fights<'a> {
    roster: &'a Roster,
    /// For each seat that the first faction can have, side a's plan and side b's.
    shared: Vec<[SidePlan; 2]>,
    control: &'a Control,
}

/// A fight from each seat, with plans of its own.
pub struct Final(Vec<Planned>);

impl<'a> Fights<'a> {
    /// `units` are those of each faction. No cost has a part in the plans.
    pub fn new(
        roster: &'a Roster,
        pair: Pair,
        units: [Vec<usize>; 2],
        method: Method,
        control: &'a Control,
    ) -> Result<Self> {
        let (seats, room) = (roster.battlefield.seats(), roster.battlefield.room());
        let mut fights = Self { roster, shared: vec![Default::default(); seats.len()], control };
        let kinds = MUSTER.min(room as usize);
        for number in 0..units[0].len().max(units[1].len()).div_ceil(kinds) {
            let musters = units.each_ref().map(|all| {
                Vec::from_iter(all.iter().copied().cycle().skip(number * kinds).take(kinds.min(all.len())))
            });
            let lists = fights.evened(&musters, method)?;
            for (seat, shared) in seats.iter().zip(0..) {
                let battle =
                    fights.battle(&mut roster.battlefield.clone(), lists.each_ref(), *seat, SHARED_PARTS)?;
                let found = Planned::new(&battle, method.seed, false, control)?
                    .most_played()
                    .pop()
                    .unwrap_or_default();
                for (shared, mut found) in fights.shared[shared].iter_mut().zip(found) {
                    found.retain(|(kind, _), _| shared.keys().all(|(known, _)| known != kind));
                    shared.extend(found);
                }
            }
        }
        if let ([[a, b]], true) = (&mut fights.shared[..], pair[0] == pair[1]) {
            b.clone_from(a);
        }
        Ok(fights)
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
            if (0.3..=0.7).contains(&score) || lists[weaker].size() == self.roster.battlefield.room() {
                break;
            }
            lists[weaker].counts[musters[weaker][added % musters[weaker].len()]] += 1;
        }
        Ok(lists)
    }

    fn battle(
        &self,
        battlefield: &mut Battlefield,
        lists: [&List; 2],
        seat: SideId,
        parts: u64,
    ) -> Result<Scenario> {
        battlefield.seat_list(seat, &self.roster.ids, lists[0]);
        battlefield.seat_list(seat.other(), &self.roster.ids, lists[1]);
        battlefield.spec.direction.search_parts = Some(parts);
        Ok(battlefield.spec.resolve_main()?)
    }

    fn seats(&self) -> impl Iterator<Item = (SideId, &[SidePlan; 2])> {
        self.roster.battlefield.seats().iter().copied().zip(&self.shared)
    }

    /// The first list's score in each pair, under the shared plans.
    pub fn screen(&self, pairs: &[[List; 2]], method: Method) -> Result<Vec<Measure>> {
        let weight = 1.0 / self.shared.len() as f64;
        let play = |battlefield: &mut Battlefield, (pair, number): &(&[List; 2], u64)| {
            let scores = self.seats().map(|(seat, plans)| {
                let mut battle = self.battle(battlefield, pair.each_ref(), seat, 1)?;
                if let Scenario::Battle(battle) = &mut battle {
                    **battle = std::mem::take(&mut **battle).with_plans(plans.each_ref());
                }
                let method = method.part(*number).part(seat.index() as u64).weighted(weight);
                Ok((weight, for_seat(main_figure(&battle, method, self.control)?, seat)))
            });
            Ok(Measure::blend(scores.collect::<Result<Vec<_>>>()?))
        };
        let numbered = Vec::from_iter(pairs.iter().zip(0..));
        parallel::map_init(&numbered, 16, || self.roster.battlefield.clone(), play).into_iter().collect()
    }

    pub fn plan(&self, lists: [&List; 2], method: Method) -> Result<Final> {
        let (mut battlefield, seed) =
            (self.roster.battlefield.clone(), of_pair(method, lists).stream(Stream::Finals).seed);
        let planned = self.seats().map(|(seat, plans)| {
            let battle = self.battle(&mut battlefield, lists, seat, OWN_PARTS)?;
            Planned::starting_from(plans.clone(), &battle, seed, false, self.control)
        });
        planned.collect::<Result<_>>().map(Final)
    }

    /// For the first list.
    pub fn play(&self, Final(seats): &Final, method: Method) -> Result<Outcome> {
        let weight = 1.0 / seats.len() as f64;
        let outcomes = self.seats().zip(seats).map(|((seat, _), planned)| {
            let played =
                outcome(&planned.scenario, method.part(seat.index() as u64).weighted(weight), self.control)?;
            let score = Measure { luck: planned.luck, ..for_seat(played.score, seat) };
            Ok((weight, Outcome { score, ..played }))
        });
        Ok(Outcome::blend(&outcomes.collect::<Result<Vec<_>>>()?))
    }
}

/// Each pair of lists has dice of its own.
pub fn of_pair(method: Method, lists: [&List; 2]) -> Method {
    method.part(fingerprint(&lists) as u64)
}

fn for_seat(score: Measure, seat: SideId) -> Measure {
    if seat == SideId::A { score } else { score.complement() }
}
