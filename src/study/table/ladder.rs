//! The chance to pass a check at each of some named difficulties.

use super::odds::{Kind, odds};
use engine::{Control, Result};
use model::spec::Rules;
use model::{Diagnostic, Place, limits};

const MOST_DIFFICULTIES: usize = 20;
const MOST_DICE: i32 = 12;

pub struct Difficulty {
    pub name: String,
    pub dr: i32,
    pub need: i32,
    /// For each pool from 1 die up.
    pub chances: Vec<f64>,
}

/// Each of `texts` is `NAME=DR` or `NAME=DR/NEED`.
pub fn ladder(texts: &[String], rules: &Rules, control: &Control) -> Result<Vec<Difficulty>> {
    if texts.len() > MOST_DIFFICULTIES {
        let message = format!("there are {} difficulties, and the limit is {MOST_DIFFICULTIES}", texts.len());
        return Err(Diagnostic::error(&Place::named("--ladder"), message, "name fewer").into());
    }
    let difficulty = |text: &String| {
        let (name, dr, need) = parse(text).ok_or_else(|| {
            let help =
                "write a name and a DR from 2 to 6, like Hard=5, or with the successes needed: Hard=5/2";
            Diagnostic::error(&Place::named(format!("--ladder {text}")), "this is not a difficulty", help)
        })?;
        let odds = odds(
            Kind::Check,
            vec![(1..=MOST_DICE).collect(), vec![dr], vec![need]],
            Default::default(),
            rules,
            false,
            control,
        )?;
        Ok(Difficulty {
            name: name.into(),
            dr,
            need,
            chances: odds.figures.iter().map(|row| row[0]).collect(),
        })
    };
    texts.iter().map(difficulty).collect()
}

fn parse(text: &str) -> Option<(&str, i32, i32)> {
    let (name, roll) = text.rsplit_once('=')?;
    let (dr, need) = roll.split_once('/').unwrap_or((roll, "1"));
    let (name, dr, need) = (name.trim(), dr.trim().parse().ok()?, need.trim().parse().ok()?);
    (!name.is_empty() && (2..=6).contains(&dr) && (1..=limits::DICE).contains(&need))
        .then_some((name, dr, need))
}
