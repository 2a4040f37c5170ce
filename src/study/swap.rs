//! A battle played again, with the sides' starting zones exchanged.

use super::{Case, Difference};
use engine::{Control, Stream, Summary};
use model::scenario::Battle;
use model::{Change, Diagnostic, Placed, Result, Scenario, SideId, Value};

pub struct Swap {
    /// Each side's starting zones, and those that it gets for them.
    pub moves: [Vec<(char, char)>; 2],
    pub case: Case,
}

pub struct Swapped {
    pub swap: Swap,
    pub summary: Summary,
}

impl Swap {
    /// Zones are paired in the order of the squads. A side with more of them goes round the other's again.
    pub fn new(case: &Case) -> Result<Self> {
        let refuse = |message: &str, help: &str| Diagnostic::error(&case.spec.place, message, help).into();
        let battle = match &case.scenario {
            Scenario::Battle(battle) if battle.field.map().is_some() => battle,
            _ => {
                return Err(refuse(
                    "--swap exchanges the zones of a map, and this has none",
                    "draw one in `map.grid`",
                ));
            }
        };
        let [a, b] = SideId::BOTH.map(|side| own_zones(battle, side));
        if a.is_empty() || b.is_empty() {
            return Err(refuse("--swap needs a starting zone for each side that is its own", "set `at`"));
        }
        let pair =
            |own: &[char], other: &[char]| own.iter().copied().zip(other.iter().copied().cycle()).collect();
        let moves: [Vec<_>; 2] = [pair(&a, &b), pair(&b, &a)];
        let exchanged =
            |zone: char| moves.iter().flatten().find(|(from, _)| *from == zone).map_or(zone, |(_, to)| *to);
        // A goal moves only if it lies in a starting zone, as an enemy's camp does.
        let mut changes = Vec::new();
        let mut change = |path: String, zone: Option<char>| {
            changes.extend(zone.map(|zone| Change::new(&path, Value::Text(exchanged(zone).into()))));
        };
        for (index, key) in SideId::each(["a", "b"]) {
            let side = &battle.sides[index];
            change(format!("{key}.goal.take"), side.goal.take.map(|take| take.zone));
            for (listed, squad) in case.spec.sides()[index].fielded_squads().zip(&side.squads) {
                let table = listed.id.map_or(key.into(), |id| format!("{key}.squads.{id}"));
                change(format!("{table}.at"), squad.at);
                let zone = |name: Option<&Placed<String>>| name?.trim().parse().ok();
                change(format!("{table}.goes_to"), zone(listed.goes_to));
                for (id, _) in listed.fielded() {
                    change(
                        format!("{table}.plan.{id}.goes_to"),
                        zone(listed.planned(id, |plan| plan.goes_to.as_ref())),
                    );
                }
            }
        }
        Ok(Self {
            case: case.vary(&changes).map_err(|errors| errors.arisen("with the zones exchanged"))?,
            moves,
        })
    }

    /// Its trials are its own, so that the two runs' errors are independent.
    pub fn play(self, control: &Control) -> engine::Result<Swapped> {
        let method = self.case.method().stream(Stream::Changed);
        let summary = engine::play(&self.case.scenario, method, control)?;
        control.check()?;
        Ok(Swapped { swap: self, summary })
    }
}

impl Swapped {
    /// A side's score from the other's zones, and then from its own.
    pub fn worth(&self, as_drawn: &Summary, side: SideId) -> Difference {
        let score = |summary: &Summary| {
            let figure = engine::Figure::named(&summary.figures, &format!("score.{}", side.key()));
            figure.expect("a battle has scores").clone()
        };
        Difference::new(&score(&self.summary), &score(as_drawn), false)
    }
}

/// The zones in which only this side starts.
fn own_zones(battle: &Battle, side: SideId) -> Vec<char> {
    let zones = |side: SideId| battle.sides[side].squads.iter().filter_map(|squad| squad.at);
    let own = zones(side).filter(|&zone| zones(side.other()).all(|other| other != zone));
    own.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}
