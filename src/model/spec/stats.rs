//! A unit's values: the attributes, the talents, and what the rules' formulas derive from them.

use crate::keys::Origin::{self, Assumed, Book, Reading};
use crate::keys::{Field, Key, Reader, Scope, Shape, choice, formula, key, table, whole};
use crate::{Formula, Node, Value, limits};
use std::sync::LazyLock;

/// Where each of a unit's values is kept. The derived ones come first, in their own order.
pub mod slot {
    pub const TIER: usize = crate::formula::TIER_SLOT;
    /// The attributes, then the talents.
    pub const STATS: usize = TIER + 1;
}

pub const ATTRIBUTES: [&str; 3] = ["mind", "body", "spirit"];

choice! {
    pub enum Attribute { Mind = "mind", Body = "body", Spirit = "spirit" }
}

/// The results of the rules' formulas, in the order of [`FORMULAS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derived {
    Attack,
    MeleeDefense,
    RangedDefense,
    Morale,
    Sneak,
    Spot,
    Initiative,
    Command,
    Health,
    Ap,
    Speed,
    Heal,
}

/// Each formula's name, default, origin and help, and the range of its result.
type FormulaRow = (&'static str, &'static str, Origin, &'static str, (i32, i32));

const POOL: (i32, i32) = (-limits::DICE, limits::DICE);

const FORMULAS: [FormulaRow; slot::TIER] = [
    ("attack", "body + combat", Book, "Dice to attack.", POOL),
    ("melee_defense", "body + dodge", Reading, "Dice to defend at gap 0.", POOL),
    ("ranged_defense", "body + defense", Reading, "Dice to defend at a distance.", POOL),
    ("morale", "spirit + willpower", Book, "Dice for a morale check.", POOL),
    ("sneak", "mind + stealth", Book, "Dice to stay hidden.", POOL),
    ("spot", "mind + perception", Reading, "Dice to spot a hidden side.", POOL),
    ("initiative", "mind + perception", Assumed, "Dice whose successes add to the initiative score.", POOL),
    ("command", "spirit + leadership", Assumed, "Dice to give an order.", POOL),
    ("health", "body + endurance + 2 * tier", Assumed, "Full health.", (1, limits::HEALTH)),
    ("ap", "tier", Assumed, "Actions in a turn.", (1, limits::ACTIONS)),
    ("speed", "body + dodge / 2", Assumed, "Paces in a move.", (1, limits::PACES)),
    ("heal", "2 + endurance", Assumed, "Health that a medkit restores.", (0, limits::HEALTH)),
];

/// Each talent's name, attribute, least value and origin.
const TALENTS: [(&str, &str, i32, Origin); 10] = [
    ("combat", "body", 1, Book),
    ("endurance", "body", 1, Book),
    ("perception", "mind", 1, Book),
    ("leadership", "spirit", 1, Book),
    ("hacking", "mind", 1, Book),
    ("charisma", "spirit", 1, Book),
    ("stealth", "mind", 0, Reading),
    ("dodge", "body", 0, Reading),
    ("defense", "body", 0, Reading),
    ("willpower", "spirit", 0, Reading),
];

impl Derived {
    pub fn names<'a>() -> impl Iterator<Item = &'a str> + Clone {
        FORMULAS.iter().map(|(name, ..)| *name)
    }

    /// What each result is raised to, and the limit that it may not pass.
    pub fn ranges() -> impl Iterator<Item = (i32, i32)> {
        FORMULAS.iter().map(|(.., range)| *range)
    }
}

/// A formula for each [`Derived`] value.
#[derive(Clone, Debug, Default)]
pub struct Formulas(pub Vec<Formula>);

impl Formulas {
    pub fn keys() -> &'static [Key] {
        static KEYS: LazyLock<[Key; slot::TIER]> = LazyLock::new(|| {
            FORMULAS.map(|(name, default, origin, help, (_, most))| {
                formula(Scope::Stats, most).or(default).from(origin).describing(name, Shape::Formula, help)
            })
        });
        &*KEYS
    }
}

impl Field for Formulas {
    fn shape() -> Shape {
        Shape::Table(Self::keys, None)
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        reader.expect_table(node, key);
        reader.refuse_unknown(node, "a setting", &mut Derived::names().map(|name| name as &str));
        Self(Self::keys().iter().map(|key| reader.field(node, key)).collect())
    }

    fn absent(key: &Key, reader: &mut Reader) -> Self {
        Self::read(&Node::default(), key, reader)
    }
}

table! {
    pub struct Talent as "a key of a talent" {
        /// The attribute that a check of this talent adds.
        attribute: Attribute = key().required(),
        /// The least that a legal build has in it.
        min: i32 = whole(0, limits::STAT).or(0),
    }
}

/// The book's talents, then the scenario's own.
#[derive(Clone, Debug, Default)]
pub struct Talents(pub Vec<Talent>);

impl Talents {
    fn keys() -> &'static [Key] {
        static KEYS: LazyLock<[Key; 10]> = LazyLock::new(|| {
            TALENTS.map(|(name, attribute, min, origin)| {
                let entries = [("attribute", Value::from(attribute)), ("min", min.into())];
                let default =
                    Value::Table(crate::map_of(entries.map(|(key, value)| (key.into(), value.into()))));
                key().or(default).from(origin).describing(name, Talent::shape(), "A talent.")
            })
        });
        &*KEYS
    }

    pub fn is_in_book(name: &str) -> bool {
        TALENTS.iter().any(|(known, ..)| *known == name)
    }

    /// The names of all talents, given the `rules.talents` table.
    pub fn names(table: Option<&Node>) -> impl Iterator<Item = &str> {
        let own = table.into_iter().flat_map(Node::entries).map(|(name, _)| name);
        TALENTS
            .map(|(name, ..)| name)
            .into_iter()
            .chain(own.filter(|name| !Self::is_in_book(name)))
            .take(limits::TALENTS)
    }
}

impl Field for Talents {
    fn shape() -> Shape {
        Shape::Table(Self::keys, Some(Box::new(Talent::shape())))
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        reader.expect_table(node, key);
        let names: Vec<_> = Self::names(Some(node)).collect();
        if let Some((_, extra)) = node.entries().find(|(name, _)| !names.contains(name)) {
            let message = format!("there may be {} talents at most", limits::TALENTS);
            reader.diagnostics.error(&extra.key, message, "take some out");
        }
        let talents = names.iter().map(|name| {
            let book = Self::keys().iter().find(|key| key.name == *name);
            let mut talent = book.and_then(|key| key.default.clone()).unwrap_or_default();
            talent.merge(node.get(name).cloned().unwrap_or_default());
            Talent::read(&talent, key, reader)
        });
        Self(talents.collect())
    }

    fn absent(key: &Key, reader: &mut Reader) -> Self {
        Self::read(&Node::default(), key, reader)
    }
}
