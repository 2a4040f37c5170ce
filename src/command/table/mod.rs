//! `ifsim table`: the exact odds of a roll, as a rulebook prints them.

mod page;

use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::{self, Control};
use crate::input;
use crate::model::spec::Cover;
use crate::model::{
    Diagnostic, Diagnostics, Formula, Node, Place, Result, Spec, Value, did_you_mean, limits,
};
use crate::study::table::{Kind, Odds, odds};
pub use page::report;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    which: Which,
}

#[derive(Debug, clap::Subcommand)]
enum Which {
    /// The chance to pass a check, by pool and DR
    #[command(after_help = "Example:\n  ifsim table check --pools 2..11 --need 1..2 --format markdown")]
    Check(With<Plain>),
    /// The chance that one pool beats another
    #[command(after_help = "Example:\n  ifsim table opposed --pools 1..10 --against 1..10 --dr 5")]
    Opposed(With<Opposed>),
    /// The chance of at least so many successes, by pool
    #[command(after_help = "Example:\n  ifsim table successes --need 1..4 --fractions")]
    Successes(With<Plain>),
    /// The chance to hit and the mean damage, by pools and cover
    #[command(after_help = "Example:\n  ifsim table attack --cover none,heavy --damage 1")]
    Attack(With<Attack>),
    /// The chances that a unit holds, is shaken or breaks
    #[command(after_help = "Example:\n  ifsim table morale --set rules.dice.botch=most-ones")]
    Morale(With<Plain>),
}

#[derive(Debug, clap::Args)]
struct With<T: clap::Args> {
    #[command(flatten)]
    ranges: T,
    /// Give exact fractions, such as 15/16
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Default, clap::Args)]
struct Rolled {
    /// Dice rolled, as a range like 2..6, 0..40:5 or 1,3,5 [default: 1..12]
    #[arg(long, alias = "pool", value_name = "RANGE")]
    pools: Option<String>,
    /// The face that a die needs [default: 2..6 for a check, the rules' for attack and morale, or else 4]
    #[arg(long, value_name = "RANGE")]
    dr: Option<String>,
}

#[derive(Debug, Default, clap::Args)]
struct Plain {
    #[command(flatten)]
    rolled: Rolled,
    /// The successes that it takes [default: 1..8 for successes, the rules' for morale, or else 1]
    #[arg(long, value_name = "RANGE")]
    need: Option<String>,
}

#[derive(Debug, Default, clap::Args)]
struct Opposed {
    #[command(flatten)]
    plain: Plain,
    /// The opponent's dice [default: 1..12]
    #[arg(long, value_name = "RANGE")]
    against: Option<String>,
}

#[derive(Debug, Default, clap::Args)]
struct Attack {
    #[command(flatten)]
    rolled: Rolled,
    /// The defender's dice, before cover [default: 1..10]
    #[arg(long, value_name = "RANGE")]
    against: Option<String>,
    /// The face that the defender's dice need [default: the rules']
    #[arg(long, value_name = "RANGE")]
    defense_dr: Option<String>,
    /// The defender's cover [default: none,light,heavy]
    #[arg(long, value_name = "LIST")]
    cover: Option<String>,
    /// The weapon's damage, which is added to that of the hits
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(i32).range(0..=i64::from(limits::DAMAGE)))]
    damage: i32,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> engine::Result<()> {
        let (fractions, options) = self.shared();
        let (tree, spec) = house_rules(context, options)?;
        let (kind, axes) = match &self.which {
            Which::Check(With { ranges, .. }) => ranges.axes(Kind::Check, &spec)?,
            Which::Successes(With { ranges, .. }) => ranges.axes(Kind::Successes, &spec)?,
            Which::Morale(With { ranges, .. }) => ranges.axes(Kind::Morale, &spec)?,
            Which::Opposed(With { ranges, .. }) => ranges.axes(&spec)?,
            Which::Attack(With { ranges, .. }) => ranges.axes(&spec)?,
        };
        let odds = odds(kind, axes, &spec.rules, fractions, context.control)?;
        let folder = context.study_folder(page::name(kind).as_ref(), "table")?;
        let mut report = report(&odds, &spec.rules);
        report.background =
            [vec![background::house_rules(&tree)], background::repeat(&context.command, [])].concat();
        Ok(context.frontend.deliver(Answer::stored(report, folder))?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.shared().1.output)
    }
}

impl Args {
    fn shared(&self) -> (bool, &Options) {
        match &self.which {
            Which::Check(with) | Which::Successes(with) | Which::Morale(with) => {
                (with.fractions, &with.options)
            }
            Which::Opposed(with) => (with.fractions, &with.options),
            Which::Attack(with) => (with.fractions, &with.options),
        }
    }
}

/// The check, opposed, attack and morale tables over their usual ranges.
pub fn usual(spec: &Spec, control: &Control) -> engine::Result<Vec<Odds>> {
    let plain = |kind| Plain::default().axes(kind, spec);
    let tables = [
        plain(Kind::Check)?,
        Opposed::default().axes(spec)?,
        Attack::default().axes(spec)?,
        plain(Kind::Morale)?,
    ];
    tables.into_iter().map(|(kind, axes)| odds(kind, axes, &spec.rules, false, control)).collect()
}

fn house_rules(context: &mut Context, options: &Options) -> Result<(Node, Spec)> {
    let (changes, mut tree) = (options.changes()?, Node::default());
    if let Some((last, under)) = options.input.rules.split_last() {
        let draft = context.files.load(last, under)?;
        context.frontend.warn(&draft.warnings);
        tree = draft.tree;
    }
    changes.iter().try_for_each(|change| tree.apply(change))?;
    let (spec, diagnostics) = Spec::read(&tree);
    diagnostics.or((tree, spec))
}

type Axes = (Kind, Vec<Vec<i32>>);

impl Rolled {
    fn pools(&self) -> Result<Vec<i32>> {
        numbers("--pools", &self.pools, 0..=limits::DICE, 1..=12)
    }
}

impl Plain {
    fn axes(&self, kind: Kind, spec: &Spec) -> Result<Axes> {
        let (drs, need) = (&spec.rules.dr, spec.rules.morale.need);
        let morale = [&drs.morale_wound, &drs.morale_loss, &drs.morale_odds, &drs.morale_rally];
        let (dr, need) = match kind {
            Kind::Check => ((2..=6).collect(), 1..=1),
            Kind::Successes => (BTreeSet::from([4]), 1..=8),
            Kind::Morale => (drs_of(spec, &morale), need..=need),
            _ => (BTreeSet::from([4]), 1..=1),
        };
        let (dr, need) = (
            numbers("--dr", &self.rolled.dr, 2..=6, dr)?,
            numbers("--need", &self.need, 1..=limits::DICE, need)?,
        );
        Ok((kind, vec![self.rolled.pools()?, dr, need]))
    }
}

impl Opposed {
    fn axes(&self, spec: &Spec) -> Result<Axes> {
        let (kind, mut axes) = self.plain.axes(Kind::Opposed, spec)?;
        axes.insert(1, numbers("--against", &self.against, 0..=limits::DICE, 1..=12)?);
        Ok((kind, axes))
    }
}

impl Attack {
    fn axes(&self, spec: &Spec) -> Result<Axes> {
        let (place, names) =
            (Place::named("--cover"), Cover::ALL.iter().map(Cover::to_string).collect::<Vec<_>>());
        let cover = |node: Node| {
            let word = node.value.to_string();
            let help = || did_you_mean(&word, names.iter().map(String::as_str));
            let found = names.iter().position(|name| name.eq_ignore_ascii_case(&word));
            found
                .map(|at| at as i32)
                .ok_or_else(|| Diagnostic::error(&place, format!("`{word}` is not a cover"), help()).into())
        };
        let axes = [
            self.rolled.pools(),
            numbers("--against", &self.against, 0..=limits::DICE, 1..=10),
            input::range(self.cover.as_ref().unwrap_or(&names.join(",")), &place)?
                .into_iter()
                .map(cover)
                .collect(),
            numbers("--dr", &self.rolled.dr, 2..=6, drs_of(spec, &[&spec.rules.dr.attack])),
            numbers("--defense-dr", &self.defense_dr, 2..=6, drs_of(spec, &[&spec.rules.dr.defense])),
        ];
        Ok((Kind::Attack { damage: self.damage }, axes.into_iter().collect::<Result<_>>()?))
    }
}

/// What these DRs can be. One that is a formula of a unit has the values of the file's units, or any if it has none.
fn drs_of(spec: &Spec, formulas: &[&Formula]) -> BTreeSet<i32> {
    let values = formulas.iter().flat_map(|formula| {
        let of_units = spec.units.0.values().filter_map(|unit| spec.profile(unit).ok()?.value(formula).ok());
        let values: Vec<_> = formula.value(&[]).into_iter().chain(of_units).collect();
        if values.is_empty() { (2..=6).collect() } else { values }
    });
    values.map(|dr| dr.clamp(2, 6)).collect()
}

fn numbers(
    flag: &str,
    text: &Option<String>,
    bounds: RangeInclusive<i32>,
    usual: impl IntoIterator<Item = i32>,
) -> Result<Vec<i32>> {
    let Some(text) = text else { return Ok(usual.into_iter().collect()) };
    let place = Place::named(format!("{flag} {text}"));
    let number = |node: Node| {
        let whole = if let Value::Whole(number) = node.value { i32::try_from(number).ok() } else { None };
        whole.filter(|number| bounds.contains(number)).ok_or_else(|| {
            let help = format!("give whole numbers from {} to {}", bounds.start(), bounds.end());
            Diagnostics::from(Diagnostic::error(
                &place,
                format!("{flag} cannot be {}", node.value.describe()),
                help,
            ))
        })
    };
    input::range(text, &place)?.into_iter().map(number).collect()
}
