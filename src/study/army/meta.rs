//! Both players choose a list. As for builds, the game is solved among a few, the best answers to its mix
//! are added, and so on until no answer gains much.

use super::search::{Best, Entry, QUICK, Search, THOROUGH};
use crate::battlefield::List;
use crate::evolve::Contest;
use crate::ties::Mix;
use engine::parallel;
use engine::{Control, Effort, Method, Result, derive_seed};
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
const GLANCE: u64 = 512;
const CLOSE_LOOK: u64 = 16_000;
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
    benched: Vec<Entry>,
    pub stalemate_cause: Option<String>,
}

pub struct Member {
    pub entry: Entry,
    pub weight: f64,
    /// The list with other models that does best against this one alone.
    pub counter: Option<Entry>,
}

impl Meta {
    /// Of all lists that have met the mix, the best that passes a test.
    pub fn best(&self, passes: impl Fn(&Entry) -> bool) -> Option<&Entry> {
        let counter = self.mix[0].counter.iter().filter(|_| self.mix.len() == 1);
        let members = self.mix.iter().map(|member| &member.entry);
        let all = members.chain(&self.answers.top).chain(&self.benched).chain(counter);
        all.filter(|entry| passes(entry)).max_by(|a, b| a.score.value.total_cmp(&b.score.value))
    }

    /// A list that gains on the mix. If there is one, the search gave up before it settled.
    pub fn challenger(&self) -> Option<&Entry> {
        self.best(|entry| gains(entry, MARGIN))
    }
}

/// The game among the lists that have been found so far.
#[derive(Default)]
struct Game {
    lists: Vec<List>,
    scores: Vec<Vec<Measure>>,
    trials: Vec<Vec<u64>>,
}

impl Search<'_> {
    pub fn meta(&self, places: usize, control: &Control) -> Result<Meta> {
        let (method, mut game) = (self.battlefield.method, Game::default());
        let stream = |stream: u64| Method { seed: derive_seed(method.seed, stream), ..method };
        let quick = |index: u64| capped(stream(index), CLOSE_LOOK);
        let (mut newcomers, mut rounds, mut thorough) = (self.first_lists(), 0, 0);
        control.steps.plan(MOST_ROUNDS + 2);
        let (mix, search, answers) = loop {
            newcomers.into_iter().for_each(|list| game.add(list));
            let mix = game.solve(self, stream(0), control)?;
            let weights = game.lists.iter().cloned().zip(mix.weights.iter().copied());
            let mut opponents: Vec<_> = weights.filter(|(_, weight)| *weight > 0.0).collect();
            stats::rank(&mut opponents, |it| it.1);
            let search = self.against(opponents);
            rounds += 1;
            control.steps.advance(1);
            newcomers =
                game.newcomers(&search.best(ANSWERS_ADDED, QUICK, &game.lists, quick(rounds), control)?);
            if newcomers.is_empty() || rounds >= MOST_ROUNDS {
                thorough += 1;
                let answers = search.best(places, THOROUGH, &game.lists, stream(100 + thorough), control)?;
                newcomers = game.newcomers(&answers);
                if newcomers.is_empty() || thorough == MOST_THOROUGH || rounds >= MOST_ROUNDS {
                    break (mix, search, answers);
                }
            }
        };
        control.steps.advance(MOST_ROUNDS - rounds);
        let known = [game.lists, answers.top.iter().map(|entry| entry.list.clone()).collect()].concat();
        let (lists, weights): (Vec<_>, Vec<_>) = search.opponents.iter().cloned().unzip();
        let mut members = Vec::new();
        for (entry, weight) in search.entries(lists, stream(200), control)?.into_iter().zip(weights) {
            let mut counter = None;
            if members.len() < MOST_COUNTERS {
                let (alone, method) =
                    (self.against(vec![(entry.list.clone(), 1.0)]), quick(300 + members.len() as u64));
                let best = alone.best(2, QUICK, &known, method, control)?.top;
                counter = best.into_iter().find(|other| other.list.counts != entry.list.counts);
            }
            members.push(Member { entry, weight, counter });
        }
        control.steps.advance(1);
        let is_benched = |unit: &usize| members.iter().all(|member| member.entry.list.counts[*unit] == 0);
        let mut benched = Vec::new();
        for unit in (0..self.ids.len()).filter(is_benched) {
            let with_it = Search { lists: self.lists.with(unit), ..search.clone() };
            let best = with_it.best(1, QUICK, &known, quick(400 + unit as u64), control)?.top.pop();
            benched.extend(best);
        }
        control.steps.advance(1);
        Ok(Meta {
            stalemate_cause: search.stalemate_cause(&members[0].entry.list),
            is_pure: mix.groups.len() == 1,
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

fn gains(entry: &Entry, by: f64) -> bool {
    entry.score.value > 0.5 + by && entry.score.estimate().low > 0.5
}

fn capped(method: Method, trials: u64) -> Method {
    Method { effort: Effort::Trials(method.effort.most_trials().min(trials)), ..method }
}

impl Game {
    fn newcomers(&self, answers: &Best) -> Vec<List> {
        let new = answers.top.iter().filter(|entry| gains(entry, GAIN) && !self.lists.contains(&entry.list));
        new.take(ANSWERS_ADDED).map(|entry| entry.list.clone()).collect()
    }

    fn add(&mut self, list: List) {
        self.lists.push(list);
        let size = self.lists.len();
        self.scores.resize(size, Vec::new());
        self.trials.resize(size, Vec::new());
        self.scores.iter_mut().for_each(|row| row.resize(size, Measure::exact(0.5, true)));
        self.trials.iter_mut().for_each(|row| row.resize(size, 0));
    }

    /// Glances at every pair, and looks closely at those that could change the mix.
    fn solve(&mut self, search: &Search, method: Method, control: &Control) -> Result<Mix> {
        let all: Vec<_> = (0..self.lists.len()).collect();
        self.play([&all, &all], search, capped(method, GLANCE), control)?;
        loop {
            let mix = Mix::solve(&self.scores)?;
            let members = mix.groups.concat();
            let near = [members.clone(), mix.near_misses(&self.scores)].concat();
            if !self.play([&near, &members], search, capped(method, CLOSE_LOOK), control)? {
                return Ok(mix);
            }
        }
    }

    /// Scores anew the pairs that have had fewer trials, and says whether there were any.
    fn play(
        &mut self,
        [rows, columns]: [&[usize]; 2],
        search: &Search,
        method: Method,
        control: &Control,
    ) -> Result<bool> {
        let trials = method.effort.most_trials();
        let pairs = rows.iter().flat_map(|&a| columns.iter().map(move |&b| (a.min(b), a.max(b))));
        let mut pairs: Vec<_> = pairs.filter(|&(a, b)| a != b && self.trials[a][b] < trials).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let scores = parallel::try_map(&pairs, |&(a, b)| {
            let seed = derive_seed(derive_seed(method.seed, trials), (a << 16 | b) as u64);
            let mut search = search.against(vec![(self.lists[b].clone(), 1.0)]);
            search.score(&self.lists[a], Method { seed, ..method }, control)
        });
        for (&(a, b), score) in pairs.iter().zip(scores?) {
            (self.scores[a][b], self.scores[b][a], self.trials[a][b]) = (score, score.complement(), trials);
        }
        Ok(!pairs.is_empty())
    }
}
