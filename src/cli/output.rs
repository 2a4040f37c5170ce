//! The terminal's own flags, which change no figure.

use clap::{Arg, ArgAction, ArgMatches, Command, CommandFactory, FromArgMatches, ValueEnum};
use report::{Format, Style};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, clap::Parser)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Where the results' folders go [default: output]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// What to print [default: table]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// Decimals in printed tables
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=12))]
    pub digits: Option<u8>,
    /// Also write the tables as one Excel workbook
    #[arg(long)]
    pub xlsx: bool,
    /// Show the report in a browser
    #[arg(long)]
    pub open: bool,
    /// Run again whenever one of the files is saved
    #[arg(long)]
    pub watch: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=model::limits::THREADS as i64))]
    pub threads: Option<u16>,
    /// Only some commands have this flag.
    #[arg(skip)]
    pub write: bool,
}

impl Output {
    /// Adds the flags to every command that plays, and those that they can use to `rules` and `trace`.
    pub fn add_to(command: Command) -> Command {
        let some: &[&str] = match command.get_name() {
            "rules" => &["format"],
            "trace" => &["out", "open"],
            _ => &[],
        };
        let (plays, flags) = (has_flag(&command, "engine"), Self::command());
        let flags = flags.get_arguments().filter(|flag| plays || some.contains(&flag.get_id().as_str()));
        let write = Arg::new("write").long("write").action(ArgAction::SetTrue).conflicts_with("watch");
        let write =
            write.help("Save the new values into the files that they came from").help_heading("Output");
        let write = Some(write).filter(|_| ["tune", "balance"].contains(&command.get_name()));
        command.args(flags.cloned().chain(write)).mut_subcommands(Self::add_to)
    }

    /// Reads the flags of the innermost subcommand, which may have only some of them, or none.
    pub fn read(matches: &ArgMatches) -> Self {
        match matches.subcommand() {
            Some((_, inner)) => Self::read(inner),
            None if matches.ids().any(|id| id == "xlsx") => {
                let write = matches.try_get_one("write").ok().flatten() == Some(&true);
                Self { write, ..Self::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) }
            }
            None => Self {
                format: matches.try_get_one("format").ok().flatten().copied(),
                out: matches.try_get_one("out").ok().flatten().cloned(),
                open: matches.try_get_one("open").ok().flatten() == Some(&true),
                ..Self::default()
            },
        }
    }

    /// The style of stored files.
    pub fn style(&self) -> Style {
        Style { digits: self.digits.map(usize::from), ..Style::default() }
    }

    /// The flags that end the repeatable command. Reports must not differ by the number of threads or by
    /// where they are kept, so those are left out.
    pub fn repeatable(&self) -> String {
        let format = self.format.and_then(|format| format.to_possible_value());
        let flags = [
            format.map(|format| format!(" --format {}", format.get_name())),
            self.digits.map(|digits| format!(" --digits {digits}")),
            self.xlsx.then(|| " --xlsx".into()),
        ];
        flags.into_iter().flatten().collect()
    }
}

fn has_flag(command: &Command, id: &str) -> bool {
    command.get_arguments().any(|arg| arg.get_id() == id)
}
