use super::{ENDS, Ledger, Row, chances};
use crate::Distribution;
use model::scenario::{Infiltration, Target};
use rules::infiltration::{Event, Outcome, State, TARGET, TEAM};
use stats::{Evidence, Layout, Measure, Record};

/// The target and its boxes when the run went loud.
pub const LOUD_AT: usize = 1;
/// The team's boxes at the goal.
pub const GOAL_BOXES: usize = 2;
/// Each side's boxes at the start of each of the first rounds.
pub const MONITORS: [usize; 2] = [3, 4];

pub const ROUNDS_FOLLOWED: i32 = 50;

/// A round that fewer runs reach is left out of the monitors: its interval could not be trusted.
const FEWEST_RUNS: u64 = 100;

/// The amounts of each infiltrator. Before them come each side's boxes left, and after them the sensors'.
#[derive(Clone, Copy)]
pub enum Amount {
    BoxesLost,
    BoxesTaken,
    SupportDice,
}

pub fn infiltrator_amount(amount: Amount, infiltrator: usize) -> usize {
    2 + 3 * infiltrator + amount as usize
}

pub fn sensor_amount(run: &Infiltration, target: usize, sensor: usize) -> usize {
    let before: usize = run.targets[..target].iter().map(|target| target.sensors.len()).sum();
    infiltrator_amount(Amount::BoxesLost, run.infiltrators.len()) + before + sensor
}

/// The bins that a side's monitor takes, for each round or target.
pub fn box_bins(run: &Infiltration, side: usize) -> usize {
    let most = run.targets.iter().map(|target| target.boxes).max().filter(|_| side == TARGET);
    most.unwrap_or(run.boxes) as usize + 1
}

/// The most that one run can add to an infiltrator's amount.
fn most(run: &Infiltration, amount: Amount, who: usize) -> i32 {
    let most_at = |target: &Target| {
        let (mut watches, mut plans) = (target.watches.iter(), target.plans.iter());
        match amount {
            Amount::BoxesLost if watches.any(|watch| watch.defenders.iter().any(|it| it.0 == who)) => {
                run.boxes
            }
            Amount::BoxesTaken if plans.any(|plan| plan.lead.infiltrator == who) => target.boxes,
            Amount::SupportDice if plans.any(|plan| plan.support.iter().any(|it| it.infiltrator == who)) => {
                run.max_support_dice.saturating_mul(run.max_rounds).saturating_mul(most_passes(run))
            }
            _ => 0,
        }
    };
    run.targets.iter().map(most_at).fold(0, i32::saturating_add)
}

fn most_passes(run: &Infiltration) -> i32 {
    let scores = run.infiltrators.iter().map(|it| it.initiative.base + 6 * it.initiative.dice);
    scores.max().unwrap_or(0).max(0) / run.pass_cost + 1
}

fn rounds_followed(run: &Infiltration) -> usize {
    run.max_rounds.min(ROUNDS_FOLLOWED) as usize
}

impl Ledger for Infiltration {
    const ENDINGS: &[&str] = &["goal", "loud", "retreat", "stalemate"];

    type Snapshot = State;

    fn snapshot(&self, state: &State, _: &Self::Event) -> State {
        *state
    }

    fn layout(&self) -> Layout {
        let ([team, target], rounds) =
            ([TEAM, TARGET].map(|side| box_bins(self, side)), rounds_followed(self));
        let ends = Self::ENDINGS.len() * self.max_rounds as usize;
        Layout {
            amounts: sensor_amount(self, self.targets.len(), 0),
            histograms: vec![ends, self.targets.len() * target, team, rounds * team, rounds * target],
        }
    }

    fn ending(state: &State) -> usize {
        state.outcome() as usize
    }

    fn record_event(&self, state: &State, event: &Event, record: &mut impl Record) {
        match *event {
            Event::Perception { watch, infiltrator, boxes, .. } => {
                record.add(infiltrator_amount(Amount::BoxesLost, infiltrator), boxes);
                record.add(
                    sensor_amount(self, state.target, self.targets[state.target].watches[watch].sensor),
                    boxes,
                );
            }
            Event::Lead { infiltrator, boxes, .. } => {
                record.add(infiltrator_amount(Amount::BoxesTaken, infiltrator), boxes)
            }
            Event::Support { infiltrator, dice, .. } => {
                record.add(infiltrator_amount(Amount::SupportDice, infiltrator), dice)
            }
            _ => {}
        }
    }

    fn record_round(&self, state: &State, round: i32, record: &mut impl Record) {
        for side in [TEAM, TARGET].into_iter().filter(|_| round <= ROUNDS_FOLLOWED) {
            record.count(
                MONITORS[side],
                (round - 1) as usize * box_bins(self, side) + state.boxes[side] as usize,
            );
        }
    }

    fn record_end(&self, state: &State, round: i32, record: &mut impl Record) {
        record.count(ENDS, Self::end_bin(round, Self::ending(state)));
        record.add(TEAM, state.boxes[TEAM]);
        record.add(TARGET, state.boxes[TARGET]);
        match state.outcome() {
            Outcome::Goal => record.count(GOAL_BOXES, state.boxes[TEAM] as usize),
            Outcome::Loud => {
                record.count(LOUD_AT, state.target * box_bins(self, TARGET) + state.boxes[TARGET] as usize)
            }
            Outcome::Retreat | Outcome::Stalemate => {}
        }
    }

    fn main_figure(evidence: &Evidence) -> Measure {
        Self::chance_of(evidence, Outcome::Goal as usize)
    }

    fn figures(&self, evidence: &Evidence) -> Vec<Row> {
        let endings = Self::ENDINGS.iter().enumerate();
        let mut figures: Vec<_> =
            endings.map(|(ending, name)| (*name, String::new(), Self::chance_of(evidence, ending))).collect();
        figures.push(("rounds", String::new(), Self::mean_rounds(evidence)));
        let monitors =
            [("team", self.boxes)].into_iter().chain(self.targets.iter().map(|t| (t.name.as_str(), t.boxes)));
        figures.extend(
            monitors.map(|(name, boxes)| ("monitor", name.into(), Measure::exact(boxes.into(), false))),
        );
        figures.extend([("team", TEAM), ("target", TARGET)].map(|(name, side)| {
            ("boxes_left", name.into(), evidence.mean(side, 1).at_most(box_bins(self, side) as i32 - 1))
        }));
        let metrics = [
            ("boxes_lost", Amount::BoxesLost),
            ("boxes_taken", Amount::BoxesTaken),
            ("support_dice", Amount::SupportDice),
        ];
        for (metric, amount) in metrics {
            for (index, infiltrator) in self.infiltrators.iter().enumerate() {
                figures.push((
                    metric,
                    infiltrator.name.clone(),
                    evidence.mean(infiltrator_amount(amount, index), 1).at_most(most(self, amount, index)),
                ));
            }
        }
        for (index, target) in self.targets.iter().enumerate() {
            for (sensor, name) in target.sensors.iter().enumerate() {
                let mean = evidence.mean(sensor_amount(self, index, sensor), 1).at_most(self.boxes);
                figures.push(("sensor_boxes", format!("{}.{name}", target.name), mean));
            }
        }
        figures
    }

    fn distributions(&self, evidence: &Evidence) -> Vec<Distribution> {
        let [team, target] = [TEAM, TARGET].map(|side| box_bins(self, side));
        let over_boxes = |name, bins: usize, series| Distribution {
            name,
            over: "boxes",
            numbers: (0..bins as i32).collect(),
            series,
        };
        let loud = self.targets.iter().enumerate().map(|(index, listed)| {
            (listed.name.clone(), chances(evidence, LOUD_AT, index * target..(index + 1) * target, target))
        });
        let monitors = [("team", TEAM), ("target", TARGET)].map(|(name, side)| {
            let bins = box_bins(self, side);
            let mean = |round| {
                evidence.average(MONITORS[side], |bin| (bin / bins == round).then_some((bin % bins) as f64))
            };
            let is_known =
                |mean: &Measure| matches!(evidence, Evidence::Exact(_)) || mean.trials >= FEWEST_RUNS;
            (name.into(), (0..rounds_followed(self)).map(mean).take_while(is_known).collect())
        });
        let numbers = (1..=rounds_followed(self) as i32).collect();
        vec![
            self.rounds(evidence),
            over_boxes("loud_boxes", target, loud.collect()),
            over_boxes(
                "goal_boxes",
                team,
                vec![("team".into(), chances(evidence, GOAL_BOXES, 0..team, team))],
            ),
            Distribution { name: "monitors", over: "round", numbers, series: monitors.into() }.trimmed(),
        ]
    }
}
