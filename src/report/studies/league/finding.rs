//! A league's answer: who leads, what to field, and which fights stall.

use crate::studies::wording::count;
use crate::studies::{finals, stalemate};
use crate::{Block, Cell, Style, Table, percent};
use model::list;
use stats::Estimate;
use study::Roster;
use study::league::{League, Stalled};

const NAMES_SHOWN: usize = 6;
const STALEMATES_SHOWN: usize = 10;

pub fn finding(roster: &Roster, league: &League) -> String {
    let first: Vec<_> = league.standings.iter().filter(|unit| unit.rank == 1).collect();
    let score = percent(first[0].score.estimate());
    let lead = match &first[..] {
        [only] => format!("{} leads, with a mean score of {score}", only.name),
        _ => {
            format!("{} tie for the lead, at about {score}", names(league, 0..first.len(), "and"))
        }
    };
    let stalling = league.stalled.first().map_or(String::new(), |worst| {
        let pair = names(league, worst.units, "and");
        let lead = match league.stalled.len() {
            1 => format!("Between {pair}, "),
            pairs => format!("Fights stall in {}. Between {pair}, ", count(pairs, "matchup")),
        };
        stalemate::sentence(&lead, worst.share, || cause(roster, league, worst))
    });
    let smart = match (finals::with_play(roster.plays), &league.screening) {
        _ if !roster.is_smart() => String::new(),
        (smart, None) => format!("{smart}, "),
        (smart, Some(all)) => {
            format!(
                "{smart}, among the {} of {} units that did best under sensible play, ",
                league.units().len(),
                all.units().len()
            )
        }
    };
    format!("{smart}{lead}. {}{stalling}", choice(league))
}

/// What a player who wants to win would field.
fn choice(league: &League) -> String {
    let is_sampled = league.scores.iter().flatten().any(|score| score.trials > 0);
    let as_far = if is_sampled { ", as far as the trials can tell" } else { "" };
    let any_of = |group: &[usize]| names(league, group.iter().copied(), "or");
    let choice = match &league.mix.groups[..] {
        [only] if only.len() == 1 => format!("field only {}", any_of(only)),
        [tied] => {
            let either = if tied.len() == 2 { "either" } else { "any of them" };
            format!("field {}: {either} will do, since nothing beats them{as_far}", any_of(tied))
        }
        groups => {
            let shares = groups.iter().map(|group| {
                let share = Cell::Chance(Estimate::exact(league.mix.weights[group[0]] * group.len() as f64));
                let share = share.display(&Style { digits: is_sampled.then_some(0), ..Style::default() });
                let either = ["", "", ", either will do", ", any will do"][group.len().min(3)];
                format!("{} ({share}{either})", any_of(group))
            });
            format!("mix {}", list(shares, "and"))
        }
    };
    let near = match league.mix.near_misses(&league.scores) {
        near if near.is_empty() => String::new(),
        near => format!(" Against that, {} would do as well{as_far}.", names(league, near, "or")),
    };
    format!("A player who wants to win would {choice}.{near}")
}

/// The units' names, cut short if there are many.
fn names(league: &League, units: impl IntoIterator<Item = usize>, conjunction: &str) -> String {
    let mut names: Vec<_> = units.into_iter().map(|unit| league.name(unit).to_string()).collect();
    if names.len() > NAMES_SHOWN {
        let rest = names.split_off(NAMES_SHOWN - 1);
        names.push(format!("{} more", rest.len()));
    }
    list(names, conjunction)
}

fn cause(roster: &Roster, league: &League, stalled: &Stalled) -> Option<String> {
    roster.battlefield.stalemate_cause(stalled.units.map(|unit| (&*league.standings[unit].id, league.size)))
}

pub fn stalemates(roster: &Roster, league: &League) -> Option<Block> {
    let rows =
        league.stalled.iter().take(STALEMATES_SHOWN).map(|stalled @ &Stalled { units: [a, b], share }| {
            let (score, cause) =
                (Cell::Chance(league.scores[a][b].estimate()), cause(roster, league, stalled));
            vec![
                league.name(a).into(),
                league.name(b).into(),
                score,
                stalemate::cell(share),
                cause.unwrap_or_default().into(),
            ]
        });
    let table =
        Table::new("Matchups that stall", ["Unit", "Opponent", "Score", stalemate::HEADING, "Cause"], rows);
    match league.stalled.len() {
        0 => None,
        1..=STALEMATES_SHOWN => Some(table.into()),
        all => Some(table.note(format!("These are the {STALEMATES_SHOWN} worst of {all}.")).into()),
    }
}
