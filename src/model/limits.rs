//! The largest of everything. They lie well above real use, and within them nothing overflows.

/// In bytes.
pub const FILE: u64 = 32 << 20;
pub const MAP_FILE: u64 = 1 << 20;
/// Nearly all of it is its picture, which is skipped.
pub const VTT_FILE: u64 = 256 << 20;
/// Of its walls, objects and doors together. The length is in paces.
pub const VTT_POINTS: usize = 200_000;
pub const VTT_LENGTH: usize = 100_000;
/// The files that one scenario reads, and how deep they may include one another.
pub const FILES: usize = 1_000;
pub const INCLUDE_DEPTH: usize = 32;
pub const DICE: i32 = 500;
pub const STAT: i32 = 1_000;
pub const HEALTH: i32 = 100_000;
pub const DAMAGE: i32 = 10_000;
pub const ACTIONS: i32 = 100;
pub const PACES: i32 = 100_000;
pub const ROUNDS: i32 = 10_000;
pub const UNITS: i32 = 2_000;
pub const TALENTS: usize = 64;
pub const BOXES: i32 = 2_000;
pub const INITIATIVE: i32 = 1_000;
pub const INITIATIVE_DICE: i32 = 20;
pub const INFILTRATORS: usize = 30;
pub const TARGETS: usize = 20;
pub const SENSORS: usize = 100;
pub const OBJECTIVES: usize = 100;
pub const VARS: usize = 1_000;
pub const VAR: i32 = 1_000_000;
pub const COST: u64 = 1_000_000_000_000;
pub const TRIALS: u64 = 100_000_000_000;
/// The fewest and the most trials of a search for a plan.
pub const SEARCH: (u64, u64) = (1_000, 1_000_000_000);
pub const FORMULA_LENGTH: usize = 1_000;
pub const FORMULA_DEPTH: usize = 50;
pub const DICE_TERMS: usize = 10;
pub const TERM_DICE: i32 = 100;
pub const SIDES: i32 = 1_000;
/// Of a modifier or an effect that is no number of dice.
pub const AMOUNT: i32 = 1_000_000;
pub const USES: i32 = 10_000;
/// The modifiers, triggers and actions of one unit, with those of the conditions that it can get.
pub const ENTRIES: usize = 500;
/// The scenario's own conditions that can come up in one battle.
pub const CONDITIONS: usize = 60;
pub const SPECIAL_ATTACKS: usize = 20;
pub const WEAPON_TARGETS: i32 = 100;
pub const SQUADS: usize = 100;
/// Squares along each side of a map.
pub const MAP: usize = 200;
pub const STAGES: usize = 100;
/// The values, or pairs of values, of the boxes that an infiltration can hand to one stage.
pub const BOX_VALUES: usize = 2_500;
