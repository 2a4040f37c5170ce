//! Runs any engine to any number of trials. Trials come in blocks, each with its own random streams,
//! and tallies are whole numbers, so the result does not depend on which thread plays which block.

use super::block::Block;
use super::{
    Control, Effort, Engine, Figure, InstructionSet, Method, Planned, Result, Stop, Summary, campaign,
    certain, dice, exact, mission, scalar, seed,
};
use crate::block::kernels;
use lanes::{Kernel, Refusal};
use ledger::{Ledger, Row};
use model::scenario::{Battle, Play};
use model::{Diagnostics, Scenario, limits};
use rayon::prelude::*;
use stats::{Evidence, Measure, Tally};
use std::borrow::Cow;

/// Calls a function on the game that a scenario holds. A campaign is none, and has a call of its own.
macro_rules! on_game {
    ($scenario:expr, $game:ident => $call:expr, $campaign:pat => $own:expr) => {
        match $scenario {
            Scenario::Battle(battle) => {
                let $game = &**battle;
                $call
            }
            Scenario::Check($game) => $call,
            Scenario::Infiltration($game) => $call,
            Scenario::Campaign($campaign) => $own,
        }
    };
}

/// A scenario being played. More trials can be added at any time, and the result is as if they had
/// all been asked for at once.
pub struct Run<'a> {
    /// With its plans, and how far the luck of their search could move its main figure.
    scenario: Cow<'a, Scenario>,
    pub(super) luck: f64,
    method: Method,
    engine: Engine,
    /// For the lanes, where `fast` plays the scenario on them.
    set: Option<InstructionSet>,
    evidence: Evidence,
    /// The tally before a last block that was not whole, which is played again if the run goes on.
    whole_blocks: Option<Tally>,
}

impl<'a> Run<'a> {
    /// Searches for any plans, and chooses the engine. An exact run is complete at once; any other has no trials yet.
    pub fn new(scenario: &'a Scenario, method: Method, control: &Control) -> Result<Self> {
        Self::on(InstructionSet::chosen(), scenario, method, control)
    }

    /// Without an instruction set, `fast` takes the scalar path.
    pub fn on(
        set: Option<InstructionSet>,
        scenario: &'a Scenario,
        method: Method,
        control: &Control,
    ) -> Result<Self> {
        let (scenario, luck) = match scenario {
            Scenario::Campaign(_) if method.engine == Engine::Exact => return Err(no_exact_campaign()),
            _ if scenario.needs_plans() => {
                let Planned { scenario, luck, .. } = Planned::new(scenario, method.seed, false, control)?;
                (Cow::Owned(scenario), luck)
            }
            _ => (Cow::Borrowed(scenario), 0.0),
        };
        let is_cheaper = || exact::is_cheaper(&scenario, method.effort.most_trials());
        let odds = match &*scenario {
            _ if method.engine != Engine::Exact && (method.engine != Engine::Auto || !is_cheaper()) => None,
            Scenario::Battle(battle) => exact::solve_battle(battle, control)?,
            scenario => on_game!(scenario, game => exact::solve(game, control)?, _ => None),
        };
        let blank =
            || Tally::new(&on_game!(&*scenario, game => game.layout(), it => ledger::campaign::layout(it)));
        let (engine, evidence) = match (odds, method.engine) {
            (Some(odds), _) => (Engine::Exact, Evidence::Exact(odds)),
            (None, Engine::Exact) => {
                let help = "use --engine fast, with --precision for as many digits as you need";
                return Err(Diagnostics::plain(
                    "this scenario is past the exact engine's state budget",
                    help,
                )
                .into());
            }
            (None, Engine::Dice) => (Engine::Dice, Evidence::Sampled(blank())),
            (None, _) => (Engine::Fast, Evidence::Sampled(blank())),
        };
        let set = set.filter(|_| engine == Engine::Fast);
        Ok(Self { scenario, luck, method, engine, set, evidence, whole_blocks: None })
    }

    pub fn trials(&self) -> u64 {
        self.evidence.trials()
    }

    pub fn engine(&self) -> Engine {
        self.engine
    }

    pub fn fulfil(&mut self, effort: Effort, control: &Control) -> Result<()> {
        let precision = match effort {
            Effort::Trials(trials) => return self.extend_to(trials, control),
            Effort::Precision(precision) => precision,
        };
        let (block, mut trials) = (block_size(&self.scenario), 1);
        loop {
            self.extend_to(u64::next_multiple_of(trials, block).min(limits::TRIALS), control)?;
            let margin = on_game!(&*self.scenario, game => widest_margin(game, &self.evidence), _ => self.main_figure().estimate().margin());
            if margin <= precision || self.trials() == limits::TRIALS {
                return Ok(());
            }
            // A margin shrinks with the root of the trials, or faster near 0 and 1, hence the cap on a leap.
            let needed = self.trials() as f64 * ((margin / precision) * (margin / precision)).min(64.0);
            trials = (needed as u64).max(self.trials() + 1);
        }
    }

    /// Plays on until there are this many trials. If cancelled, it keeps the blocks that were finished.
    pub fn extend_to(&mut self, trials: u64, control: &Control) -> Result<()> {
        let Evidence::Sampled(tally) = &self.evidence else { return Ok(()) };
        if trials <= tally.trials {
            return Ok(());
        }
        let (size, mut tally) =
            (block_size(&self.scenario), self.whole_blocks.take().unwrap_or_else(|| tally.clone()));
        control.trials.plan(trials - tally.trials);
        let kernels = match &*self.scenario {
            Scenario::Battle(battle) => vec![kernels(battle, false, self.set)],
            Scenario::Infiltration(run) => {
                vec![vec![self.set.and_then(|set| Kernel::infiltration(run, set).ok())]]
            }
            Scenario::Campaign(campaign) => campaign::kernels(campaign, self.set),
            Scenario::Check(_) => Vec::new(),
        };
        let play = |index: u64| {
            control.check().ok()?;
            let block = Block {
                seed: seed::derive(self.method.seed, index),
                trials: size.min(trials - index * size),
                control,
            };
            match &*self.scenario {
                Scenario::Campaign(it) => campaign::play(it, self.engine, &kernels, block),
                Scenario::Battle(battle) => {
                    let parts = battle.pairs().into_iter().zip(block.shared_by(battle)).zip(&kernels[0]);
                    let mut tallies =
                        parts.map(|(((battle, _), part), kernel)| self.play_block(battle, kernel, part));
                    tallies.next()?.and_then(|first| tallies.try_fold(first, |sum, it| Some(sum.merge(&it?))))
                }
                Scenario::Check(check) => self.play_block(check, &None, block),
                Scenario::Infiltration(run) => self.play_block(run, &kernels[0][0], block),
            }
        };
        let blocks = (tally.trials / size..trials / size).into_par_iter();
        let whole = || blocks.map(play).while_some().reduce_with(|a, b| a.merge(&b));
        let rest = || (!trials.is_multiple_of(size)).then(|| play(trials / size)).flatten();
        let (whole, rest) = if trials < size { (None, rest()) } else { rayon::join(whole, rest) };
        tally = whole.iter().fold(tally, Tally::merge);
        self.whole_blocks = rest.is_some().then(|| tally.clone());
        self.evidence = Evidence::Sampled(rest.iter().fold(tally, Tally::merge));
        control.check()
    }

    fn play_block<G: Ledger>(&self, game: &G, kernel: &Option<Kernel>, block: Block) -> Option<Tally> {
        match kernel {
            Some(kernel) => block.play_on(kernel),
            None if self.engine == Engine::Dice => dice::play(game, block),
            None => scalar::play(game, block),
        }
    }

    /// `score.a`, `success` or `goal`, under the plans at hand.
    pub fn main_figure(&self) -> Measure {
        fn of<G: Ledger>(_: &G, evidence: &Evidence) -> Measure {
            G::main_figure(evidence)
        }
        on_game!(&*self.scenario, game => of(game, &self.evidence), _ => ledger::campaign::main_figure(&self.evidence))
    }

    /// Every figure. A `mission` takes the playing of its battles.
    pub fn figures(&self, control: &Control) -> Result<Vec<Figure>> {
        let mut figures = self.own_figures();
        if let Scenario::Infiltration(infiltration) = &*self.scenario {
            let method = Method { engine: self.engine, ..self.method };
            figures.splice(1..1, mission::figure(infiltration, &self.evidence, method, control)?);
        }
        Ok(figures)
    }

    pub(super) fn own_figures(&self) -> Vec<Figure> {
        let (engine, trials) = (self.engine, self.trials());
        let figure = |(metric, subject, measure): Row| Figure { metric, subject, measure, engine, trials };
        let entries = on_game!(&*self.scenario, game => game.figures(&self.evidence), it => ledger::campaign::figures(it, &self.evidence));
        let mut figures: Vec<_> = entries.into_iter().map(figure).collect();
        // A campaign's ledger knows by itself which of its figures cannot vary.
        on_game!(&*self.scenario, game => certain::settle(&self.scenario, endings_of(game), &mut figures), _ => ());
        for figure in
            figures.iter_mut().filter(|it| ["win", "score", "success", "failure"].contains(&it.metric))
        {
            figure.measure.luck = self.luck;
        }
        figures
    }

    pub(super) fn summary(&self, figures: Vec<Figure>, partial: bool) -> Summary {
        Summary {
            figures,
            distributions: on_game!(&*self.scenario, game => game.distributions(&self.evidence), it => ledger::campaign::distributions(it, &self.evidence)),
            heat: on_game!(&*self.scenario, game => game.heat(&self.evidence), _ => Vec::new()),
            engine: self.engine,
            trials: self.trials(),
            partial,
            plans: Vec::new(),
        }
    }
}

/// Large enough that the lanes which idle at a block's end cost little, and small enough to share out.
pub fn block_size(scenario: &Scenario) -> u64 {
    let of_battle = |battle: &Battle| match battle.field.map() {
        // The moves of a trial grow with the map, and the work of each with the units.
        Some(_) => {
            let work = battle.size() as u64 * battle.size() as u64 * battle.field.widest_gap() as u64;
            ((1 << 22) / work).clamp(1, 8192).next_power_of_two()
        }
        None if battle.size() > 100 => 1024,
        None => 8192,
    };
    match scenario {
        Scenario::Battle(battle) => of_battle(battle),
        Scenario::Campaign(campaign) => campaign.battles().map(of_battle).fold(8192, u64::min),
        _ => 8192,
    }
}

/// Why `fast` takes the scalar path: for a scenario, or for each stage of a campaign that it does so for.
pub fn scalar_parts(scenario: &Scenario) -> Vec<(Option<&str>, Refusal)> {
    let set = InstructionSet::best();
    match scenario {
        Scenario::Battle(battle) => {
            Vec::from_iter(Kernel::battle(battle, false, set).err().map(|why| (None, why)))
        }
        Scenario::Infiltration(run) => {
            Vec::from_iter(Kernel::infiltration(run, set).err().map(|why| (None, why)))
        }
        Scenario::Check(_) => Vec::new(),
        Scenario::Campaign(campaign) => {
            let refusal = |scene: &usize| match &campaign.scenes[*scene].play {
                Play::Battle(battle, _) => Kernel::battle(battle, true, set).err(),
                _ => None,
            };
            let stages = campaign.stages.iter();
            stages
                .filter_map(|it| Some((Some(it.name.as_str()), it.scenes.values().find_map(refusal)?)))
                .collect()
        }
    }
}

/// The lanes play all of it, and none of it is on a map, where a trial costs many times as much.
pub fn is_quick(scenario: &Scenario) -> bool {
    scenario.battles().all(|battle| battle.field.map().is_none()) && scalar_parts(scenario).is_empty()
}

/// The names of its figures, without playing it.
pub fn figure_names(scenario: &Scenario) -> Vec<String> {
    let entries = blank_figures(scenario);
    let name = |(metric, subject, _): Row| {
        if subject.is_empty() { metric.into() } else { format!("{metric}.{subject}") }
    };
    let has_mission =
        matches!(scenario, Scenario::Infiltration(run) if run.targets.iter().any(|t| !t.loud.is_empty()));
    entries.into_iter().map(name).chain(has_mission.then(|| "mission".into())).collect()
}

/// Whether a figure lies between 0 and 1 by its nature.
pub fn is_chance(scenario: &Scenario, name: &str) -> bool {
    let entries = blank_figures(scenario);
    let metric = name.split('.').next().unwrap_or(name);
    metric == "mission" || entries.iter().any(|entry| entry.0 == metric && entry.2.is_fraction)
}

/// Its figures, with no evidence for any.
fn blank_figures(scenario: &Scenario) -> Vec<Row> {
    let blank = |layout| Evidence::Exact(stats::Odds::new(&layout));
    on_game!(scenario, game => game.figures(&blank(game.layout())), it => ledger::campaign::figures(it, &blank(ledger::campaign::layout(it))))
}

fn endings_of<G: Ledger>(_: &G) -> &'static [&'static str] {
    G::ENDINGS
}

fn widest_margin<G: Ledger>(_: &G, evidence: &Evidence) -> f64 {
    (0..G::ENDINGS.len()).map(|ending| G::chance_of(evidence, ending).estimate().margin()).fold(0.0, f64::max)
}

fn no_exact_campaign() -> Stop {
    let help = "use --engine fast, with --precision for as many digits as you need";
    Diagnostics::plain("the exact engine does not work out campaigns", help).into()
}
