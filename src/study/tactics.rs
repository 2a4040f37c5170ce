//! One battle with each side played simply and smart.

use super::outcome::main_figure;
use super::{Case, Context};
use engine::{Control, Effort, Method, Planned, Result, Summary, derive_seed};
use model::spec::Tactic;
use model::{Diagnostic, Scenario, Spec};
use stats::Estimate;

/// The trials that pick the order of a simple leader, where the file has `any`.
const ORDER_TRIALS: u64 = 10_000;

pub struct Tactics {
    pub case: Case,
    /// By side `a`'s play and then side `b`'s: simple, smart.
    pub pairings: [[Summary; 2]; 2],
    /// For a side with the tactic `any`, the one order that it gives when it plays simply.
    pub fixed_orders: [Option<Tactic>; 2],
}

pub fn run(request: &request::Tactics, context: &mut Context) -> Result<Tactics> {
    let (case, control) = (context.case(&request.file, &request.options)?, context.control);
    if !matches!(case.scenario, Scenario::Battle(_)) {
        let help = "name a file with kind = \"battle\"";
        return Err(Diagnostic::error(&case.spec.place, "only a battle has tactics", help).into());
    }
    let fixed_orders = [fixed_order(&case, 0, control)?, fixed_order(&case, 1, control)?];
    let play = |a: bool, b: bool| {
        let spec = with_play(&case.spec, [a, b], fixed_orders.map(Option::unwrap_or_default));
        pairing(spec.resolve_main()?, case.method(), 2 * u64::from(a) + u64::from(b), control)
    };
    let pairings = [[play(false, false)?, play(false, true)?], [play(true, false)?, play(true, true)?]];
    Ok(Tactics { case, pairings, fixed_orders })
}

impl Tactics {
    pub fn score(&self, a_is_smart: bool, b_is_smart: bool) -> Estimate {
        self.pairings[usize::from(a_is_smart)][usize::from(b_is_smart)].get("score.a")
    }

    /// What a side gains by playing smart against a simple enemy.
    pub fn skill(&self, side: usize) -> Estimate {
        let simple = self.score(false, false);
        if side == 0 { self.score(true, false).minus(simple) } else { simple.minus(self.score(false, true)) }
    }
}

/// The plans are those that `run` finds. Each pairing has trials of its own, so that their errors are independent.
fn pairing(scenario: Scenario, method: Method, stream: u64, control: &Control) -> Result<Summary> {
    let planned = Planned::new(&scenario, method.seed, true, control)?;
    let seed = if stream == 0 { method.seed } else { derive_seed(method.seed, !stream) };
    let summary = engine::play_planned(&planned, Method { seed, ..method }, control)?;
    control.check()?;
    Ok(summary)
}

fn with_play(spec: &Spec, smart: [bool; 2], orders: [Tactic; 2]) -> Spec {
    let mut spec = spec.clone();
    for side in 0..2 {
        if smart[side] {
            spec.side_mut(side).play_smart()
        } else {
            spec.side_mut(side).play_simply(orders[side])
        }
    }
    spec
}

/// The best one, since with none a smart leader would be credited with all that orders are worth.
fn fixed_order(case: &Case, side: usize, control: &Control) -> Result<Option<Tactic>> {
    if case.spec.sides()[side].fielded_squads().all(|squad| **squad.tactic != Tactic::Any) {
        return Ok(None);
    }
    let method = case.method();
    let effort = Effort::Trials(method.effort.most_trials().min(ORDER_TRIALS));
    let method = Method { effort, seed: derive_seed(method.seed, u64::MAX), ..method };
    let mut best = (f64::MIN, Tactic::None);
    for tactic in Tactic::ORDERS {
        let orders = [0, 1].map(|index| if index == side { tactic } else { Tactic::None });
        let score = main_figure(&with_play(&case.spec, [false; 2], orders).resolve_main()?, method, control)?;
        let own = if side == 0 { score.value } else { -score.value };
        best = if own > best.0 { (own, tactic) } else { best };
    }
    Ok(Some(best.1))
}
