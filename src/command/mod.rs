//! The commands that answer a question: each takes its arguments, calls a study, and words the
//! result as a report. The terminal and the workbench both ask them.

mod background;
mod desk;
mod league;
mod line;
mod options;
mod roster;
mod rules;
mod run;
mod trace;
mod validate;

pub use desk::{Answer, Audience, Desk};
pub use line::{quoted, repeatable};
pub use options::{Input, Options, Output};

use crate::engine::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Question {
    /// Play scenarios, and say who wins and how surely
    #[command(after_help = "Example:\n  ifsim run scenarios/duel.toml --set b.cover=heavy")]
    Run(run::Args),
    /// Tell one fight, infiltration or check, die by die
    #[command(after_help = "Example:\n  ifsim trace scenarios/duel.toml --until win.b")]
    Trace(trace::Args),
    /// Rank units by playing each against every other
    #[command(after_help = "Example:\n  ifsim league scenarios/library/roster.toml --size 3")]
    League(league::Args),
    /// Check files, and print each unit's profile
    #[command(after_help = "Example:\n  ifsim validate scenarios/library/roster.toml")]
    Validate(validate::Args),
    /// List every setting, with its default and its origin
    #[command(after_help = "Example:\n  ifsim rules")]
    Rules(rules::Args),
}

/// What each command's arguments can do.
trait Ask {
    fn ask(&self, desk: &mut Desk) -> Result<()>;

    /// A command without these only prints.
    fn output(&self) -> Option<&Output> {
        None
    }
}

impl Question {
    pub fn ask(&self, desk: &mut Desk) -> Result<()> {
        self.command().ask(desk)
    }

    pub fn output(&self) -> Option<&Output> {
        self.command().output()
    }

    fn command(&self) -> &dyn Ask {
        match self {
            Self::Run(args) => args,
            Self::Trace(args) => args,
            Self::League(args) => args,
            Self::Validate(args) => args,
            Self::Rules(args) => args,
        }
    }
}
