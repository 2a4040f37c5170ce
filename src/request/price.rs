//! `ifsim price`.

use super::{Anchor, Options};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |flag| flag.help("The most trials for any one fight [default: 4000]")))]
pub struct Price {
    /// A scenario, a file of units, or a roster as a spreadsheet
    pub file: PathBuf,
    /// The unit whose cost is given, which sets the scale: trooper=10. With --items, it may be an item
    #[arg(long, value_name = "ID=COST")]
    pub anchor: Anchor,
    /// Only these units, and the anchor [default: all of the file's]
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub units: Vec<String>,
    /// Price the equipment and abilities instead, by what they add in fights
    #[arg(long)]
    pub items: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}
