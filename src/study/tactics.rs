//! One battle with each side played simply and smart.

use super::outcome::main_figure;
use super::{Case, Context};
use engine::{Control, Method, Planned, Result, Stream, Summary};
use model::spec::Tactic;
use model::{Diagnostic, Scenario, SideId, Spec};
use stats::Estimate;
use std::cmp::Ordering;

/// The trials that pick the order of a simple leader, where the file has `any`.
const ORDER_TRIALS: u64 = 10_000;

/// A score this near a half is an even fight, and one that moves by less has held.
const NEAR: f64 = 0.05;
/// On a map, the luck of two searches can move a score about this far, and that of one half as far.
const LUCK_ON_A_MAP: f64 = 0.15;
/// A smaller difference in what skill gains is not worth telling.
const SLIGHT: f64 = 0.01;

pub struct Tactics {
    pub case: Case,
    /// By side `a`'s play and then side `b`'s: simple, smart.
    pub pairings: [[Summary; 2]; 2],
    /// For a side with the tactic `any`, the one order that it gives when it plays simply.
    pub fixed_orders: [Option<Tactic>; 2],
}

/// What smart play on both sides does to the verdict of simple play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Standoff,
    Unsettled,
    TooFewTrials,
    Holds,
    /// With how its lead has surely changed.
    StillFavours(SideId, Ordering),
    MayBeLuck,
    StaysEven,
    /// To the side that it now favours, if any.
    Turns(Option<SideId>),
}

pub fn run(request: &request::Tactics, context: &mut Context) -> Result<Tactics> {
    let (case, control) = (context.case(&request.file, &request.options)?, context.control);
    if !matches!(case.scenario, Scenario::Battle(_)) {
        let help = "name a file with kind = \"battle\"";
        return Err(Diagnostic::error(&case.spec.place, "only a battle has tactics", help).into());
    }
    let fixed_orders = [fixed_order(&case, SideId::A, control)?, fixed_order(&case, SideId::B, control)?];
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

    pub fn is_on_map(&self) -> bool {
        self.case.spec.map.grid.is_some()
    }

    pub fn verdict(&self) -> Verdict {
        let [simple, smart] = [false, true].map(|smart| self.score(smart, smart));
        match &self.pairings[1][1] {
            both if is_standoff(both) => Verdict::Standoff,
            both if is_unsettled(both) => Verdict::Unsettled,
            _ if smart.minus(simple).margin() > NEAR => Verdict::TooFewTrials,
            _ => judge(simple.value, smart.value, if self.is_on_map() { LUCK_ON_A_MAP } else { NEAR }),
        }
    }

    /// The side that skill gains more, and whether clearly so. `None` if it gains neither much.
    pub fn most_skilful(&self) -> Option<(SideId, bool)> {
        let more = SideId::A.other_if(self.skill(SideId::B).value > self.skill(SideId::A).value);
        let lead = self.skill(more).minus(self.skill(more.other()));
        let slight = if self.is_on_map() { LUCK_ON_A_MAP / 2.0 } else { SLIGHT };
        (self.skill(more).high >= 2.0 * SLIGHT).then_some((more, lead.low > 0.0 && lead.value > slight))
    }

    /// What a side gains by playing smart against a simple enemy.
    pub fn skill(&self, side: SideId) -> Estimate {
        let simple = self.score(false, false);
        if side == SideId::A {
            self.score(true, false).minus(simple)
        } else {
            simple.minus(self.score(false, true))
        }
    }
}

/// From side a's scores, and how far the luck of a search can move one.
fn judge(simple: f64, smart: f64, luck: f64) -> Verdict {
    let favoured =
        |score: f64, band: f64| ((score - 0.5).abs() > band).then_some(SideId::A.other_if(score < 0.5));
    let change = (smart - simple).abs();
    match (favoured(simple, NEAR), favoured(smart, luck)) {
        _ if change < NEAR => Verdict::Holds,
        (Some(before), Some(after)) if before == after => {
            let how = (smart - 0.5).abs().total_cmp(&(simple - 0.5).abs());
            Verdict::StillFavours(after, if change < luck { Ordering::Equal } else { how })
        }
        (_, after) if change < luck || after != favoured(smart, NEAR) => Verdict::MayBeLuck,
        (None, None) => Verdict::StaysEven,
        (_, after) => Verdict::Turns(after),
    }
}

/// Both sides are smart, and most fights run out of rounds with hardly a blow struck.
pub fn is_standoff(summary: &Summary) -> bool {
    let Some(plans) = summary.battle_plans().filter(|plans| plans.gains.is_some()) else { return false };
    let is_unhurt = |side: SideId| {
        let own = &plans.battle.sides[side];
        let taken = |(id, count): &(_, i32)| {
            summary.get(&format!("damage_taken.{}.{id}", side.key())).value * f64::from(*count)
        };
        own.groups.iter().map(taken).sum::<f64>() < 0.25 * f64::from(own.sum(|unit| unit.health + unit.armor))
    };
    summary.get("ending.out_of_rounds").value > 0.5 && is_unhurt(SideId::A) && is_unhurt(SideId::B)
}

pub fn is_unsettled(summary: &Summary) -> bool {
    summary.battle_plans().and_then(|plans| plans.gains).into_iter().flatten().any(|gain| gain.value > NEAR)
}

/// The plans are those that `run` finds. Each pairing has trials of its own, so that their errors are independent.
fn pairing(scenario: Scenario, method: Method, stream: u64, control: &Control) -> Result<Summary> {
    let planned = Planned::new(&scenario, method.seed, true, control)?;
    let method = if stream == 0 { method } else { method.stream(Stream::Changed).part(stream) };
    let summary = engine::play_planned(&planned, method, control)?;
    control.check()?;
    Ok(summary)
}

fn with_play(spec: &Spec, smart: [bool; 2], orders: [Tactic; 2]) -> Spec {
    let mut spec = spec.clone();
    for side in SideId::BOTH {
        if smart[side] {
            spec.side_mut(side).play_smart()
        } else {
            spec.side_mut(side).play_simply(orders[side])
        }
    }
    spec
}

/// The best one, since with none a smart leader would be credited with all that orders are worth.
fn fixed_order(case: &Case, side: SideId, control: &Control) -> Result<Option<Tactic>> {
    if case.spec.sides()[side].fielded_squads().all(|squad| **squad.tactic != Tactic::Any) {
        return Ok(None);
    }
    let method = case.method().stream(Stream::Choosing).at_most(ORDER_TRIALS);
    let mut best = (f64::MIN, Tactic::None);
    for tactic in Tactic::ORDERS {
        let orders = SideId::BOTH.map(|index| if index == side { tactic } else { Tactic::None });
        let score = main_figure(&with_play(&case.spec, [false; 2], orders).resolve_main()?, method, control)?;
        let own = if side == SideId::A { score.value } else { -score.value };
        best = if own > best.0 { (own, tactic) } else { best };
    }
    Ok(Some(best.1))
}

#[test]
fn the_luck_of_a_search_on_a_map_overturns_no_verdict() {
    assert_eq!(judge(0.5, 0.6, NEAR), Verdict::Turns(Some(SideId::A)));
    let on_map = [[0.5, 0.6], [0.3, 0.62], [0.9, 0.8], [0.3, 0.52]].map(|[a, b]| judge(a, b, LUCK_ON_A_MAP));
    let still = Verdict::StillFavours(SideId::A, Ordering::Equal);
    assert_eq!(on_map, [Verdict::MayBeLuck, Verdict::MayBeLuck, still, Verdict::Turns(None)]);
}
