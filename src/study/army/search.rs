//! The best lists against one opponent.

use super::lists::Lists;
use crate::battlefield::{Battlefield, List};
use crate::evolve::{Contest, Pool};
use crate::fingerprint::fingerprint;
use crate::outcome::{Outcome, main_figure, outcome};
use crate::random::Random;
use engine::parallel;
use engine::{Control, Effort, Method, Result, derive_seed};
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
pub struct Entry {
    pub list: List,
    pub score: Measure,
    pub out_of_rounds: Measure,
}

pub struct Best {
    /// The best first. Each has other models than the rest.
    pub top: Vec<Entry>,
    pub tried: usize,
    /// Every legal list was tried.
    pub is_complete: bool,
}

impl Search<'_> {
    /// `known` are lists that are worth a try.
    pub fn best(
        &self,
        places: usize,
        depth: Depth,
        known: &[List],
        method: Method,
        control: &Control,
    ) -> Result<Best> {
        let stream = |stream| Method { seed: derive_seed(method.seed, stream), ..method };
        let mut pool = Pool::new(self.clone(), stream(0), control);
        let all = self.lists.all(depth.lists);
        let is_complete = all.is_some();
        let mut entrants = all.as_deref().unwrap_or(known).iter().filter(|list| self.lists.is_legal(list));
        entrants.try_for_each(|list| pool.add(list.clone()))?;
        if !is_complete {
            pool.evolve(depth.lines, depth.generations)?;
        }
        let mut top = self.entries(pool.race(places, depth.round_trials)?, stream(1), control)?;
        stats::rank(&mut top, |it| it.score.value);
        Ok(Best { top, tried: pool.choices().len(), is_complete })
    }

    pub fn entries(&self, lists: Vec<List>, method: Method, control: &Control) -> Result<Vec<Entry>> {
        parallel::try_map(lists.into_iter().enumerate(), |(index, list)| {
            let method = Method { seed: derive_seed(method.seed, index as u64), ..method };
            let Outcome { score, out_of_rounds } = self.clone().play(&list, method, true, control)?;
            Ok(Entry { list, score, out_of_rounds })
        })
    }

    /// The same against other opponents.
    pub fn against(&self, opponents: Vec<(List, f64)>) -> Self {
        Self { opponents, ..self.clone() }
    }

    /// Why a list's fights against the first opponent run out of rounds, where that is plain.
    pub fn stalemate_cause(&self, list: &List) -> Option<String> {
        let mut battlefield = self.battlefield.clone();
        battlefield.seat_list(0, self.ids, list);
        self.opponents.first().inspect(|(opponent, _)| battlefield.seat_list(1, self.ids, opponent));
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
        let seats = if self.battlefield.seats_are_alike() { 1 } else { 2 };
        let meetings = self.opponents.iter().flat_map(|(opponent, weight)| {
            (0..seats).map(move |seat| (Some(opponent), seat, weight / seats as f64))
        });
        let meetings = meetings.chain(self.opponents.is_empty().then_some((None, 0, 1.0)));
        let mut parts = Vec::new();
        for ((opponent, seat, weight), stream) in meetings.zip(0..) {
            self.battlefield.seat_list(seat, self.ids, list);
            opponent.inspect(|opponent| self.battlefield.seat_list(1 - seat, self.ids, opponent));
            let effort = Effort::Trials((method.effort.most_trials() as f64 * weight).ceil() as u64);
            let method = Method { effort, seed: derive_seed(method.seed, stream), ..method };
            let battle = self.battlefield.spec.resolve_main()?;
            let mut played = match in_full {
                true => outcome(&battle, method, control)?,
                false => Outcome { score: main_figure(&battle, method, control)?, ..Outcome::default() },
            };
            if opponent == Some(list) {
                played.score = Measure::exact(0.5, true);
            } else if seat == 1 {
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
