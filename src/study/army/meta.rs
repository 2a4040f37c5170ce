//! Both players choose a list.

use super::search::{Best, QUICK, ScoredList, Search, THOROUGH};
use crate::battlefield::List;
use crate::evolve::Contest;
use engine::equilibrium::{Game, Subgame, double_oracle};
use engine::{Control, Result, Stream, parallel};
use stats::Measure;

/// An answer is added if it surely scores more than even, and by this much.
const GAIN: f64 = 0.01;
/// The mix has settled if no answer gains this much. It leaves room for the ties within the mix.
const MARGIN: f64 = 0.02;
const ANSWERS_ADDED: usize = 4;
/// The quick searches for an answer, and the thorough ones that follow a quick one which found none.
const MOST_ROUNDS: u64 = 16;
const MOST_THOROUGH: u64 = 3;
/// The trials of each pair of lists, and of those pairs that the mix hangs on.
const ROUGH_TRIALS: u64 = 512;
const CLOSE_TRIALS: u64 = 16_000;
/// The lists of the mix, the heaviest first, for which a counter is sought.
const MOST_COUNTERS: usize = 8;

pub struct Meta {
    /// The heaviest first. Scores are against the mix.
    pub mix: Vec<Member>,
    /// Any one list of the mix will do by itself.
    pub is_pure: bool,
    /// The best lists against the mix.
    pub answers: Best,
    /// For each unit that is in no list of the mix, the best list that has it.
    benched: Vec<ScoredList>,
    pub stalemate_cause: Option<String>,
}

pub struct Member {
    pub entry: ScoredList,
    pub weight: f64,
    /// The list with other models that does best against this one alone.
    pub counter: Option<ScoredList>,
}

impl Meta {
    /// Of all lists that have met the mix, the best that passes a test.
    pub fn best(&self, passes: impl Fn(&ScoredList) -> bool) -> Option<&ScoredList> {
        let counter = self.mix[0].counter.iter().filter(|_| self.mix.len() == 1);
        let members = self.mix.iter().map(|member| &member.entry);
        let all = members.chain(&self.answers.top).chain(&self.benched).chain(counter);
        all.filter(|entry| passes(entry)).max_by(|a, b| a.score.value.total_cmp(&b.score.value))
    }

    /// A list that gains on the mix. If there is one, the search gave up before it settled.
    pub fn challenger(&self) -> Option<&ScoredList> {
        self.best(|entry| gains(entry, MARGIN))
    }
}

/// The game of lists, and what was last found against its mix.
struct Lists<'a> {
    search: &'a Search<'a>,
    places: usize,
    show: &'a dyn Fn(Vec<List>),
    control: &'a Control,
    rounds: u64,
    thorough_rounds: u64,
    answers: Option<Best>,
}

impl Search<'_> {
    pub fn meta(&self, places: usize, show: &dyn Fn(Vec<List>), control: &Control) -> Result<Meta> {
        let method = self.battlefield.method;
        let quick =
            |stream: Stream, part: usize| method.stream(stream).part(part as u64).at_most(CLOSE_TRIALS);
        let mut game =
            Lists { search: self, places, show, control, rounds: 0, thorough_rounds: 0, answers: None };
        control.steps.plan(MOST_ROUNDS + 2);
        let subgame = double_oracle(&mut game, [self.first_lists(), Vec::new()])?;
        let answers = game.answers.expect("the last round is a thorough one");
        let search = self.against(subgame.mix(0));
        control.steps.advance(MOST_ROUNDS - game.rounds);
        let answered = answers.top.iter().map(|entry| &entry.list);
        let known = Vec::from_iter(subgame.pools[0].iter().chain(answered).cloned());
        let (lists, weights): (Vec<_>, Vec<_>) = search.opponents.iter().cloned().unzip();
        let mut members = Vec::new();
        for (entry, weight) in
            search.entries(lists, method.stream(Stream::Confirming), control)?.into_iter().zip(weights)
        {
            let mut counter = None;
            if members.len() < MOST_COUNTERS {
                let alone = self.against(vec![(entry.list.clone(), 1.0)]);
                let best = alone.best(2, QUICK, &known, quick(Stream::Counters, members.len()), control)?.top;
                counter = best.into_iter().find(|other| other.list.counts != entry.list.counts);
            }
            members.push(Member { entry, weight, counter });
        }
        control.steps.advance(1);
        let is_benched = |unit: &usize| members.iter().all(|member| member.entry.list.counts[*unit] == 0);
        let mut benched = Vec::new();
        for unit in (0..self.ids.len()).filter(is_benched) {
            let with_it = Search { lists: self.lists.with(unit), ..search.clone() };
            let best = with_it.best(1, QUICK, &known, quick(Stream::Benched, unit), control)?.top.pop();
            benched.extend(best);
        }
        control.steps.advance(1);
        Ok(Meta {
            stalemate_cause: search.stalemate_cause(&members[0].entry.list),
            is_pure: subgame.mixes[0].groups.len() == 1,
            mix: members,
            answers,
            benched,
        })
    }

    /// As many as can be had of each unit.
    fn first_lists(&self) -> Vec<List> {
        let lists = self.lists.offers.iter().enumerate().map(|(unit, offer)| {
            let affordable = self.lists.budget.0.checked_div(offer.cost.0).unwrap_or(u128::MAX);
            let mut counts = vec![0; self.ids.len()];
            counts[unit] = affordable.min(offer.most.min(self.lists.room) as u128) as i32;
            List { counts, ..List::default() }
        });
        lists.filter(|list| self.lists.is_legal(list)).collect()
    }
}

fn gains(entry: &ScoredList, by: f64) -> bool {
    entry.score.value > 0.5 + by && entry.score.estimate().low > 0.5
}

impl Game for Lists<'_> {
    type Strategy = List;
    const IS_SYMMETRIC: bool = true;
    const SCREENS: bool = true;

    fn play(
        &mut self,
        [lists, _]: &[Vec<List>; 2],
        pairs: &[[usize; 2]],
        is_close: bool,
    ) -> Result<Vec<Measure>> {
        let trials = if is_close { CLOSE_TRIALS } else { ROUGH_TRIALS };
        let method = self.search.battlefield.method.stream(Stream::Pairs).part(trials).at_most(trials);
        let Self { search, control, .. } = *self;
        parallel::try_map(pairs, |&[a, b]| {
            let mut search = search.against(vec![(lists[b].clone(), 1.0)]);
            search.score(&lists[a], method.part((a << 16 | b) as u64), control)
        })
    }

    fn best_responses(&mut self, subgame: &Subgame<List>) -> Result<[Vec<List>; 2]> {
        let known = &subgame.pools[0];
        let newcomers = |answers: &Best| -> Vec<_> {
            let new = answers.top.iter().filter(|entry| gains(entry, GAIN) && !known.contains(&entry.list));
            new.take(ANSWERS_ADDED).map(|entry| entry.list.clone()).collect()
        };
        self.rounds += 1;
        (self.show)(subgame.mix(0).into_iter().map(|(list, _)| list).collect());
        self.control.steps.advance(1);
        let search = self.search.against(subgame.mix(0));
        let method = search.battlefield.method.stream(Stream::Responses).part(self.rounds);
        let quick = method.part(0).at_most(CLOSE_TRIALS);
        let mut responses = newcomers(&search.best(ANSWERS_ADDED, QUICK, known, quick, self.control)?);
        if responses.is_empty() || self.rounds == MOST_ROUNDS {
            self.thorough_rounds += 1;
            responses = newcomers(self.answers.insert(search.best(
                self.places,
                THOROUGH,
                known,
                method,
                self.control,
            )?));
            responses.retain(|_| self.thorough_rounds < MOST_THOROUGH && self.rounds < MOST_ROUNDS);
        }
        Ok([responses, Vec::new()])
    }
}
