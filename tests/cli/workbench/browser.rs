//! Runs the tests of `tests/browser/` in headless Chromium.

use crate::common::source;
use std::env;
use std::path::PathBuf;
use std::process::Command;

const BROWSERS: [&str; 5] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

fn on_path(name: &str) -> Option<PathBuf> {
    let program = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&program)).find(|path| path.is_file())
}

/// Node and the browser, or what is lacking.
fn tools() -> Result<(PathBuf, PathBuf), &'static str> {
    let browser =
        env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| BROWSERS.into_iter().find_map(on_path));
    let browser = browser.ok_or("Chromium is not on PATH, and CHROMIUM does not name it")?;
    let node = on_path("node").ok_or("Node.js is not on PATH")?;
    let has_driver = source("tests/browser/node_modules/playwright-core").is_dir();
    has_driver.then_some((node, browser)).ok_or("`npm ci` has not been run in tests/browser")
}

#[test]
#[ignore = "slow, and needs Node.js and Chromium"]
fn the_pages_work_in_chromium() {
    let (node, browser) = tools().expect("the browser tests cannot run");
    let files = std::fs::read_dir(source("tests/browser")).unwrap().map(|entry| entry.unwrap().path());
    let mut command = Command::new(node);
    command.args(["--test", "--test-reporter=spec"]);
    command.args(files.filter(|file| file.to_string_lossy().ends_with(".test.js")));
    let output = command.env("IFSIM", env!("CARGO_BIN_EXE_ifsim")).env("CHROMIUM", browser).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{stdout}\n{stderr}");
}
