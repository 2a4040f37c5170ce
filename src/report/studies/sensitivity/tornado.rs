//! The steps that matter, in words, tables and a chart.

use crate::studies::wording::{self, FigureKind, count, marked};
use crate::studies::{background, stalemate};
use crate::{Bar, Block, Cell, Chart, Panel, Plot, Table, ThemeColour};
use indexmap::IndexMap;
use model::Part;
use study::sensitivity::{List, Sensitivity, Step, VALUES_SHOWN};
use study::stalemate::{is_notable, is_stalemate};

/// A list's caption, its panel's title, and how the finding leads up to its largest step.
fn words(list: List) -> [&'static str; 3] {
    match list {
        List::Scenario => {
            ["The units, their gear and the field", "The scenario", "In the scenario it moves most with"]
        }
        List::Readings => [
            "Other ways to read the books",
            "Readings of the books",
            "Of our readings of the books, it leans most on",
        ],
        List::Assumptions => {
            ["The rules that we assumed", "What we assumed", "Of the rules that we assumed, it leans most on"]
        }
        List::Settled => ["The books' own rules, and yours", "Settled rules", ""],
    }
}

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
        let (mut sentences, mut body, mut shown) = (Vec::new(), Vec::new(), 0);
        for list in List::ALL {
            let ([caption, _, lead], steps) =
                (words(list), Vec::from_iter(self.values(list).map(|steps| sharpest(&steps))));
            let Some(first) = steps.first() else { continue };
            sentences.extend((!lead.is_empty()).then(|| format!("{lead} {}.", self.tell(first))));
            body.push(self.table(caption, &steps));
            shown += steps.len();
        }
        if sentences.is_empty() {
            sentences.push(format!("It moves most with {}.", self.tell(most)));
        }
        let open = || self.real().filter(|step| matches!(step.list(), List::Readings | List::Assumptions));
        sentences.extend(match by_value(open().filter(|step| self.tips(step))).count() {
            _ if open().next().is_none() => {
                Some("It leans on no assumed rule, as far as the trials can tell.".into())
            }
            0 => None,
            1 => Some("One step in one reading or assumed rule would change who is favoured.".into()),
            many => Some(format!(
                "One step in any of {many} readings or assumed rules would change who is favoured."
            )),
        });
        body.push(self.rest(shown));
        (sentences.join(" "), body)
    }

    /// The steps of each value that a list shows, largest first.
    fn values(&self, list: List) -> impl Iterator<Item = Vec<&Step>> {
        let most = if self.found.unit.is_some() { usize::MAX } else { VALUES_SHOWN };
        let mut values = Vec::from_iter(by_value(self.real().filter(move |step| step.list() == list)));
        stats::rank(&mut values, |it| sharpest(it).difference.size());
        values.into_iter().take(most)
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
        let rows = items
            .iter()
            .map(|step| vec![Part::Id(step.without.as_deref().unwrap_or_default()).into(), shift(step)]);
        let table =
            Table::new(format!("The worth of what {name} carries"), ["Item", "Without it"], rows).note(note);
        body.extend((!items.is_empty()).then(|| table.into()));

        let stalled: Vec<_> = self.found.steps.iter().filter(|step| is_notable(step.out_of_rounds)).collect();
        body.extend((!stalled.is_empty()).then(|| self.table("Steps after which fights stall", &stalled)));

        let by = |step: &Step| {
            self.kind.say_shift(step.difference.estimate()) + &stalemate::aside(step.out_of_rounds)
        };
        let mut finding = match stats.iter().find(|step| step.is_real && is_up(step)) {
            Some(step) => format!("One more point for {name} moves it most in {}: {}.", stat(step), by(step)),
            None => format!("No one point more for {name} moves it by more than noise."),
        };
        if let Some((step, item)) =
            items.iter().find_map(|step| Some((step, step.without.as_ref().filter(|_| step.is_real)?)))
        {
            finding +=
                &format!(" The item that matters most is {}: {} without it.", Part::Id(item), by(step));
        }
        (finding, body)
    }

    fn real(&self) -> impl Iterator<Item = &Step> {
        self.found.steps.iter().filter(|step| step.is_real)
    }

    fn tips(&self, step: &Step) -> bool {
        !is_stalemate(step.out_of_rounds)
            && wording::mark(self.figure).is_some_and(|even| step.difference.crosses(even.at))
    }

    fn tell(&self, step: &Step) -> String {
        let (share, by) = (step.out_of_rounds, self.kind.say_shift(step.difference.estimate()));
        let stalling =
            if is_notable(share) { format!("; {}", stalemate::clause(share, None)) } else { String::new() };
        format!("{} ({by}{stalling})", Part::Change(&format!("{}={}", step.parameter.path, step.to)))
    }

    fn table(&self, caption: &str, steps: &[&Step]) -> Block {
        let rows = steps.iter().map(|step| {
            let (to, shift) = (step.to.to_string().into(), self.kind.shift(step.difference.estimate()));
            let (to, tips) = (marked(to, step.breaches), if self.tips(step) { "tips it" } else { "" });
            vec![
                Part::Path(&step.parameter.path).into(),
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
        let table = Table::new(caption, ["Value", "From", "To", "Change", ""], rows).note(note.join(" "));
        stalemate::with_column(table, 4, steps.iter().map(|step| step.out_of_rounds)).into()
    }

    fn rest(&self, shown: usize) -> Block {
        let (steps, real) = (&self.found.steps, self.real().count());
        let zero = steps.iter().filter(|step| step.difference.is_zero()).count();
        let rough = match steps.iter().filter(|step| step.is_rough).count() {
            0 => String::new(),
            rough => format!(" {rough} were too small for these lists, and had fewer trials and a wider ±."),
        };
        Block::Text(format!(
            "Of {} tried, {real} move it ({shown} are shown), {} are within noise and {zero} change nothing. \
            sensitivity.csv has them all.{rough}",
            count(steps.len(), "step"),
            steps.len() - real - zero
        ))
    }

    /// The steps of one value lie together, and the values that matter most on top. Each list has a panel.
    pub fn chart(&self, subtitle: &str) -> Chart {
        let panel = |list: List| {
            let bars = self.values(list).flatten().map(|step| Bar {
                label: match &step.without {
                    Some(item) => format!("without {}", Part::Id(item)),
                    None => format!("{} → {}", Part::Path(short(&step.parameter.path)), step.to),
                },
                value: step.difference.estimate(),
                colour: ThemeColour::Nth(list as usize),
            });
            let (axis, title) =
                (self.kind.shift_axis(&Part::Figure(self.figure).to_string()), words(list)[1].into());
            Panel { title, plot: Plot::Bars { axis, bars: bars.collect(), legend: Vec::new(), mark: None } }
        };
        let lists = List::ALL.into_iter().filter(|list| self.values(*list).next().is_some());
        let mut panels: Vec<_> = lists.map(panel).collect();
        if panels.is_empty() {
            panels.push(panel(List::Scenario));
        }
        if let [only] = &mut panels[..] {
            only.title.clear();
        }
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

/// The largest of a value's steps that had all their trials, if any had.
fn sharpest<'a>(steps: &[&'a Step]) -> &'a Step {
    steps.iter().find(|step| !step.is_rough).unwrap_or(&steps[0])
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
