//! What came of some fights.

use super::stalemate;
use engine::{Control, Figure, Method, Result, Run};
use model::Scenario;
use stats::Measure;

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    pub score: Measure,
    /// The share that ran out of rounds.
    pub out_of_rounds: Measure,
}

impl Outcome {
    /// The weights add up to 1.
    pub fn blend(parts: &[(f64, Self)]) -> Self {
        let mean =
            |of: fn(&Self) -> Measure| Measure::blend(parts.iter().map(|(weight, it)| (*weight, of(it))));
        Self { score: mean(|it| it.score), out_of_rounds: mean(|it| it.out_of_rounds) }
    }
}

/// Side `a`'s.
pub fn outcome(battle: &Scenario, method: Method, control: &Control) -> Result<Outcome> {
    let run = play(battle, method, control)?;
    let figures = run.figures(control)?;
    let score =
        Figure::named(&figures, battle.main_figure_name()).map_or_else(|| run.main_figure(), |it| it.measure);
    Ok(Outcome { score, out_of_rounds: stalemate::share(&figures) })
}

pub fn main_figure(scenario: &Scenario, method: Method, control: &Control) -> Result<Measure> {
    Ok(play(scenario, method, control)?.main_figure())
}

fn play<'a>(scenario: &'a Scenario, method: Method, control: &Control) -> Result<Run<'a>> {
    control.check()?;
    let mut run = Run::new(scenario, method, control)?;
    run.fulfil(method.effort, control)?;
    Ok(run)
}
