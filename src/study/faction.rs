//! The factions that a roster's units belong to.

use model::spec::Unit;
use model::{Diagnostic, Place, Result, Spec, did_you_mean};

#[derive(Clone, Debug)]
pub struct Faction {
    pub id: String,
    /// As it was first typed.
    pub name: String,
}

/// In the order of their ids.
#[derive(Clone, Debug, Default)]
pub struct Factions(pub Vec<Faction>);

impl Factions {
    pub fn of<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Self {
        let names = units.into_iter().filter_map(|unit| unit.faction.as_deref());
        let mut all = Vec::from_iter(names.map(|name| Faction { id: id(name), name: title(name) }));
        all.sort_by(|a, b| a.id.cmp(&b.id));
        all.dedup_by(|a, b| a.id == b.id);
        Self(all)
    }

    pub fn of_ids(spec: &Spec, ids: &[String]) -> Self {
        Self::of(ids.iter().filter_map(|id| spec.units.0.get(id)))
    }

    /// `None` for a unit that may join any.
    pub fn number(&self, unit: &Unit) -> Option<usize> {
        self.position(unit.faction.as_deref()?)
    }

    /// The one that `--faction` names.
    pub fn named(&self, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| {
            let help = match self.0.is_empty() {
                true => format!("give its units {}", model::Part::Setting(&format!("faction = \"{name}\""))),
                false => did_you_mean(&id(name), self.0.iter().map(|it| it.id.as_str())),
            };
            Diagnostic::error(&Place::named("--faction"), format!("there is no faction `{name}`"), help)
                .into()
        })
    }

    fn position(&self, name: &str) -> Option<usize> {
        let id = id(name);
        self.0.iter().position(|faction| faction.id == id)
    }
}

/// "Iron Legion" and "iron_legion" are one faction.
fn id(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || "_-".contains(c)).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("_").to_lowercase()
}

/// One that was typed as an id gets a capital.
fn title(name: &str) -> String {
    if name != id(name) {
        return name.into();
    }
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
