//! The exact odds that a rulebook prints.

mod amount;
mod axes;
mod ladder;
mod odds;
mod roll;

pub use ladder::{Difficulty, ladder};
pub use odds::{Kind, Odds};

use super::Context;
use crate::engine::{self, Control};
use crate::model::{Node, Result, Spec};
use crate::request::table::{Attack, Opposed, Unopposed};
use crate::request::{Book, Options, Section, Table};
use odds::odds;

pub struct Tabulated {
    pub odds: Odds,
    /// The house rules, as they were written.
    pub tree: Node,
    pub spec: Spec,
}

pub fn run(request: &Table, context: &mut Context) -> engine::Result<Tabulated> {
    let (_, fractions, options) = request.common();
    let (tree, spec) = house_rules(context, options)?;
    let (kind, axes) = match request {
        Table::Check(table) => table.ranges.axes(Kind::Check, &spec)?,
        Table::Successes(table) => table.ranges.axes(Kind::Successes, &spec)?,
        Table::Morale(table) => table.ranges.axes(Kind::Morale, &spec)?,
        Table::Opposed(table) => table.ranges.axes(&spec)?,
        Table::Attack(table) => table.ranges.axes(&spec)?,
    };
    Ok(Tabulated {
        odds: odds(kind, axes, request.dice().style()?, &spec.rules, fractions, context.control)?,
        tree,
        spec,
    })
}

/// The tables that a book asks for, over their usual ranges.
pub fn usual(book: &Book, spec: &Spec, control: &Control) -> engine::Result<Vec<Odds>> {
    let checks = || Unopposed { need: book.need.clone(), ..Unopposed::default() };
    let tables = [
        (Section::Checks, checks().axes(Kind::Check, spec)?),
        (Section::Opposed, Opposed { own: checks(), against: None }.axes(spec)?),
        (Section::Attacks, Attack::default().axes(spec)?),
        (Section::Morale, Unopposed::default().axes(Kind::Morale, spec)?),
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
