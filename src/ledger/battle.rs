use super::{ENDS, Ledger, Row, chances, heat};
use crate::{Distribution, Heat};
use model::SideId;
use model::scenario::{Battle, Goal};
use rules::Phase;
use rules::battle::{Event, Fate, Fighter, How, State, View};
use stats::{Evidence, Layout, Measure, Record};

/// Histograms, one for each side. Health is counted for the winner, and for both where the rounds ran out.
pub const SURVIVORS: [usize; 2] = [1, 2];
pub const HEALTH_LEFT: [usize; 2] = [3, 4];
pub const HEALTH_UNDECIDED: [usize; 2] = [5, 6];
/// A bin for each [`How`].
pub const HOW: usize = 7;
/// The first of a map's histograms.
pub const HEAT: usize = 8;

pub const DRAW: usize = 2;

/// Amounts: 1 where a unit of the side went down. The amounts of the groups and the abilities follow.
pub const CASUALTY: [usize; 2] = [0, 1];

/// The amounts of each group of units.
#[derive(Clone, Copy)]
pub enum Amount {
    Survival,
    Broken,
    Damage,
    DamageTaken,
}

const GROUP_FIGURES: [(&str, Amount); 4] = [
    ("survival", Amount::Survival),
    ("broken", Amount::Broken),
    ("damage", Amount::Damage),
    ("damage_taken", Amount::DamageTaken),
];

/// The unit that an event is about, as the event left it. A whole state for each would not fit a large battle.
pub struct Snapshot {
    pub subject: Fighter,
    pub is_actor: bool,
    pub actions: i32,
    /// The gap to the nearest enemy after a move, and whether one that ends its turn could have attacked.
    pub nearest: i32,
    pub has_target: bool,
}

#[inline(always)]
pub fn group_amount(battle: &Battle, amount: Amount, side: SideId, group: usize) -> usize {
    CASUALTY.len()
        + GROUP_FIGURES.len() * (side.index() * battle.sides[0].groups.len() + group)
        + amount as usize
}

/// The times that an entry counted, fired or was taken.
#[inline(always)]
pub fn entry_amount(battle: &Battle, side: SideId, label: usize) -> usize {
    group_amount(battle, Amount::Survival, SideId::B, battle.sides[1].groups.len())
        + side.index() * battle.sides[0].labels.len()
        + label
}

/// The same for all triggers and actions of one of a side's `used_items`.
#[inline(always)]
pub fn item_amount(battle: &Battle, side: SideId, item: usize) -> usize {
    entry_amount(battle, SideId::B, battle.sides[1].labels.len())
        + side.index() * battle.sides[0].used_items.len()
        + item
}

/// What a side has spent of a counter. The next amount is what effects have added to it.
#[inline(always)]
pub fn counter_amount(battle: &Battle, side: SideId, counter: usize) -> usize {
    item_amount(battle, SideId::B, battle.sides[1].used_items.len())
        + 2 * (side.index() * battle.counters.len() + counter)
}

/// The cost of a side's units that are down or broken, in the steps of its costs.
#[inline(always)]
pub fn points_amount(battle: &Battle, side: SideId) -> usize {
    counter_amount(battle, SideId::B, battle.counters.len()) + side.index()
}

/// Health is counted in bins of two to this power, so that there are 256 at most.
pub fn health_shift(battle: &Battle) -> u32 {
    most_health(battle).ilog2().saturating_sub(7)
}

fn most_health(battle: &Battle) -> i32 {
    battle.sides.iter().map(|side| side.sum(|unit| unit.health)).max().unwrap_or(1)
}

fn health_bins(battle: &Battle) -> usize {
    (most_health(battle) >> health_shift(battle)) as usize + 1
}

fn score(evidence: &Evidence, side: SideId) -> Measure {
    evidence.fraction(ENDS, |bin| if bin % 3 == DRAW { 0.5 } else { f64::from(bin % 3 == side.index()) })
}

#[inline(always)]
fn amount_of(battle: &Battle, amount: Amount, fighter: &Fighter) -> usize {
    group_amount(battle, amount, SideId::A, fighter.group.into())
}

/// A mean of damage to a side, which can lose what it has and whatever it regains.
fn damage(battle: &Battle, mean: Measure, side: SideId) -> Measure {
    let side = &battle.sides[side];
    let may_regain = battle.abilities().next().is_some() || side.squads.iter().any(|squad| squad.medkits > 0);
    let has = side
        .units
        .iter()
        .map(|unit| unit.count.saturating_mul(unit.health + unit.armor))
        .fold(0, i32::saturating_add);
    mean.at_most(if may_regain { has.max(mean.bounds.most) } else { has })
}

/// The ways to end that its goals allow.
fn ways_to_end(battle: &Battle) -> impl Iterator<Item = How> {
    let any = |has: fn(&Goal) -> bool| battle.sides.iter().any(|side| has(&side.goal));
    How::ALL.into_iter().filter(move |how| match how {
        How::WipedOut | How::OutOfRounds => true,
        How::ProtectedLost => any(|goal| goal.protect.is_some()),
        How::Withdrawn => any(|goal| goal.losses.is_some()),
        How::ZoneTaken => any(|goal| goal.take.is_some()),
        How::HeldOut => any(|goal| goal.survive.is_some()),
    })
}

/// A condition's entries are counted for the whole side, and an item's for one copy.
fn ability_figures(battle: &Battle, evidence: &Evidence, figures: &mut Vec<Row>) {
    for (index, side) in SideId::each(&battle.sides) {
        for (item, (group, id)) in side.used_items.iter().enumerate() {
            let (unit, copies) = &side.groups[*group];
            let uses = evidence.mean(item_amount(battle, index, item), *copies);
            figures.push(("uses", format!("{}.{unit}.{id}", index.key()), uses));
        }
    }
    for (index, side) in SideId::each(&battle.sides) {
        for (number, label) in side.labels.iter().enumerate() {
            let copies = label.group.map_or(1, |group| side.groups[group].1);
            let times = evidence.mean(entry_amount(battle, index, number), copies);
            figures.push(("counted", label_subject(battle, index, number), times));
        }
    }
}

fn counter_figures(battle: &Battle, evidence: &Evidence, figures: &mut Vec<Row>) {
    for (metric, offset) in [("spent", 0), ("gained", 1)] {
        for side in SideId::BOTH {
            for (index, counter) in battle.counters.iter().enumerate() {
                let mean = evidence.mean(counter_amount(battle, side, index) + offset, 1);
                figures.push((metric, format!("{}.{}", side.key(), counter.id), mean));
            }
        }
    }
}

fn points_figures(battle: &Battle, evidence: &Evidence, figures: &mut Vec<Row>) {
    let sides =
        || SideId::BOTH.into_iter().filter_map(|side| Some((side, battle.sides[side].costs.as_ref()?)));
    for (side, costs) in sides() {
        figures.push(("points", side.key().into(), Measure::exact(costs.total.value(), false)));
    }
    for (side, costs) in sides() {
        let (steps, step) = (evidence.mean(points_amount(battle, side), 1), costs.step.value());
        let (value, variance) = (steps.value * step, steps.variance * step * step);
        let lost = Measure { value, variance, ..steps }.at_most(costs.total.value().ceil() as i32);
        figures.push(("points_lost", side.key().into(), lost));
    }
}

/// The subject of an entry's `counted` figure: `a.medic.first_aid.actions.1`.
pub fn label_subject(battle: &Battle, side: SideId, label: usize) -> String {
    let (groups, label) = (&battle.sides[side].groups, &battle.sides[side].labels[label]);
    let holder = label.group.map_or(label.table, |group| &groups[group].0);
    format!("{}.{holder}.{}.{}.{}", side.key(), label.id, label.list, label.name)
}

impl Ledger for Battle {
    const ENDINGS: &[&str] = &["win.a", "win.b", "draw"];

    type Snapshot = Snapshot;

    fn snapshot(&self, state: &State, event: &Event) -> Snapshot {
        let (view, who) = (View { battle: self, state }, event.subject().unwrap_or(0));
        Snapshot {
            subject: state.fighters[who],
            is_actor: state.phase == Phase::Playing && state.actor() == who,
            actions: state.actions,
            nearest: if let Event::Move { .. } = event { view.nearest(who).unwrap_or(0) } else { 0 },
            has_target: matches!(event, Event::Hold { .. }) && view.attack_range(who).is_some(),
        }
    }

    fn layout(&self) -> Layout {
        let ([a, b], health) =
            (self.sides.each_ref().map(|side| side.fielded() as usize + 1), health_bins(self));
        let mut histograms =
            vec![3 * self.combat.max_rounds as usize, a, b, health, health, health, health, How::ALL.len()];
        histograms.extend(
            self.field
                .map()
                .iter()
                .flat_map(|map| [map.grid().width() * map.grid().height(); heat::HISTOGRAMS]),
        );
        let costed = self.sides.iter().filter(|side| side.costs.is_some()).count();
        Layout { amounts: points_amount(self, SideId::A) + costed, histograms }
    }

    fn weight(&self) -> i64 {
        let counters =
            self.memory.uses + self.memory.per_round + self.conditions.timed.len() + self.counters.len();
        1 + i64::from(self.size()) * (1 + counters as i64 / 16) / 4
    }

    fn ending(state: &State) -> usize {
        state.winner().map_or(DRAW, SideId::index)
    }

    #[inline(always)]
    fn record_event(&self, state: &State, event: &Event, record: &mut impl Record) {
        if let Some(map) = self.field.map() {
            heat::record(map.grid(), HEAT, state, event, record);
        }
        if let Some(dealt) = event.dealt(state) {
            record.add(amount_of(self, Amount::Damage, &state.fighters[dealt.by]), dealt.amount);
            record.add(amount_of(self, Amount::DamageTaken, &state.fighters[dealt.to]), dealt.amount);
        }
        match *event {
            Event::Modified { who, label, .. } | Event::Used { who, label, .. } => {
                let side = state.fighters[who].side;
                record.add(entry_amount(self, side, label), 1);
                if let Some(item) = self.sides[side].labels[label].item {
                    record.add(item_amount(self, side, item), 1);
                }
            }
            Event::Counted { who, counter, from, to, is_spent } if is_spent || to > from => {
                let amount = counter_amount(self, state.fighters[who].side, counter) + usize::from(!is_spent);
                record.add(amount, (to - from).abs());
            }
            _ => {}
        }
    }

    fn record_end(&self, state: &State, round: i32, record: &mut impl Record) {
        record.count(ENDS, Self::end_bin(round, Self::ending(state)));
        record.count(HOW, state.how() as usize);
        for (index, side) in SideId::each(&self.sides) {
            let (mut survivors, mut health, mut has_casualty) = (0, 0, state.sides[index].has_revived);
            for unit in &side.units {
                let [mut standing, mut broken] = [0; 2];
                for fighter in &state.fighters[state.copies(index, unit)] {
                    standing += i32::from(fighter.fights());
                    broken += i32::from(fighter.fate == Fate::Broken);
                    if !unit.is_summoned {
                        survivors += usize::from(fighter.fights());
                        health += i32::from(fighter.fights()) * fighter.health;
                        has_casualty |= fighter.fate == Fate::Down;
                    }
                }
                record.add(group_amount(self, Amount::Survival, index, unit.group), standing);
                record.add(group_amount(self, Amount::Broken, index, unit.group), broken);
            }
            if let Some(costs) = &side.costs {
                for unit in side.units.iter().filter(|unit| !unit.is_summoned) {
                    let copies = state.fighters[state.copies(index, unit)].iter();
                    let lost = copies.filter(|fighter| matches!(fighter.fate, Fate::Down | Fate::Broken));
                    record.add(points_amount(self, index), lost.count() as i32 * costs.steps[unit.group]);
                }
            }
            record.count(SURVIVORS[index], survivors);
            record.add(CASUALTY[index], has_casualty.into());
            if state.winner() == Some(index) || state.ending.is_none() {
                let histograms = if state.ending.is_none() { HEALTH_UNDECIDED } else { HEALTH_LEFT };
                record.count(histograms[index], (health >> health_shift(self)) as usize);
            }
        }
    }

    fn main_figure(evidence: &Evidence) -> Measure {
        score(evidence, SideId::A)
    }

    fn figures(&self, evidence: &Evidence) -> Vec<Row> {
        let by_side = |metric, of: &dyn Fn(SideId) -> Measure| {
            SideId::BOTH.map(|side| (metric, side.key().to_string(), of(side)))
        };
        let mut figures = Vec::from(by_side("win", &|side| Self::chance_of(evidence, side.index())));
        figures.push(("draw", String::new(), Self::chance_of(evidence, DRAW)));
        figures.extend(by_side("score", &|side| score(evidence, side)));
        figures.push(("rounds", String::new(), Self::mean_rounds(evidence)));
        figures.extend(by_side("survivors", &|side| {
            evidence.average(SURVIVORS[side], |count| Some(count as f64))
        }));
        for (metric, amount) in GROUP_FIGURES {
            for (side, listed) in SideId::each(&self.sides) {
                for (group, (id, count)) in listed.groups.iter().enumerate() {
                    let index = group_amount(self, amount, side, group);
                    let measure = match amount {
                        Amount::Survival | Amount::Broken => evidence.share(index, *count),
                        Amount::Damage => damage(self, evidence.mean(index, *count), side.other()),
                        Amount::DamageTaken => damage(self, evidence.mean(index, *count), side),
                    };
                    figures.push((metric, format!("{}.{id}", side.key()), measure));
                }
            }
        }
        figures.extend(by_side("casualty", &|side| evidence.share(CASUALTY[side], 1)));
        let chance_of = |how: How| evidence.fraction(HOW, |bin| f64::from(bin == how as usize));
        figures.extend(ways_to_end(self).map(|how| ("ending", how.name().into(), chance_of(how))));
        ability_figures(self, evidence, &mut figures);
        counter_figures(self, evidence, &mut figures);
        points_figures(self, evidence, &mut figures);
        figures
    }

    fn heat(&self, evidence: &Evidence) -> Vec<Heat> {
        self.field.map().map_or(Vec::new(), |_| heat::of_sides(evidence, HEAT))
    }

    fn distributions(&self, evidence: &Evidence) -> Vec<Distribution> {
        let by_side = |name, over, histograms: [usize; 2], bins: [usize; 2], shift: u32| {
            let length = bins[0].max(bins[1]);
            let series = SideId::BOTH
                .map(|side| (side.key().into(), chances(evidence, histograms[side], 0..bins[side], length)));
            let numbers = (0..length as i32).map(|bin| bin << shift).collect();
            Distribution { name, over, numbers, series: series.into() }.trimmed()
        };
        let health = |name, histograms| {
            by_side(name, "health", histograms, [health_bins(self); 2], health_shift(self))
        };
        let sizes = self.sides.each_ref().map(|side| side.fielded() as usize + 1);
        let mut all = vec![
            self.rounds(evidence),
            by_side("survivors", "survivors", SURVIVORS, sizes, 0),
            health("health_left", HEALTH_LEFT),
        ];
        all.extend(Some(health("health_undecided", HEALTH_UNDECIDED)).filter(|it| !it.numbers.is_empty()));
        all
    }
}
