//! The report on the best lists against side `b`.

use super::parts;
use crate::studies::stalemate;
use crate::studies::wording::{count, even};
use crate::{Axis, Bar, Block, Chart, Plot, Report, ThemeColour, percent};
use model::list;
use study::army::{Armies, Best};

const LISTS_DRAWN: usize = 20;

pub fn report(armies: &Armies, best: &Best, stalemate_cause: &Option<String>) -> Report {
    let (spec, budget, winner) = (&armies.roster.battlefield.spec, armies.lists.budget, &best.top[0]);
    let enemy = spec.side_names()[1].clone();
    let enemy = if enemy == "Side B" { "side b".into() } else { enemy };
    let mut finding = format!(
        "The best list of {budget} points{} scores {} against {enemy}: {}.",
        if best.is_complete { "" } else { " that was found" },
        percent(winner.score.estimate()),
        parts::describe(&armies.roster, &winner.list)
    );
    let level = best.ties();
    if winner.score.value < 0.005 {
        finding += " No list has a chance, so their order says little.";
    } else if level > 0 {
        finding += &format!(" The trials cannot tell it from {} below.", count(level, "other list"));
    }
    finding += &stalemate::sentence("With it, ", winner.out_of_rounds, || stalemate_cause.clone());
    let table = parts::table(armies, "The best lists", &best.top)
        .note("Each set of models is shown once, with its best leader and tactic.");
    let mut body = vec![table.into()];
    body.extend(lessons(armies, best));
    body.extend([
        Block::Text("The best list, to paste in place of side a's:".into()),
        parts::toml(armies, &winner.list),
    ]);
    body.extend([parts::method(armies, best, ""), chart(armies, best, &enemy).into()]);
    Report {
        title: format!("Armies of {budget} points in {}", spec.name),
        finding,
        body,
        sheets: vec![parts::sheet(armies, "army", &[], best.top.iter().map(|entry| (entry, Vec::new())))],
        ..Report::default()
    }
}

fn lessons(armies: &Armies, best: &Best) -> Option<Block> {
    let in_so_many = |lists: usize| {
        let units = (0..armies.roster.ids.len()).filter(|unit| armies.lists.offers[*unit].most > 0);
        let units =
            units.filter(|unit| best.top.iter().filter(|it| it.list.counts[*unit] > 0).count() == lists);
        list(units.map(|unit| armies.roster.name(unit)), "and")
    };
    let lines = [("In all of these lists", in_so_many(best.top.len())), ("In none of them", in_so_many(0))];
    let lines = lines.into_iter().filter(|(_, units)| !units.is_empty());
    let lines: Vec<_> = lines.map(|(lead, units)| format!("{lead}: {units}.")).collect();
    (best.top.len() > 1 && !lines.is_empty()).then_some(Block::List(lines))
}

fn chart(armies: &Armies, best: &Best, enemy: &str) -> Chart {
    let bars = best.top.iter().take(LISTS_DRAWN).map(|entry| Bar {
        label: parts::brief(&armies.roster, &entry.list),
        value: entry.score.estimate(),
        colour: ThemeColour::Nth(0),
    });
    let axis = Axis::chance(format!("Score against {enemy}"));
    let plot = Plot::Bars { axis, bars: bars.collect(), legend: Vec::new(), mark: Some(even()) };
    Chart::new("lists", "The best lists", parts::subtitle(armies), plot)
}
