//! `ifsim table`.

use super::{Options, Whole};
use model::limits;
use serde::Serialize;

#[derive(Debug, clap::Subcommand, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Table {
    /// The chance to pass a check, by pool and DR
    #[command(after_help = "Example:\n  ifsim table check --pools 2..11 --need 1..2 --format markdown")]
    Check(TableOf<Unopposed>),
    /// The chance that one pool beats another
    #[command(after_help = "Example:\n  ifsim table opposed --pools 1..10 --against 1..10 --dr 5")]
    Opposed(TableOf<Opposed>),
    /// The chance of at least so many successes, by pool
    #[command(after_help = "Example:\n  ifsim table successes --need 1..4 --fractions")]
    Successes(TableOf<Unopposed>),
    /// The chance to hit and the mean damage, by pools and cover
    #[command(after_help = "Example:\n  ifsim table attack --cover none,heavy --damage 1")]
    Attack(TableOf<Attack>),
    /// The chances that a unit holds, is shaken or breaks
    #[command(after_help = "Example:\n  ifsim table morale --set rules.dice.botch=most-ones")]
    Morale(TableOf<Unopposed>),
    /// The DR and the need for each of some named difficulties
    #[command(
        after_help = "Example:\n  ifsim table ladder --typical 7 --ladder Routine=90%,Hard=50%,Heroic=15%"
    )]
    Ladder(TableOf<Ladder>),
}

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_args(idle_in_a_table))]
pub struct TableOf<T: clap::Args> {
    #[command(flatten)]
    #[serde(flatten)]
    pub ranges: T,
    /// Give exact fractions, such as 15/16
    #[arg(long)]
    pub fractions: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Dice {
    /// Dice rolled, as a range like 2..6, 0..40:5 or 1,3,5 [default: 1..12]
    #[arg(long, value_name = "RANGE")]
    pub pools: Option<String>,
    /// The face that a die needs [default: 2..6 for a check, the rules' for attack and morale, or else 4]
    #[arg(long, value_name = "RANGE")]
    pub dr: Option<String>,
    /// The dice of the first roll that are rolled once more: ones or failures
    #[arg(long, value_name = "DICE")]
    pub reroll: Option<String>,
    /// The most successes of the first roll that count
    #[arg(long, value_name = "N")]
    pub limit: Option<Whole<1, { limits::DICE as u64 }>>,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Unopposed {
    #[command(flatten)]
    #[serde(flatten)]
    pub dice: Dice,
    /// The successes that it takes [default: 1..8 for successes, the rules' for morale, or else 1]
    #[arg(long, value_name = "RANGE")]
    pub need: Option<String>,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Opposed {
    #[command(flatten)]
    #[serde(flatten)]
    pub own: Unopposed,
    /// The opponent's dice [default: 1..12]
    #[arg(long, value_name = "RANGE")]
    pub against: Option<String>,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Attack {
    #[command(flatten)]
    #[serde(flatten)]
    pub dice: Dice,
    /// The defender's dice, before cover [default: 1..10]
    #[arg(long, value_name = "RANGE")]
    pub against: Option<String>,
    /// The face that the defender's dice need [default: the rules']
    #[arg(long, value_name = "RANGE")]
    pub defense_dr: Option<String>,
    /// The defender's cover [default: none,light,heavy]
    #[arg(long, value_name = "LIST")]
    pub cover: Option<String>,
    /// The weapon's damage, which is added to that of the hits [default: 0]
    #[arg(long, value_name = "N")]
    pub damage: Option<Whole<0, { limits::DAMAGE as u64 }>>,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Ladder {
    #[command(flatten)]
    #[serde(flatten)]
    pub rungs: Rungs,
    /// The pools for which each difficulty is at least as hard as the one before [default: 2..12]
    #[arg(long, value_name = "RANGE")]
    pub pools: Option<String>,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Rungs {
    /// Named difficulties from the easiest, each a chance: Routine=90%,Hard=50%. Or each a DR and a need: Easy=3,Heroic=5/3
    #[arg(long, value_name = "NAME=CHANCE,...", value_delimiter = ',')]
    pub ladder: Vec<String>,
    /// The dice that the chances of --ladder are meant for
    #[arg(long, value_name = "N")]
    pub typical: Option<Whole<1, { limits::TYPICAL }>>,
}

impl Table {
    /// The subcommand's name, whether fractions are wanted, and the options.
    pub fn common(&self) -> (&'static str, bool, &Options) {
        match self {
            Self::Check(table) => ("check", table.fractions, &table.options),
            Self::Opposed(table) => ("opposed", table.fractions, &table.options),
            Self::Successes(table) => ("successes", table.fractions, &table.options),
            Self::Attack(table) => ("attack", table.fractions, &table.options),
            Self::Morale(table) => ("morale", table.fractions, &table.options),
            Self::Ladder(table) => ("ladder", table.fractions, &table.options),
        }
    }
}

fn idle_in_a_table(flag: clap::Arg) -> clap::Arg {
    let is_idle =
        ["trials", "precision", "seed", "search", "play", "engine"].contains(&flag.get_id().as_str());
    if is_idle {
        flag.help("Makes no difference, since a table is exact").hide_possible_values(true)
    } else {
        flag
    }
}
