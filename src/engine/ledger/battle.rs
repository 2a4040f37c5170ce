use super::{ENDS, Entry, Ledger, chances};
use crate::engine::Distribution;
use crate::model::scenario::Battle;
use crate::rules::battle::{Event, Fate, State};
use crate::stats::{Evidence, Layout, Measure, Record};

/// Histograms, one for each side.
pub const SURVIVORS: [usize; 2] = [1, 2];
pub const HEALTH_LEFT: [usize; 2] = [3, 4];

pub const DRAW: usize = 2;

const SIDES: [&str; 2] = ["a", "b"];

/// The amounts of each group of units.
#[derive(Clone, Copy)]
pub enum Amount {
    Survival,
    Broken,
    Damage,
}

impl Battle {
    #[inline(always)]
    pub(in crate::engine) fn amount(&self, amount: Amount, side: usize, group: usize) -> usize {
        3 * (side * self.sides[0].groups.len() + group) + amount as usize
    }

    /// The winner's health is counted in bins of two to this power, so that there are 256 at most.
    pub(in crate::engine) fn health_shift(&self) -> u32 {
        self.most_health().ilog2().saturating_sub(7)
    }

    fn most_health(&self) -> i32 {
        self.sides.iter().map(|side| side.sum(|unit| unit.health)).max().unwrap_or(1)
    }

    fn health_bins(&self) -> usize {
        (self.most_health() >> self.health_shift()) as usize + 1
    }

    fn score(evidence: &Evidence, side: usize) -> Measure {
        evidence.fraction(ENDS, |bin| if bin % 3 == DRAW { 0.5 } else { f64::from(bin % 3 == side) })
    }
}

impl Ledger for Battle {
    const ENDINGS: &[&str] = &["win.a", "win.b", "draw"];

    fn layout(&self) -> Layout {
        let [a, b] = self.sides.each_ref().map(|side| side.size() as usize + 1);
        Layout {
            amounts: self.amount(Amount::Survival, 1, self.sides[1].groups.len()),
            histograms: vec![
                3 * self.combat.max_rounds as usize,
                a,
                b,
                self.health_bins(),
                self.health_bins(),
            ],
        }
    }

    fn ending(state: &State) -> usize {
        state.winner().unwrap_or(DRAW)
    }

    #[inline(always)]
    fn record_event(&self, state: &State, event: &Event, record: &mut impl Record) {
        if let Event::Damage { who, armor, health, .. } = *event {
            let attacker = &state.fighters[who];
            record
                .add(self.amount(Amount::Damage, attacker.side(), attacker.unit(self).group), armor + health);
        }
    }

    fn record_end(&self, state: &State, round: i32, record: &mut impl Record) {
        record.count(ENDS, Self::end_bin(round, Self::ending(state)));
        for (side, histogram) in SURVIVORS.into_iter().enumerate() {
            record.count(histogram, state.in_the_fight(side).count());
        }
        if let Some(winner) = state.winner() {
            let health: i32 = state.in_the_fight(winner).map(|(_, fighter)| fighter.health).sum();
            record.count(HEALTH_LEFT[winner], (health >> self.health_shift()) as usize);
        }
        for fighter in state.fighters.iter().filter(|fighter| fighter.fate != Fate::Down) {
            let amount = if fighter.fights() { Amount::Survival } else { Amount::Broken };
            record.add(self.amount(amount, fighter.side(), fighter.unit(self).group), 1);
        }
    }

    fn main_figure(evidence: &Evidence) -> Measure {
        Self::score(evidence, 0)
    }

    fn figures(&self, evidence: &Evidence) -> Vec<Entry> {
        let by_side = |metric, of: &dyn Fn(usize) -> Measure| {
            [0, 1].map(|side| (metric, SIDES[side].to_string(), of(side)))
        };
        let mut figures = Vec::from(by_side("win", &|side| Self::chance_of(evidence, side)));
        figures.push(("draw", String::new(), Self::chance_of(evidence, DRAW)));
        figures.extend(by_side("score", &|side| Self::score(evidence, side)));
        figures.push(("rounds", String::new(), Self::mean_rounds(evidence)));
        figures.extend(by_side("survivors", &|side| {
            evidence.average(SURVIVORS[side], |count| Some(count as f64))
        }));
        for (metric, amount) in
            [("survival", Amount::Survival), ("broken", Amount::Broken), ("damage", Amount::Damage)]
        {
            for (side, listed) in self.sides.iter().enumerate() {
                for (group, (id, count)) in listed.groups.iter().enumerate() {
                    let of = if let Amount::Damage = amount { Evidence::mean } else { Evidence::share };
                    figures.push((
                        metric,
                        format!("{}.{id}", SIDES[side]),
                        of(evidence, self.amount(amount, side, group), *count),
                    ));
                }
            }
        }
        figures
    }

    fn distributions(&self, evidence: &Evidence) -> Vec<Distribution> {
        let by_side = |name, over, histograms: [usize; 2], bins: [usize; 2], shift: u32| {
            let length = bins[0].max(bins[1]);
            let series = [0, 1]
                .map(|side| (SIDES[side].into(), chances(evidence, histograms[side], 0..bins[side], length)));
            let numbers = (0..length as i32).map(|bin| bin << shift).collect();
            Distribution { name, over, numbers, series: series.into() }.trimmed()
        };
        vec![
            self.rounds(evidence),
            by_side(
                "survivors",
                "survivors",
                SURVIVORS,
                self.sides.each_ref().map(|side| side.size() as usize + 1),
                0,
            ),
            by_side("health_left", "health", HEALTH_LEFT, [self.health_bins(); 2], self.health_shift()),
        ]
    }
}
