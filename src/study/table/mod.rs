//! The exact odds that a rulebook prints.

mod axes;
mod fraction;
mod ladder;
mod odds;
mod roll;

use super::Context;
use engine::Control;
pub use ladder::{Ladder, Rung, ladder};
use model::{Node, Result, Spec, limits};
use odds::odds;
pub use odds::{Kind, Odds};
use request::table::{Attack, Opposed, Unopposed};
use request::{Book, Options, Section, Table};

pub enum Found {
    Odds(Odds),
    Ladder(Ladder),
}

pub struct Tabulated {
    pub found: Found,
    /// The house rules, as they were written.
    pub tree: Node,
    pub spec: Spec,
}

pub fn run(request: &Table, context: &mut Context) -> engine::Result<Tabulated> {
    let (_, fractions, options) = request.common();
    let (tree, spec) = house_rules(context, options)?;
    let unopposed = |table: &Unopposed, kind| axes::unopposed(table, kind, &spec);
    let ((kind, axes), dice) = match request {
        Table::Check(it) => (unopposed(&it.ranges, Kind::Check)?, &it.ranges.dice),
        Table::Successes(it) => (unopposed(&it.ranges, Kind::Successes)?, &it.ranges.dice),
        Table::Morale(it) => (unopposed(&it.ranges, Kind::Morale)?, &it.ranges.dice),
        Table::Opposed(it) => (axes::opposed(&it.ranges, &spec)?, &it.ranges.own.dice),
        Table::Attack(it) => (axes::attack(&it.ranges, &spec)?, &it.ranges.dice),
        Table::Ladder(it) => {
            let pools = axes::numbers("--pools", &it.ranges.pools, 0..=limits::DICE, 2..=12)?;
            let ladder = ladder(&it.ranges.rungs, pools, &spec.rules, fractions, context.control)?;
            return Ok(Tabulated { found: Found::Ladder(ladder), tree, spec });
        }
    };
    let odds = odds(kind, axes, axes::style(dice)?, &spec.rules, fractions, context.control)?;
    Ok(Tabulated { found: Found::Odds(odds), tree, spec })
}
/// The tables that a book asks for, over their usual ranges.
pub fn usual(book: &Book, spec: &Spec, control: &Control) -> engine::Result<Vec<Odds>> {
    let checks = || Unopposed { need: book.need.clone(), ..Unopposed::default() };
    let tables = [
        (Section::Checks, axes::unopposed(&checks(), Kind::Check, spec)?),
        (Section::Opposed, axes::opposed(&Opposed { own: checks(), against: None }, spec)?),
        (Section::Attacks, axes::attack(&Attack::default(), spec)?),
        (Section::Morale, axes::unopposed(&Unopposed::default(), Kind::Morale, spec)?),
    ];
    let wanted = tables.into_iter().filter(|(section, _)| book.has(*section));
    wanted
        .map(|(_, (kind, axes))| odds(kind, axes, Default::default(), &spec.rules, false, control))
        .collect()
}

fn house_rules(context: &mut Context, options: &Options) -> Result<(Node, Spec)> {
    let (changes, mut tree) = (options.changes()?, Node::default());
    if let Some((last, under)) = options.input.rules.split_last() {
        let draft = context.files.load(last, under)?;
        context.warn(&draft.warnings);
        tree = draft.tree;
    }
    changes.iter().try_for_each(|change| tree.apply(change))?;
    let (spec, diagnostics) = Spec::read(&tree);
    diagnostics.or((tree, spec))
}
