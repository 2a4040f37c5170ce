//! From a spec to a campaign.

mod route;
mod scene;

use crate::scenario::{Campaign, CampaignStage, Infiltration, Next, Play, Scene};
use crate::spec::{self, BOXES, Boxes, Direction, Kind, Unit};
use crate::{Advice, Diagnostics, Placed, Result, SideId, Spec, limits, list, thousands};
use indexmap::IndexSet;
use scene::Builder;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

const NO_BOXES: Boxes = [None; 2];

pub fn resolve(spec: &Spec) -> Result<Campaign> {
    let counts = spec.party.units.iter().filter(|(_, count)| count.value > 0);
    let party: Vec<_> = counts.map(|(id, count)| (id.as_str().into(), count.value)).collect();
    let (listed, mut diagnostics) = (spec.stages(), check(spec));
    let is_playable = !diagnostics.has_errors();
    let mut builder = Builder { campaign: spec, party: &party, limited: IndexSet::new() };
    let (mut stages, mut scenes) = (Vec::new(), IndexSet::new());
    // The boxes that a run can bring to each stage.
    let mut brought = vec![BTreeSet::new(); listed.len()];
    let mut is_whole = is_playable;
    for (index, stage) in listed.iter().enumerate() {
        let (exits, exit_of) = route::exits(listed, index, &mut diagnostics);
        let mut all = std::mem::take(&mut brought[index]);
        all.extend(all.is_empty().then_some(NO_BOXES));
        let found = is_playable.then(|| scenes_of(&mut builder, stage, all, &mut scenes, &mut diagnostics));
        let Some(own) = found.flatten() else {
            is_whole = false;
            continue;
        };
        for (outcome, exit) in exit_of.iter().map(|exit| exits[*exit]).enumerate() {
            let Next::Stage(to) = exit.next else { continue };
            for scene in own.values().collect::<BTreeSet<_>>() {
                match &scenes[*scene].play {
                    Play::Infiltration(run) => {
                        hand_on(boxes_left(run, outcome), &listed[to], &mut brought[to])
                    }
                    _ => _ = brought[to].insert(NO_BOXES),
                }
            }
        }
        let takes = stage.takes([Some(0); 2]).map(|var| var.is_some());
        stages.push(CampaignStage { name: stage.name.clone(), takes, scenes: own, exits, exit_of });
    }
    if !is_whole {
        return Err(diagnostics);
    }
    let (counters, scenes) = (builder.limited.len(), scenes.into_iter().collect());
    diagnostics.or(Campaign { party, medkits: spec.party.medkits, counters, stages, scenes })
}

fn check(spec: &Spec) -> Diagnostics {
    let (mut diagnostics, party) = (Diagnostics::default(), &spec.party);
    if spec.stages.is_empty() {
        let help = Advice::AddStage
            .or("add [[stages]], with a `name` and either the keys of a scenario or include = [\"FILE\"]");
        diagnostics.error(&spec.place, "this campaign has no stages", help);
    }
    party.units.iter().for_each(|(id, count)| _ = diagnostics.keep(spec.unit(id, &count.place)));
    let (size, place) = (party.units.values().map(|it| i64::from(it.value)).sum::<i64>(), &party.units.place);
    if size > limits::UNITS.into() {
        let message = format!("the party has {size} units, and the limit is {}", limits::UNITS);
        diagnostics.error(place, message, "field fewer");
    }
    if let Some(battle) = spec.stages().iter().find(|it| it.spec.kind == Some(Kind::Battle) && size == 0) {
        let message = format!("the party has no units to fight `{}` with", battle.name);
        let help = Advice::AddUnit.or("give [party] at least one: units = { vanguard = 1 }");
        diagnostics.error(place.or(&party.place).or(&battle.place), message, help);
    }
    diagnostics
}

/// Resolves a stage for each of the boxes, and gives the indices among `scenes`. `None` after an error.
fn scenes_of(
    builder: &mut Builder,
    stage: &spec::Stage,
    all: BTreeSet<Boxes>,
    scenes: &mut IndexSet<Scene>,
    diagnostics: &mut Diagnostics,
) -> Option<BTreeMap<Boxes, usize>> {
    if all.len() > limits::BOX_VALUES {
        let (name, most) = (&stage.name, thousands(limits::BOX_VALUES as u64));
        let message =
            format!("the stage `{name}` can be given more than {most} pairs of boxes, which is the limit");
        diagnostics.error(&stage.place, message, format!("declare only one of {}", list(BOXES, "and")));
        return None;
    }
    // It is read again for each value, which a long roster would make slow.
    let pruned = (all.len() > 1).then(|| spec::Stage { tree: stage.tree.pruned(), ..stage.clone() });
    let scene = |boxes: Boxes| {
        let (mut stage, mut found) = (Cow::Borrowed(stage), Diagnostics::default());
        if boxes != NO_BOXES {
            let is_battle = stage.spec.kind == Some(Kind::Battle);
            let (varied, errors) = pruned.as_ref().filter(|_| is_battle).unwrap_or(&stage).with(boxes);
            (stage, found) = (Cow::Owned(varied), errors);
        }
        rebuild(&mut stage, builder.campaign);
        let scene = found.keep(builder.scene(&stage, boxes != NO_BOXES)).filter(|_| !found.has_errors());
        if scene.is_none() {
            let vars =
                BOXES.iter().zip(boxes).filter_map(|(var, value)| Some(format!(", {var} = {}", value?)));
            let circumstance = format!("in the stage `{}`{}", stage.name, vars.collect::<String>());
            diagnostics.append_new(found.placed_at(&stage.place), Some(&circumstance));
        }
        Some((boxes, scenes.insert_full(scene?).0))
    };
    all.into_iter().map(scene).collect()
}

/// The team's boxes and the target's that an infiltration can leave, for each of its outcomes.
fn boxes_left(run: &Infiltration, outcome: usize) -> [RangeInclusive<i32>; 2] {
    let target = 1..=run.targets.iter().map(|target| target.boxes).max().unwrap_or(0);
    let (goal, loud) = ([1..=run.boxes, 0..=0], [0..=0, target.clone()]);
    let retreat = [1..=run.retreat_at.min(run.boxes), target.clone()];
    [goal, loud, retreat, [1..=run.boxes, target]][outcome].clone()
}

/// Adds the boxes that a stage takes, until they are past the limit.
fn hand_on(left: [RangeInclusive<i32>; 2], to: &spec::Stage, brought: &mut BTreeSet<Boxes>) {
    let takes = to.takes([Some(0); 2]);
    let values = |side: usize| {
        let most = if takes[side].is_some() { usize::MAX } else { 1 };
        left[side].clone().take(most).map(move |boxes| takes[side].map(|_| boxes))
    };
    let pairs = values(0).flat_map(|team| values(1).map(move |target| [team, target]));
    brought.extend(pairs.take(limits::BOX_VALUES + 1));
}

/// Gives a stage the play and the builds that a study has given the campaign since it was read. An enemy's
/// copies of a protagonist stay as they are.
fn rebuild(stage: &mut Cow<spec::Stage>, campaign: &Spec) {
    let Some(stages) = &campaign.campaign else { return };
    if campaign.direction != Direction::default() {
        let index = stages.all.iter().position(|it| it.name == stage.name);
        let own = |all: &Arc<[_]>| index.and_then(|index| all.get(index).cloned()).into_iter().collect();
        let plans = campaign.direction.plans.as_ref().map(own);
        stage.to_mut().spec.direction = Direction { plans, ..campaign.direction.clone() };
    }
    let ids = |list: &[Placed<String>]| list.iter().map(|id| id.value.clone()).collect::<Vec<_>>();
    let gear = |unit: &Unit| [ids(&unit.equipment), ids(&unit.abilities)];
    for (id, unit) in &campaign.units.0 {
        let Some(was) = stages.units.0.get(id).filter(|_| stage.spec.units.0.contains_key(id)) else {
            continue;
        };
        if unit.build() == was.build() && gear(unit) == gear(was) && unit.lacks.is_none() {
            continue;
        }
        let spec = &mut stage.to_mut().spec;
        if !campaign.is_enemy(id) {
            spec.set_apart(id, SideId::B);
        }
        let stats = spec.stats.clone();
        let Some(own) = spec.units.0.get_mut(id) else { continue };
        for (index, name) in stats.iter().enumerate() {
            let at = campaign.stats.iter().position(|known| known == name);
            // A value that the stage gives the unit itself stays.
            if let Some(at) = at.filter(|at| own.stats[index].value == was.stats[*at].value) {
                own.stats[index].value = unit.stats[at].value;
            }
        }
        if gear(own) == gear(was) {
            (own.equipment, own.abilities) = (unit.equipment.clone(), unit.abilities.clone());
        }
        if let Some(item) = &unit.lacks {
            own.go_without(item);
        }
    }
}
