use super::{Story, checked, count};
use crate::Block;
use engine::trace::Trace;
use model::scenario::Check;
use model::spec::ATTRIBUTES;
use model::{Formula, Placed};
use rules::check::{Event, Outcome};
use study::Case;

pub fn tell(case: &Case, check: &Check, trace: &Trace<Check>) -> Story {
    let who = |nobody: &str,
               unit: &Option<Placed<String>>,
               pool: &Option<Formula>,
               talent: &Option<Placed<String>>| {
        let name = unit.as_ref().map_or(nobody, |id| &case.spec.units.0[id.as_str()].name);
        let source = match (pool, talent) {
            (Some(pool), _) if pool.text.parse::<i32>().is_err() => pool.text.clone(),
            (_, Some(talent)) => {
                let talents = case.spec.stats[ATTRIBUTES.len()..].iter().zip(&case.spec.rules.talents.0);
                let named = talents.filter(|(name, _)| name.eq_ignore_ascii_case(talent));
                named.map(|(name, talent)| format!("{} + {name}", talent.attribute)).collect()
            }
            _ => return format!("{name} rolls"),
        };
        format!("{name} rolls {source}")
    };
    let lines = trace.moments.iter().filter_map(|moment| {
        let listed = case.spec.check.as_ref()?;
        let roller = match moment.event {
            Event::Rolled => who("The player", &listed.unit, &listed.pool, &listed.talent),
            Event::Opposed => {
                listed.against.as_ref().map(|a| who("The opponent", &a.unit, &a.pool, &a.talent))?
            }
        };
        let limit = if let Event::Rolled = moment.event { check.roll.limit } else { check.against.limit };
        let limit = limit.map(|limit| format!(", of which {limit} count at most")).unwrap_or_default();
        Some(format!("{roller}\n    {}{limit}", checked(&moment.throws, check.dice.sixes)))
    });
    let finding = trace.last.map(|rolled| {
        let outcome = match rolled.outcome {
            Outcome::EnhancedSuccess => "An enhanced success",
            Outcome::BasicSuccess => "A basic success",
            Outcome::PartialFailure => "A partial failure",
            Outcome::CriticalFailure => "A critical failure, for the roll is botched",
        };
        let beyond = if check.against.pool.dice > 0 { " beyond the opponent's" } else { "" };
        format!(
            "{outcome}: {}{beyond}, with {} needed.{}",
            count(rolled.net_hits, "success", "successes"),
            check.need,
            if rolled.glitched { " The roll glitches." } else { "" }
        )
    });
    (finding.unwrap_or_default(), vec![Block::Code(lines.collect::<Vec<_>>().join("\n"))])
}
