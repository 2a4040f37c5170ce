//! The party and the stages of a campaign.

use super::{Counts, Keys, Kind, Play, Roster, Spec, Tactic, name_or_number};
use crate::keys::{Field, Key, Reader, Scope, Shape, formula, key, table, whole};
use crate::stages::{OF_THE_CAMPAIGN, OF_THE_PARTY};
use crate::{Advice, Diagnostics, Formula, Node, Place, Placed, Value, limits};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The vars that an infiltration sets in the stage that follows it.
pub const BOXES: [&str; 2] = ["team_boxes", "target_boxes"];

/// A value for each of [`BOXES`], unless it stays as the file has it.
pub type Boxes = [Option<i32>; 2];

table! {
    pub struct Party as "a key of the party" {
        /// The name to print.
        name: Option<String> = key(),
        /// How many of each unit, by id.
        units: Counts = whole(0, limits::UNITS),
        /// The unit of which one copy leads.
        leader: Option<Placed<String>> = key(),
        /// The order that the leader tries to give each turn.
        tactic: Placed<Tactic> = key().or("none"),
        /// How it plays; as the scenario if left out.
        play: Option<Placed<Play>> = key(),
        /// Medkits that it has for the whole campaign.
        medkits: i32 = whole(0, limits::MEDKITS).or(0),
    }

    pub struct StageKeys as "a key of a stage" {
        /// Its name, in paths, in `next` and in the results.
        name: Option<Placed<String>> = key(),
        /// For each ending, the later stage that it leads to, or "success" or "failure".
        next: BTreeMap<String, Placed<String>> = key(),
        /// What the party recovers after it.
        rest: Rest = key(),
    }

    pub struct Rest as "a key of a rest" {
        /// Whether a unit that is down gets up, with 1 health.
        revive: bool = key().or(false),
        /// The health that each unit regains, unless it is down.
        heal: Formula = formula(Scope::Profile, limits::HEALTH).or(0),
        /// Whether lost armor is restored.
        armor: bool = key().or(false),
        /// Whether the spent uses of items are restored.
        uses: bool = key().or(false),
        /// Whether the party's medkits are restored.
        medkits: bool = key().or(false),
    }
}

/// An element of `stages`, which is read as a [`Stage`] once the campaign's own keys are known.
#[derive(Clone, Debug, Default)]
pub struct ListedStage;

impl ListedStage {
    pub fn keys() -> &'static [Key] {
        static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
            let of_a_scenario = |key: &&Key| key.name != "name" && !OF_THE_CAMPAIGN.contains(&key.name);
            StageKeys::keys().iter().chain(Keys::keys().iter().filter(of_a_scenario)).cloned().collect()
        });
        &KEYS
    }
}

impl Field for ListedStage {
    fn shape() -> Shape {
        Shape::Table(Self::keys, None)
    }

    fn read(node: &Node, _: &Key, reader: &mut Reader) -> Self {
        reader.expect_table(node, &key().describing("a stage", Self::shape(), ""));
        Self
    }
}

/// What a campaign has beyond its own keys.
#[derive(Debug, Default)]
pub struct Stages {
    pub all: Vec<Stage>,
    /// The campaign's units as the file has them, to tell what a study has changed since.
    pub units: Roster,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub name: String,
    pub place: Place,
    /// Its keys, with those that the campaign hands down, and with the party as side `a`.
    pub tree: Node,
    pub spec: Spec,
    pub next: BTreeMap<String, Placed<String>>,
    pub rest: Rest,
    /// What its keys say, but can hardly mean.
    pub doubts: Diagnostics,
}

impl Stages {
    pub fn read(campaign: &Node, keys: &Keys, diagnostics: &mut Diagnostics) -> Self {
        let listed = campaign.stages();
        if let Some(extra) = listed.get(limits::STAGES) {
            let message = format!("there may be {} stages at most", limits::STAGES);
            diagnostics.error(&extra.place, message, "take some out");
            return Self::default();
        }
        let (party, mut all) = (party(campaign, &keys.party), Vec::<Stage>::new());
        for (index, own) in listed.iter().enumerate().filter(|(_, own)| own.table().is_some()) {
            let (tree, doubts) = keys_of(campaign, own, &party, diagnostics);
            let (stage, found) = Stage::read(tree, index);
            diagnostics.append_new(found, None);
            check_name(&stage, &all, diagnostics);
            all.push(Stage { doubts, ..stage });
        }
        Self { all, units: keys.units.clone() }
    }
}

impl Stage {
    fn read(tree: Node, index: usize) -> (Self, Diagnostics) {
        let is_own = |key: &str| StageKeys::keys().iter().any(|own| own.name == key);
        let mut reader = Reader::default();
        let mut spec = Spec::read_keys(&tree.only(|key| !is_own(key)), &mut reader);
        let StageKeys { name, next, rest } = StageKeys::read(&tree.only(is_own), &key(), &mut reader);
        let (name, place) = (name_or_number(&name, index), tree.place.clone());
        spec.name.clone_from(&name);
        let help = "add kind = \"battle\", \"check\" or \"infiltration\", or include a scenario";
        match spec.kind {
            None => reader.diagnostics.error(&place, format!("the stage `{name}` has no `kind`"), help),
            Some(Kind::Campaign) => reader.diagnostics.error(
                &place,
                format!("the stage `{name}` is a campaign, which a stage may not be"),
                "list that campaign's stages here instead",
            ),
            Some(_) => {}
        }
        let diagnostics = reader.diagnostics.placed_at(&place);
        (Self { name, place, tree, spec, next, rest, doubts: Diagnostics::default() }, diagnostics)
    }

    /// Those of the boxes that this stage has a var for.
    pub fn takes(&self, boxes: Boxes) -> Boxes {
        let vars = self.tree.get("vars");
        [0, 1].map(|side| boxes[side].filter(|_| vars.is_some_and(|vars| vars.get(BOXES[side]).is_some())))
    }

    /// The same stage, after an infiltration that left these boxes.
    pub fn with(&self, boxes: Boxes) -> (Self, Diagnostics) {
        let mut tree = self.tree.clone();
        for (name, value) in BOXES.into_iter().zip(boxes) {
            if let (Some(var), Some(value)) = (tree.get_mut("vars").and_then(|it| it.get_mut(name)), value) {
                var.value = value.into();
            }
        }
        tree.insert("name", Value::from(&*self.name).into());
        Self::read(tree, 0)
    }
}

/// The party's keys, with the numbers worked out, so that no stage's vars can change who is in it.
fn party(campaign: &Node, party: &Party) -> Node {
    let is_known = |key: &str| Party::keys().iter().any(|known| known.name == key);
    let mut keys = campaign.get("party").map(|keys| keys.only(is_known)).unwrap_or_default();
    let counts = party.units.iter().map(|(id, count)| (id.clone(), Node::new(count.value, &count.place)));
    keys.insert("units", Node::new(Value::Table(crate::map_of(counts)), &party.units.place));
    keys.insert("medkits", Value::from(party.medkits).into());
    keys
}

/// A stage's keys as it is played, and the warnings about those that it is played without.
fn keys_of(campaign: &Node, own: &Node, party: &Node, errors: &mut Diagnostics) -> (Node, Diagnostics) {
    let (mut tree, mut doubts) = (campaign.whole_stage(own), Diagnostics::default());
    tree.place = own.get("name").map_or(&own.place, |name| &name.place).clone();
    tree.key = tree.place.clone();
    for key in ["play", "search"] {
        if let Some(node) = campaign.get(key).filter(|_| tree.get(key).is_none()) {
            tree.insert(key, node.clone());
        }
    }
    // The stages of a campaign that a stage includes draw an error of their own.
    let is_nested = tree.is_of_kind("campaign");
    for key in OF_THE_CAMPAIGN {
        if let Some(node) = tree.remove(key).filter(|_| !is_nested) {
            let message = format!("`{key}` belongs to the campaign, and not to a stage");
            errors.error(&node.key, message, "move it above the first [[stages]]");
        }
    }
    if let Some(node) = tree.remove("include") {
        errors.error(&node.key, "`include` is read before any change", "edit the file");
    }
    let known = || ListedStage::keys().iter().map(|key| key.name);
    let mut reader = Reader::default();
    reader.refuse_unknown(&tree, "a key of a stage", &mut known().map(|name| name as &str));
    errors.append(reader.diagnostics);
    tree.table_mut().into_iter().for_each(|table| table.retain(|name, _| known().any(|key| key == name)));

    let leads_on = tree.at("next.loud").is_some();
    if let Some(Value::List(targets)) = tree.get_mut("targets").map(|targets| &mut targets.value) {
        for loud in targets.iter_mut().filter_map(|target| target.remove("loud")).filter(|_| !leads_on) {
            let message = "a campaign does not play a target's `loud` battle, so going loud here fails it";
            let help = Advice::StageBattle
                .or("make the battle a stage, and give the infiltration's stage next = { loud = \"NAME\" }");
            doubts.warning(&loud.key, message, help);
        }
    }
    if tree.is_of_kind("battle") {
        for key in OF_THE_PARTY {
            if let Some(node) = tree.get_mut("a").and_then(|side| side.remove(key)) {
                let message = format!("`a.{key}` does nothing in a stage, where the party is side a");
                doubts.warning(&node.key, message, Advice::UseParty.or("describe the party under [party]"));
            }
        }
        let mut side = tree.remove("a").unwrap_or_default();
        if side.table().is_some() {
            let name = side.remove("name").unwrap_or_else(|| Value::from("The party").into());
            side.insert("name", name);
            let has_own_play = side.get("play").is_some();
            side.merge(party.only(|key| key != "play" || !has_own_play));
        }
        tree.insert("a", side);
    }
    (tree, doubts)
}

fn check_name(Stage { name, place, .. }: &Stage, earlier: &[Stage], diagnostics: &mut Diagnostics) {
    if earlier.iter().any(|stage| stage.name == *name) {
        diagnostics.error(place, format!("two stages are named `{name}`"), "give each its own name");
    } else if name.contains('.') || name.is_empty() || name.trim() != name {
        let help = "use a name without a dot, and without a space at either end";
        diagnostics.error(place, format!("`{name}` cannot be the name of a stage"), help);
    } else if ["success", "failure"].contains(&name.as_str()) {
        let help = "in `next`, that word ends the campaign; choose another";
        diagnostics.error(place, format!("a stage cannot be named `{name}`"), help);
    }
}
