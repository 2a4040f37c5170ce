//! What can be asked: a plain struct for each study. The terminal fills it in with clap and the
//! workbench with serde, and it prints the command line that repeats it.

mod army;
mod balance;
mod book;
mod budget;
mod builds;
mod compare;
mod flags;
mod league;
mod map;
mod options;
mod price;
mod run;
mod sensitivity;
mod shell;
mod sweep;
pub mod table;
mod tactics;
mod test;
mod trace;
mod tune;
mod validate;
mod values;
mod worth;

pub use army::Army;
pub use balance::Balance;
pub use book::{Book, Section};
pub use budget::{Budget, Encounters};
pub use builds::Builds;
pub use compare::Compare;
pub use flags::Flag;
pub use league::League;
pub use map::Map;
pub use options::{Input, Options, Respend, Vary};
pub use price::Price;
pub use run::Run;
pub use sensitivity::Sensitivity;
use serde::Serialize;
pub use shell::quoted;
pub use sweep::Sweep;
pub use table::Table;
pub use tactics::Tactics;
pub use test::Test;
pub use trace::Trace;
pub use tune::Tune;
pub use validate::Validate;
pub use values::{
    Anchor, NamedChance, PRECISIONS, PointsLimit, Precision, SearchTrials, Seed, Tolerance, Trials, Whole,
    fraction,
};
pub use worth::Worth;

#[derive(Debug, clap::Subcommand, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// Play scenarios, and say who wins and how surely
    #[command(after_help = "Example:\n  ifsim run scenarios/duel.toml --set b.cover=heavy")]
    Run(Run),
    /// Tell one fight, infiltration, check or campaign, die by die
    #[command(after_help = "Example:\n  ifsim trace scenarios/duel.toml --until win.b")]
    Trace(Trace),
    /// Say whether a battle's verdict holds under good play, and what good play is
    #[command(after_help = "Example:\n  ifsim tactics scenarios/squads.toml --precision 0.005")]
    Tactics(Tactics),
    /// Print a rulebook's exact odds: check, opposed, successes, attack, morale or ladder
    #[command(subcommand, after_help = "Example:\n  ifsim table opposed --dr 5 --format markdown")]
    Table(Table),
    /// Play a scenario over a range of values, and draw the curve
    #[command(after_help = "Example:\n  ifsim sweep scenarios/boss.toml --vary b.units.raider=6..12")]
    Sweep(Sweep),
    /// Find the least change that meets a goal
    #[command(
        after_help = "Example:\n  ifsim tune scenarios/boss.toml --vary b.units.raider=4..16 --goal score.a=0.32"
    )]
    Tune(Tune),
    /// Show what a rule change does to scenarios, or how two versions differ
    #[command(after_help = "Examples:\n  ifsim compare scenarios --change rules.combat.armor=soak\n  \
        ifsim compare my-game --before last-week")]
    Compare(Compare),
    /// Find which values and assumptions a result leans on
    #[command(after_help = "Example:\n  ifsim sensitivity scenarios/duel.toml --unit vanguard")]
    Sensitivity(Sensitivity),
    /// Rank the fielded items and abilities by what is lost without each
    #[command(after_help = "Example:\n  ifsim worth scenarios/specialists.toml --trials 20000")]
    Worth(Worth),
    /// Check that scenarios still meet their [[expect]]s
    #[command(after_help = "Example:\n  ifsim test scenarios")]
    Test(Test),
    /// Find how many points of enemies make a fight easy, fair or deadly
    #[command(
        after_help = "Example:\n  ifsim budget scenarios/frontier/patrol.toml --vary a.units.marine=2..4"
    )]
    Budget(Budget),
    /// Write the rulebook's odds, units, cards and encounters, as HTML, Markdown, LaTeX and Typst
    #[command(after_help = "Example:\n  ifsim book scenarios/library/roster.toml scenarios/boss.toml")]
    Book(Book),
    /// Rank units by playing each against every other
    #[command(after_help = "Example:\n  ifsim league scenarios/library/roster.toml --size 3")]
    League(League),
    /// Search every legal build of a unit for the best
    #[command(
        after_help = "Examples:\n  ifsim builds scenarios/duel.toml --unit sentinel --fix body=2..4\n  \
        ifsim builds scenarios/duel.toml --unit sentinel --meta"
    )]
    Builds(Builds),
    /// Work out point costs for army lists
    #[command(after_help = "Examples:\n  ifsim price scenarios/library/roster.toml --anchor trooper=10\n  \
        ifsim price scenarios/library/roster.toml --anchor trooper=10 --items")]
    Price(Price),
    /// Find the best army lists that some points buy
    #[command(after_help = "Examples:\n  ifsim army scenarios/points-match.toml --points 150\n  \
        ifsim army scenarios/points-match.toml --points 150 --meta")]
    Army(Army),
    /// Find the nearest costs under which the factions are even, and every unit is worth fielding
    #[command(
        after_help = "Example:\n  ifsim balance scenarios/frontier/skirmish.toml --points 100 --keep marine --write"
    )]
    Balance(Balance),
    /// Check files, and print each unit's profile
    #[command(after_help = "Example:\n  ifsim validate scenarios/library/roster.toml")]
    Validate(Validate),
    /// Bring in a map from Dungeondraft, or any program that exports Universal VTT
    #[command(after_help = "Example:\n  ifsim map scenarios/maps/cellar.dd2vtt")]
    Map(Map),
    /// List every setting with its origin, and every other key of a file
    #[command(after_help = "Example:\n  ifsim rules")]
    Rules {},
}
