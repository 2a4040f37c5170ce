//! Settles who rolls against whom at each target. In every choice the first listed wins among equals.

use super::team::{self, Member, Monitors};
use super::{Profile, battle};
use crate::scenario::{Attempt, Battle, Contest, Infiltration, Roll, Target, Watch};
use crate::spec::{self, Defender, DiceRules, Kind, SensorChoice, name_or_number};
use crate::{
    Advice, Change, Diagnostic, Diagnostics, Node, Place, Placed, Result, Spec, did_you_mean, limits,
};
use std::cmp::Reverse;

pub fn resolve(spec: &Spec) -> Result<Infiltration> {
    let mut diagnostics = check_lists(spec);
    let Some(team) = diagnostics.keep(team::members(spec)) else { return Err(diagnostics) };
    let (rules, monitors) = (&spec.rules.infiltration, Monitors::new(spec, &team));
    let targets = spec.targets.iter().enumerate().take(limits::TARGETS);
    let targets = targets.filter_map(|(index, listed)| {
        diagnostics.keep(target(spec, &team, index, listed, monitors.targets[index].boxes))
    });
    let targets: Vec<_> = targets.collect();
    let supported = targets.iter().flat_map(|target| &target.plans).any(|plan| !plan.support.is_empty());
    diagnostics.or(Infiltration {
        dice: DiceRules { botch: Default::default(), ..spec.rules.dice },
        pass_cost: rules.pass_cost,
        max_support_dice: if supported { rules.max_support_dice } else { 0 },
        max_rounds: rules.max_rounds,
        boxes: monitors.team(),
        retreat_at: spec.team.retreat_at,
        infiltrators: team.into_iter().map(|member| member.infiltrator).collect(),
        targets,
    })
}

fn check_lists(spec: &Spec) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    let mut check = |what: &str, most: usize, entries: Vec<(&Option<Placed<String>>, &Place)>| {
        if let Some((_, place)) = entries.get(most) {
            return diagnostics.error(place, format!("there may be {most} {what} at most"), "take some out");
        }
        let names: Vec<_> =
            entries.iter().enumerate().map(|(index, (name, _))| name_or_number(name, index)).collect();
        for (index, (name, (listed, place))) in names.iter().zip(&entries).enumerate() {
            let place = listed.as_ref().map_or(*place, |name| &name.place);
            if names[..index].contains(name) {
                diagnostics.error(place, format!("two {what} are named `{name}`"), "give each its own name");
            } else if name.contains('.') || name.trim().is_empty() {
                diagnostics.error(
                    place,
                    format!("`{name}` cannot be a name in a list"),
                    "use a name without a dot",
                );
            } else if what == "targets" && name == "team" {
                diagnostics.error(
                    place,
                    "a target cannot be named `team`",
                    "that is the team's monitor; choose another",
                );
            }
        }
    };
    check(
        "infiltrators",
        limits::INFILTRATORS,
        spec.infiltrators.iter().map(|i| (&i.name, &i.place)).collect(),
    );
    check("targets", limits::TARGETS, spec.targets.iter().map(|t| (&t.name, &t.place)).collect());
    for target in &spec.targets {
        check("sensors", limits::SENSORS, target.sensors.iter().map(|s| (&s.name, &s.place)).collect());
        check(
            "objectives",
            limits::OBJECTIVES,
            target.objectives.iter().map(|o| (&o.name, &o.place)).collect(),
        );
    }
    if spec.targets.is_empty() {
        diagnostics.error(
            &spec.place,
            "an infiltration needs a target",
            Advice::AddTarget.or("add a [[targets]] entry"),
        );
    }
    diagnostics
}

/// A sensor that is there.
struct Sensor<'a> {
    name: String,
    plane: &'a str,
    roll: Roll,
}

fn target(
    spec: &Spec,
    team: &[Member],
    index: usize,
    listed: &Placed<spec::Target>,
    boxes: i32,
) -> Result<Target> {
    let (name, nobody) = (name_or_number(&listed.name, index), Profile::default());
    let present =
        listed.sensors.iter().enumerate().filter(|(_, sensor)| sensor.count > 0).take(limits::SENSORS);
    let sensors = present.map(|(index, sensor)| {
        let roll = Roll { pool: team::pool(spec, sensor.pool)?, limit: sensor.limit };
        Ok(Sensor { name: name_or_number(&sensor.name, index), plane: &sensor.plane, roll })
    });
    let sensors = sensors.collect::<Result<Vec<_>>>()?;
    if sensors.is_empty() || boxes < 1 {
        let help = "give it a sensor whose `pool` and `count` are at least 1";
        return Err(
            Diagnostic::error(&listed.place, format!("nothing watches the target {name}"), help).into()
        );
    }
    Ok(Target {
        boxes: nobody.within("monitor", boxes, limits::BOXES, &listed.place)?,
        refresh: listed.refresh && index > 0,
        initiative: team::initiative(&nobody, &listed.initiative)?,
        offer: team::offer(listed.interrupt, listed.interrupts),
        watches: watches(spec, team, &sensors),
        plans: plans(spec, team, &sensors, &name, listed)?,
        sensors: sensors.into_iter().map(|sensor| sensor.name).collect(),
        loud: Vec::new(),
        name,
    })
}

fn first_best<T>(items: impl IntoIterator<Item = T>, merit: impl Fn(&T) -> i32) -> Option<T> {
    items.into_iter().min_by_key(|item| Reverse(merit(item)))
}

fn watches(spec: &Spec, team: &[Member], sensors: &[Sensor]) -> Vec<Watch> {
    let rules = &spec.rules.infiltration;
    let watches = sensors.iter().enumerate().filter_map(|(sensor, &Sensor { plane, roll, .. })| {
        let inside = team.iter().enumerate().filter(|(_, member)| member.stealth.is_some());
        let purview = inside.filter_map(|(index, member)| {
            let exposed = member.act.get(plane).map(|act| Roll::from(act.with_dice(-act.pool.dice).pool));
            Some((index, member.hide.get(plane).copied().or(exposed)?))
        });
        let defenders: Vec<_> = match rules.defender {
            Defender::Random => purview.collect(),
            Defender::Best => first_best(purview, |(_, hide)| hide.pool.dice).into_iter().collect(),
            Defender::Worst => first_best(purview, |(_, hide)| -hide.pool.dice).into_iter().collect(),
        };
        (!defenders.is_empty()).then_some(Watch { sensor, roll, defenders })
    });
    if rules.sensor == SensorChoice::Random {
        return watches.collect();
    }
    // Leads over a mean pool are fractions, so they are compared crosswise.
    let lead = |watch: &Watch, other: &Watch| {
        let sum: i32 = watch.defenders.iter().map(|(_, hide)| watch.roll.pool.dice - hide.pool.dice).sum();
        i64::from(sum) * other.defenders.len() as i64
    };
    watches
        .reduce(|best, next| if lead(&next, &best) > lead(&best, &next) { next } else { best })
        .into_iter()
        .collect()
}

fn plans(
    spec: &Spec,
    team: &[Member],
    sensors: &[Sensor],
    name: &str,
    listed: &Placed<spec::Target>,
) -> Result<Vec<Attempt>> {
    let margin = |contest: &Contest| contest.act.pool.dice - contest.resist.pool.dice;
    let guard = |plane: &str| first_best(sensors.iter().filter(|s| s.plane == plane), |s| s.roll.pool.dice);
    let contest = |infiltrator: usize, plane: &str, resist: Roll, obstacle: &str| {
        Some(Contest {
            infiltrator,
            act: *team[infiltrator].act.get(plane)?,
            resist,
            obstacle: obstacle.into(),
        })
    };
    let best_contests = (0..team.len()).filter_map(|infiltrator| {
        let guards = sensors.iter().filter_map(|sensor| guard(sensor.plane));
        first_best(
            guards.filter_map(|guard| contest(infiltrator, guard.plane, guard.roll, &guard.name)),
            margin,
        )
    });
    let best_contests: Vec<_> = best_contests.collect();
    let plan = |contests: Vec<Contest>| {
        let lead =
            first_best(contests.into_iter().filter(|c| team[c.infiltrator].stealth.is_some()), margin)?;
        let support =
            best_contests.iter().filter(|other| other.infiltrator != lead.infiltrator).cloned().collect();
        Some(Attempt { lead, support })
    };
    let leaderless = |place: &Place, what: String, planes: String| {
        let help = format!("give an infiltrator who enters an `act` roll on {planes}");
        Diagnostics::from(Diagnostic::error(place, format!("nobody can lead against {what}"), help))
    };
    if listed.objectives.is_empty() {
        let planes =
            || crate::list(sensors.iter().map(|s| s.plane).collect::<std::collections::BTreeSet<_>>(), "or");
        let plan = plan(best_contests.clone());
        return Ok(vec![
            plan.ok_or_else(|| leaderless(&listed.place, format!("the target {name}"), planes()))?,
        ]);
    }
    let mut diagnostics = Diagnostics::default();
    let plans = listed.objectives.iter().enumerate().map(|(index, objective)| {
        let (plane, obstacle) = (&objective.plane, name_or_number(&objective.name, index));
        let guard = guard(plane).ok_or_else(|| {
            let help = did_you_mean(plane, sensors.iter().map(|sensor| sensor.plane));
            Diagnostic::error(
                &plane.place,
                format!("no sensor of {name} covers the plane `{}`", **plane),
                help,
            )
        })?;
        let resist = objective
            .resist
            .as_ref()
            .map_or(Ok(guard.roll), |roll| team::roll(spec, &Profile::default(), roll))?;
        plan(
            (0..team.len())
                .filter_map(|infiltrator| contest(infiltrator, plane, resist, &obstacle))
                .collect(),
        )
        .ok_or_else(|| leaderless(&plane.place, format!("the objective {obstacle}"), plane.to_string()))
    });
    let plans = plans.filter_map(|plan| diagnostics.keep(plan)).collect();
    diagnostics.or(plans)
}

/// Gives each target the battles that follow if the run goes loud there.
pub fn add_battles(spec: &Spec, infiltration: &mut Infiltration) -> Result<()> {
    for (listed, target) in spec.targets.iter().zip(&mut infiltration.targets) {
        let Some(spec::Loud(tree)) = listed.loud.as_ref().filter(|loud| loud.0.table().is_some()) else {
            continue;
        };
        if tree.at("vars.target_boxes").is_none() {
            target.loud.push(loud_battle(spec, tree)?);
            continue;
        }
        let mut tree = tree.clone();
        for boxes in 1..=target.boxes {
            tree.apply(&Change::new("vars.target_boxes", boxes))?;
            target.loud.push(
                loud_battle(spec, &tree)
                    .map_err(|diagnostics| diagnostics.arisen(&format!("with target_boxes = {boxes}")))?,
            );
            // The first reading has checked the rest of the roster.
            tree = tree.pruned();
        }
    }
    Ok(())
}

fn loud_battle(infiltration: &Spec, tree: &Node) -> Result<Battle> {
    let (mut spec, mut diagnostics) = Spec::read(tree);
    if tree.get("play").is_none() {
        spec.play = infiltration.play;
    }
    spec.search = spec.search.or(infiltration.search);
    spec.direction = infiltration.direction.clone();
    if spec.kind != Some(Kind::Battle) {
        diagnostics.error(&tree.key, "`loud` must name a battle", "name a file with kind = \"battle\"");
        return Err(diagnostics);
    }
    diagnostics.append(spec.breaches());
    match diagnostics.keep(battle::resolve(&spec)) {
        Some(battle) if !diagnostics.has_errors() => Ok(battle),
        _ => Err(diagnostics.placed_at(&tree.place)),
    }
}
