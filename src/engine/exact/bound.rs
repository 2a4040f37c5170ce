//! Bounds on a game's states, worked out before any is visited. `auto` chooses by them.

use super::graph::BUDGET;
use model::Scenario;
use model::scenario::Decision;
use model::scenario::{Battle, Field, Infiltration, Initiative, Side, Unit};
use model::spec::{Effect, Lasts, Sixes};

/// A step of the exact engine costs about as much as this many trials of a small game on the kernel,
/// once it is allowed for that a bound counts several states for each that can be reached.
const TRIALS_FOR_A_STEP: f64 = 1.0;

pub fn is_cheaper(scenario: &Scenario, trials: u64) -> bool {
    let steps = match scenario {
        Scenario::Check(_) => return true,
        Scenario::Campaign(_) => return false,
        Scenario::Battle(battle) => battle_steps(battle),
        Scenario::Infiltration(infiltration) => infiltration_steps(infiltration),
    };
    steps * TRIALS_FOR_A_STEP <= trials as f64 && steps <= BUDGET as f64
}

fn either(possible: bool) -> f64 {
    if possible { 2.0 } else { 1.0 }
}

/// The most results that a pool can have.
fn results(dice: i32, sixes: Sixes) -> f64 {
    let dice = f64::from(dice.max(0));
    match sixes {
        Sixes::Normal => dice + 1.0,
        Sixes::Double => 2.0 * dice + 1.0,
        Sixes::Explode => dice + 30.0,
    }
}

fn battle_steps(battle: &Battle) -> f64 {
    let [a, b] = &battle.sides;
    let turn_orders = (1..=a.size() + b.size()).map(f64::from).product::<f64>();
    let places = f64::from(a.sum(|unit| unit.ap) + b.sum(|unit| unit.ap));
    let most_dice =
        battle.units().flat_map(|unit| unit.weapons().map(|weapon| unit.attack_dice(weapon))).max();
    let attack = results(most_dice.unwrap_or(0), battle.dice.sixes) + 2.0;
    let states = match battle.field {
        Field::Line { distance } => {
            let on_line =
                |side: &Side, enemy| side_states(side, enemy, &|unit| places_on_line(distance, unit, enemy));
            on_line(a, b) * on_line(b, a)
        }
        Field::Map(ref field) => {
            let squares = (field.map.grid().width() * field.map.grid().height()) as f64;
            let held: f64 =
                [a, b].iter().filter_map(|side| side.goal.take).map(|take| f64::from(take.rounds)).product();
            held * side_states(a, b, &|_| squares) * side_states(b, a, &|_| squares)
        }
    };
    turn_orders * places * states * ability_states(battle) * attack
}

/// By how much abilities, goals and late squads multiply the states.
fn ability_states(battle: &Battle) -> f64 {
    let timers: f64 = battle.conditions.timed.iter().map(|(_, turns)| f64::from(*turns)).product();
    let of_unit = |unit: &Unit| {
        let Some(abilities) = &unit.abilities else { return 1.0 };
        let limits = abilities.entries().flat_map(|entry| [entry.uses, entry.per_round]).flatten();
        let conditions: f64 = battle.conditions.ids.iter().map(|_| 2.0).product();
        // Pierce, wounds and healing let health and armor change apart.
        limits.map(|limit| f64::from(limit.most) + 1.0).product::<f64>()
            * conditions
            * timers
            * unit.gauges.iter().map(|gauge| f64::from(gauge.most.min(10) + 1)).product::<f64>()
            * f64::from(unit.armor + 1)
    };
    let units: f64 = battle.sides.iter().flat_map(Side::each_copy).map(|(_, unit)| of_unit(unit)).product();
    let places = f64::from(battle.field.widest_gap() + 1);
    units
        * [battle.memory.pushes, battle.memory.paces]
            .map(|it| if it { places.powi(2) } else { 1.0 })
            .iter()
            .product::<f64>()
        * either(battle.memory.moved)
        * either(battle.memory.stalled).powi(2)
        * battle.pairs().len() as f64
        * if battle.memory.round { battle.combat.max_rounds.into() } else { 1.0 }
}

/// A unit moves by its full speed, but for one step to where an enemy's position leaves it.
fn places_on_line(distance: i32, unit: &Unit, enemy: &Side) -> f64 {
    // A plan may stop anywhere.
    if unit.plan.formulas.iter().any(|(decision, _)| [Decision::CloseTo, Decision::Bait].contains(decision)) {
        return f64::from(distance + 1);
    }
    let moves = if unit.speed > 0 {
        ((distance - unit.reach(false)).max(0) + unit.speed - 1) / unit.speed
    } else {
        0
    };
    f64::from(moves + 1) * either(moves > 0 && enemy.moves())
}

fn side_states(side: &Side, enemy: &Side, places: &dyn Fn(&Unit) -> f64) -> f64 {
    let mut states = side
        .squads
        .iter()
        .map(|it| f64::from(it.medkits + 1) * either(it.order().is_some()))
        .product::<f64>();
    for unit in &side.units {
        // Health is lost only once the armor is gone, unless it bleeds away.
        let wear = if enemy.inflicts(Effect::Bleed) {
            2 * unit.health * (unit.armor + 1)
        } else {
            unit.health + unit.armor
        };
        let nerves = either(unit.morale.rally_dr > 0)
            * either(unit.morale.loss_dr > 0)
            * either(enemy.inflicts(Effect::Stun));
        let uses: f64 = unit.specials.iter().map(|special| f64::from(special.uses + 1)).product();
        let each = f64::from(wear) * places(unit) * nerves * uses + 2.0;
        states *= (0..unit.count).map(|_| each).product::<f64>();
    }
    states
}

fn infiltration_steps(run: &Infiltration) -> f64 {
    let highest = |initiative: Initiative| (initiative.base + 6 * initiative.dice).max(1);
    let scores = |initiative: Initiative| f64::from(5 * initiative.dice + 1);
    let team = run.infiltrators.iter().map(|infiltrator| infiltrator.initiative);
    let steps = run.targets.iter().enumerate().map(|(index, target)| {
        let step = rules::infiltration::score_step(run, index).0;
        let classes = |score: i32| f64::from(score / step + 1);
        let offers = run.infiltrators.iter().flat_map(|infiltrator| infiltrator.offer).chain(target.offer);
        let bought: f64 = offers.map(|offer| either(offer.interrupt.lasts == Lasts::Round)).product();
        let places = 3.0
            * classes(team.clone().map(highest).max().unwrap_or(0))
            * classes(highest(target.initiative))
            * bought;
        let perception = target
            .watches
            .iter()
            .map(|w| w.defenders.len() as f64 * results(w.roll.pool.dice, run.dice.sixes));
        let lead = target
            .plans
            .iter()
            .map(|plan| results(2 * plan.lead.act.pool.dice, run.dice.sixes))
            .fold(0.0, f64::max);
        let initiative = team.clone().map(scores).fold(0.0, f64::max) * scores(target.initiative);
        let monitors = f64::from(run.boxes) * f64::from(target.boxes) * target.plans.len() as f64;
        monitors * (initiative + places * (perception.sum::<f64>() + lead))
    });
    steps.sum()
}
