//! The command line: arguments in, a request made, its answer printed and stored.

mod console;
mod help;
mod init;
mod output;
mod progress;
mod status;
mod watch;

use clap::{CommandFactory, FromArgMatches, Parser};
use console::{Console, complain, print};
use engine::{Control, Stop};
use input::Files;
use model::Diagnostics;
use output::Output;
use request::Request;
use status::Status;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use study::Context;

/// How long work has to stop by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(500);

/// A balance simulator for the Infinite Frontiers dice-pool game
#[derive(Debug, Parser)]
#[command(name = "ifsim", version, max_term_width = 110)]
#[command(
    after_help = "New here? `ifsim init my-game` writes a small project to try. `ifsim help COMMAND` has examples."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Write a small project to start from
    #[command(after_help = "Example:\n  ifsim init my-game")]
    Init {
        /// Where it goes. No file there is overwritten
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    #[command(flatten)]
    Ask(Box<Request>),
    /// Open a workbench in the browser: drag a slider, and watch the odds move
    #[command(after_help = "Example:\n  ifsim serve scenarios --open")]
    Serve(web::Args),
    /// Print a JSON Schema, by which editors complete and explain a scenario's keys
    #[command(after_help = "Example:\n  ifsim schema > ifsim.schema.json")]
    Schema,
    /// Print a script that completes ifsim's commands in a shell
    #[command(
        after_help = "Example:\n  ifsim completions bash > ~/.local/share/bash-completion/completions/ifsim"
    )]
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let matches = arguments().get_matches();
    let status = match Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Init { dir } => status(init::write_project(&dir)),
        Command::Schema => status(print(&init::schema())),
        Command::Ask(request) => answer(&request, &Output::read(&matches)),
        Command::Serve(args) => {
            _ = ctrlc::set_handler(|| exit_between_writes(|| Status::Interrupted));
            status(args.serve(&COOKBOOK, print))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments(), "ifsim", &mut script);
            status(print(&String::from_utf8_lossy(&script)))
        }
    };
    ExitCode::from(status as u8)
}

fn arguments() -> clap::Command {
    help::grouped(Output::add_to(Cli::command()))
}

fn status(result: model::Result<()>) -> Status {
    result.inspect_err(complain).map_or(Status::BadInput, |()| Status::Done)
}

fn answer(request: &Request, output: &Output) -> Status {
    if let Some(threads) = output.threads {
        // If no more threads can be had, fewer give the same results.
        _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let control = Arc::new(Control::default());
    let interrupted = Arc::clone(&control);
    // Without a handler Ctrl-C still stops the run, only with no partial figures.
    _ = ctrlc::set_handler(move || {
        let was_cancelled = interrupted.is_cancelled();
        interrupted.cancel();
        // Reading files takes no notice, and has no partial figures to wait for.
        if was_cancelled || interrupted.trials.read().0 == 0 {
            std::thread::sleep(if was_cancelled { Duration::ZERO } else { GRACE });
            exit_between_writes(interruption);
        }
    });
    if output.watch {
        return watch::forever(&control, |files, is_first| {
            ask(request, &Output { open: output.open && is_first, ..output.clone() }, files, &control)
        });
    }
    ask(request, output, &mut Files::default(), &control)
}

fn exit_between_writes(status: fn() -> Status) {
    let _turn = report::turn_to_write();
    std::process::exit(status() as i32);
}

fn interruption() -> Status {
    console::note("Interrupted. Results that were stored before are as they were.");
    Status::Interrupted
}

/// Refuses, before the work, what could not be saved after it. Gives the files of house rules.
fn check_writing(request: &Request) -> model::Result<&[PathBuf]> {
    let (files, input) = match request {
        Request::Tune(it) => (&it.files[..], &it.options.input),
        Request::Balance(it) => (std::slice::from_ref(&it.file), &it.options.input),
        _ => return Ok(&[]),
    };
    let is_other = |file: &&PathBuf| {
        file.is_file() && file.extension().is_none_or(|it| !it.eq_ignore_ascii_case("toml"))
    };
    if let Some(file) = files.iter().find(is_other) {
        let message = format!("--write changes only TOML files, and {} is none", file.display());
        return Err(Diagnostics::plain(
            message,
            "name a TOML file that includes it, and the new values go there",
        ));
    } else if !(input.set.is_empty() && input.unset.is_empty()) {
        let message = "--write would save values that hold only with --set or --unset";
        return Err(Diagnostics::plain(message, "put those changes into the files first"));
    }
    Ok(&input.rules)
}

fn ask(request: &Request, output: &Output, files: &mut Files, control: &Control) -> Status {
    let line = request.command_line() + &output.repeatable();
    let saves_under = match output.write.then(|| check_writing(request)).transpose() {
        Ok(under) => under,
        Err(diagnostics) => return status(Err(diagnostics)),
    };
    let (asked, finished) = progress::show(control, |bar| {
        let mut console = Console::new(output, bar, saves_under);
        let on_warning = |warnings: &Diagnostics| bar.suspend(|| complain(warnings));
        let context = &mut Context::new(files, control, &on_warning);
        let asked = command::answer(request, &line, &output.style(), context, &mut console);
        let is_interrupted = matches!(asked, Err(Stop::Cancelled));
        (asked, console.finish(is_interrupted))
    });
    match (asked, finished) {
        (Err(Stop::Cancelled), _) => interruption(),
        (Err(Stop::Refused(diagnostics)), _) | (_, Err(diagnostics)) => status(Err(diagnostics)),
        (Ok(()), Ok(true)) => Status::Done,
        (Ok(()), Ok(false)) => Status::Unmet,
    }
}

const COOKBOOK: [&str; 3] = [
    include_str!("../../scenarios/library/armory.toml"),
    include_str!("../../scenarios/library/roster.toml"),
    include_str!("../../scenarios/library/powers.toml"),
];
