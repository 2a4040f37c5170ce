//! Where runs go, from the top down: a bar for each stage, and ribbons as wide as their share of all runs.
//!
//! Each row is the whole width. From the left it holds the runs that have succeeded, those on their way to
//! a later stage, those that play this one, and those that have failed.

use super::axes::PAD;
use super::canvas::{Area, Canvas, Point};
use super::theme::{LABEL, NAME, PANEL, TICK};
use super::{FlowStage, Scale, ThemeColour};
use model::scenario::Next;
use plotters::style::text_anchor::HPos;
use stats::Estimate;

const BAR: f64 = 12.0;
const ROW: f64 = 74.0;
/// Parts ribbons of one colour that run side by side.
const GAP: f64 = 1.5;
const SUCCESS: ThemeColour = ThemeColour::Nth(0);
const FAILURE: ThemeColour = ThemeColour::Nth(1);

pub const LEGEND: [(&str, ThemeColour); 3] =
    [("Going on", ThemeColour::Muted), ("Success", SUCCESS), ("Failure", FAILURE)];

pub fn draw(canvas: &mut Canvas, area: Area, stages: &[FlowStage], success: Estimate) -> f64 {
    let say = |share: Estimate| Scale::Chance.label(share, None);
    let names: Vec<_> = stages.iter().map(|stage| PANEL.clip(&stage.name, 0.24 * area.width)).collect();
    let gutter = PANEL.widest(&names).max(TICK.width("100.0% get here")) + PAD;
    let plot = area.inset(gutter, 10.0, LABEL.width("100.0% fail") + PAD);
    let top = |row: usize| plot.top + ROW * row as f64;

    // The places of a row, from the left.
    let count = stages.len();
    let place = |next: Next| match next {
        Next::Success => 0,
        Next::Stage(stage) => count - stage,
        Next::Failure => count + 1,
    };
    let colour = |at: usize| match at {
        0 => SUCCESS,
        _ if at > count => FAILURE,
        _ => ThemeColour::Muted,
    };
    let start = |shares: &[f64], at: usize| shares[..at].iter().sum::<f64>();
    let mut shares = vec![0.0; count + 2];
    shares[count] = 1.0;
    let mut labels = Vec::new();
    for (row, (stage, name)) in stages.iter().zip(names).enumerate() {
        let (here, y) = (count - row, top(row));
        let mut exits: Vec<_> =
            stage.exits.iter().map(|(ending, share, next)| (ending, *share, place(*next))).collect();
        exits.sort_by_key(|(.., to)| *to);
        let mut below = shares.clone();
        below[here] = 0.0;
        exits.iter().for_each(|(_, share, to)| below[*to] += share);
        // Failures join their band on its left, and all others theirs on its right.
        let mut filled: Vec<_> = (0..count + 2).map(|at| start(&below, at)).collect();
        for at in (0..count + 2).filter(|at| *at != here && shares[*at] > 0.0) {
            let to = if at > count { filled[at] + below[at] - shares[at] } else { filled[at] };
            let (from, width) = (plot.x(start(&shares, at)), (shares[at] * plot.width - GAP).max(0.7));
            let mut outline = ribbon((from, y + BAR), (plot.x(to), y + ROW), width);
            outline.insert(0, (from, y));
            outline.extend([(from + width, y)]);
            canvas.polygon(outline, colour(at).rgb(), 0.3);
            filled[at] += if at > count { 0.0 } else { shares[at] };
        }
        let mut from = start(&shares, here);
        for (ending, share, to) in exits.into_iter().filter(|(_, share, _)| *share > 0.0) {
            let (ends, width) = ([plot.x(from), plot.x(filled[to])], (share * plot.width - GAP).max(0.7));
            canvas.polygon(ribbon((ends[0], y + BAR), (ends[1], y + ROW), width), colour(to).rgb(), 0.6);
            let text = format!("{ending} {:.0}%", 100.0 * share);
            let text = if share < 0.995 { text } else { ending.clone() };
            let text = [text, ending.clone()].into_iter().find(|text| NAME.width(text) + 6.0 <= width);
            labels.extend(text.map(|text| (text, (ends[0] + width / 2.0, y + BAR + 11.0))));
            (from, filled[to]) = (from + share, filled[to] + share);
        }
        let left = plot.x(start(&shares, here));
        let width = if shares[here] > 0.0 { (shares[here] * plot.width).max(1.5) } else { 0.0 };
        canvas.rect((left, y), (left + width, y + BAR), LABEL.colour);
        canvas.text(name, (area.left, y + BAR / 2.0), PANEL, HPos::Left);
        canvas.text(
            format!("{} get here", say(stage.reached)),
            (area.left, y + BAR / 2.0 + 16.0),
            TICK,
            HPos::Left,
        );
        if stage.failed.value > 0.0 {
            let text = format!("{} fail", say(stage.failed));
            canvas.text(text, (plot.right() + PAD, y + BAR / 2.0), LABEL, HPos::Left);
        }
        shares = below;
    }
    labels.into_iter().for_each(|(text, at)| canvas.text(text, at, NAME, HPos::Center));

    let (y, split) = (top(count), plot.x(success.value));
    canvas.rect((plot.left, y), (split, y + BAR), SUCCESS.rgb());
    canvas.rect((split, y), (plot.right(), y + BAR), FAILURE.rgb());
    let failure = Estimate { value: 1.0 - success.value, low: 1.0 - success.high, high: 1.0 - success.low };
    canvas.text(format!("Success {}", say(success)), (plot.left, y + BAR + 12.0), PANEL, HPos::Left);
    canvas.text(format!("Failure {}", say(failure)), (plot.right(), y + BAR + 12.0), PANEL, HPos::Right);
    y + BAR + 24.0
}

/// The outline of a band whose left edge bends from one point down to another.
fn ribbon(from: Point, to: Point, width: f64) -> Vec<Point> {
    const STEPS: u32 = 16;
    let edge = (0..=STEPS).map(|step| {
        let down = f64::from(step) / f64::from(STEPS);
        let across = down * down * (3.0 - 2.0 * down);
        (from.0 + (to.0 - from.0) * across, from.1 + (to.1 - from.1) * down)
    });
    edge.clone().chain(edge.rev().map(|(x, y)| (x + width, y))).collect()
}
