//! The largest of everything. They lie well above real use, and within them nothing overflows.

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
pub const TRIALS: u64 = 100_000_000_000;
pub const FORMULA_LENGTH: usize = 1_000;
pub const FORMULA_DEPTH: usize = 50;
