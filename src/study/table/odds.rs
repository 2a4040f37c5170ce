//! Works out the figures at each point of a table.

use super::fraction::Fraction;
use super::roll::{Roll, RollStyle};
use crate::grid::{coordinates, within_limit};
use engine::{Control, Result, parallel};
use model::spec::{CoverMode, Rules, Sixes};
use model::{Diagnostics, limits};
use rules::odds::Amount;

/// The largest pool and need with fractions, which by then have over a hundred digits.
const MOST_FOR_FRACTIONS: i32 = 100;

/// Each kind's axes, and then the figures that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Pool, DR and need: success, the four outcomes, and a glitch.
    Check,
    /// Pool, opposing pool, DR and need: success, and the mean hits.
    Opposed,
    /// Pool, DR and need: success.
    Successes,
    /// Pool, defense pool, cover (0 to 2), DR and defense DR: a hit, and the mean damage with a
    /// weapon of this much.
    Attack { damage: i32 },
    /// Pool, DR and need: holds, shaken and broken.
    Morale,
}

#[derive(Clone, Debug)]
pub struct Odds {
    pub kind: Kind,
    pub axes: Vec<Vec<i32>>,
    /// Of the first roll.
    pub style: RollStyle,
    /// The figures at each point of the axes. A chance is 0 or 1 only where it is certain.
    pub figures: Vec<Vec<f64>>,
    /// The same in lowest terms, if they were asked for.
    pub fractions: Option<Vec<Vec<String>>>,
}

impl Kind {
    pub fn is_opposed(self) -> bool {
        matches!(self, Self::Opposed | Self::Attack { .. })
    }

    pub fn is_mean(self, figure: usize) -> bool {
        self.is_opposed() && figure == 1
    }
}

pub fn odds(
    kind: Kind,
    axes: Vec<Vec<i32>>,
    style: RollStyle,
    rules: &Rules,
    fractions: bool,
    control: &Control,
) -> Result<Odds> {
    let points = within_limit(axes.iter().map(Vec::len), limits::TABLE_ROWS)?;
    let mut odds = Odds { kind, axes, style, figures: Vec::new(), fractions: None };
    let (dice, need) = odds.largest(rules);
    if fractions && rules.dice.sixes == Sixes::Explode && kind.is_opposed() {
        let problem =
            "cannot give exact fractions: where exploding dice oppose each other, the sum is endless";
        return Err(
            Diagnostics::plain(problem, "leave --fractions out, and use --digits for more decimals").into()
        );
    } else if fractions && dice.max(need) > MOST_FOR_FRACTIONS {
        let problem = format!("with --fractions, the limit for dice and successes is {MOST_FOR_FRACTIONS}");
        return Err(Diagnostics::plain(problem, "narrow the range, or leave --fractions out").into());
    }
    let ceiling = need + if kind.is_opposed() { rules::odds::ceiling(dice) as i32 } else { 1 };
    let (figures, exact) =
        (odds.rolls::<f64>(rules, ceiling), fractions.then(|| odds.rolls::<Fraction>(rules, ceiling)));
    control.steps.plan(points as u64);
    let row = |point: usize| {
        control.check()?;
        control.steps.advance(1);
        let at = odds.at(point);
        let mut row = figures_at(kind, &at, rules, &figures);
        // Any die can miss and any can hit, so with dice nothing is certain, however the sum was rounded.
        let chances = row.iter_mut().enumerate().filter(|(figure, _)| at[0] > 0 && !kind.is_mean(*figure));
        chances.for_each(|(_, chance)| *chance = chance.min(1.0_f64.next_down()));
        let exact = exact.iter().flat_map(|rolls| figures_at(kind, &at, rules, rolls));
        Ok((row, exact.map(|fraction| fraction.to_string()).collect()))
    };
    let (rows, exact): (Vec<_>, Vec<_>) = parallel::try_map(0..points, row)?.into_iter().unzip();
    control.steps.reset();
    (odds.figures, odds.fractions) = (rows, fractions.then_some(exact));
    Ok(odds)
}

impl Odds {
    /// The value of each axis at a point.
    pub fn at(&self, point: usize) -> Vec<i32> {
        let sizes: Vec<_> = self.axes.iter().map(Vec::len).collect();
        self.axes.iter().zip(coordinates(point, &sizes)).map(|(axis, index)| axis[index]).collect()
    }

    /// The most dice in a roll, and the most successes that one may need.
    fn largest(&self, rules: &Rules) -> (i32, i32) {
        let most = |axis: usize| self.axes[axis].iter().copied().max().unwrap_or(0);
        let cover = rules.cover.light.max(rules.cover.heavy);
        match self.kind {
            Kind::Opposed => (most(0).max(most(1)), most(3)),
            Kind::Attack { .. } => (most(0).max(most(1) + cover), cover + 1),
            _ => (most(0), most(2)),
        }
    }

    /// By DR from 2, and then by dice: the first rolls, and then the opposing ones where those differ.
    fn rolls<N: Amount>(&self, rules: &Rules, ceiling: i32) -> Vec<Vec<Roll<N>>> {
        let dice = self.largest(rules).0;
        let differs = self.kind.is_opposed() && self.style != RollStyle::default();
        let styles = std::iter::once(self.style).chain(differs.then(RollStyle::default));
        let kinds: Vec<_> = styles.flat_map(|style| (2..=6).map(move |dr| (style, dr))).collect();
        parallel::map(kinds, |(style, dr)| Roll::all(dice, dr, style, rules.dice, ceiling as usize))
    }
}

fn figures_at<N: Amount>(kind: Kind, at: &[i32], rules: &Rules, rolls: &[Vec<Roll<N>>]) -> Vec<N> {
    let roll = |dice: i32, dr: i32| &rolls[dr.clamp(2, 6) as usize - 2][dice as usize];
    let opposing = |dice: i32, dr: i32| &rolls[rolls.len() + dr.clamp(2, 6) as usize - 7][dice as usize];
    match (kind, at) {
        (Kind::Attack { damage }, &[pool, against, cover, dr, defense_dr]) => {
            let bonus = [0, rules.cover.light, rules.cover.heavy][cover as usize];
            let cover_as = |mode: CoverMode| if rules.cover.mode == mode { bonus } else { 0 };
            let defense =
                opposing(against + cover_as(CoverMode::Dice), defense_dr - cover_as(CoverMode::Face));
            let (attack, blocked) = (roll(pool, dr), cover_as(CoverMode::Successes));
            let hit = attack.beats(defense, blocked + 1);
            let from_hits = attack.mean_hits(defense, blocked).times(&N::whole(rules.combat.damage_per_hit));
            vec![hit.clone(), from_hits.plus(&hit.times(&N::whole(damage)))]
        }
        (Kind::Opposed, &[pool, against, dr, need]) => {
            let (own, other) = (roll(pool, dr), opposing(against, dr));
            vec![own.beats(other, need), own.mean_hits(other, 0)]
        }
        (_, &[pool, dr, need]) => {
            let shown = match kind {
                Kind::Check => 0,
                Kind::Morale => 2,
                _ => 4,
            };
            let roll = roll(pool, dr);
            [roll.at_least(need)]
                .into_iter()
                .chain(roll.outcomes(need).into_iter().skip(shown))
                .chain((kind == Kind::Check).then(|| roll.glitch.clone()))
                .collect()
        }
        _ => Vec::new(),
    }
}
