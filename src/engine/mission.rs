//! The chance of reaching the goal, or else of winning the battle that follows going loud.

use super::{Control, Engine, Figure, Method, Result, Run, Stream};
use crate::parallel;
use indexmap::IndexMap;
use ledger::Ledger;
use ledger::infiltration::{LOUD_AT, box_bins};
use model::Scenario;
use model::scenario::{Battle, Infiltration};
use rules::infiltration::TARGET;
use stats::{Evidence, Measure};

/// Even a rare battle gets enough trials for its variance to be known.
const FEWEST_TRIALS: u64 = 4096;

/// `method` is how the infiltration was played.
pub fn figure(
    run: &Infiltration,
    evidence: &Evidence,
    method: Method,
    control: &Control,
) -> Result<Option<Figure>> {
    if run.targets.iter().all(|target| target.loud.is_empty()) {
        return Ok(None);
    }
    let mut battles: IndexMap<&Battle, f64> = IndexMap::new();
    for (bin, chance) in evidence.weights(LOUD_AT).into_iter().enumerate().filter(|(_, chance)| *chance > 0.0)
    {
        let (loud, boxes) = (&run.targets[bin / box_bins(run, TARGET)].loud, bin % box_bins(run, TARGET));
        if let Some(battle) = loud.get(boxes - 1).or(loud.first()) {
            *battles.entry(battle).or_default() += chance;
        }
    }
    let is_exact = method.engine == Engine::Exact;
    let trials = if is_exact { method.effort.most_trials() } else { evidence.trials() };
    let likeliest = battles.values().copied().fold(0.0, f64::max);
    let play = |(index, (battle, chance)): (usize, (&Battle, f64))| {
        let engine = if is_exact { Engine::Auto } else { method.engine };
        let method =
            Method { engine, ..method.stream(Stream::Mission).part(index as u64).with_trials(trials) };
        let mut battle = battle.clone();
        battle.search.iter_mut().for_each(|search| search.parts *= (likeliest / chance).min(1e3) as u64);
        let scenario = Scenario::Battle(Box::new(battle));
        let mut fight = Run::new(&scenario, method, control)?;
        fight.extend_to(((trials as f64 * chance) as u64).max(FEWEST_TRIALS), control)?;
        Ok((chance, fight.own_figures()[0].measure, fight.engine()))
    };
    let fights = parallel::try_map(battles.into_iter().enumerate(), play)?;

    let goal = Infiltration::main_figure(evidence).value;
    let wins = fights.iter().map(|(chance, win, _)| (*chance, *win));
    let mut measure = Measure::blend(wins.clone().chain([(goal, Measure::exact(1.0, true))]));
    if !is_exact {
        // How often each battle arises was sampled too, independently of who wins it.
        let squares = wins.fold(goal, |sum, (chance, win)| sum + chance * win.value * win.value);
        measure.variance += (squares - measure.value * measure.value).max(0.0) / trials as f64;
        measure.trials = trials;
    }
    let engine = fights
        .iter()
        .map(|(.., engine)| *engine)
        .find(|engine| *engine != Engine::Exact)
        .unwrap_or(method.engine);
    Ok(Some(Figure { metric: "mission", subject: String::new(), measure, engine, trials: measure.trials }))
}
