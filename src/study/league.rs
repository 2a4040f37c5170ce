//! Every unit against every other.

use super::battlefield::{Battlefield, Pairing, Schedule};
use super::{Context, Outcome, Roster, finals, stalemate};
use engine::equilibrium::Equilibrium;
use engine::{Control, Result};
use model::limits;
use request::Options;
use stats::{Estimate, Measure, ROUNDING, z_for};
use std::collections::VecDeque;

/// With a smart side, more units than this are screened first.
const MOST_FINALISTS: usize = 12;

/// All battles together get about so many usual searches, but none less than one part in `MOST_PARTS` of one.
const SEARCHES: usize = 16;
const MOST_PARTS: usize = 40;

/// Units are numbered by their place in the standings.
#[derive(Clone, Debug)]
pub struct League {
    /// How many of each unit are fielded.
    pub size: i32,
    /// The best first.
    pub standings: Vec<Standing>,
    /// `scores[unit][opponent]`, the mean over both seats.
    pub scores: Vec<Vec<Measure>>,
    /// The same for the share of fights that run out of rounds. A unit does not play itself.
    pub out_of_rounds: Vec<Vec<Option<f64>>>,
    pub mix: Equilibrium,
    /// The pairs with a notable share of fights that run out of rounds, the largest share first.
    pub stalled: Vec<Stalled>,
    /// Where these are finalists, the league of all units under sensible play.
    pub screening: Option<Box<League>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stalled {
    pub units: [usize; 2],
    pub share: Measure,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub id: String,
    pub name: String,
    /// Units that cannot be told apart share one.
    pub rank: usize,
    /// The mean score against the other units.
    pub score: Measure,
    /// Its share of the equilibrium.
    pub weight: f64,
    /// The share of its fights that run out of rounds.
    pub out_of_rounds: Measure,
}

pub fn run(request: &request::League, context: &mut Context) -> Result<(Roster, League)> {
    let mut roster = Roster::load(context, &request.file, &request.units, limits::LEAGUE, &request.options)?;
    let size = request.size.map_or(1, |size| size.0 as i32);
    let league = League::of(&mut roster, size, &request.options, context.control)?;
    if league.screening.is_some() {
        context.warn_of_screening("the finalists were chosen");
    }
    Ok((roster, league))
}

impl League {
    /// Plays `size` of each unit against as many of each other. The roster is left with the battlefield of that.
    pub fn of(roster: &mut Roster, size: i32, options: &Options, control: &Control) -> Result<Self> {
        let battles = finals::pairs(roster.ids.len()) * roster.battlefield.seats().len();
        roster.battlefield.spec.direction.search_parts =
            Some(battles.div_ceil(SEARCHES).min(MOST_PARTS) as u64);
        let sensible = || Self::play(&roster.battlefield, &roster.ids, size, control);
        let Some(smart) = roster.finals(finals::pairs(roster.ids.len().min(MOST_FINALISTS) - 1), options)
        else {
            return sensible();
        };
        let screening = (roster.ids.len() > MOST_FINALISTS).then(sensible).transpose()?;
        let ids = screening.as_ref().map_or(roster.ids.clone(), Self::finalists);
        let league = Self::play(&smart, &ids, size, control)?;
        roster.battlefield = smart;
        Ok(Self { screening: screening.map(Box::new), ..league })
    }

    /// Those of the equilibrium, and then the best of the rest.
    fn finalists(&self) -> Vec<String> {
        let mut standings = Vec::from_iter(&self.standings);
        stats::rank(&mut standings, |it| it.weight);
        standings.iter().take(MOST_FINALISTS).map(|unit| unit.id.clone()).collect()
    }

    fn play(battlefield: &Battlefield, ids: &[String], size: i32, control: &Control) -> Result<Self> {
        let (mut battlefield, mut schedule, mut pairings) =
            (battlefield.clone(), Schedule::default(), Vec::new());
        for own in ids {
            control.check()?;
            let row = ids.iter().map(|other| schedule.add(&mut battlefield, [(own, size), (other, size)]));
            pairings.push(row.collect::<std::result::Result<Vec<_>, _>>()?);
        }
        control.steps.plan(schedule.battles());
        let played = schedule.play(battlefield.method, control, || control.steps.advance(1))?;
        let mean = |unit: usize| {
            Pairing::mean(&[&pairings[unit][..unit], &pairings[unit][unit + 1..]].concat(), &played)
        };
        let mut order: Vec<_> = (0..ids.len()).map(|unit| (unit, mean(unit))).collect();
        stats::rank(&mut order, |(_, it)| it.score.value);
        let (mut scores, mut stalled) = (vec![Vec::new(); ids.len()], Vec::new());
        let mut out_of_rounds = vec![Vec::new(); ids.len()];
        for (place, (unit, _)) in order.iter().enumerate() {
            for (other_place, (other, _)) in order.iter().enumerate() {
                let Outcome { score, out_of_rounds: share } =
                    Pairing::mean(&[pairings[*unit][*other]], &played);
                scores[place].push(score);
                out_of_rounds[place].push((unit != other).then_some(share.value));
                if place < other_place && stalemate::is_notable(share) {
                    stalled.push(Stalled { units: [place, other_place], share });
                }
            }
        }
        stats::rank(&mut stalled, |it| it.share.value);
        let mix = Equilibrium::solve(&scores)?;
        let standings = order.iter().zip(&mix.weights).zip(1..).map(|((&(unit, mean), &weight), rank)| {
            let (id, Outcome { score, out_of_rounds }) = (ids[unit].clone(), mean);
            Standing {
                name: battlefield.spec.units.0[&id].name.clone(),
                id,
                rank,
                score,
                weight,
                out_of_rounds,
            }
        });
        let mut league = Self {
            size,
            standings: standings.collect(),
            scores,
            out_of_rounds,
            mix,
            stalled,
            screening: None,
        };
        for unit in 1..ids.len() {
            if !league.outranks(unit - 1, unit) {
                league.standings[unit].rank = league.standings[unit - 1].rank;
            }
        }
        Ok(league)
    }

    pub fn units(&self) -> std::ops::Range<usize> {
        0..self.standings.len()
    }

    pub fn name(&self, unit: usize) -> &str {
        &self.standings[unit].name
    }

    pub fn is_tied(&self, unit: usize) -> bool {
        self.others(unit).any(|other| self.standings[other].rank == self.standings[unit].rank)
    }

    /// The opponents that a unit does best and worst against.
    pub fn best_and_worst(&self, unit: usize) -> [usize; 2] {
        let by_score =
            |a: &usize, b: &usize| self.scores[unit][*a].value.total_cmp(&self.scores[unit][*b].value);
        [self.others(unit).max_by(by_score), self.others(unit).min_by(by_score)]
            .map(|other| other.unwrap_or(unit))
    }

    /// The units that do better than this one against some opponent, and worse against none.
    pub fn betters(&self, unit: usize) -> Vec<usize> {
        // One opponent in many would seem an exception by luck alone, were the risk not split among them.
        let z = z_for(0.025 / self.standings.len() as f64);
        let ever_better = |a: usize, b: usize| {
            let mut pairs = self.scores[a].iter().zip(&self.scores[b]);
            pairs.any(|(a, b)| a.value > b.value && a.interval(z).minus(b.interval(z)).low > ROUNDING)
        };
        self.others(unit).filter(|&other| !ever_better(unit, other) && ever_better(other, unit)).collect()
    }

    /// Rings in which each unit surely beats the next, the clearest first: all those of three,
    /// and the shortest one through each unit that is in none of them.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let wins =
            |row: &Vec<Measure>| row.iter().map(|score| score.estimate().low > 0.5 + ROUNDING).collect();
        let beats: Vec<Vec<bool>> = self.scores.iter().map(wins).collect();
        let mut cycles = Vec::new();
        for a in self.units() {
            for b in self.units().filter(|&b| b > a && beats[a][b]) {
                cycles.extend(
                    self.units().filter(|&c| c > a && beats[b][c] && beats[c][a]).map(|c| vec![a, b, c]),
                );
            }
        }
        for unit in self.units() {
            if !cycles.iter().any(|cycle| cycle.contains(&unit)) {
                cycles.extend(shortest_cycle(&beats, unit));
            }
        }
        let weakest = |cycle: &[usize]| self.links(cycle).map(|(.., score)| score.value).fold(1.0, f64::min);
        stats::rank(&mut cycles, |it| weakest(it));
        cycles
    }

    /// Each unit of a cycle, the one that it beats, and its score.
    pub fn links(&self, cycle: &[usize]) -> impl Iterator<Item = (usize, usize, Estimate)> {
        let pairs = cycle.iter().zip(cycle.iter().cycle().skip(1));
        pairs.map(|(&unit, &next)| (unit, next, self.scores[unit][next].estimate()))
    }

    fn others(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.units().filter(move |other| *other != unit)
    }

    fn outranks(&self, upper: usize, lower: usize) -> bool {
        let (a, b, opponents) =
            (self.standings[upper].score, self.standings[lower].score, self.units().len() - 1);
        // The luck of their own match raises the one mean just as it lowers the other.
        let shared = self.scores[upper][lower].variance / (opponents * opponents) as f64;
        let [a, b] = [a, b].map(|mean| Measure { variance: mean.variance + shared, ..mean }.estimate());
        a.minus(b).low > ROUNDING
    }
}

fn shortest_cycle(beats: &[Vec<bool>], start: usize) -> Option<Vec<usize>> {
    let (mut paths, mut seen) = (VecDeque::from([vec![start]]), vec![false; beats.len()]);
    while let Some(path) = paths.pop_front() {
        let beaten = &beats[*path.last()?];
        if beaten[start] {
            return Some(path);
        }
        for next in (0..beats.len()).filter(|&next| beaten[next] && !std::mem::replace(&mut seen[next], true))
        {
            paths.push_back([&path[..], &[next]].concat());
        }
    }
    None
}
