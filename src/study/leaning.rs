//! Whether a battle's result leans on simple play: a few quick runs of other simple ways.

use super::Case;
use engine::{Control, Engine, Figure, Method, Result, Run, Stream, Summary};
use model::spec::{Item, Side, Stance, Targeting};
use model::{Placed, Scenario, SideId};
use stats::{Estimate, z_for};

/// All the quick runs together play at most one round for so many of the run's.
const SHARE: u64 = 25;
const MOST_TRIALS: u64 = 4_096;
/// Fewer show nothing. So many also tell how long the fights of a way last.
const FEWEST_TRIALS: u64 = 64;
/// The least gain that is worth a line, and the risk that noise passes for one.
const LEAST_GAIN: f64 = 0.05;
const RISK: f64 = 1e-4;

/// Another way for a side to play simply, and what its score then is.
pub struct Leaning {
    pub side: SideId,
    pub way: Way,
    pub score: Estimate,
}

#[derive(Clone, Copy)]
pub enum Way {
    Stance(Stance),
    Target(Targeting),
    NoMedkits,
    NoActions,
}

/// The way that gains the most, if any gains much.
pub fn find(case: &Case, summary: &Summary, control: &Control) -> Result<Option<Leaning>> {
    if summary.trials / SHARE < FEWEST_TRIALS || !matches!(case.scenario, Scenario::Battle(_)) {
        return Ok(None);
    }
    let (others, mut best) = (other_ways(case), None);
    let share = summary.trials / SHARE / others.len().max(1) as u64;
    for (index, (side, way, scenario)) in others.iter().enumerate().filter(|_| share >= FEWEST_TRIALS) {
        let seed = case.method().stream(Stream::Choosing).part(index as u64).seed;
        let mut run = Run::new(scenario, Method { engine: Engine::Fast, seed, ..case.method() }, control)?;
        run.extend_to(FEWEST_TRIALS, control)?;
        let rounds = Figure::named(&run.figures(control)?, "rounds").map_or(1.0, |it| it.measure.value);
        let trials = share as f64 * (summary.get("rounds").value / rounds).min(1.0);
        run.extend_to((trials as u64 - FEWEST_TRIALS.min(trials as u64)).min(MOST_TRIALS), control)?;
        let score = if *side == SideId::A { run.main_figure() } else { run.main_figure().complement() };
        let gain = score.interval(z_for(RISK)).minus(summary.get(["score.a", "score.b"][*side]));
        if gain.low > 0.0 && gain.value > best.as_ref().map_or(LEAST_GAIN, |(most, _)| *most) {
            best = Some((gain.value, Leaning { side: *side, way: *way, score: score.estimate() }));
        }
    }
    Ok(best.map(|(_, leaning)| leaning))
}

/// Those of the simple sides that make a battle of their own. A side that must hold keeps its stance.
fn other_ways(case: &Case) -> Vec<(SideId, Way, Scenario)> {
    let (mut spec, mut all) = (case.spec.clone(), Vec::<(SideId, Way, Scenario)>::new());
    // Against a smart side, each would take a search.
    for side in SideId::BOTH.into_iter().filter(|_| case.spec.sides().iter().all(|side| !side.is_smart())) {
        let own = case.spec.sides()[side];
        let may_move = own.fielded_squads().all(|squad| **squad.stance != Stance::Hold);
        let stances = [Stance::Hold, Stance::Charge, Stance::Advance, Stance::Cautious].map(Way::Stance);
        let others =
            [Way::Target(Targeting::Weakest), Way::Target(Targeting::Leader), Way::NoMedkits, Way::NoActions];
        let has_actions = |(_, item): &(_, &Item)| !item.actions.is_empty();
        let units = own.fielded().map(|(id, _)| &case.spec.units.0[id]);
        let items: Vec<_> =
            units.flat_map(|unit| case.spec.items(unit)).filter(has_actions).map(|it| it.0).collect();
        for way in stances.into_iter().filter(|_| may_move).chain(others) {
            way.apply(spec.side_mut(side), &items);
            let is_new = |it: &Scenario| *it != case.scenario && all.iter().all(|(.., known)| known != it);
            let scenario = spec.resolve_main().ok().filter(is_new);
            all.extend(scenario.map(|scenario| (side, way, scenario)));
            spec.side_mut(side).clone_from(&own.value);
        }
    }
    all
}

impl Way {
    /// `items` are those of the side that have actions.
    fn apply(self, side: &mut Side, items: &[&Placed<String>]) {
        match self {
            Self::Stance(stance) => side.stance.value = stance,
            Self::Target(target) => side.target.value = target,
            Self::NoMedkits => side.medkits.value = 0,
            Self::NoActions => side.skips = items.iter().copied().cloned().collect(),
        }
        for squad in side.squads.values_mut().map(|squad| &mut squad.value) {
            match self {
                Self::Stance(_) => squad.stance = None,
                Self::Target(_) => squad.target = None,
                Self::NoMedkits => squad.medkits.value = 0,
                Self::NoActions => squad.skips = None,
            }
        }
    }
}
