//! The report on the lists that a tournament would settle on.

use super::parts;
use crate::studies::cells::bounds;
use crate::studies::stalemate;
use crate::studies::wording::even;
use crate::{Axis, Bar, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent};
use model::list;
use stats::{Estimate, Measure};
use study::army::{Armies, Member, Meta, ScoredList};

/// How the tournament uses a unit.
struct Use {
    unit: usize,
    /// The share of lists that have it, and the mean number in a list.
    share: f64,
    copies: f64,
    /// The best list that has it, against the mix. A unit that no list can have has none.
    best: Option<ScoredList>,
}

impl Use {
    fn score(&self) -> Option<Measure> {
        self.best.as_ref().map(|best| best.score)
    }
}

pub fn report(armies: &Armies, meta: &Meta) -> Report {
    let (uses, mix) = (uses(armies, meta), &meta.mix);
    let stalling = stalemate::sentence("With the first list, ", mix[0].entry.out_of_rounds, || {
        meta.stalemate_cause.clone()
    });
    let body = vec![
        mix_table(armies, mix).into(),
        counters(armies, mix).into(),
        units(armies, &uses).into(),
        parts::table(armies, "The best answers to the mix", &meta.answers.top).into(),
        parts::method(armies, &meta.answers, ", as a mean over both sides' places"),
        chart(armies, &uses).into(),
    ];
    Report {
        title: format!(
            "A tournament at {} points in {}",
            armies.lists.budget, armies.roster.battlefield.spec.name
        ),
        finding: verdict(armies, meta) + &unfielded(armies, &uses) + &stalling,
        body,
        sheets: sheets(armies, meta, &uses),
        ..Report::default()
    }
}

fn verdict(armies: &Armies, meta: &Meta) -> String {
    let (mix, first) = (&meta.mix, &meta.mix[0]);
    let is_member =
        |entry: &ScoredList| mix.iter().any(|member| member.entry.list.counts == entry.list.counts);
    let rival = meta.best(|entry| !is_member(entry));
    let (name, share) =
        (parts::describe(&armies.roster, &first.entry.list), percent(Estimate::exact(first.weight)));
    let has_one_set = mix.iter().all(|member| member.entry.list.counts == first.entry.list.counts);
    let score = rival.map(|rival| percent(rival.score.estimate()));
    let found = if meta.answers.is_complete { "" } else { " that was found" };
    let is_matched = rival.is_some_and(ScoredList::may_be_level);
    if let Some(ScoredList { list, score, .. }) = meta.challenger() {
        return format!(
            "The search did not settle, so the lists below are a rough guide: {} still scores {} against their mix.",
            parts::describe(&armies.roster, list),
            percent(score.estimate())
        );
    }
    let verdict = match (has_one_set, meta.is_pure) {
        (true, _) if !is_matched => format!("One list dominates: {name}."),
        (true, _) => format!("One list is unbeaten, though another comes level with it: {name}."),
        (_, true) => {
            format!("{} lists dominate together, and cannot be told apart. One is {name}.", mix.len())
        }
        _ => format!(
            "No one list dominates: {} share the tournament. The most played, at {share}, is {name}.",
            mix.len()
        ),
    };
    let whom = if has_one_set { "it" } else { "their mix" };
    verdict
        + &score.map_or(String::new(), |score| {
            format!(" The best other list{found} scores {score} against {whom}.")
        })
}

fn unfielded(armies: &Armies, uses: &[Use]) -> String {
    let named = |is_playable: bool, conjunction| {
        let benched = uses.iter().filter(|it| it.share == 0.0);
        let benched =
            benched.filter(|it| it.best.as_ref().is_some_and(|best| best.is_playable() == is_playable));
        list(benched.map(|it| armies.roster.name(it.unit)), conjunction)
    };
    match (named(false, "or"), named(true, "and")) {
        (none, near) if none.is_empty() && near.is_empty() => {
            " Every unit that can be bought is fielded.".into()
        }
        (none, near) if near.is_empty() => format!(" Nobody would field {none}."),
        (none, near) if none.is_empty() => format!(" Left out, but not surely worse: {near}."),
        (none, near) => format!(" Nobody would field {none}. Left out, but not surely worse: {near}."),
    }
}

/// The most used first.
fn uses(armies: &Armies, meta: &Meta) -> Vec<Use> {
    let offered = (0..armies.roster.ids.len()).filter(|unit| armies.lists.offers[*unit].most > 0);
    let uses = offered.map(|unit| {
        let with_it = || meta.mix.iter().filter(move |member| member.entry.list.counts[unit] > 0);
        let share = with_it().fold(0.0, |sum, member| sum + member.weight);
        Use {
            unit,
            share: if with_it().count() == meta.mix.len() { 1.0 } else { share },
            copies: with_it().fold(0.0, |sum, it| sum + it.weight * f64::from(it.entry.list.counts[unit])),
            best: meta.best(|entry| entry.list.counts[unit] > 0).cloned(),
        }
    });
    let mut uses: Vec<_> = uses.collect();
    let score = |it: &Use| it.score().map_or(-1.0, |score| score.value);
    uses.sort_by(|a, b| b.share.total_cmp(&a.share).then(score(b).total_cmp(&score(a))));
    uses
}

fn mix_table(armies: &Armies, mix: &[Member]) -> Table {
    let rows = mix.iter().zip(1..).map(|(Member { entry, weight, .. }, rank)| {
        let weight = Cell::Chance(Estimate::exact(*weight));
        vec![
            Cell::Whole(rank),
            weight,
            parts::points(armies, &entry.list),
            parts::brief(&armies.roster, &entry.list).into(),
        ]
    });
    let table =
        Table::new("The mix that a tournament would settle on", ["No.", "Weight", "Points", "List"], rows)
            .note("Weight: how often a player who wants to win would field it.");
    stalemate::with_column(table, 2, mix.iter().map(|member| member.entry.out_of_rounds))
}

fn counters(armies: &Armies, mix: &[Member]) -> Table {
    let counters: Vec<_> =
        mix.iter().zip(1..).filter_map(|(it, rank)| Some((it.counter.as_ref()?, rank))).collect();
    let rows = counters.iter().map(|(ScoredList { list, score, .. }, rank)| {
        vec![
            Cell::Whole(*rank),
            Cell::Chance(score.estimate()),
            parts::points(armies, list),
            parts::brief(&armies.roster, list).into(),
        ]
    });
    let table = Table::new("What beats each", ["No.", "Score", "Points", "Best list against it"], rows)
        .note("Where the score is 50% or less, nothing was found that beats it.");
    stalemate::with_column(table, 2, counters.iter().map(|(counter, _)| counter.out_of_rounds))
}

fn units(armies: &Armies, uses: &[Use]) -> Table {
    let rows = uses.iter().map(|it| {
        let best = it.score().map_or("too dear".into(), |score| Cell::Chance(score.estimate()));
        let cost = armies.lists.offers[it.unit].cost.value();
        let copies = Cell::Text(format!("{:.1}", it.copies));
        vec![
            armies.roster.name(it.unit).into(),
            cost.into(),
            Cell::Chance(Estimate::exact(it.share)),
            copies,
            best,
        ]
    });
    Table::new("The units", ["Unit", "Cost", "In lists", "Copies", "Its best list scores"], rows).note(
        "Cost is with gear. The further a unit's best list falls short of 50% against the mix, the more its cost must come down.",
    )
}

fn chart(armies: &Armies, uses: &[Use]) -> Chart {
    let colours = [ThemeColour::Nth(0), ThemeColour::Muted];
    let bars = uses.iter().filter_map(|it| {
        let (label, colour) = (armies.roster.name(it.unit).into(), colours[usize::from(it.share == 0.0)]);
        Some(Bar { label, value: it.score()?.estimate(), colour })
    });
    let plot = Plot::Bars {
        axis: Axis::chance("Score of the best list that has it, against the mix"),
        bars: bars.collect(),
        legend: vec![("Fielded".into(), colours[0]), ("Not fielded".into(), colours[1])],
        mark: Some(even()),
    };
    Chart::new("units", "Which units are worth their points", parts::subtitle(armies), plot)
}

fn sheets(armies: &Armies, meta: &Meta, uses: &[Use]) -> Vec<Sheet> {
    let counters = meta
        .mix
        .iter()
        .zip(1..)
        .filter_map(|(it, rank)| Some((it.counter.as_ref()?, vec![Cell::Whole(rank)])));
    let units = uses.iter().map(|it| {
        let figures = [armies.lists.offers[it.unit].cost.value(), it.share, it.copies].map(Cell::from);
        let score = it.score().into_iter().flat_map(|score| bounds(score.estimate()));
        [armies.roster.ids[it.unit].as_str().into()].into_iter().chain(figures).chain(score).collect()
    });
    let shares =
        uses.iter().map(|it| it.best.as_ref().map_or(Cell::Empty, |best| best.out_of_rounds.value.into()));
    vec![
        parts::sheet(
            armies,
            "army",
            &["weight"],
            meta.mix.iter().map(|it| (&it.entry, vec![it.weight.into()])),
        ),
        parts::sheet(armies, "answers", &[], meta.answers.top.iter().map(|entry| (entry, Vec::new()))),
        parts::sheet(armies, "counters", &["against"], counters),
        Sheet::new("units", ["unit", "cost", "share", "copies", "score", "low", "high"], units)
            .with("out_of_rounds", shares),
    ]
}
