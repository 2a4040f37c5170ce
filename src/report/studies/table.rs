//! A table of odds as a report.

use super::background;
use super::layout::Layout;
use super::wording::FigureKind;
use crate::{Block, Categories, Report, Sheet, Table};
use model::spec::{Cover, CoverMode, Reroll, Rules};
use stats::Estimate;
use study::table::{Found, Kind, Odds, Tabulated};

/// An axis or a figure: its column in the CSV, and what people call it.
type Name = (&'static str, &'static str);

const POOL: Name = ("pool", "Dice");
const DR: Name = ("dr", "DR");
const NEED: Name = ("need", "Need");
const SUCCESS: Name = ("success", "Success");
const COVER: Name = ("cover", "Cover");

struct Words {
    title: &'static str,
    axes: &'static [Name],
    figures: &'static [Name],
    /// Those of the first figures, each of which has a grid of its own.
    captions: &'static [&'static str],
}

fn words(kind: Kind) -> Words {
    match kind {
        Kind::Check => Words {
            title: "Checks",
            axes: &[POOL, DR, NEED],
            figures: &[
                SUCCESS,
                ("enhanced_success", "Enhanced"),
                ("basic_success", "Basic"),
                ("partial_failure", "Partial failure"),
                ("critical_failure", "Critical failure"),
                ("glitch", "Glitch"),
            ],
            captions: &["Chance to pass a check"],
        },
        Kind::Opposed => Words {
            title: "Opposed checks",
            axes: &[POOL, ("against", "Opponent's dice"), DR, NEED],
            figures: &[SUCCESS, ("mean_hits", "Mean hits")],
            captions: &["Chance to win an opposed check"],
        },
        Kind::Successes => Words {
            title: "Successes",
            axes: &[POOL, DR, ("need", "At least")],
            figures: &[("success", "Chance")],
            captions: &["Chance of at least so many successes"],
        },
        Kind::Attack { .. } => Words {
            title: "Attacks",
            axes: &[
                ("pool", "Attack dice"),
                ("against", "Defense dice"),
                COVER,
                DR,
                ("defense_dr", "Defense DR"),
            ],
            figures: &[("hit", "Hit"), ("mean_damage", "Mean damage")],
            captions: &["Chance to hit", "Mean damage of an attack"],
        },
        Kind::Morale => Words {
            title: "Morale",
            axes: &[POOL, DR, NEED],
            figures: &[("holds", "Holds"), ("shaken", "Shaken"), ("broken", "Broken")],
            captions: &["Chance that morale holds"],
        },
    }
}

pub fn report(Tabulated { found, tree, spec }: &Tabulated, command: &str) -> Report {
    let background = [vec![background::house_rules(tree)], background::repeat(command, [])].concat();
    let page = match found {
        Found::Odds(odds) => page(odds, &spec.rules),
        Found::Ladder(ladder) => super::ladder::page(ladder, &spec.rules),
    };
    Report { background, ..page }
}

pub fn page(odds: &Odds, rules: &Rules) -> Report {
    let (kind, words) = (odds.kind, words(odds.kind));
    let axes = words.axes.iter().zip(&odds.axes);
    let categories =
        axes.map(|(axis, values)| Categories::new(axis.1, values.iter().map(|value| spelt(axis, *value))));
    let layout = Layout::new(categories.collect());
    let kind_of = |figure: usize| if kind.is_mean(figure) { FigureKind::Mean } else { FigureKind::Chance };
    let cell = |point: usize, figure: usize| match &odds.fractions {
        Some(fractions) => fractions[point][figure].as_str().into(),
        None => kind_of(figure).cell(Estimate::exact(odds.figures[point][figure])),
    };
    let row = |point: usize| (0..words.figures.len()).map(|figure| cell(point, figure)).collect::<Vec<_>>();

    let captions = words.captions.iter().enumerate();
    let tables = if layout.is_flat() || kind == Kind::Morale {
        let columns: Vec<_> = words.figures.iter().map(|(_, label)| label.to_string()).collect();
        layout.lists(words.title, &columns, row)
    } else {
        captions
            .clone()
            .flat_map(|(figure, caption)| layout.grids(caption, |point| cell(point, figure)))
            .collect()
    };
    let note = note(odds, rules);
    let mut body: Vec<Block> =
        tables.into_iter().map(|table| Table { note: note.clone(), ..table }.into()).collect();
    for (figure, caption) in captions {
        let ((column, label), value) = (words.figures[figure], |point: usize| odds.figures[point][figure]);
        let axis = kind_of(figure).axis(label);
        let (heat, curves) = (
            layout.heat(&axis, None, |point| Estimate::exact(value(point))),
            layout.curves(&axis, None, |point| Estimate::exact(value(point))),
        );
        for (name, panels) in [("heat", heat), ("curves", curves)] {
            body.push(layout.chart(&format!("{column}-{name}"), caption, "Exact", panels).into());
        }
    }

    let place = |point: usize| words.axes.iter().zip(odds.at(point));
    let rows = (0..odds.figures.len()).map(|point| {
        let lead = place(point)
            .map(|(axis, value)| if *axis == COVER { spelt(axis, value).into() } else { value.into() });
        lead.chain(row(point)).collect()
    });
    let sheet = Sheet::new("table", words.axes.iter().chain(words.figures).map(|(column, _)| *column), rows);
    Report {
        title: words.title.into(),
        finding: finding(odds, &words),
        body,
        sheets: vec![sheet],
        ..Report::default()
    }
}

fn spelt(axis: &Name, value: i32) -> String {
    if *axis == COVER { Cover::ALL[value as usize].to_string() } else { value.to_string() }
}

fn finding(odds: &Odds, words: &Words) -> String {
    let (points, chance) = (0..odds.figures.len(), |point: &usize| odds.figures[*point][0]);
    let by_chance = |a: &usize, b: &usize| chance(a).total_cmp(&chance(b));
    let tell = |point: Option<usize>| {
        let point = point.unwrap_or(0);
        let place = words.axes.iter().zip(odds.at(point)).zip(&odds.axes).filter(|(_, all)| all.len() > 1);
        let place: Vec<_> =
            place.map(|((axis, value), _)| format!("{} {}", axis.1, spelt(axis, value))).collect();
        let place = if place.is_empty() { String::new() } else { format!(" ({})", place.join(", ")) };
        FigureKind::Chance.say(Estimate::exact(chance(&point))) + &place
    };
    let (what, least) = (words.captions[0].to_lowercase(), tell(points.clone().min_by(by_chance)));
    match points.len() {
        1 => format!("The {what} is {least}."),
        _ => format!("The {what} runs from {least} to {}.", tell(points.max_by(by_chance))),
    }
}

/// What a reader of the table alone could not know.
fn note(Odds { kind, style, .. }: &Odds, rules: &Rules) -> Option<String> {
    let own = match *kind {
        Kind::Opposed => Some("The opponent's successes are subtracted first.".into()),
        Kind::Attack { damage } => {
            let (cover, per_hit) = (&rules.cover, rules.combat.damage_per_hit);
            let effect = match cover.mode {
                CoverMode::Dice => "adds to the defense dice",
                CoverMode::Face => "comes off the defense DR",
                CoverMode::Successes => "adds to the defense's successes",
            };
            Some(format!(
                "Cover (light {}, heavy {}) {effect}. Damage is {per_hit} for each hit and {damage} for the weapon, \
                before armor; a miss counts as 0.",
                cover.light, cover.heavy
            ))
        }
        _ => None,
    };
    let whose = if kind.is_opposed() { "The first roll" } else { "The roll" };
    let reroll =
        (style.reroll != Reroll::None).then(|| format!("{whose} rerolls its {} once.", style.reroll));
    let limit = style.limit.map(|limit| format!("{whose} has a limit of {limit}."));
    [own, reroll, limit, background::dice_rules(rules)]
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first} {second}"))
}
