//! The largest of everything. They lie well above real use, and within them nothing overflows.

/// The fewest trials of a search.
pub const LEAST_SEARCH: u64 = 1_000;

/// What is limited, the limit, and its unit. One in `MB` is held in bytes.
pub type Limit = (&'static str, u64, &'static str);

macro_rules! limits {
    ($($section:literal { $($what:literal $name:ident: $type:ty = $value:expr $(, $unit:ident)?;)* })*) => {
        $($(#[doc = $what] pub const $name: $type = $value;)*)*

        /// By section. The manual's page is made from this.
        pub const ALL: &[(&str, &[Limit])] = &[$(($section, &[$(($what, $name as u64, stringify!($($unit)?))),*])),*];
    };
}

limits! {
    "Files" {
        "A file" FILE: u64 = 32 << 20, MB;
        "A map's text file" MAP_FILE: u64 = 1 << 20, MB;
        "A Universal VTT file, nearly all of which is its picture" VTT_FILE: u64 = 256 << 20, MB;
        "Corners of its walls, objects and doors" VTT_POINTS: usize = 200_000;
        "Their length together" VTT_LENGTH: usize = 100_000, paces;
        "Files that one scenario reads" FILES: usize = 1_000;
        "Depth of includes" INCLUDE_DEPTH: usize = 32;
        "Steps along a chain of `like`" LIKE_CHAIN: usize = 100;
        "A formula" FORMULA_LENGTH: usize = 1_000, characters;
        "Its nesting" FORMULA_DEPTH: usize = 50;
        "Vars" VARS: usize = 1_000;
        "A var, above or below 0" VAR: i32 = 1_000_000;
        "Talents, with the book's ten" TALENTS: usize = 64;
        "A project in `ifsim.html`" PROJECT: u64 = 64 << 20, MB;
        "Its files" PROJECT_FILES: usize = 5_000;
    }
    "Spreadsheets" {
        "A workbook, unpacked" UNPACKED: u64 = 256 << 20, MB;
        "Its sheets" SHEETS: usize = 256;
        "The row of a sheet's last filled cell" ROWS: usize = 100_000;
        "Its column" COLUMNS: usize = 1_000;
        "A cell" CELL: usize = 32_767, characters;
        "Filled cells in a file" CELLS: usize = 3_000_000;
        "Their text" CELL_TEXT: usize = 64 << 20, MB;
    }
    "Dice and battles" {
        "A pool, or what a unit's modifiers can add to one roll" DICE: i32 = 500, dice;
        "An attribute, a talent or a point budget" STAT: i32 = 1_000;
        "Each side of a map" MAP: usize = 200, squares;
        "Units on a side, or in a party" UNITS: i32 = 2_000;
        "Squads on a side" SQUADS: usize = 100;
        "A unit's health, or its armor" HEALTH: i32 = 100_000;
        "The damage of a weapon or a rule, and a modifier to damage, pierce or soak" DAMAGE: i32 = 10_000;
        "Actions in a turn" ACTIONS: i32 = 100;
        "A distance, range or speed" PACES: i32 = 100_000, paces;
        "Medkits of one squad, or of a party" MEDKITS: i32 = 1_000;
        "Rounds, in an infiltration too" ROUNDS: i32 = 10_000;
        "A cost, which is kept to six decimals" COST: u64 = 1_000_000_000_000;
    }
    "Abilities" {
        "A unit's modifiers, triggers and actions, with those of the conditions that it can get"
        ENTRIES: usize = 500;
        "Your own conditions that can come up in one battle, with the counters that have modifiers or triggers"
        CONDITIONS: usize = 60;
        "Counters that can change in one battle" COUNTERS: usize = 60;
        "What a counter can be" COUNTER: i32 = 10_000;
        "Units that one side can summon in a battle" SUMMONS: i32 = 200;
        "What `paces` counts up to on a map. On the line it is the field's distance" STEPS: i32 = 1_000;
        "Terms like `2d6` in a formula" DICE_TERMS: usize = 10;
        "The dice of one" TERM_DICE: i32 = 100;
        "Their sides" SIDES: i32 = 1_000;
        "What an effect's amount can come to, its damage included" AMOUNT: i32 = 1_000_000;
        "`uses`, `per_round` and `turns`" USES: i32 = 10_000;
        "A unit's special attacks, with its weapons that have `if` or `spend`" SPECIAL_ATTACKS: usize = 20;
        "A weapon's `targets`" WEAPON_TARGETS: i32 = 100;
    }
    "Infiltrations and campaigns" {
        "Infiltrators" INFILTRATORS: usize = 30;
        "Targets" TARGETS: usize = 20;
        "A target's sensors" SENSORS: usize = 100;
        "Its objectives" OBJECTIVES: usize = 100;
        "A monitor" BOXES: i32 = 2_000, boxes;
        "An initiative's fixed part" INITIATIVE: i32 = 1_000;
        "Its dice" INITIATIVE_DICE: i32 = 20;
        "Stages" STAGES: usize = 100;
        "Values, or pairs of values, of `team_boxes` and `target_boxes` that can reach one stage"
        BOX_VALUES: usize = 2_500;
    }
    "Runs and studies" {
        "Trials" TRIALS: u64 = 100_000_000_000;
        "Trials of a search" SEARCH: u64 = 1_000_000_000;
        "`--threads`" THREADS: u64 = 1_024;
        "Events in a trace" EVENTS: i64 = 1_000_000;
        "Rounds that a trace draws" PICTURES: usize = 100;
        "Values in a range" RANGE: usize = 10_000;
        "Combinations of ranges, over all files" GRID: usize = 20_000;
        "Values that `tune` varies" VARIED: usize = 30;
        "Rows of a `table`" TABLE_ROWS: usize = 100_000;
        "The `--typical` pool of a ladder" TYPICAL: u64 = 50;
        "Budgets in one table" BUDGETS: usize = 300;
        "Units in a `league`" LEAGUE: usize = 300;
        "Units in a `price` list" PRICED_UNITS: usize = 100;
        "Items in one" PRICED_ITEMS: usize = 200;
        "Units that an `army` chooses from" ARMY: usize = 50;
        "Builds in a search" BUILDS: u64 = 25_000_000;
        "Those of them that play differently" KINDS: usize = 3_000_000;
    }
}
