//! The steps that matter, in words, tables and a chart.

use crate::model::list;
use crate::report::studies::background;
use crate::report::studies::wording::{self, FigureKind, count, marked};
use crate::report::{Bar, Block, Cell, Chart, Panel, Plot, Table, ThemeColour};
use crate::study::sensitivity::{Sensitivity, Step};
use indexmap::IndexMap;

const ROWS_SHOWN: usize = 20;
const VALUES_DRAWN: usize = 10;
const ASSUMPTIONS_NAMED: usize = 3;

pub struct Tornado<'a> {
    pub found: &'a Sensitivity,
    pub figure: &'a str,
    pub label: String,
    pub kind: FigureKind,
}

impl Tornado<'_> {
    pub fn of_everything(&self) -> (String, Vec<Block>) {
        let Some(most) = self.real().next() else {
            return ("No single step moves it by more than noise.".into(), vec![self.rest(0)]);
        };
        let assumed: Vec<_> =
            by_value(self.real().filter(|step| step.is_assumption())).map(|steps| steps[0]).collect();
        let named = assumed.iter().take(ASSUMPTIONS_NAMED).map(|step| self.tell(step));
        let mut finding = match most.is_assumption() {
            true => String::new(),
            false => format!("It moves most with {}. ", self.tell(most)),
        };
        finding += &match assumed.len() {
            0 => "It leans on no assumed rule, as far as the trials can tell.".into(),
            _ => format!("Of the rules that we assumed, it leans most on {}.", list(named, "and")),
        };
        let tipping = by_value(self.real().filter(|step| step.is_assumption() && self.tips(step))).count();
        if tipping > 0 {
            finding += &format!(
                " One step in {} would change who is favoured.",
                match tipping {
                    1 => "one assumed rule".into(),
                    _ => format!("any of {tipping} assumed rules"),
                }
            );
        }
        let largest: Vec<_> = self.real().take(ROWS_SHOWN).collect();
        let mut body = vec![self.table("The steps that matter most", &largest)];
        body.extend(
            (!assumed.is_empty()).then(|| self.table("The assumed rules that it leans on", &assumed)),
        );
        body.push(self.rest(largest.len()));
        (finding, body)
    }

    pub fn of_unit(&self, name: &str) -> (String, Vec<Block>) {
        let shift = |step: &Step| match step.is_real || step.difference.is_zero() {
            true => self.kind.shift(step.difference.estimate()),
            false => Cell::Marked(Box::new(self.kind.shift(step.difference.estimate()))),
        };
        let (items, stats): (Vec<_>, Vec<_>) =
            self.found.steps.iter().partition(|step| step.without.is_some());
        let stat = |step: &Step| step.parameter.path.rsplit('.').next().unwrap_or_default().to_string();
        let rows = by_value(stats.iter().copied()).map(|steps| {
            let either_way = [false, true]
                .map(|up| steps.iter().find(|step| is_up(step) == up).map_or(Cell::Empty, |s| shift(s)));
            [[stat(steps[0]).into(), background::value(&steps[0].parameter)], either_way].concat()
        });
        let note = format!("Each is the change in {}. † Within noise.", self.label);
        let table = Table::new(
            format!("The worth of a point to {name}"),
            ["Stat", "Now", "One less", "One more"],
            rows,
        );
        let mut body = vec![table.note(format!("{note} The budgets and bounds are set aside.")).into()];
        let rows =
            items.iter().map(|step| vec![step.without.clone().unwrap_or_default().into(), shift(step)]);
        let table =
            Table::new(format!("The worth of what {name} carries"), ["Item", "Without it"], rows).note(note);
        body.extend((!items.is_empty()).then(|| table.into()));

        let by = |step: &Step| self.kind.say_shift(step.difference.estimate());
        let mut finding = match stats.iter().find(|step| step.is_real && is_up(step)) {
            Some(step) => format!("One more point for {name} moves it most in {}: {}.", stat(step), by(step)),
            None => format!("No one point more for {name} moves it by more than noise."),
        };
        if let Some((step, item)) =
            items.iter().find_map(|step| Some((step, step.without.as_ref().filter(|_| step.is_real)?)))
        {
            finding += &format!(" The item that matters most is {item}: {} without it.", by(step));
        }
        (finding, body)
    }

    fn real(&self) -> impl Iterator<Item = &Step> {
        self.found.steps.iter().filter(|step| step.is_real)
    }

    /// Whether the step surely takes a score to the other side of an even fight.
    fn tips(&self, step: &Step) -> bool {
        let [before, after] =
            [step.difference.before, step.difference.after].map(|measure| measure.estimate());
        wording::mark(self.figure).is_some_and(|even| {
            before.high < even.at && after.low > even.at || before.low > even.at && after.high < even.at
        })
    }

    fn tell(&self, step: &Step) -> String {
        format!("{}={} ({})", step.parameter.path, step.to, self.kind.say_shift(step.difference.estimate()))
    }

    fn table(&self, caption: &str, steps: &[&Step]) -> Block {
        let rows = steps.iter().map(|step| {
            let (to, shift) = (step.to.to_string().into(), self.kind.shift(step.difference.estimate()));
            let (to, tips) = (marked(to, step.breaches), if self.tips(step) { "tips it" } else { "" });
            vec![
                step.parameter.path.as_str().into(),
                origin(step).into(),
                background::value(&step.parameter),
                to,
                shift,
                tips.into(),
            ]
        });
        let notes = [
            (self.kind == FigureKind::Chance, "Changes are in percentage points."),
            (steps.iter().any(|step| self.tips(step)), "Tips it: the other side is then favoured."),
            (steps.iter().any(|step| step.breaches), "† This makes a build illegal."),
        ];
        let note: Vec<_> = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
        Table::new(caption, ["Value", "Origin", "From", "To", "Change", ""], rows).note(note.join(" ")).into()
    }

    fn rest(&self, shown: usize) -> Block {
        let (steps, real) = (&self.found.steps, self.real().count());
        let zero = steps.iter().filter(|step| step.difference.is_zero()).count();
        Block::Text(format!(
            "Of {} tried, {real} move it ({shown} are shown), {} are within noise and {zero} change nothing. \
            sensitivity.csv has them all.",
            count(steps.len(), "step"),
            steps.len() - real - zero
        ))
    }

    /// The steps of one value lie together, and the values that matter most on top. The assumed rules
    /// have a panel of their own, or the scenario's counts and stats would crowd them out.
    pub fn chart(&self, subtitle: &str) -> Chart {
        let panel = |title: &str, assumed: bool| {
            let steps = by_value(self.real().filter(|step| step.is_assumption() == assumed));
            let bars = steps.take(VALUES_DRAWN).flatten().map(|step| Bar {
                label: match &step.without {
                    Some(item) => format!("without {item}"),
                    None => format!("{} → {}", short(&step.parameter.path), step.to),
                },
                value: step.difference.estimate(),
                colour: ThemeColour::Nth(assumed.into()),
            });
            let axis = self.kind.shift_axis(self.figure);
            Panel {
                title: title.into(),
                plot: Plot::Bars { axis, bars: bars.collect(), legend: Vec::new(), mark: None },
            }
        };
        let panels = match self.real().any(Step::is_assumption) {
            true => vec![panel("What the scenario and the books say", false), panel("What we assumed", true)],
            false => vec![panel("", false)],
        };
        Chart {
            name: "tornado".into(),
            title: format!("What {} leans on", self.label),
            subtitle: subtitle.into(),
            panels,
        }
    }
}

/// The steps of each value, in the order in which the values first come up.
fn by_value<'a>(steps: impl Iterator<Item = &'a Step>) -> impl Iterator<Item = Vec<&'a Step>> {
    let mut values: IndexMap<_, Vec<_>> = IndexMap::new();
    steps.for_each(|step| values.entry((&step.parameter.path, &step.without)).or_default().push(step));
    values.into_values()
}

/// A path without the table that it is in, where the rest says enough.
fn short(path: &str) -> &str {
    ["units.", "equipment.", "abilities.", "rules."]
        .iter()
        .find_map(|table| path.strip_prefix(table))
        .unwrap_or(path)
}

fn is_up(step: &Step) -> bool {
    step.parameter.neighbours().last() == Some(&step.to)
}

pub fn origin(step: &Step) -> &'static str {
    match step.parameter.key.origin {
        Some(origin) if step.parameter.is_default() => origin.name(),
        Some(_) => "house rule",
        None => "scenario",
    }
}
