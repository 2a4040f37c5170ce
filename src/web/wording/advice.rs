//! What the page has in place of a flag, and of advice about files.

use model::Advice::{self, *};

/// The label of the box or the menu that stands for a flag.
pub fn box_label(flag: &str) -> Option<&'static str> {
    Some(match flag {
        "--against" => "Against",
        "--anchor" => "Its cost",
        "--difficulty" | "--ladder" => "Difficulties",
        "--typical" => "For a pool of",
        "--party" => "Encounter budgets",
        "--dr" => "DR",
        "--before" => "Compare with",
        "--faction" => "Faction",
        "--keep" => "Keep the cost of",
        "--figure" => "Figure",
        "--gear" => "Gear: Chosen too",
        "--goal" => "Should be",
        "--meta" => "Against: A rival who chooses too",
        "--need" => "Successes needed",
        "--paces" => "Paces across one of its cells",
        "--points" => "Points",
        "--pools" => "Dice",
        "--respend" => "Builds: Respent at best",
        "--seed" => "Seed",
        "--size" => "Units on each side",
        "--top" => "Builds to list",
        "--trials" => "Trials",
        "--units" => "Only these",
        "--unit" => "Unit",
        "--until" => "Ending",
        "--vary" => "Values",
        _ => return None,
    })
}

pub fn on_the_page(advice: Advice, in_a_terminal: &str) -> String {
    let words = match advice {
        AddUnit => "choose “Add a unit…” on its card, under Scenario",
        MakeUnit => "make some with “New unit”, under Units",
        MakeItem => "make it under Gear",
        AddCost => "add a “Cost” above 0 on its card, or a “Most”",
        AddStage => "use “New stage”, under Scenario",
        AddTarget => "use “New target”, under Scenario",
        AddInfiltrator => "use “New infiltrator” for one who is active and enters",
        AddExpectation => "add one with “New expectation”, under Scenario",
        Expectation => "expectation",
        Between => "give the least and then the most, like 0.45, 0.55",
        UseParty => "use the party's card",
        UseVars => "the named numbers",
        Reorder => "use “Move up”",
        ChooseBattle => "choose a battle under “Loud”",
        StageBattle => "make the battle a stage, and add “On loud” to this one",
        SayColumn => "say here what the column is, or ignore it",
        DrawMap => "paint one in the Map tab",
        DrawCover => "take it away, and paint cover in the Map tab",
        Repaint => "paint over it in the Map tab",
        PaintZone => match in_a_terminal.split('`').nth(1).unwrap_or_default() {
            side @ ("a" | "b") => return format!("paint “Side {side} starts”"),
            zone => return format!("paint zone `{zone}`"),
        },
        SetGoesTo => "add “Goes to” to the side or to a squad",
        SetTake => "add “Take” to the goal",
        SetApply => "add “Apply” to a trigger or an action",
        ExportLess => "choose fewer paces, or export a smaller part of it",
        WriteRange => "values like 2..6, 0..40:5 or light,heavy",
        WriteGoal => "write a value like 50% or 4, or a range from less to more like 40%..60%",
        WritePercentage => "for a percentage, add a % sign",
        ChooseGoal => "choose a figure under “Goal for”",
        Respend => "choose “Builds: Respent at best”",
        FewerBuilds => "lower the budgets or the limits under Rules",
        CheckBudgets => "check the budgets under Rules, and what its gear requires",
        KeepGear => "make some under Gear, or choose “Gear: As it is”",
        DropMeta => {
            "give a scenario that has it, or choose “Against: This scenario” for a check or an infiltration"
        }
        TerminalOnly => "",
    };
    words.into()
}
