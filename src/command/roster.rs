//! The units of a file, for the commands that play each against every other.

use super::{Context, Options, background};
use crate::engine::{Effort, Engine};
use crate::input::Draft;
use crate::model::{Node, Place, Result, Spec};
use crate::report::{Block, thousands};
use crate::stats::Measure;
use crate::study::{Arena, Settings};
use std::path::Path;

pub struct Roster {
    pub arena: Arena,
    /// Two or more, all of them legal.
    pub ids: Vec<String>,
    tree: Node,
}

impl Roster {
    /// The units that are `wanted`, or else all of the file's own. There may be `most` of them.
    pub fn load(
        context: &mut Context,
        file: &Path,
        wanted: &[String],
        most: usize,
        options: &Options,
    ) -> Result<Self> {
        let draft = context.draft(file, options)?;
        Self::of(context, draft, wanted, most, options)
    }

    /// The same, of a file that has been read.
    pub fn of(
        context: &mut Context,
        draft: Draft,
        wanted: &[String],
        most: usize,
        options: &Options,
    ) -> Result<Self> {
        let (spec, mut diagnostics) = Spec::read(&draft.tree);
        let own: Vec<_> = spec.units.0.keys().filter(|id| !draft.borrowed.contains(*id)).cloned().collect();
        let mut ids = match (wanted, &own[..]) {
            ([], []) => spec.units.0.keys().cloned().collect(),
            ([], _) => own,
            _ => wanted.iter().map(|id| id.trim().to_string()).collect(),
        };
        ids.sort();
        ids.dedup();
        for id in &ids {
            let Some(unit) = diagnostics.keep(spec.unit(id, &Place::named("--units"))) else { continue };
            diagnostics.append(spec.breaches_of(unit));
            diagnostics.keep(spec.profile(unit));
        }
        if ids.len() < 2 && !diagnostics.has_errors() {
            let message = format!(
                "it takes at least two units to compare, and there {}",
                ["are none", "is one"][ids.len()]
            );
            let help = if wanted.is_empty() { "describe more under [units]" } else { "name more in --units" };
            diagnostics.error(&spec.place, message, help);
        } else if ids.len() > most {
            let message = format!("there are {} units to compare, and the limit is {most}", ids.len());
            diagnostics.error(&spec.place, message, "choose some with --units");
        }
        if !diagnostics.has_errors() {
            context.frontend.warn(&diagnostics);
        }
        let settings =
            Settings { engine: options.engine.unwrap_or(Engine::Auto), precision: options.precision };
        diagnostics.or(Self { arena: Arena::new(&spec, settings), ids, tree: draft.tree })
    }

    /// What its charts say that they are of.
    pub fn subtitle(&self) -> String {
        format!("{} · {} paces apart", self.arena.spec.name, self.arena.spec.field.distance)
    }

    /// How these scores were come by, in a sentence or two.
    pub fn method<'a>(&self, scores: impl IntoIterator<Item = &'a Measure>) -> Block {
        let (method, distance) = (self.arena.method, self.arena.spec.field.distance);
        let seats = if self.arena.seats_are_alike() {
            ""
        } else {
            ", and each force takes both sides' places in turn"
        };
        let effort = match method.effort {
            Effort::Trials(trials) => format!("from {} trials", thousands(trials)),
            Effort::Precision(precision) => format!("played to a precision of {precision}"),
        };
        let source = match scores.into_iter().all(|score| score.trials == 0) {
            true => "The scores are exact.".into(),
            false => format!("A score with a ± (its 95% interval) is {effort}, seed {}.", method.seed),
        };
        Block::Text(format!(
            "Fights start {distance} paces apart{seats}. A score is wins plus half the draws. {source}"
        ))
    }

    pub fn background(&self, command: &str) -> Vec<Block> {
        let spec = &self.arena.spec;
        let units: Vec<_> = self.ids.iter().map(|id| &spec.units.0[id]).collect();
        [
            vec![Block::Heading("What this rests on".into())],
            background::profiles(spec, &units),
            vec![background::house_rules(&self.tree)],
            background::repeat(command, [spec.seed]),
        ]
        .concat()
    }
}
