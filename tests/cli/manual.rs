//! Every `ifsim` command in the README and the docs works, in the order in which its page gives it.
//!
//! A `text` block right after an `sh` block is a sample of what the last command prints. It may start and
//! end anywhere, and a line of `...` stands for lines that are left out. `IFSIM_REFRESH=1` rewrites the
//! samples and the README's charts, instead of failing on them. A `toml` block that starts with a path in a
//! comment is added to the end of that file.

use crate::common::{Project, source};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const GAP: &str = "...";

/// The commands of an `sh` block, without the program's name.
fn commands(block: &str) -> Vec<&str> {
    let lines = block.lines().map(|line| line.split(" #").next().unwrap_or(line));
    // These two never end, and have tests of their own.
    let ends = |line: &&str| !line.starts_with("serve") && !line.contains("--watch");
    lines
        .filter_map(|line| line.strip_prefix("ifsim ").or(line.strip_prefix("cargo run --release -- ")))
        .filter(ends)
        .collect()
}

/// A long command without a sample is made smaller.
fn shortened(line: &str) -> String {
    let more = match line.split(' ').next() {
        Some("builds") => {
            "--trials 256 --fix mind=2..3 --fix hacking=1 --fix charisma=1 --fix leadership=1..3 --fix stealth=0"
        }
        Some("tactics") => "--trials 2000 --search 10000",
        Some("army") => "--trials 200 --search 4000",
        Some("balance") => "--trials 2000 --play simple",
        Some("budget") => "--play simple",
        Some("price") => "--trials 100 --units raider,warlord",
        Some("sweep" | "compare" | "sensitivity" | "league" | "book" | "worth") => {
            "--trials 2000 --search 2000"
        }
        Some("run") if line.contains("open-ground") => "--trials 2000 --search 2000",
        // A sample has the verdicts on the whole folder.
        Some("test") => return line.replace("test scenarios", "test scenarios/duel.toml"),
        _ => return line.into(),
    };
    let mut words: Vec<_> = line.split(' ').collect();
    if let Some(at) = words.iter().position(|word| ["--trials", "--precision"].contains(word)) {
        words.drain(at..at + 2);
    }
    format!("{} {more}", words.join(" "))
}

/// The sample as it should be: each of its stretches gives way to the most alike one that was printed.
fn refreshed(sample: &str, printed: &str) -> String {
    let (sample, printed): (Vec<_>, Vec<_>) = (sample.lines().collect(), printed.lines().collect());
    let (mut rest, mut fresh) = (&printed[..], Vec::new());
    for stretch in sample.split(|line| *line == GAP) {
        let length = stretch.len().min(rest.len());
        let distance = |&at: &usize| -> usize {
            stretch.iter().zip(&rest[at..]).map(|(old, new)| strsim::levenshtein(old, new)).sum()
        };
        let start = (0..=rest.len() - length).min_by_key(distance).unwrap();
        fresh.push(rest[start..][..length].iter().map(|line| format!("{line}\n")).collect::<String>());
        rest = &rest[start + length..];
    }
    fresh.join(&format!("{GAP}\n"))
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

pub fn assert_holds(path: &Path, fresh: &str) {
    let kept = read(path);
    if kept == fresh {
        return;
    }
    if std::env::var_os("IFSIM_REFRESH").is_some() {
        return std::fs::write(path, fresh).unwrap();
    }
    let (old, new) = kept.lines().zip(fresh.lines()).find(|(old, new)| old != new).unwrap_or_default();
    panic!(
        "{path:?} shows\n{old}\nbut ifsim gives\n{new}\n\
         Run `IFSIM_REFRESH=1 cargo test --test cli -- --include-ignored manual reference`, then read the changes and the words around them."
    );
}

/// Returns how many commands the page has, and how many samples.
fn follow(path: &Path, project: &Project) -> (usize, usize) {
    let page = read(path);
    // The fenced blocks are at the odd places.
    let mut parts: Vec<_> = page.split("```").map(String::from).collect();
    let (mut ran, mut samples) = (0, 0);
    for at in (1..parts.len()).step_by(2) {
        let addition = parts[at].strip_prefix("toml\n# ").and_then(|block| block.split_once('\n'));
        if let Some((file, text)) =
            addition.filter(|(file, _)| file.ends_with(".toml") && !file.contains(' '))
        {
            let so_far = std::fs::read_to_string(project.path(file)).unwrap_or_default();
            project.write(file, so_far + text);
        }
        let Some(block) = parts[at].strip_prefix("sh\n").map(String::from) else { continue };
        let next = parts.get(at + 2).filter(|_| parts[at + 1].trim().is_empty());
        let sample = next.and_then(|next| next.strip_prefix("text\n")).map(String::from);
        let lines = commands(&block);
        assert!(sample.is_none() || !lines.is_empty(), "{path:?} has a sample of no command: {block}");
        for (index, &line) in lines.iter().enumerate() {
            let sample = sample.as_ref().filter(|_| index + 1 == lines.len());
            let outcome = project.run(&if sample.is_some() { line.into() } else { shortened(line) });
            let shows_a_miss = sample.is_some_and(|sample| sample.contains("No value gives"));
            let works = outcome.status == i32::from(shows_a_miss) && !outcome.stdout.trim().is_empty();
            assert!(works, "{path:?}: ifsim {line}\n{outcome:#?}");
            if let Some(sample) = sample {
                parts[at + 2] = format!("text\n{}", refreshed(sample, &outcome.stdout));
                samples += 1;
            }
        }
        ran += lines.len();
    }
    assert_holds(path, &parts.join("```"));
    (ran, samples)
}

/// As GitHub makes it of a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    for path in docs().into_iter().chain(["README.md", "CHANGELOG.md"].map(source)) {
        let page = std::fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{path:?} links to {link}");
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{path:?} links to {link}");
        }
    }
}

fn docs() -> Vec<PathBuf> {
    let files = std::fs::read_dir(source("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
#[ignore = "slow"]
fn the_readme_can_be_followed() {
    let project = Project::new();
    assert!(follow(&source("README.md"), &project).0 > 5);
    assert_holds(&source("docs/images/rounds.svg"), &project.read("output/duel/rounds.svg"));
    assert_holds(&source("docs/images/card.svg"), &project.read("output/roster.book/card-breacher.svg"));
    assert_holds(&source("docs/images/heat.svg"), &project.read("output/hold-the-door/heat_downs.svg"));
}

#[test]
#[ignore = "slow"]
fn the_docs_can_be_followed() {
    let counts = docs().into_par_iter().map(|page| follow(&page, &Project::new()));
    let (commands, samples) = counts.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    assert!(commands > 30 && samples > 10, "{commands} commands, {samples} samples");
}

/// Its commands take long in full, and the docs have a sample of each.
#[test]
fn the_readmes_findings_are_in_the_samples() {
    let readme = read(&source("README.md"));
    let findings = readme.split("\n## ").find(|section| section.starts_with("What it finds")).unwrap();
    let docs: String = docs().iter().map(|page| read(page)).collect();
    let samples: String = docs.split("```").filter(|block| block.starts_with("text\n")).collect();
    let claimed = numbers(findings.rsplit("```").next().unwrap());
    let printed = numbers(&samples);
    assert!(claimed.len() > 5);
    assert_eq!(claimed.iter().find(|number| !printed.contains(number)), None);
}

/// Each word that starts with a digit, with any sign of percent.
fn numbers(text: &str) -> Vec<&str> {
    let words =
        text.split([' ', '\n', '(', '+', '=']).map(|word| word.trim_end_matches(['.', ',', ')', ':', ';']));
    words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).collect()
}

#[test]
fn a_stale_sample_is_noticed_and_keeps_its_shape() {
    let printed =
        "Title\n\nThe guards win 61%.\n\n Unit  Score\n a  61%\n b  39%\n\nThe files are in output.\n";
    let sample = "The guards win 61%.\n...\n a  61%\n b  39%\n";
    assert_eq!(refreshed(sample, printed), sample);
    assert_eq!(refreshed(&sample.replace("61", "64"), printed), sample);
}

#[test]
fn every_shipped_scenario_plays_on_both_engines_without_a_warning() {
    let project = Project::new();
    for engine in ["fast", "dice"] {
        let outcome =
            project.run(&format!("run scenarios --engine {engine} --trials 500 --search 2000 --format csv"));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    }
}
