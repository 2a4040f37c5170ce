//! Times whole commands, as a designer waits for them: `cargo bench --bench studies [WORD]`.

use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// Each command, and the seconds that it may take.
const COMMANDS: &[(&str, f64)] = &[
    ("table opposed --pools 1..30 --against 1..30 --need 1..5", 0.2),
    ("run tests/cases/duel.toml", 0.15),
    ("run tests/cases/squads.toml", 1.5),
    ("run tests/cases/game/line.toml", 5.0),
    ("run tests/cases/game/relay.toml", 10.0),
    (
        "sweep tests/cases/squads.toml --vary a.units.trooper=3..7 --vary b.units.raider=3..7 --precision 0.005",
        8.0,
    ),
    ("tactics tests/cases/squads.toml --precision 0.005", 3.0),
    ("tactics tests/cases/rich/map-yard.toml --precision 0.01", 120.0),
    ("sensitivity scenarios/squads.toml --precision 0.002", 60.0),
    ("tune scenarios/boss.toml --vary b.units.raider=4..16 --goal score.a=0.65", 2.0),
    ("test scenarios", 30.0),
    ("league scenarios/library/roster.toml", 2.0),
    ("builds scenarios/duel.toml --unit sentinel", 5.0),
    ("builds scenarios/duel.toml --unit sentinel --meta", 60.0),
    ("price scenarios/library/roster.toml --anchor trooper=10", 60.0),
    ("price scenarios/library/roster.toml --anchor trooper=10 --items", 60.0),
    ("builds scenarios/duel.toml --unit sentinel --gear", 15.0),
    ("army scenarios/points-match.toml --points 150", 15.0),
    ("army scenarios/points-match.toml --points 150 --meta", 90.0),
    ("army tests/cases/game/factions.toml --points 100 --meta", 40.0),
    ("price tests/cases/game/factions.toml --anchor trooper=10", 30.0),
    ("balance tests/cases/game/factions.toml --points 100", 240.0),
    (
        "tune tests/cases/game/expected --vary equipment.carbine.weapon.dice=0..3 \
        --vary equipment.slugger.weapon.dice=0..3 --vary equipment.plasma.weapon.dice=1..4 \
        --vary equipment.hammer.weapon.damage=1..4 --vary equipment.long_rifle.weapon.damage=0..3 \
        --vary equipment.needler.weapon.dice=0..3 --vary equipment.mag_rifle.weapon.dice=1..4 \
        --vary equipment.shiv.weapon.damage=0..3 --vary equipment.pistol.weapon.damage=0..3 \
        --vary equipment.flak.armor=0..4 --vary equipment.shield.armor=2..6 --vary equipment.carbine.weapon.range=8..16:2",
        60.0,
    ),
    (
        "budget tests/cases/game/party.toml --faction scrap --vary a.units.hero=3..5 --vary units.hero.tier=2..4 \
        --respend hero",
        60.0,
    ),
];

fn main() -> ExitCode {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let out = tempfile::tempdir().expect("a temporary folder");
    let mut all_ran = true;
    for (line, target) in COMMANDS.iter().filter(|(line, _)| line.contains(&word)) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ifsim"));
        command.args(line.split(' ')).arg("--out").arg(out.path());
        command.current_dir(env!("CARGO_MANIFEST_DIR")).stdout(Stdio::null());
        let start = Instant::now();
        let ran = command.status().is_ok_and(|status| status.success());
        let seconds = start.elapsed().as_secs_f64();
        let verdict = match ran {
            false => "FAILED",
            true if seconds > *target => "SLOW",
            true => "ok",
        };
        println!("{seconds:7.2} s  (target {target:4} s)  {verdict:6}  ifsim {line}");
        all_ran &= ran;
    }
    if all_ran { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
