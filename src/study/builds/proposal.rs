//! The changes that put a build into its scenario, just as the search played it.

use super::{Found, ScoredBuild, Search, Searched};
use model::spec::Unit;
use model::{Change, Node, Placed, Value};

impl Searched {
    /// One for each listed build, the best first. A mirror match is not the scenario, and so has none.
    pub fn proposals(&self) -> Vec<Vec<Change>> {
        let entries: Vec<&ScoredBuild> = match (&self.found, &self.finals) {
            (Found::Best(_), Some(finals)) => finals.finalists.iter().map(|it| &it.entry).collect(),
            (Found::Best(findings), None) => findings.survey.top.iter().collect(),
            _ => Vec::new(),
        };
        let search = self.search();
        entries
            .into_iter()
            .map(|entry| [search.sparing_others(), search.changes(&entry.build)].concat())
            .collect()
    }
}

impl Search<'_> {
    /// The unit with all that this build carries.
    pub fn equipped(&self, build: &[i32]) -> Unit {
        let (spec, flags) = (&self.cases[0].spec, self.space.flags(build));
        let unit = &spec.units.0[self.id];
        self.space.gear.as_ref().map_or_else(|| unit.clone(), |gear| gear.equipped(spec, unit, flags))
    }

    fn changes(&self, build: &[i32]) -> Vec<Change> {
        let unit = self.equipped(build);
        let ids = |ids: &[Placed<String>]| {
            Value::List(ids.iter().map(|id| Value::from(id.as_str()).into()).collect())
        };
        let gear = [("equipment", ids(&unit.equipment)), ("abilities", ids(&unit.abilities))];
        let stats =
            self.space.stats.iter().zip(build).map(|(stat, value)| (stat.as_str(), Value::from(*value)));
        let values = stats.chain(gear.into_iter().filter(|_| self.space.gear.is_some()));
        values.map(|(key, value)| Change::new(format!("units.{}.{key}", self.id), value)).collect()
    }

    /// The enemy's copies keep the old build, and so do the units that are `like` it. They get a twin that has it.
    fn sparing_others(&self) -> Vec<Change> {
        let (case, id) = (&self.cases[0], self.id);
        let (spec, units) =
            (&case.spec, case.tree.with_those_of_stages().remove("units").unwrap_or_default());
        let like = |unit: &&str| units.get(unit)?.get("like")?.text();
        let heir = |unit| std::iter::successors(Some(unit), like).find(|link| like(link) == Some(id));
        let mut twins = (1..).map(|number| {
            format!("{id}_before{}", if number == 1 { String::new() } else { number.to_string() })
        });
        let twin = twins.find(|twin| units.get(twin).is_none()).unwrap_or_default();

        let heirs = spec.fielded().into_iter().filter_map(heir);
        let mut changes =
            Vec::from_iter(heirs.map(|heir| Change::new(format!("units.{heir}.like"), twin.as_str())));
        for path in
            ["b", "check.against"].into_iter().filter(|_| spec.campaign.is_none() && spec.faces_itself(id))
        {
            changes.extend(
                case.tree.at(path).map(|node| Change { path: path.into(), node: renamed(node, id, &twin) }),
            );
        }
        if let Some(mut node) = units.get(id).filter(|_| !changes.is_empty()).cloned() {
            node.insert("name", Value::Text(format!("{} (before)", spec.units.0[id].name)).into());
            changes.insert(0, Change { path: format!("units.{twin}"), node });
        }
        changes
    }
}

/// A side, or a check's opponent, with another unit in the place of one.
fn renamed(node: &Node, id: &str, twin: &str) -> Node {
    let mut node = node.clone();
    for (key, child) in node.table_mut().into_iter().flatten() {
        match key.as_str() {
            "leader" | "protect" | "unit" if child.text() == Some(id) => child.value = twin.into(),
            "units" => child.remove(id).into_iter().for_each(|count| child.insert(twin, count)),
            _ => *child = renamed(child, id, twin),
        }
    }
    node
}
