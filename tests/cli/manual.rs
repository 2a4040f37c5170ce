//! Every `ifsim` command in the README and the docs works, in the order in which its page gives it.

use crate::common::{Project, source};
use std::path::Path;

/// The commands of a page's `sh` blocks, without the program's name.
fn commands(page: &str) -> Vec<&str> {
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
    let lines = blocks.flat_map(str::lines).map(|line| line.split(" #").next().unwrap_or(line));
    lines
        .filter_map(|line| line.strip_prefix("ifsim ").or(line.strip_prefix("cargo run --release -- ")))
        .collect()
}

/// The long ones are made smaller.
fn shortened(line: &str) -> String {
    let more = match line.split(' ').next() {
        Some("builds") => {
            "--trials 256 --fix mind=2..3 --fix hacking=1 --fix charisma=1 --fix leadership=1..3 --fix stealth=0"
        }
        Some("price") => "--trials 100 --units raider,warlord",
        Some("sweep" | "compare" | "sensitivity" | "league" | "book") => "--trials 2000",
        _ => return line.into(),
    };
    let mut words: Vec<_> = line.split(' ').collect();
    if let Some(at) = words.iter().position(|word| ["--trials", "--precision"].contains(word)) {
        words.drain(at..at + 2);
    }
    format!("{} {more}", words.join(" "))
}

fn follow(path: &Path) -> usize {
    let (project, page) = (Project::new(), std::fs::read_to_string(path).unwrap().replace('\r', ""));
    // These two never end, and have tests of their own.
    let ends = |line: &&str| !line.starts_with("serve") && !line.contains("--watch");
    let lines: Vec<_> = commands(&page).into_iter().filter(ends).collect();
    for line in &lines {
        let outcome = project.run(&shortened(line));
        let shows_a_miss = outcome.stdout.contains("No point gives") && page.contains("No point gives");
        assert_eq!(outcome.status, i32::from(shows_a_miss), "{path:?}: ifsim {line}\n{outcome:#?}");
    }
    for link in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
        assert!(link.starts_with("http") || path.with_file_name(link).exists(), "{path:?} links to {link}");
    }
    lines.len()
}

#[test]
fn the_readme_can_be_followed() {
    assert!(follow(&source("README.md")) > 5);
}

#[test]
fn the_docs_can_be_followed() {
    let files = std::fs::read_dir(source("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| follow(&page)).sum::<usize>() > 30);
}

#[test]
fn every_shipped_scenario_plays_on_both_engines_without_a_warning() {
    let project = Project::new();
    for engine in ["fast", "dice"] {
        let outcome = project.run(&format!("run scenarios --engine {engine} --trials 500 --format csv"));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    }
}
