//! How many of a unit make an even fight against a force.

use crate::engine::{Control, Effort, Method, Result, derive_seed};
use crate::stats::Measure;
use crate::study::battlefield::{Battlefield, Force};

const MOST_OPPONENTS: i32 = 60;

/// Enough to say roughly where the even fight lies. Only the counts next to it are played in full.
const GLANCE: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Even {
    /// It lies between two whole counts, and has this variance from sampling.
    At { count: f64, variance: f64 },
    /// The force still wins against the most opponents.
    TooMany,
    /// The fight is drawn however many there are.
    Stalemate,
}

/// On a map, they must fit in the starting zones.
pub fn most_opponents(battlefield: &Battlefield) -> i32 {
    MOST_OPPONENTS.min(battlefield.room())
}

pub fn find(
    battlefield: &mut Battlefield,
    force: Force,
    other: &str,
    method: Method,
    control: &Control,
) -> Result<Even> {
    // The outnumbered may still flee, but that says nothing of what a unit is worth.
    if battlefield.is_standoff([force, (other, 1)])? {
        return Ok(Even::Stalemate);
    }
    let most = most_opponents(battlefield);
    let mut score = |count: i32, is_glance: bool| {
        let effort = if is_glance { Effort::Trials(GLANCE) } else { method.effort };
        let seed = derive_seed(method.seed, 2 * count as u64 + u64::from(is_glance));
        match count {
            0 => Ok(Measure::exact(1.0, true)),
            _ => battlefield.score([force, (other, count)], Method { effort, seed, ..method }, control),
        }
    };
    let is_level = |score: Measure| score.value == 0.5 && score.variance == 0.0;
    if is_level(score(force.1, true)?) && is_level(score(force.1, false)?) {
        let twins = Even::At { count: force.1.into(), variance: 0.0 };
        return Ok(if force.1 < most && is_level(score(force.1 + 1, false)?) {
            Even::Stalemate
        } else {
            twins
        });
    }
    // Large battles are slow, so the search doubles its way up before it halves the gap.
    let (mut beaten, mut unbeaten) = (0, most);
    while unbeaten - beaten > 1 {
        let count = (2 * beaten).max(force.1).min((beaten + unbeaten) / 2);
        *(if score(count, true)?.value > 0.5 { &mut beaten } else { &mut unbeaten }) = count;
    }
    let (mut above, mut below) = (score(beaten, false)?, score(beaten + 1, false)?);
    while above.value <= 0.5 {
        beaten -= 1;
        (above, below) = (score(beaten, false)?, above);
    }
    while below.value > 0.5 {
        beaten += 1;
        if beaten == most {
            return Ok(Even::TooMany);
        }
        (above, below) = (below, score(beaten + 1, false)?);
    }
    let drop = above.value - below.value;
    let part = (above.value - 0.5) / drop;
    let variance =
        ((1.0 - part) * (1.0 - part) * above.variance + part * part * below.variance) / (drop * drop);
    Ok(Even::At { count: f64::from(beaten) + part, variance })
}
