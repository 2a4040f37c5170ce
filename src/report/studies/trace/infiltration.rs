use super::{Story, by_round, count, faces, rolled, successes};
use crate::Block;
use engine::trace::{Moment, Throw, Trace};
use model::scenario::Infiltration;
use rules::Game;
use rules::infiltration::{Event, Outcome, TARGET, TEAM};
use study::Case;

pub fn tell(_: &Case, run: &Infiltration, trace: &Trace<Infiltration>) -> Story {
    let (round, target) = (trace.rounds, &run.targets[trace.last.target].name);
    let [team, left] = trace.last.boxes.map(|boxes| count(boxes, "box", "boxes"));
    let finding = match trace.last.outcome() {
        Outcome::Goal => format!("The team reaches the goal in round {round}, with {team} left."),
        Outcome::Loud => format!("The run goes loud in round {round}, when {target} has {left} left."),
        Outcome::Retreat => {
            format!("The team retreats in round {round} with {team}, when {target} has {left} left.")
        }
        Outcome::Stalemate => {
            format!("A stalemate after round {round}: the team has {team} left, and {target} {left}.")
        }
    };
    let [ours, theirs] = run.start().boxes.map(|boxes| count(boxes, "box", "boxes"));
    let start = format!("The team starts with {ours}, and {} with {theirs}.", run.targets[0].name);
    let mut support = (0, 0);
    let mut body =
        [vec![Block::Text(start)], by_round(trace, |moment| lines(run, moment, &mut support))].concat();
    if trace.last.outcome() == Outcome::Loud && !run.targets[trace.last.target].loud.is_empty() {
        let boxes = trace.last.boxes[TARGET];
        body.push(Block::Text(format!(
            "A battle follows, in which any target_boxes is {boxes}. Trace its own file to see it."
        )));
    }
    (finding, body)
}

/// `support` holds the dice and the limit that the leader has been given so far.
fn lines(run: &Infiltration, moment: &Moment<Infiltration>, support: &mut (i32, i32)) -> Vec<String> {
    let (state, throws, target) = (&moment.state, &moment.throws, &run.targets[moment.state.target]);
    let name =
        |infiltrator: Option<usize>| infiltrator.map_or(&target.name, |index| &run.infiltrators[index].name);
    let roll = |who: &str, throw: &Throw, limit: Option<i32>| {
        let held = limit
            .filter(|limit| successes(throw, run.dice.sixes) > *limit)
            .map(|limit| format!(", limited to {limit}"));
        format!("      {who}: {}{}", rolled(throw, run.dice.sixes), held.unwrap_or_default())
    };
    let net = |hits: i32| if hits == 0 { "no net hits".into() } else { count(hits, "net hit", "net hits") };
    match moment.event {
        Event::Initiative { infiltrator, score } => {
            let dice = throws.iter().map(faces).collect::<Vec<_>>().join(" ");
            let base = infiltrator.map_or(target.initiative, |index| run.infiltrators[index].initiative).base;
            let rolled = if throws.is_empty() { String::new() } else { format!("{base} + [{dice}] = ") };
            vec![format!("Initiative of {}: {rolled}{score}", name(infiltrator))]
        }
        Event::Pass { first } => {
            let ([team, other], first) =
                (state.scores, if first == TEAM { "the team" } else { &target.name });
            let toss = if team == other { ", by a coin toss" } else { "" };
            vec![format!(
                "A pass, at initiative {team} for the team and {other} for {}: {first} goes first{toss}.",
                target.name
            )]
        }
        Event::Interrupt { infiltrator, dice, cost } => {
            vec![format!(
                "  {} buys an interrupt: {} for {cost} initiative.",
                name(infiltrator),
                count(dice, "die", "dice")
            )]
        }
        Event::Unwatched => vec![format!("  {} has nobody in its sensors' purview.", target.name)],
        Event::Perception { watch, infiltrator, hits, .. } => {
            let (watch, who, left) =
                (&target.watches[watch], name(Some(infiltrator)), count(state.boxes[TEAM], "box", "boxes"));
            let hide = watch
                .defenders
                .iter()
                .find(|(defender, _)| *defender == infiltrator)
                .and_then(|(_, hide)| hide.limit);
            let sensor = &target.sensors[watch.sensor];
            vec![
                format!(
                    "  {} looks for {who} with {sensor}: {}. The team has {left} left.",
                    target.name,
                    net(hits)
                ),
                roll(sensor, &throws[0], watch.roll.limit),
                roll(who, &throws[1], hide),
            ]
        }
        Event::Support { supporter, infiltrator, hits, dice } => {
            let (contest, who) = (&target.plans[state.plan].support[supporter], name(Some(infiltrator)));
            *support = (support.0 + dice, support.1 + i32::from(hits > 0));
            vec![
                format!(
                    "  {who} supports against {}: {}, and gives {}.",
                    contest.obstacle,
                    net(hits),
                    count(dice, "die", "dice")
                ),
                roll(who, &throws[0], contest.act.limit),
                roll(&contest.obstacle, &throws[1], contest.resist.limit),
            ]
        }
        Event::Lead { plan, infiltrator, hits, .. } => {
            let (lead, who, (dice, limit)) =
                (&target.plans[plan].lead, name(Some(infiltrator)), std::mem::take(support));
            let left = count(state.boxes[TARGET], "box", "boxes");
            let pool = if dice > 0 {
                format!("{who} ({} + {dice} from support)", lead.act.pool.dice)
            } else {
                who.clone()
            };
            vec![
                format!(
                    "  {who} leads against {}: {}. {} has {left} left.",
                    lead.obstacle,
                    net(hits),
                    target.name
                ),
                roll(&pool, &throws[0], lead.act.limit.map(|own| own + limit)),
                roll(&lead.obstacle, &throws[1], lead.resist.limit),
            ]
        }
        Event::NextTarget => {
            let [team, boxes] = state.boxes.map(|boxes| count(boxes, "box", "boxes"));
            vec![format!(
                "The team is through with {team}, and moves on to {}, which has {boxes}.",
                target.name
            )]
        }
    }
}
