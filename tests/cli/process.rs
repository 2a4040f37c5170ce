//! Ctrl-C, `--watch` and closed pipes.

use crate::common::Project;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// A running ifsim, with its two streams read as one. It does not outlive the test.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(project: &Project, line: &str) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), mpsc::channel());
        let child = project.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, lines }
    }

    /// All that it says before the next line that has these words.
    fn until(&self, words: &str) -> String {
        let next =
            || self.lines.recv_timeout(Duration::from_secs(120)).unwrap_or_else(|_| panic!("no `{words}`"));
        std::iter::repeat_with(next)
            .take_while(|line| !line.contains(words))
            .map(|line| line + "\n")
            .collect()
    }

    /// Presses Ctrl-C, and returns what it says on stopping.
    #[cfg(unix)]
    fn interrupt_after(&mut self, milliseconds: u64) -> String {
        std::thread::sleep(Duration::from_millis(milliseconds));
        let kill = format!("kill -INT {}", self.child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        let said = self.until("Interrupted");
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        said
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_partial_figures_and_leaves_the_stored_ones() {
    let project = Project::new();
    project.ok("run scenarios/duel.toml --trials 100");
    let before = project.files("output/duel");
    project.write("quick.toml", "include = ['scenarios/terminal-hack.toml']\ntrials = 1");
    project.write("duel.toml", "include = ['scenarios/duel.toml']\ntrials = 100_000_000_000");
    // On a busy machine the signal can come before the first trials are done, so it then comes later.
    let interrupted = [200, 1_000, 10_000].into_iter().map(|wait| {
        let mut running = Running::start(&project, "run quick.toml duel.toml");
        running.until("The files are in");
        let said = running.interrupt_after(wait);
        assert!(project.files("output/duel") == before);
        said
    });
    let said = { interrupted }.find(|said| said.contains("PARTIAL")).unwrap();
    assert!(
        said.contains("Vanguard Guard would win 6") && said.contains("warning: these figures are partial"),
        "{said}"
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_does_not_wait_for_the_end_of_a_trial() {
    let project = Project::new();
    project.write("quick.toml", "include = ['scenarios/terminal-hack.toml']\ntrials = 1");
    let endless = "kind = 'battle'\na.units.u = 1000\nb.units.u = 1000\n\
        rules.combat = { armor = 'soak', max_rounds = 10000, point_blank = true }\n\
        equipment.plate.armor = 20\nunits.u = { exempt = true, equipment = ['plate'] }";
    project.write("endless.toml", endless);
    for engine in ["dice", "fast"] {
        let mut running = Running::start(&project, &format!("run quick.toml endless.toml --engine {engine}"));
        running.until("The files are in");
        let said = running.interrupt_after(100);
        assert!(!said.contains("PARTIAL"), "{engine} finished a trial: {said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_does_not_wait_for_a_roster_to_load() {
    let project = Project::new();
    let rows: String = (0..90_000).map(|unit| format!("Unit {unit},yes,3\n")).collect();
    project.write("army.csv", format!("Name,Exempt,Body\n{rows}"));
    Running::start(&project, "validate army.csv").interrupt_after(500);
}

#[test]
fn watch_runs_again_on_each_save_and_outlives_errors() {
    let project = Project::new();
    project.write("roll.toml", "kind = 'check'\ninclude = ['lib/dice.toml']");
    let running = Running::start(&project, "run roll.toml --engine exact --watch");
    // A save that falls just before a run starts may be answered twice.
    let answers = |words: &str| (0..3).any(|_| running.until("Watching").contains(words));
    assert!(answers("no such file"));
    // The folder comes well before its file.
    std::fs::create_dir(project.path("lib")).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    project.write("lib/dice.toml", "check = { pool = 1, dr = 4 }");
    assert!(answers("50.0%"));
    project.write("lib/dice.toml", "check = { pool = 1, dr = 44 }");
    assert!(answers("error: `dr` is 44"));
    // This is how Excel and many editors save.
    project.write("lib/~saving", "check = { pool = 2, dr = 4 }");
    std::fs::rename(project.path("lib/~saving"), project.path("lib/dice.toml")).unwrap();
    assert!(answers("75.0%"));
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let project = Project::new();
    for line in [
        "run scenarios/negotiation.toml --trials 9",
        "trace scenarios/duel.toml",
        "rules",
        "schema",
        "init x",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
    assert!(project.path("output/negotiation/summary.csv").exists());
}
