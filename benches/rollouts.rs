//! What smart plans miss: `cargo bench --bench rollouts [BATTLE]`. A slow player races each legal action, with the
//! plan playing on. A fight's gain is the sum of those of its departures from the plan, each measured afresh. That
//! has the mean of the difference in score, and far less noise.

use engine::race::{Race, Scoreboard};
use engine::{Control, Draws, Planned, Scorer, derive_seed, parallel};
use model::scenario::Battle;
use model::{Change, Scenario, SideId};
use rules::battle::{Action, State, View, advance, apply};
use rules::{Chance, Game, Phase};
use stats::{Measure, Paired};
use std::collections::BTreeMap;
use std::path::Path;
use study::{Case, Settings};

const FIGHTS: u64 = 64;
/// The trials of each action at first, and of one round of their race.
const FIRST_TRIALS: u64 = 16;
const ROUND_TRIALS: u64 = 200;
/// The trials in which the race's winner must beat the plan's action, and those that then measure its gain.
const TEST_TRIALS: u64 = 384;

struct Player<'a> {
    battle: &'a Battle,
    side: SideId,
    seed: u64,
    control: &'a Control,
}

impl Player<'_> {
    /// Each departure from the plan, and what it gained.
    fn fight(&mut self) -> Vec<(String, f64)> {
        let battle = self.battle;
        let mut dice = Draws::new(self.seed, Scorer::new(battle, self.control));
        let mut state = battle.start();
        let mut departures = Vec::new();
        while state.phase != Phase::Over && state.round < battle.max_rounds() {
            let Some(who) = state.chooser() else {
                advance(battle, &mut state, &mut dice);
                continue;
            };
            let mut action =
                rules::play::choose(View { battle, state: &state }, who, &mut |lots| dice.pick(lots));
            if state.fighters[who].side == self.side
                && let Some((better, gain)) =
                    self.improve(&state, action, View { battle, state: &state }.legal(who))
            {
                departures.push((format!("{} for {}", kind(better), kind(action)), gain));
                action = better;
            }
            apply(battle, &mut state, action, &mut dice);
        }
        departures
    }

    /// An action that is surely better than the planned one, and its gain.
    fn improve(&mut self, state: &State, planned: Action, legal: Vec<Action>) -> Option<(Action, f64)> {
        let mut play = |entrants: &[u32], _, trials: u64| {
            let actions = Vec::from_iter(entrants.iter().map(|index| legal[*index as usize]));
            let mean = |scores: &Vec<f64>| Measure::share(scores.iter().sum::<f64>() / trials as f64, trials);
            Ok(self.try_each(state, &actions, trials).iter().map(mean).collect())
        };
        let race = Race { round_trials: Some(ROUND_TRIALS), ..Race::new(1, 3.0, FIRST_TRIALS, TEST_TRIALS) };
        let entrants = Vec::from_iter(0..legal.len() as u32);
        let rival =
            legal[race.run(&mut Scoreboard::new(legal.len(), &mut play), &entrants).ok()?[0] as usize];
        let mut gain = || {
            let scores = self.try_each(state, &[rival, planned], TEST_TRIALS);
            scores[0].iter().zip(&scores[1]).fold(Paired::default(), |sum, (a, b)| sum.with(a - b))
        };
        (rival != planned && gain().z() > 2.0).then(|| (rival, gain().mean()))
    }

    /// The scores after each action, on the same dice. The fight's own dice are never among them.
    fn try_each(&mut self, state: &State, actions: &[Action], trials: u64) -> Vec<Vec<f64>> {
        self.seed = derive_seed(self.seed, u64::MAX);
        let mut dice = Draws::new(0, Scorer::new(self.battle, self.control));
        let mut play = |action: Action, trial: u64| {
            let mut after = state.clone();
            dice.reseed(derive_seed(self.seed, trial));
            apply(self.battle, &mut after, action, &mut dice);
            self.battle.play(&mut after, &mut dice);
            after.winner().map_or(0.5, |winner| f64::from(winner == self.side))
        };
        actions.iter().map(|action| (0..trials).map(|trial| play(*action, trial)).collect()).collect()
    }
}

fn kind(action: Action) -> String {
    format!("{action:?}").split([' ', '(']).next().unwrap_or_default().to_lowercase()
}

/// The side is smart, against a simple enemy.
fn measure(name: &str, file: &Path, side: SideId) -> Option<()> {
    let control = Control::default();
    let case = Case::new(&input::Files::default().load(file, &[]).ok()?, Settings::default()).ok()?;
    let plays = [(side, "smart"), (side.other(), "simple")];
    let case = case
        .vary(&plays.map(|(side, play)| Change::new(format!("{side}.play"), model::Value::Text(play.into()))))
        .ok()?;
    let Scenario::Battle(battle) = Planned::new(&case.scenario, 1, false, &control).ok()?.scenario else {
        return None;
    };
    let fights =
        parallel::map(0..FIGHTS, |seed| Player { battle: &battle, side, seed, control: &control }.fight());
    let gains = fights.iter().map(|departures| departures.iter().map(|(_, gain)| gain).sum());
    let gain = gains.fold(Paired::default(), Paired::with).estimate();
    let mut kinds = BTreeMap::<_, f64>::new();
    fights.iter().flatten().for_each(|(kind, gain)| *kinds.entry(&**kind).or_default() += gain);
    let most = kinds.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(kind, _)| kind);
    println!("{name:28}{side:>6}{:10.1} ± {:3.1}  {most}", 100.0 * gain.value, 100.0 * gain.margin());
    Some(())
}

fn main() {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let mut files = Vec::from_iter(folder.map(|it| it.unwrap().path()).filter(|file| file.is_file()));
    files.sort();
    println!("{:28}{:>6}{:>16}  most of it from", "rollouts over smart", "side", "gain, points");
    for file in files {
        let name = file.file_stem().unwrap().display().to_string();
        for side in SideId::BOTH.into_iter().filter(|_| name.contains(&word)) {
            measure(&name, &file, side);
        }
    }
}
