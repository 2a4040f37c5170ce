//! Runs the tests of `tests/browser/` in headless browsers, on `ifsim serve` and on `ifsim.html`.

use crate::common::source;
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

const CHROMIUM: &[&str] =
    &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const FIREFOX: &[&str] = &["firefox-esr", "firefox"];

/// A browser takes all the cores there are.
static TURN: Mutex<()> = Mutex::new(());

fn on_path(name: &str) -> Option<PathBuf> {
    let program = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&program)).find(|path| path.is_file())
}

/// The browser is the one that `variable` names, or else the first of `names` on the path.
fn run(variable: &str, names: &[&str], is_standalone: bool, ending: &str) {
    let browser =
        env::var_os(variable).map(PathBuf::from).or_else(|| names.iter().copied().find_map(on_path));
    let browser =
        browser.unwrap_or_else(|| panic!("{} is not on PATH, and {variable} does not name it", names[0]));
    let has_driver = source("tests/browser/node_modules/playwright-core").is_dir();
    assert!(has_driver, "`npm ci` has not been run in tests/browser");
    let mut command = Command::new(on_path("node").expect("Node.js is not on PATH"));
    let files = std::fs::read_dir(source("tests/browser")).unwrap().map(|entry| entry.unwrap().path());
    command.args(["--test", "--test-reporter=spec"]);
    command.args(files.filter(|file| file.to_string_lossy().ends_with(ending)));
    command.env("IFSIM", env!("CARGO_BIN_EXE_ifsim")).env_remove("FIREFOX").env(variable, browser);
    if is_standalone {
        let page = env::var_os("IFSIM_HTML").map_or(source("target/ifsim.html"), PathBuf::from);
        assert!(page.is_file(), "`node src/browser/build.js` has not been run");
        command.env("IFSIM_HTML", page);
    } else {
        command.env_remove("IFSIM_HTML");
    }
    let _turn = TURN.lock();
    let output = command.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{stdout}\n{stderr}");
}

#[test]
#[ignore = "slow, and needs Node.js and Chromium"]
fn the_served_page_works_in_chromium() {
    run("CHROMIUM", CHROMIUM, false, ".test.js");
}

#[test]
#[ignore = "slow, and needs Node.js, Chromium and ifsim.html"]
fn the_one_file_works_in_chromium() {
    // Chromium has had the page's other tests from the server, and the one file has them in Firefox.
    let ending = if env::var_os("IFSIM_SOAK").is_some() { ".test.js" } else { "standalone.test.js" };
    run("CHROMIUM", CHROMIUM, true, ending);
}

#[test]
#[ignore = "slow, and needs Node.js, Firefox and ifsim.html"]
fn the_one_file_works_in_firefox() {
    run("FIREFOX", FIREFOX, true, ".test.js");
}
