//! Where each ending of a stage leads.

use crate::scenario::{Exit, Next};
use crate::spec::{Kind, Stage};
use crate::{Advice, Diagnostic, Diagnostics, Placed, Result, Spec, did_you_mean};

/// For each outcome of a kind of game, its ending, and the one that stands in where `next` does not name that.
/// The first of those leads on by default.
fn endings(kind: Option<Kind>) -> &'static [[&'static str; 2]] {
    match kind {
        Some(Kind::Battle) => &[["win"; 2], ["loss"; 2], ["draw"; 2]],
        Some(Kind::Check) => &[
            ["enhanced_success", "success"],
            ["success"; 2],
            ["failure"; 2],
            ["critical_failure", "failure"],
        ],
        Some(Kind::Infiltration) => &[["goal"; 2], ["loud"; 2], ["retreat"; 2], ["stalemate"; 2]],
        // It has drawn an error, and leads on so that the stages after it draw none.
        Some(Kind::Campaign) | None => &[[""; 2]],
    }
}

/// A stage's exits, and the index of the one that each outcome takes.
pub fn exits(stages: &[Stage], index: usize, diagnostics: &mut Diagnostics) -> (Vec<Exit>, Vec<usize>) {
    let (stage, endings) = (&stages[index], endings(stages[index].spec.kind));
    let names = || endings.iter().map(|[ending, _]| *ending);
    for (ending, to) in stage.next.iter().filter(|_| endings.len() > 1) {
        if !names().any(|known| known == ending) {
            let kind = stage.spec.kind.unwrap_or_default();
            let message = format!("`{ending}` is not an ending of the {kind} `{}`", stage.name);
            diagnostics.error(&to.place, message, did_you_mean(ending, names()));
        }
    }
    let onward = if index + 1 < stages.len() { Next::Stage(index + 1) } else { Next::Success };
    let (mut exits, mut exit_of) = (Vec::<Exit>::new(), Vec::new());
    for &[own, broader] in endings {
        let ending = if stage.next.contains_key(own) { own } else { broader };
        if exits.last().is_none_or(|exit| exit.ending != ending) {
            let next = match stage.next.get(ending) {
                Some(name) => diagnostics.keep(destination(stages, index, name)).unwrap_or(onward),
                None if ending == endings[0][1] => onward,
                None => Next::Failure,
            };
            exits.push(Exit { ending, next });
        }
        exit_of.push(exits.len() - 1);
    }
    (exits, exit_of)
}

fn destination(stages: &[Stage], from: usize, name: &Placed<String>) -> Result<Next> {
    let (own, to) = (&stages[from].name, name.trim());
    let (message, help) = match (to, stages.iter().position(|stage| stage.name == to)) {
        ("success", _) => return Ok(Next::Success),
        ("failure", _) => return Ok(Next::Failure),
        (_, Some(index)) if index > from => return Ok(Next::Stage(index)),
        (_, Some(index)) => (
            match index == from {
                true => format!("`next` leads from `{own}` back to itself"),
                false => format!("`next` leads backwards, from `{own}` to `{to}`"),
            },
            format!(
                "it may lead only to a later stage: {}, or list a second try as a stage of its own",
                Advice::Reorder.or("reorder them")
            ),
        ),
        (_, None) => {
            let later = stages[from + 1..].iter().map(|stage| stage.name.as_str());
            let help = did_you_mean(to, later.chain(["success", "failure"]));
            (format!("`next` leads nowhere: there is no stage `{to}`"), help)
        }
    };
    Err(Diagnostic::error(&name.place, message, help).into())
}

impl Spec {
    /// Adds the warnings of each stage, and the stages that no run can get to.
    pub fn warn_of_stages(&self, warnings: &mut Diagnostics) {
        let stages = self.stages();
        let mut open = vec![Next::Stage(0)];
        for (index, stage) in stages.iter().enumerate() {
            warnings.append_new(stage.doubts.clone(), None);
            warnings.append_new(stage.spec.doubts(), Some(&format!("in the stage `{}`", stage.name)));
            if open.contains(&Next::Stage(index)) {
                open.extend(exits(stages, index, &mut Diagnostics::default()).0.iter().map(|exit| exit.next));
            } else {
                let message = format!("nothing leads to the stage `{}`, so it is never played", stage.name);
                warnings.warning(
                    &stage.place,
                    message,
                    "name it in the `next` of an earlier stage, or take it out",
                );
            }
        }
        if let Some(last) = stages.last().filter(|_| !open.contains(&Next::Success)) {
            let help = "let an ending lead to \"success\" in a `next`";
            warnings.warning(&last.place, "nothing leads to success, so this campaign always fails", help);
        }
    }
}
