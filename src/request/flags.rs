//! A request from named values, and back to a command line. Both go by the flags that its struct
//! declares, so a new request needs no code here.

use super::{Request, quoted};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, FromArgMatches, Subcommand};
use model::{Diagnostics, Part, Place, Result};
use serde_json::Value as Json;
use std::error::Error;

/// A flag without its dashes, and its value unless it is a switch.
pub type Flag = (String, Option<String>);

impl Request {
    /// `name` is a command, such as `sweep` or `table check`. One that takes no file reads `file` as its rules.
    pub fn from_flags(name: &str, file: &str, flags: &[Flag]) -> Result<Self> {
        let mut words = Vec::from_iter(["ifsim"].into_iter().chain(name.split(' ')).map(String::from));
        words.extend(flags.iter().map(|(flag, value)| {
            value.as_ref().map_or(format!("--{flag}"), |value| format!("--{flag}={value}"))
        }));
        words.extend(if name.starts_with("table") {
            vec![format!("--rules={file}")]
        } else {
            vec!["--".into(), file.into()]
        });
        commands()
            .try_get_matches_from(words)
            .and_then(|matches| Self::from_arg_matches(&matches))
            .map_err(refusal)
    }

    /// The command line that asks the same.
    pub fn command_line(&self) -> String {
        let Ok(tagged) = serde_json::to_value(self) else {
            return "(a file's name is not Unicode, so the command cannot be printed)".into();
        };
        let (root, mut words) = (commands(), vec!["ifsim".to_string()]);
        let (mut command, mut fields) = (&root, &tagged);
        while let Some(inner) = command.get_subcommands().find(|inner| fields.get(inner.get_name()).is_some())
        {
            (command, fields) = (inner, &fields[inner.get_name()]);
            words.push(inner.get_name().into());
        }
        // What is played comes first, and then what is asked of it.
        let mut args: Vec<_> = command.get_arguments().collect();
        args.sort_by_key(|arg| (!arg.is_positional(), arg.get_id() != "rules", arg.get_id() != "set"));
        words.extend(args.into_iter().flat_map(|arg| words_of(arg, &fields[arg.get_id().as_str()])));
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

fn commands() -> Command {
    Request::augment_subcommands(Command::new("ifsim"))
}

/// It is placed at the flag that is to blame.
fn refusal(error: clap::Error) -> Diagnostics {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let usage = context(ContextKind::InvalidArg);
    let flag = usage.split([' ', '[']).next().unwrap_or_default();
    let message = match (error.kind(), error.source()) {
        (ErrorKind::MissingRequiredArgument, _) => format!("{} is required", Part::Flag(flag)),
        (_, Some(help)) => format!("invalid value '{}': {help}", context(ContextKind::InvalidValue)),
        (kind, None) => format!("{kind}: {}", context(ContextKind::InvalidValue)),
    };
    Diagnostics::plain(message, "").placed_at(&Place::named(flag))
}

/// Whether a flag may be given without its value, which is then empty.
fn may_be_bare(arg: &Arg) -> bool {
    arg.get_num_args().is_some_and(|values| values.min_values() == 0)
}

/// The words for one field. A value that starts with a dash must not be taken for a flag.
fn words_of(arg: &Arg, field: &Json) -> Vec<String> {
    let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
    let bare_flag = || Vec::from_iter(arg.get_long().map(|flag| format!("--{flag}")));
    let mut values = match field {
        Json::Null | Json::Bool(false) => Vec::new(),
        Json::Bool(true) => return bare_flag(),
        Json::String(text) if text.is_empty() && may_be_bare(arg) => return bare_flag(),
        Json::Array(values) => values.iter().map(text).collect(),
        value => vec![text(value)],
    };
    if let Some(delimiter) = arg.get_value_delimiter().filter(|_| !values.is_empty()) {
        values = vec![values.join(&delimiter.to_string())];
    }
    let words = values.into_iter().flat_map(|value| match (arg.get_long(), value.starts_with('-')) {
        (None, false) => vec![value],
        (None, true) => vec![format!("./{value}")],
        (Some(flag), false) => vec![format!("--{flag}"), value],
        (Some(flag), true) => vec![format!("--{flag}={value}")],
    });
    words.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_flags(name: &str, file: &str, flags: &[(&str, Option<&str>)]) -> Result<Request> {
        let flags = flags.iter().map(|(flag, value)| (flag.to_string(), value.map(String::from)));
        Request::from_flags(name, file, &flags.collect::<Vec<_>>())
    }

    #[test]
    fn a_request_prints_the_line_that_it_was_parsed_from() {
        for line in [
            "ifsim run a.toml b.toml --rules r.toml --set a.cover=heavy --set x=1 --precision 0.001 --engine dice",
            "ifsim tune a.toml --vary x=1..3 --goal score.a=0.5 --tolerance 0.05 --respend a,b",
            "ifsim builds a.toml --unit u --top 3 --meta --seed 9223372036854775807",
            "ifsim builds a.toml --unit u --gear --meta",
            "ifsim builds a.toml --unit u --gear axe,vest",
            "ifsim army a.toml --points 120 --units a,b --meta",
            "ifsim price a.csv --anchor trooper=10.5",
            "ifsim table attack --pools 1..3 --defense-dr 5 --damage 2 --fractions",
            "ifsim rules",
        ] {
            let request = Request::from_arg_matches(&commands().get_matches_from(line.split(' '))).unwrap();
            assert_eq!(request.command_line(), line);
        }
    }

    #[test]
    fn flags_fill_in_the_same_struct() {
        let flags = [("trials", Some("1e3")), ("meta", None), ("unit", Some("-u")), ("set", Some("x=1"))];
        let line = from_flags("builds", "-a.toml", &flags).unwrap().command_line();
        assert_eq!(line, "ifsim builds ./-a.toml --set x=1 --unit=-u --meta --trials 1000");
        let line = from_flags("table check", "a.toml", &[("dr", Some("5"))]).unwrap().command_line();
        assert_eq!(line, "ifsim table check --rules a.toml --dr 5");
    }

    #[test]
    fn a_bad_or_missing_value_names_its_flag() {
        let error = |name, flags| from_flags(name, "a.toml", flags).unwrap_err().to_string();
        assert!(error("league", &[("size", Some("0"))]).contains("--size"));
        assert!(error("sweep", &[]).contains("--vary is required"));
    }
}
