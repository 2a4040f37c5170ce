//! How battles end, where their goals give them more than the usual ways.

use super::charts::Charts;
use crate::{Axis, Block, Cell, Table, ThemeColour};
use model::SideId;
use model::scenario::Battle;
use rules::battle::How;
use study::Case;

pub fn blocks(case: &Case, battle: &Battle, charts: &Charts) -> Vec<Block> {
    if battle.field.map().is_none() && battle.sides.iter().all(|side| side.goal == Default::default()) {
        return Vec::new();
    }
    let endings = How::ALL.into_iter().filter_map(|how| {
        let (label, colour) = label(case, battle, how)?;
        Some((label, format!("ending.{}", how.name()), colour))
    });
    let endings: Vec<_> = endings.collect();
    let rows = endings
        .iter()
        .map(|(label, figure, _)| vec![label.as_str().into(), Cell::Chance(charts.summary.get(figure))]);
    vec![
        Table::new(super::ENDINGS, ["Ending", "Fights"], rows).into(),
        charts
            .chart("endings", "How fights end", charts.bars(Axis::chance("Share of fights"), endings))
            .into(),
    ]
}

/// `None` if no goal allows it. An ending that only one side can win by has that side's colour.
fn label(case: &Case, battle: &Battle, how: How) -> Option<(String, ThemeColour)> {
    let names = case.spec.side_names();
    let of_side = |side: SideId| {
        let (name, own) = (&names[side], &battle.sides[side]);
        match how {
            How::WipedOut | How::OutOfRounds => None,
            How::ProtectedLost => own.goal.protect.map(|group| {
                (format!("{} lost", case.spec.units.0[&*own.groups[group].0].name), side.other())
            }),
            How::Withdrawn => own.goal.losses.map(|_| (format!("{name} withdrawn"), side.other())),
            How::ZoneTaken => own.goal.take.map(|take| (format!("Zone {} taken by {name}", take.zone), side)),
            How::HeldOut => own.goal.survive.map(|_| (format!("{name} held out"), side)),
        }
    };
    let either = match (of_side(SideId::A), of_side(SideId::B), how) {
        (Some((label, winner)), None, _) | (None, Some((label, winner)), _) => {
            return Some((label, ThemeColour::of(winner)));
        }
        (.., How::WipedOut) => "A side wiped out",
        (.., How::OutOfRounds) => "Out of rounds",
        (None, None, _) => return None,
        (.., How::ProtectedLost) => "A protected unit lost",
        (.., How::Withdrawn) => "A side withdrawn",
        (.., How::ZoneTaken) => "A zone taken",
        (.., How::HeldOut) => "A side held out",
    };
    Some((either.into(), ThemeColour::Muted))
}
