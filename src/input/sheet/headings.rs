//! The headings that people give their columns.

/// Each column's heading, then others that mean the same.
pub type Headings = &'static [&'static [&'static str]];

pub const ROSTER: Headings = &[
    &["Name", "Unit Name"],
    &["Id", "Unit Id"],
    &["Tier"],
    &["Exempt"],
    &["Like"],
    &["Attributes"],
    &["Talents"],
    &["Equipment", "Gear"],
    &["Abilities", "Ability", "Special Abilities"],
];

pub const ARMORY: Headings = &[
    &["Name", "Item Name"],
    &["Id", "Item Id"],
    &["Kind", "Type"],
    &["Armor"],
    &["Range"],
    &["Dice"],
    &["Damage", "Dmg"],
    &["Defense DR"],
    &["Effect"],
    &["Effect Hits"],
    &["Uses"],
    &["Usable If"],
    &["Spends"],
    &["Bonus", "Bonuses"],
    &["Requires", "Requirement", "Requirements"],
    &["Aura Attack"],
    &["Aura Defense"],
    &["Aura Morale"],
    &["Aura Radius"],
];

/// Columns that are read only where their cells fit, since their headings may mean other things too.
pub const OPTIONAL_ROSTER: Headings = &[
    &["Name", "Model", "Miniature", "Figure", "Fighter", "Troop", "Creature", "Monster", "Enemy", "NPC"],
    &["Tier", "Level", "Lvl", "Lv", "Rank"],
    &["Attributes", "Stats", "Characteristics"],
    &["Talents", "Skills"],
    &["Health", "HP", "Hit Points", "Max Health", "Max HP", "Life", "Wounds"],
    &["Armor"],
    &["AP", "Action Points", "Actions"],
    &["Speed", "Move", "Movement"],
    &["Initiative", "Init"],
    &["Attack"],
    &["Melee Defense"],
    &["Ranged Defense"],
    &["Morale"],
    &["Sneak"],
    &["Spot"],
    &["Command"],
    &["Heal"],
    &["Cost", "Points", "Pts", "Point Cost", "Points Cost"],
    &["Most", "Max Copies"],
    &["Tags", "Keywords"],
    &["Faction"],
    &["Description"],
];

pub const OPTIONAL_ARMORY: Headings = &[
    &["If", "Condition", "When"],
    &["Attack", "Attack Dice"],
    &["Attack DR"],
    &["Attack Reroll"],
    &["Extra Damage", "Damage Bonus", "Bonus Damage"],
    &["Pierce", "Piercing", "Armor Piercing", "Armor Pierce"],
    &["Defense", "Defense Dice"],
    &["Own Defense DR"],
    &["Defense Reroll"],
    &["Soak"],
    &["Morale"],
    &["AP", "Extra AP"],
    &["Speed"],
    &["Targets"],
    &["Radius"],
    &["Pool"],
    &["Automatic"],
    &["Description"],
    &["Cost", "Points", "Pts", "Point Cost", "Points Cost"],
];

/// The columns by which a unit overrides a formula, or adds armor.
pub const OWN_VALUES: [&str; 13] = [
    "Health",
    "Armor",
    "AP",
    "Speed",
    "Initiative",
    "Attack",
    "Melee Defense",
    "Ranged Defense",
    "Morale",
    "Sneak",
    "Spot",
    "Command",
    "Heal",
];

/// Headings of the names, in a table that has no `Name`.
pub const STAND_INS: [&str; 7] = ["unit", "units", "character", "item", "weapon", "equipment", "ability"];

/// Words that are one typo away from a column, and are meant as they stand.
pub const REAL_WORDS: [&str; 17] = [
    "kind", "mind", "wind", "min", "life", "line", "link", "game", "fame", "health", "wealth", "user",
    "used", "tie", "die", "defender", "attacks",
];

/// Words that make a heading a remark on a column, and not the column itself.
pub const REMARKS: [&str; 10] =
    ["total", "sum", "pool", "cost", "note", "notes", "description", "melee", "ranged", "type"];

/// A heading of only these words plainly is no stat, so its numbers need not be read.
pub const NO_STAT: &str = "page pages pg p ref qty quantity count copies owned painted age year version edition no nr \
    num number row index sku weight height kg total sum spent unspent left remaining spare check attribute attributes \
    talent talents point points pts note notes of in";
