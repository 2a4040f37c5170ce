//! `ifsim sensitivity`: which values a figure leans on.

use super::run::bounds;
use super::wording::{self, Sort, count, marked};
use super::{Answer, Ask, Desk, Options, Output, background};
use crate::engine::Result;
use crate::model::{self, Fault, Place, did_you_mean, list};
use crate::report::{Bar, Block, Cell, Chart, Ink, Panel, Plot, Report, Sheet, Table};
use crate::study::{self, Case, Sensitivity, Step};
use indexmap::IndexMap;
use std::path::PathBuf;

const ROWS_SHOWN: usize = 20;
const VALUES_DRAWN: usize = 10;
const ASSUMPTIONS_NAMED: usize = 3;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scenario
    file: PathBuf,
    /// The figure to watch [default: score.a, success or goal]
    #[arg(long)]
    figure: Option<String>,
    /// Only this unit: the worth of a point in each stat, and of each item that it carries
    #[arg(long, value_name = "ID")]
    unit: Option<String>,
    #[command(flatten)]
    options: Options,
}

struct Tornado<'a> {
    found: &'a Sensitivity,
    figure: &'a str,
    label: String,
    sort: Sort,
}

impl Ask for Args {
    fn ask(&self, desk: &mut Desk) -> Result<()> {
        let cases = [desk.case(&self.file, &self.options)?];
        let case = &cases[0];
        let figure = self.figure.as_deref().unwrap_or(case.scenario.main_figure_name());
        case.check_figure(figure, &Place::named("--figure"))?;
        let unit = self.unit.as_deref().map(|id| name_of_fielded(case, id)).transpose()?;
        let folder = desk.study_folder(&self.file, "sensitivity")?;
        let found = &study::sensitivity(case, figure, self.unit.as_deref(), desk.control)?;
        let tornado =
            Tornado { found, figure, label: wording::label(case, figure), sort: Sort::of([&found.base]) };
        let (finding, mut body) = unit.map_or_else(|| tornado.of_everything(), |name| tornado.of_unit(name));
        let is_sampled = found.steps.iter().any(|step| step.difference.is_sampled());
        body.extend([
            wording::method(&cases, is_sampled || found.base.trials > 0),
            tornado.chart(case.name()).into(),
        ]);
        let report = Report {
            title: format!("Sensitivity of {}", case.name()),
            finding: format!("{} is {}. {finding}", tornado.label, tornado.sort.say(found.base.estimate())),
            body,
            background: background::of(&cases, &desk.command),
            sheets: sheets(&found.steps),
            ..Report::default()
        };
        Ok(desk.audience.deliver(Answer::stored(report, folder))?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

fn name_of_fielded<'a>(case: &'a Case, id: &str) -> model::Result<&'a str> {
    let (place, fielded) = (Place::named("--unit"), case.spec.fielded());
    match case.spec.units.0.get(id).filter(|_| fielded.contains(&id)) {
        Some(unit) => Ok(&unit.name),
        None => Err(Fault::error(
            &place,
            format!("no unit `{id}` takes part in {}", case.name()),
            did_you_mean(id, fielded),
        )
        .into()),
    }
}

impl Tornado<'_> {
    fn of_everything(&self) -> (String, Vec<Block>) {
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

    fn of_unit(&self, name: &str) -> (String, Vec<Block>) {
        let shift = |step: &Step| match step.is_real || step.difference.is_zero() {
            true => self.sort.shift(step.difference.estimate()),
            false => Cell::Marked(Box::new(self.sort.shift(step.difference.estimate()))),
        };
        let (items, stats): (Vec<_>, Vec<_>) =
            self.found.steps.iter().partition(|step| step.without.is_some());
        let stat = |step: &Step| step.knob.path.rsplit('.').next().unwrap_or_default().to_string();
        let rows = by_value(stats.iter().copied()).map(|steps| {
            let either_way = [false, true]
                .map(|up| steps.iter().find(|step| is_up(step) == up).map_or(Cell::Empty, |s| shift(s)));
            [[stat(steps[0]).into(), background::value(&steps[0].knob)], either_way].concat()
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

        let by = |step: &Step| self.sort.say_shift(step.difference.estimate());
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
        format!("{}={} ({})", step.knob.path, step.to, self.sort.say_shift(step.difference.estimate()))
    }

    fn table(&self, caption: &str, steps: &[&Step]) -> Block {
        let rows = steps.iter().map(|step| {
            let (to, shift) = (step.to.to_string().into(), self.sort.shift(step.difference.estimate()));
            let (to, tips) = (marked(to, step.breaches), if self.tips(step) { "tips it" } else { "" });
            vec![
                step.knob.path.as_str().into(),
                origin(step).into(),
                background::value(&step.knob),
                to,
                shift,
                tips.into(),
            ]
        });
        let notes = [
            (self.sort == Sort::Chance, "Changes are in percentage points."),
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
    fn chart(&self, subtitle: &str) -> Chart {
        let panel = |title: &str, assumed: bool| {
            let steps = by_value(self.real().filter(|step| step.is_assumption() == assumed));
            let bars = steps.take(VALUES_DRAWN).flatten().map(|step| Bar {
                label: match &step.without {
                    Some(item) => format!("without {item}"),
                    None => format!(
                        "{} → {}",
                        step.knob.path.trim_start_matches("units.").trim_start_matches("rules."),
                        step.to
                    ),
                },
                value: step.difference.estimate(),
                ink: Ink::Nth(assumed.into()),
            });
            let axis = self.sort.shift_axis(self.figure);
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
    steps.for_each(|step| values.entry((&step.knob.path, &step.without)).or_default().push(step));
    values.into_values()
}

fn is_up(step: &Step) -> bool {
    step.knob.neighbours().last() == Some(&step.to)
}

fn origin(step: &Step) -> &'static str {
    match step.knob.key.origin {
        Some(origin) if step.knob.is_default() => origin.name(),
        Some(_) => "house rule",
        None => "scenario",
    }
}

fn sheets(steps: &[Step]) -> Vec<Sheet> {
    let sheet = |name: &str, columns: [&str; 3], cells: &dyn Fn(&Step) -> [Cell; 3]| {
        let lead = |step: &Step| {
            [step.knob.path.as_str().into(), background::value(&step.knob), step.to.to_string().into()]
        };
        Sheet::new(
            name,
            [["path", "from", "to"], columns].concat(),
            steps.iter().map(|step| [lead(step), cells(step)].concat()),
        )
    };
    let marks = |step: &Step| [origin(step).into(), step.is_real.into(), (!step.breaches).into()];
    vec![
        sheet("sensitivity", ["difference", "low", "high"], &|step| bounds(step.difference.estimate())),
        sheet("steps", ["origin", "beyond_noise", "legal"], &marks),
    ]
}
