//! The best lists against one opponent.

use super::lists::Lists;
use crate::battlefield::{Battlefield, List};
use crate::evolve::{Contest, Population};
use crate::finals;
use crate::fingerprint::fingerprint;
use crate::outcome::{Outcome, main_figure, outcome};
use crate::random::Random;
use engine::equilibrium::are_tied;
use engine::{Control, Method, Result, Stream, parallel};
use model::SideId;
use model::choices::{Kind, SidePlan};
use stats::Measure;

/// How hard a search looks.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Up to so many lists, all are tried.
    lists: usize,
    lines: usize,
    generations: usize,
    round_trials: u64,
}

/// About 1,000 lists, and 500,000 trials.
pub const QUICK: Depth = Depth { lists: 1_000, lines: 1, generations: 4, round_trials: 40_000 };
/// About 4,000 lists, and 3 million trials.
pub const THOROUGH: Depth = Depth { lists: 6_000, lines: 3, generations: 8, round_trials: 250_000 };

#[derive(Clone)]
pub struct Search<'a> {
    pub battlefield: Battlefield,
    pub ids: &'a [String],
    pub lists: Lists,
    /// Lists with their weights, which are met from both seats. Without any, side `b` stays as it is.
    pub opponents: Vec<(List, f64)>,
}

/// A list, scored on trials that did not choose it.
#[derive(Clone, Debug)]
pub struct ScoredList {
    pub list: List,
    pub score: Measure,
    pub out_of_rounds: Measure,
}

pub struct Best {
    /// The best first. Each has other models than the rest.
    pub top: Vec<ScoredList>,
    pub tried: usize,
    /// Every legal list was tried.
    pub is_complete: bool,
}

impl ScoredList {
    /// Against a mix: it may score as much as the mix itself.
    pub fn may_be_level(&self) -> bool {
        self.score.estimate().high >= 0.5
    }

    /// Against a mix: it may come near enough to be a fair choice.
    pub fn is_playable(&self) -> bool {
        self.score.estimate().high >= 0.47
    }
}

impl Best {
    /// How many others the trials cannot tell from the first.
    pub fn ties(&self) -> usize {
        self.top[1..].iter().filter(|entry| are_tied(entry.score, self.top[0].score)).count()
    }
}

impl Search<'_> {
    /// The same, where each unit follows the plan that it finds in a mixed list: against side `b`, or against a
    /// copy of that list.
    pub fn with_shared_plans(mut self, both_choose: bool, control: &Control) -> Result<Self> {
        let mut shared = <[SidePlan; 2]>::default();
        let mut battlefield = self.battlefield.clone();
        for (number, list) in self.lists.musters().iter().enumerate() {
            let seats = if both_choose { &SideId::BOTH[..] } else { &[SideId::A] };
            seats.iter().for_each(|seat| battlefield.seat_list(*seat, self.ids, list));
            let found = finals::sensible_plans(&battlefield.spec, control)?.pop().unwrap_or_default();
            for (side, plan) in SideId::each(found).filter(|(side, _)| number == 0 || seats.contains(side)) {
                let is_new = |kind: &Kind| shared[side].keys().all(|(known, _)| known != kind);
                let new = Vec::from_iter(plan.into_iter().filter(|((kind, _), _)| is_new(kind)));
                shared[side].extend(new);
            }
        }
        self.battlefield = self.battlefield.with_plans(shared, both_choose);
        Ok(self)
    }

    /// `known` are lists that are worth a try.
    pub fn best(
        &self,
        places: usize,
        depth: Depth,
        known: &[List],
        method: Method,
        control: &Control,
    ) -> Result<Best> {
        self.best_shown(places, depth, known, method, &|_| (), control)
    }

    /// The same, where `show` is given the best so far.
    pub fn best_shown(
        &self,
        places: usize,
        depth: Depth,
        known: &[List],
        method: Method,
        show: &dyn Fn(&List),
        control: &Control,
    ) -> Result<Best> {
        let mut population = Population::new(self.clone(), method.stream(Stream::Choosing), control);
        let all = self.lists.all(depth.lists);
        let is_complete = all.is_some();
        let mut entrants = all.as_deref().unwrap_or(known).iter().filter(|list| self.lists.is_legal(list));
        entrants.try_for_each(|list| population.add(list.clone()))?;
        if !is_complete {
            population.evolve(depth.lines, depth.generations, show)?;
        }
        let mut top = self.entries(
            population.race(places, depth.round_trials)?,
            method.stream(Stream::Confirming),
            control,
        )?;
        stats::rank(&mut top, |it| it.score.value);
        Ok(Best { top, tried: population.choices().len(), is_complete })
    }

    pub fn entries(&self, lists: Vec<List>, method: Method, control: &Control) -> Result<Vec<ScoredList>> {
        parallel::try_map(lists.into_iter().enumerate(), |(index, list)| {
            let method = method.part(index as u64);
            let Outcome { score, out_of_rounds } = self.clone().play(&list, method, true, control)?;
            Ok(ScoredList { list, score, out_of_rounds })
        })
    }

    /// The same against other opponents.
    pub fn against(&self, opponents: Vec<(List, f64)>) -> Self {
        Self { opponents, ..self.clone() }
    }

    /// Why a list's fights against the first opponent run out of rounds, where that is plain.
    pub fn stalemate_cause(&self, list: &List) -> Option<String> {
        let mut battlefield = self.battlefield.clone();
        battlefield.seat_list(SideId::A, self.ids, list);
        self.opponents.first().inspect(|(opponent, _)| battlefield.seat_list(SideId::B, self.ids, opponent));
        battlefield.spec.a.value.name = None;
        battlefield.spec.resolve_main().ok()?.stalemate_cause(&battlefield.spec)
    }

    /// The trials are shared out over the opponents and the seats. Only `in_full` are stalemates counted.
    pub(super) fn play(
        &mut self,
        list: &List,
        method: Method,
        in_full: bool,
        control: &Control,
    ) -> Result<Outcome> {
        let seats = self.battlefield.seats();
        let meetings = self.opponents.iter().flat_map(|(opponent, weight)| {
            seats.iter().map(move |seat| (Some(opponent), *seat, weight / seats.len() as f64))
        });
        let meetings = meetings.chain(self.opponents.is_empty().then_some((None, SideId::A, 1.0)));
        let mut parts = Vec::new();
        for ((opponent, seat, weight), stream) in meetings.zip(0..) {
            self.battlefield.seat_list(seat, self.ids, list);
            opponent.inspect(|opponent| self.battlefield.seat_list(seat.other(), self.ids, opponent));
            let method = method.part(stream).weighted(weight);
            let battle = self.battlefield.spec.resolve_main()?;
            let mut played = match in_full {
                true => outcome(&battle, method, control)?,
                false => Outcome { score: main_figure(&battle, method, control)?, ..Outcome::default() },
            };
            if opponent == Some(list) {
                played.score = Measure::exact(0.5, true);
            } else if seat == SideId::B {
                played.score = played.score.complement();
            }
            parts.push((weight, played));
        }
        Ok(Outcome::blend(&parts))
    }
}

impl Contest for Search<'_> {
    type Choice = List;

    fn random(&self, random: &mut Random) -> Option<List> {
        self.lists.random(random)
    }

    fn mutated(&self, list: &List, random: &mut Random) -> Option<List> {
        self.lists.mutated(list, random)
    }

    fn family(&mut self, list: &List) -> Result<u128> {
        Ok(fingerprint(&list.counts))
    }

    fn score(&mut self, list: &List, method: Method, control: &Control) -> Result<Measure> {
        Ok(self.play(list, method, false, control)?.score)
    }
}
