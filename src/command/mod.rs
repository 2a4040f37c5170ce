//! The commands that answer a question: each takes its arguments, calls a study, and words the
//! result as a report. The terminal and the workbench both ask them.

mod background;
mod book;
mod builds;
mod cells;
mod compare;
mod context;
mod layout;
mod league;
mod line;
mod options;
mod price;
mod roster;
mod rules;
mod run;
mod sensitivity;
mod sweep;
mod table;
mod test;
mod trace;
mod tune;
mod validate;
mod varying;
mod wording;

pub use context::{Answer, Context, Frontend};
pub use line::{quoted, repeatable};
pub use options::{Input, Options, Output};
pub use run::whole_report as run_report;
pub use wording::Sort;

use crate::engine::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Question {
    /// Play scenarios, and say who wins and how surely
    #[command(after_help = "Example:\n  ifsim run scenarios/duel.toml --set b.cover=heavy")]
    Run(run::Args),
    /// Tell one fight, infiltration or check, die by die
    #[command(after_help = "Example:\n  ifsim trace scenarios/duel.toml --until win.b")]
    Trace(trace::Args),
    /// Print a rulebook's exact odds: check, opposed, successes, attack or morale
    #[command(after_help = "Example:\n  ifsim table opposed --dr 5 --format markdown")]
    Table(table::Args),
    /// Play a scenario over a range of values, and draw the curve
    #[command(after_help = "Example:\n  ifsim sweep scenarios/boss.toml --vary b.units.raider=6..12")]
    Sweep(sweep::Args),
    /// Find the values that meet a goal
    #[command(
        after_help = "Example:\n  ifsim tune scenarios/boss.toml --vary b.units.raider=4..16 --goal score.a=0.32"
    )]
    Tune(tune::Args),
    /// Show what a rule change does to scenarios
    #[command(after_help = "Example:\n  ifsim compare scenarios --change rules.combat.armor=soak")]
    Compare(compare::Args),
    /// Find which values and assumptions a result leans on
    #[command(after_help = "Example:\n  ifsim sensitivity scenarios/duel.toml --unit vanguard")]
    Sensitivity(sensitivity::Args),
    /// Check that scenarios still meet their [[expect]]s
    #[command(after_help = "Example:\n  ifsim test scenarios")]
    Test(test::Args),
    /// Write the rulebook's appendix of odds, as HTML, Markdown, LaTeX and Typst
    #[command(after_help = "Example:\n  ifsim book scenarios/library/roster.toml scenarios/boss.toml")]
    Book(book::Args),
    /// Rank units by playing each against every other
    #[command(after_help = "Example:\n  ifsim league scenarios/library/roster.toml --size 3")]
    League(league::Args),
    /// Search every legal build of a unit for the best
    #[command(
        after_help = "Examples:\n  ifsim builds scenarios/duel.toml --unit sentinel --fix body=2..4\n  \
        ifsim builds scenarios/duel.toml --unit sentinel --meta"
    )]
    Builds(builds::Args),
    /// Work out point costs for army lists
    #[command(after_help = "Example:\n  ifsim price scenarios/library/roster.toml --anchor trooper=10")]
    Price(price::Args),
    /// Check files, and print each unit's profile
    #[command(after_help = "Example:\n  ifsim validate scenarios/library/roster.toml")]
    Validate(validate::Args),
    /// List every setting, with its default and its origin
    #[command(after_help = "Example:\n  ifsim rules")]
    Rules(rules::Args),
}

/// What each command's arguments can do.
trait Ask {
    fn ask(&self, context: &mut Context) -> Result<()>;

    /// A command without these only prints.
    fn output(&self) -> Option<&Output> {
        None
    }
}

impl Question {
    pub fn ask(&self, context: &mut Context) -> Result<()> {
        self.command().ask(context)
    }

    pub fn output(&self) -> Option<&Output> {
        self.command().output()
    }

    fn command(&self) -> &dyn Ask {
        match self {
            Self::Run(args) => args,
            Self::Trace(args) => args,
            Self::Table(args) => args,
            Self::Sweep(args) => args,
            Self::Tune(args) => args,
            Self::Compare(args) => args,
            Self::Sensitivity(args) => args,
            Self::Test(args) => args,
            Self::Book(args) => args,
            Self::League(args) => args,
            Self::Builds(args) => args,
            Self::Price(args) => args,
            Self::Validate(args) => args,
            Self::Rules(args) => args,
        }
    }
}
