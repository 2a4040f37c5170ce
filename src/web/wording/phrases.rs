//! Advice that speaks of flags, commands or a file's syntax, and what it is on the page.

use super::words::words;

const ADD_A_UNIT: &str = "choose “Add a unit…” on its card, under Scenario";

/// The label of the box or the menu that stands for a flag.
const BOXES: &[(&str, &str)] = &[
    ("--against", "Against"),
    ("--anchor", "Its cost"),
    ("--dr", "DR"),
    ("--figure", "Figure"),
    ("--gear", "Gear: Chosen too"),
    ("--goal", "Should be"),
    ("--items", "Costs of"),
    ("--meta", "Against: A rival who chooses too"),
    ("--need", "Successes needed"),
    ("--points", "Points"),
    ("--pools", "Dice"),
    ("--respend", "Builds: Respent at best"),
    ("--seed", "Seed"),
    ("--size", "Units on each side"),
    ("--top", "Builds to list"),
    ("--trials", "Trials"),
    ("--units", "Only these"),
    ("--unit", "Unit"),
    ("--until", "Ending"),
    ("--vary", "Values"),
];

/// From these words on, the text is replaced.
const ENDINGS: &[(&str, &str)] = &[
    (
        "write a figure and its value",
        "write a value like 50% or 4, or a range from less to more like 40%..60%",
    ),
    ("for a percentage, write", "for a percentage, add a % sign"),
    ("needs something on both sides", "is empty"),
    ("write NAME=RANGE", "write values like 2..6, 0..40:5 or light,heavy"),
    ("give one, like --goal", "choose a figure under “Goal for”"),
    ("give [a] at least one", ADD_A_UNIT),
    ("give [b] at least one", ADD_A_UNIT),
    ("give [party] at least one", ADD_A_UNIT),
    ("add [[stages]]", "use “New stage”, under Scenario"),
    ("three lines to a scenario", "one with “New expectation”, under Scenario"),
    ("give the least and then the most", "give the least and then the most, like 0.45, 0.55"),
    ("add --respend all", "choose “Builds: Respent at best”"),
    ("name a battle file in the scenario", "choose a battle under “Loud”"),
    ("to replace it, take the old one away", "to replace it, remove the old one first"),
    ("make the battle a stage, and give", "make the battle a stage, and add “On loud” to this one"),
    ("give the side or a squad goes_to", "add “Goes to” to the side or to a squad"),
    ("add the zone, as in take", "add “Take” to the goal"),
    ("give a trigger or an action `apply", "add “Apply” to a trigger or an action"),
    ("use `.` open, `-` light", "paint over it in the Map tab"),
    ("pin some stats", "lower the budgets or the limits under Rules"),
    ("describe it under [", "make it under Gear"),
    ("; or use --fix", ""),
    (", or name the items to choose from in --gear", ""),
    ("use --paces", "export a smaller part of it"),
];

const PHRASES: &[(&str, &str)] = &[
    ("the path `", "the change to `"),
    ("add a [[targets]] entry", "use “New target”, under Scenario"),
    ("add an [[infiltrators]] entry that", "use “New infiltrator” for one who"),
    ("[[expect]]", "expectation"),
    ("describe more under [units]", "make more with “New unit”, under Units"),
    ("describe some under [units]", "make some with “New unit”, under Units"),
    ("describe the party under [party]", "use the party's card"),
    ("the names under [vars]", "the named numbers"),
    ("units under [b]", "units on side b"),
    ("draw one in `map.grid`", "paint one in the Map tab"),
    ("draw `-` or `=` in the grid", "paint cover in the Map tab"),
    ("write `a` on", "paint “Side a starts” on"),
    ("write `b` on", "paint “Side b starts” on"),
    (" (`at` sets the zone)", " under “At”"),
    ("reorder them", "use “Move up”"),
    ("set `exempt = true`", "switch on “Exempt”"),
    ("set `enters = true`", "switch on “Enters”"),
    ("set `enters = false`", "switch off “Enters”"),
    ("give it a `cost`", "add “Cost” on its card"),
    ("`most = 0`", "a “Most” of 0"),
    (", any --fix,", ""),
    ("include an armory, or drop --gear", "make some under Gear, or choose “Gear: As it is”"),
    ("drop --meta", "choose “Against: This scenario”"),
    ("add --meta", "choose --meta"),
    ("add --unset ", "remove "),
    ("more --trials", "more trials"),
    ("More --trials", "More trials"),
    ("--set ", ""),
    ("`ifsim sensitivity`", "the Sensitivity tab"),
    ("ifsim sensitivity shows", "The Sensitivity tab shows"),
    ("`ifsim run` gives", "The Result tab gives"),
    ("`ifsim run`", "the Result tab"),
    ("`ifsim tactics`", "the Tactics tab"),
];

pub fn reworded(text: &str) -> String {
    let ending =
        ENDINGS.iter().find_map(|(start, ending)| Some(text[..text.find(start)?].to_string() + ending));
    let mut text = ending.unwrap_or(text.into());
    for (phrase, words) in PHRASES {
        if text.contains(phrase) {
            text = text.replace(phrase, words);
        }
    }
    for (flag, label) in BOXES {
        if text.contains(flag) {
            text = text.replace(&format!("'{flag}'"), flag).replace(flag, &format!("“{label}”"));
        }
    }
    if text.starts_with("write `") && text.contains(" squares") {
        text = text.replacen("write", "paint zone", 1);
    }
    let pieces: Vec<_> = text.split('`').collect();
    let worded = pieces.iter().enumerate().map(|(at, piece)| match at % 2 {
        0 => piece.to_string(),
        _ if at + 1 == pieces.len() => format!("`{piece}"),
        _ => assignment(piece).unwrap_or(format!("`{piece}`")),
    });
    worded.collect()
}

/// `leader = "..."` is “Leader”, and `to = "enemies"` is “To: Enemies”.
fn assignment(code: &str) -> Option<String> {
    let (key, value) = code.split_once(" = ").filter(|(_, value)| value.starts_with(['"', '.']))?;
    Some(match value.trim_matches(['"', '.']) {
        "" => format!("“{}”", words(key)),
        value => format!("“{}: {}”", words(key), words(value)),
    })
}

pub fn box_label(flag: &str) -> Option<&'static str> {
    BOXES.iter().find(|(known, _)| *known == flag).map(|(_, label)| *label)
}
