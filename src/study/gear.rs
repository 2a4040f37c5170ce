//! Equipment and abilities, for the studies that hand them out.

use model::spec::{Item, Unit, Weapon};
use model::{Placed, Spec};

/// An item of a file. Equipment and an ability may share an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GearId {
    pub is_ability: bool,
    pub id: String,
}

/// A unit has one weapon of each of these kinds at most.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WeaponKind {
    Melee,
    Ranged,
}

impl GearId {
    /// The equipment, then the abilities.
    pub fn all(spec: &Spec) -> Vec<Self> {
        let tables = [(false, &spec.equipment), (true, &spec.abilities)].into_iter();
        tables
            .flat_map(|(is_ability, items)| items.keys().map(move |id| Self { is_ability, id: id.clone() }))
            .collect()
    }

    pub fn find<'a>(&self, spec: &'a Spec) -> Option<&'a Item> {
        if self.is_ability { &spec.abilities } else { &spec.equipment }.get(&self.id)
    }

    /// In a file that has it.
    pub fn item<'a>(&self, spec: &'a Spec) -> &'a Item {
        self.find(spec).expect("an item of this file")
    }

    pub fn name<'a>(&'a self, spec: &'a Spec) -> &'a str {
        self.item(spec).name.as_deref().unwrap_or(&self.id)
    }

    pub fn list_of<'a>(&self, unit: &'a mut Unit) -> &'a mut Vec<Placed<String>> {
        if self.is_ability { &mut unit.abilities } else { &mut unit.equipment }
    }

    pub fn is_listed_by(&self, unit: &Unit) -> bool {
        if self.is_ability { &unit.abilities } else { &unit.equipment }.iter().any(|id| id.value == self.id)
    }

    /// Whether no unit can carry both.
    pub fn clashes_with(&self, other: &Self, spec: &Spec) -> bool {
        self.weapon_kind(spec).is_some_and(|kind| other.weapon_kind(spec) == Some(kind))
    }

    /// Takes this item from a unit, and any weapon that it could not be carried with.
    pub fn make_room(&self, spec: &Spec, unit: &mut Unit) {
        for (is_ability, ids) in [(false, &mut unit.equipment), (true, &mut unit.abilities)] {
            ids.retain(|id| {
                let other = Self { is_ability, id: id.value.clone() };
                other != *self && !self.clashes_with(&other, spec)
            });
        }
    }

    fn weapon_kind(&self, spec: &Spec) -> Option<WeaponKind> {
        match self.find(spec)?.weapon.as_ref()? {
            Weapon { uses: Some(_), .. } => None,
            Weapon { range: 0, .. } => Some(WeaponKind::Melee),
            _ => Some(WeaponKind::Ranged),
        }
    }
}
