//! How many of a unit make an even fight against a force.

use crate::Outcome;
use crate::battlefield::{Battlefield, Force};
use crate::stalemate::is_stalemate;
use engine::{Control, Method, Result, Stream};
use stats::Measure;

const MOST_OPPONENTS: i32 = 60;

/// Enough to say roughly where the even fight lies. Only the counts next to it are played in full.
const GLANCE: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Even {
    /// It lies between two whole counts, and has this variance from sampling.
    At { count: f64, variance: f64 },
    /// The force still wins against the most opponents.
    TooMany,
    /// Most fights run out of rounds where the score comes to a half.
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
    let mut score = |count: i32, method| battlefield.score([force, (other, count)], method, control);
    let is_level = |Outcome { score, .. }: Outcome| score.value == 0.5 && score.variance == 0.0;
    if is_level(score(force.1, method_for(force.1, true, method))?) {
        let equal = score(force.1, method_for(force.1, false, method))?;
        if is_stalemate(equal.out_of_rounds) {
            return Ok(Even::Stalemate);
        } else if is_level(equal) {
            return Ok(Even::At { count: force.1.into(), variance: 0.0 });
        }
    }
    crossing(force.1, most, method, &mut score)
}

/// Where a force's `score` against so many opponents falls to a half. The search starts at `guess`.
pub fn crossing(
    guess: i32,
    most: i32,
    method: Method,
    score: &mut dyn FnMut(i32, Method) -> Result<Outcome>,
) -> Result<Even> {
    let mut play = |count: i32, is_glance: bool| match count {
        0 => Ok(Outcome { score: Measure::exact(1.0, true), ..Outcome::default() }),
        _ => score(count, method_for(count, is_glance, method)),
    };
    // Large battles are slow, so the search doubles its way up before it halves the gap.
    let (mut beaten, mut unbeaten) = (0, most);
    while unbeaten - beaten > 1 {
        let count = (2 * beaten).max(guess).min((beaten + unbeaten) / 2);
        *(if play(count, true)?.score.value > 0.5 { &mut beaten } else { &mut unbeaten }) = count;
    }
    let (mut above, mut below) = (play(beaten, false)?, play(beaten + 1, false)?);
    while above.score.value <= 0.5 {
        beaten -= 1;
        (above, below) = (play(beaten, false)?, above);
    }
    while below.score.value > 0.5 {
        beaten += 1;
        if beaten == most {
            return Ok(Even::TooMany);
        }
        (above, below) = (below, play(beaten + 1, false)?);
    }
    if is_stalemate(above.out_of_rounds) || is_stalemate(below.out_of_rounds) {
        return Ok(Even::Stalemate);
    }
    let (above, below) = (above.score, below.score);
    let drop = above.value - below.value;
    let part = (above.value - 0.5) / drop;
    let variance =
        ((1.0 - part) * (1.0 - part) * above.variance + part * part * below.variance) / (drop * drop);
    Ok(Even::At { count: f64::from(beaten) + part, variance })
}

fn method_for(count: i32, is_glance: bool, method: Method) -> Method {
    let method = method.part(count as u64);
    if is_glance { method.stream(Stream::Choosing).at_most(GLANCE) } else { method }
}
