//! Named difficulties: as they are given, or chosen so that a typical pool has given chances.

use super::odds::{Kind, Odds, odds};
use engine::{Control, Result};
use model::spec::Rules;
use model::{Diagnostic, Diagnostics, Part, Place, limits};
use request::NamedChance;
use request::table::Rungs;
use std::ops::RangeInclusive;

const MOST_RUNGS: usize = 20;
const DRS: RangeInclusive<i32> = 2..=6;
/// Chances that are closer differ only by rounding.
const ROUNDING: f64 = 1e-12;

pub struct Ladder {
    pub pools: Vec<i32>,
    /// The pool that the rungs were chosen for.
    pub typical: Option<i32>,
    pub rungs: Vec<Rung>,
}

pub struct Rung {
    pub name: String,
    pub dr: i32,
    pub need: i32,
    /// The typical pool's chance: as it was asked for, and as it is.
    pub goal: Option<[f64; 2]>,
    /// Of a check with each pool.
    pub odds: Odds,
}

pub fn ladder(
    request: &Rungs,
    pools: Vec<i32>,
    rules: &Rules,
    fractions: bool,
    control: &Control,
) -> Result<Ladder> {
    let refuse = |message: String, help: &str| Diagnostic::error(&Place::named("--ladder"), message, help);
    if request.ladder.is_empty() {
        return Err(refuse("the ladder has no difficulties".into(), "name some: Routine=90%,Hard=50%").into());
    } else if request.ladder.len() > MOST_RUNGS {
        let message =
            format!("there are {} difficulties, and the limit is {MOST_RUNGS}", request.ladder.len());
        return Err(refuse(message, "name fewer").into());
    }
    let checks = |axes: [Vec<i32>; 3], fractions| {
        odds(Kind::Check, axes.into(), Default::default(), rules, fractions, control)
    };
    let typical = request.typical.map(|typical| typical.0 as i32);
    let goals = request.ladder.iter().map(|text| text.parse().ok()).collect::<Option<Vec<NamedChance>>>();
    let chosen = match (goals, typical) {
        (Some(goals), Some(typical)) => {
            let all = |pools: Vec<i32>| checks([pools, DRS.collect(), (1..=typical).collect()], false);
            choose(goals, &all(vec![typical])?, &all(pools.clone())?)?
        }
        (Some(_), None) => {
            let help = format!("say for how many dice they are meant, with {} 6", Part::Flag("--typical"));
            return Err(refuse("these difficulties are chances".into(), &help).into());
        }
        (None, _) => request.ladder.iter().map(|text| given(text)).collect::<model::Result<_>>()?,
    };
    let rungs = chosen.into_iter().map(|(name, dr, need, goal)| {
        Ok(Rung { name, dr, need, goal, odds: checks([pools.clone(), vec![dr], vec![need]], fractions)? })
    });
    let rungs: Vec<Rung> = rungs.collect::<Result<_>>()?;
    Ok(Ladder { typical: typical.filter(|_| rungs[0].goal.is_some()), rungs, pools })
}

/// A rung's name, DR, need and goal.
type Chosen = (String, i32, i32, Option<[f64; 2]>);

/// `NAME=DR` or `NAME=DR/NEED`
fn given(text: &str) -> model::Result<Chosen> {
    let parsed = text.rsplit_once('=').and_then(|(name, roll)| {
        let (dr, need) = roll.split_once('/').unwrap_or((roll, "1"));
        let (name, dr, need) = (name.trim(), dr.trim().parse().ok()?, need.trim().parse().ok()?);
        let is_valid = !name.is_empty() && DRS.contains(&dr) && (1..=limits::DICE).contains(&need);
        is_valid.then(|| (name.into(), dr, need, None))
    });
    let help = "give every one a chance below 100%, like Hard=50%; or every one a DR from 2 to 6, like Hard=5, \
        or with the successes needed: Hard=5/2";
    let place = Place::named(format!("--ladder {text}"));
    parsed.ok_or_else(|| Diagnostic::error(&place, "this is not a difficulty like the others", help).into())
}

/// The chain of ever harder checks that misses the goals least, by dynamic programming. Both tables have every DR
/// and need.
fn choose(goals: Vec<NamedChance>, typical: &Odds, pools: &Odds) -> model::Result<Vec<Chosen>> {
    if let Some([easier, harder]) = goals.array_windows().find(|[first, next]| first.chance < next.chance) {
        let message = format!("{} comes after {}, but is to be passed more often", harder.name, easier.name);
        return Err(
            Diagnostic::error(&Place::named("--ladder"), message, "list them from the easiest").into()
        );
    }
    let count = typical.figures.len();
    let chances = |check: usize| pools.figures.iter().skip(check).step_by(count).map(|row| row[0]);
    let is_as_hard =
        |hard: usize, easy: usize| chances(hard).zip(chances(easy)).all(|(a, b)| a <= b + ROUNDING);
    // Checks with the same odds come in one order only, so that no chain has one twice.
    let easier = Vec::from_iter((0..count).map(|hard| {
        Vec::from_iter(
            (0..count).filter(|&easy| is_as_hard(hard, easy) && (easy < hard || !is_as_hard(easy, hard))),
        )
    }));
    // For each check, the best chain so far that ends in it, after its miss.
    let mut chains = vec![Some((0.0, Vec::new())); count];
    let best = |chains: &mut dyn Iterator<Item = &(f64, Vec<usize>)>| {
        chains.min_by(|a, b| a.0.total_cmp(&b.0)).cloned()
    };
    for (rung, goal) in goals.iter().enumerate() {
        chains = Vec::from_iter((0..count).map(|check| {
            let before = if rung == 0 { &[check][..] } else { &easier[check] };
            let (miss, mut chain) = best(&mut before.iter().flat_map(|it| &chains[*it]))?;
            chain.push(check);
            // Of checks that miss alike, the one with the least need gives small pools a chance.
            let tie = ROUNDING * f64::from(typical.at(check)[2]);
            Some((miss + (typical.figures[check][0] - goal.chance).abs() + tie, chain))
        }));
    }
    let (_, chain) = best(&mut chains.iter().flatten()).ok_or_else(|| {
        let message = format!("so few dice have no {} difficulties that are ever harder", goals.len());
        Diagnostics::plain(message, format!("name fewer, or raise {}", Part::Flag("--typical")))
    })?;
    let rungs = goals.into_iter().zip(chain).map(|(goal, check)| {
        let at = typical.at(check);
        (goal.name, at[1], at[2], Some([goal.chance, typical.figures[check][0]]))
    });
    Ok(rungs.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_other_ladder_misses_the_goals_less() {
        let (rules, control) = (model::Spec::read(&Default::default()).0.rules.clone(), Control::default());
        let of = |texts: &[String], typical: Option<u64>| {
            let request = Rungs { ladder: texts.to_vec(), typical: typical.map(request::Whole) };
            ladder(&request, (2..=12).collect(), &rules, false, &control).unwrap().rungs
        };
        let chances = |rung: &Rung| Vec::from_iter(rung.odds.figures.iter().map(|row| row[0]));
        let all = Vec::from_iter(DRS.flat_map(|dr| (1..=5).map(move |need| format!("x={dr}/{need}"))));
        let all = Vec::from_iter(all.chunks(5).flat_map(|texts| of(texts, None)).map(|rung| chances(&rung)));
        let is_harder =
            |hard: &Vec<f64>, easy: &Vec<f64>| hard != easy && hard.iter().zip(easy).all(|(a, b)| a <= b);
        for goals in [[0.9, 0.5, 0.2], [0.8, 0.79, 0.78], [0.6, 0.55, 0.01]] {
            let miss = |chain: [&Vec<f64>; 3]| {
                chain.iter().zip(goals).map(|(it, goal)| (it[3] - goal).abs()).sum::<f64>()
            };
            let mut least = f64::MAX;
            for (easy, middle) in all.iter().flat_map(|easy| all.iter().map(move |middle| (easy, middle))) {
                for hard in all.iter().filter(|hard| is_harder(middle, easy) && is_harder(hard, middle)) {
                    least = least.min(miss([easy, middle, hard]));
                }
            }
            let found =
                Vec::from_iter(of(&goals.map(|goal| format!("x={goal}")), Some(5)).iter().map(chances));
            assert!(is_harder(&found[1], &found[0]) && is_harder(&found[2], &found[1]));
            assert!((miss([&found[0], &found[1], &found[2]]) - least).abs() < 1e-9);
        }
    }
}
