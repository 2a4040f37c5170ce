//! A battle or a campaign, with each side played simply and smart, and with both played sensibly.

use super::{Case, Context};
use engine::{Control, Figure, Planned, Result, Stream, Summary, parallel};
use model::spec::Play;
use model::{Diagnostic, Scenario, SideId};
use stats::{Estimate, Measure};
use std::cmp::Ordering;

/// The plays of sides `a` and `b`.
pub const PAIRINGS: [[Play; 2]; 5] = [
    [Play::Simple; 2],
    [Play::Simple, Play::Smart],
    [Play::Smart, Play::Simple],
    [Play::Smart; 2],
    [Play::Sensible; 2],
];

/// A score this near a half is an even fight, and one that moves by less has held.
const NEAR: f64 = 0.05;
/// A smaller difference in what skill gains is not worth telling.
const SLIGHT: f64 = 0.01;

pub struct Tactics {
    pub case: Case,
    /// One for each of [`PAIRINGS`].
    pub pairings: Vec<Summary>,
}

/// What smart play on both sides does to the verdict of sensible play.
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
    if case.scenario.battles().next().is_none() {
        let help = "name a battle, or a campaign that has one";
        return Err(Diagnostic::error(&case.spec.place, "only a battle has tactics", help).into());
    }
    let pairings = parallel::try_map(PAIRINGS.into_iter().zip(0..), |(plays, number)| {
        pairing(&case, plays, number, control)
    })?;
    Ok(Tactics { case, pairings })
}

impl Tactics {
    pub fn pairing(&self, plays: [Play; 2]) -> &Summary {
        &self.pairings[PAIRINGS.iter().position(|it| *it == plays).expect("one of the pairings")]
    }

    /// Side `a`'s, or a party's chance of success.
    pub fn score(&self, plays: [Play; 2]) -> Estimate {
        self.pairing(plays).get(self.case.scenario.main_figure_name())
    }

    pub fn is_on_map(&self) -> bool {
        self.case.scenario.battles().any(|battle| battle.field.map().is_some())
    }

    pub fn verdict(&self) -> Verdict {
        let [sensible, smart] = [Play::Sensible, Play::Smart].map(|play| self.score([play; 2]));
        let both = self.pairing([Play::Smart; 2]);
        let sampled = |play| {
            let figure =
                Figure::named(&self.pairing([play; 2]).figures, self.case.scenario.main_figure_name());
            figure.map(|it| Measure { luck: 0.0, ..it.measure }.estimate()).unwrap_or_default()
        };
        match both {
            _ if matches!(self.case.scenario, Scenario::Battle(_)) && is_standoff(both) => Verdict::Standoff,
            _ if is_unsettled(both) => Verdict::Unsettled,
            _ if sampled(Play::Smart).minus(sampled(Play::Sensible)).margin() > NEAR => Verdict::TooFewTrials,
            _ => judge(sensible.value, smart.value, NEAR.max(smart.minus(sensible).margin())),
        }
    }

    /// The side that skill gains more, and whether clearly so. `None` if it gains neither much.
    pub fn most_skilful(&self) -> Option<(SideId, bool)> {
        let more = SideId::A.other_if(self.skill(SideId::B).value > self.skill(SideId::A).value);
        let lead = self.skill(more).minus(self.skill(more.other()));
        (self.skill(more).value >= 2.0 * SLIGHT).then_some((more, lead.low > 0.0 && lead.value > SLIGHT))
    }

    /// What a side gains by playing smart against a simple enemy.
    pub fn skill(&self, side: SideId) -> Estimate {
        let simple = self.score([Play::Simple; 2]);
        if side == SideId::A {
            self.score([Play::Smart, Play::Simple]).minus(simple)
        } else {
            simple.minus(self.score([Play::Simple, Play::Smart]))
        }
    }
}

/// From side a's scores, and how far the luck of a search can move one.
fn judge(sensible: f64, smart: f64, luck: f64) -> Verdict {
    let favoured =
        |score: f64, band: f64| ((score - 0.5).abs() > band).then_some(SideId::A.other_if(score < 0.5));
    let change = (smart - sensible).abs();
    match (favoured(sensible, NEAR), favoured(smart, luck)) {
        _ if change < NEAR => Verdict::Holds,
        (Some(before), Some(after)) if before == after => {
            let how = (smart - 0.5).abs().total_cmp(&(sensible - 0.5).abs());
            Verdict::StillFavours(after, if change < luck { Ordering::Equal } else { how })
        }
        (_, after) if change < luck || after != favoured(smart, NEAR) => Verdict::MayBeLuck,
        (None, None) => Verdict::StaysEven,
        (_, after) => Verdict::Turns(after),
    }
}

/// Both sides are smart, and most fights run out of rounds with hardly a blow struck.
pub fn is_standoff(summary: &Summary) -> bool {
    let Some(plans) =
        summary.battle_plans().filter(|plans| SideId::BOTH.map(|side| plans.play(side)) == [Play::Smart; 2])
    else {
        return false;
    };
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
    summary.plans.iter().flatten().any(|plans| plans.is_unsettled)
}

/// The plans are those that `run` finds. Each pairing has trials of its own, so that their errors are independent.
fn pairing(case: &Case, plays: [Play; 2], number: u64, control: &Control) -> Result<Summary> {
    let (mut spec, method) = (case.spec.clone(), case.method());
    spec.direction.plays = plays.map(Some);
    let planned = Planned::new(&spec.resolve_main()?, method.seed, true, control)?;
    let method =
        if plays == [Play::Sensible; 2] { method } else { method.stream(Stream::Changed).part(number) };
    let summary = engine::play_planned(&planned, method, control)?;
    control.check()?;
    Ok(summary)
}

#[test]
fn the_luck_of_a_search_on_a_map_overturns_no_verdict() {
    assert_eq!(judge(0.5, 0.6, NEAR), Verdict::Turns(Some(SideId::A)));
    let on_map = [[0.5, 0.6], [0.3, 0.62], [0.9, 0.8], [0.3, 0.52]].map(|[a, b]| judge(a, b, 0.15));
    let still = Verdict::StillFavours(SideId::A, Ordering::Equal);
    assert_eq!(on_map, [Verdict::MayBeLuck, Verdict::MayBeLuck, still, Verdict::Turns(None)]);
}
