//! From a spec to a scenario. Studies do this millions of times, so it parses no text.

mod battle;
mod campaign;
mod check;
mod cost;
mod infiltration;
mod legality;
mod profile;
mod team;

use super::spec::Kind;
use super::{Diagnostic, Diagnostics, Result, Scenario, Spec};
pub use legality::Budget;
pub use profile::{Profile, Slots};

impl Spec {
    /// The scenario to play. An illegal build does not stop it: [`Spec::breaches`] finds those.
    pub fn resolve(&self) -> Result<Scenario> {
        let mut scenario = self.resolve_main()?;
        if let Scenario::Infiltration(infiltration) = &mut scenario {
            infiltration::add_battles(self, infiltration)
                .map_err(|diagnostics| diagnostics.placed_at(&self.place))?;
        }
        Ok(scenario)
    }

    /// Resolves a spec that was read with these faults, and adds those that this finds.
    pub fn resolve_after(&self, diagnostics: &mut Diagnostics) -> Option<Scenario> {
        let misread = diagnostics.has_errors();
        let mut found = Diagnostics::default();
        let scenario = found.keep(self.resolve());
        // What the file as a whole seems to lack is most likely there, under a key that was misread.
        found.0.retain(|diagnostic| !misread || diagnostic.place.has_lines());
        diagnostics.append(found);
        scenario
    }

    /// As much of the scenario as its main figure needs: an infiltration lacks the battles that follow it.
    pub fn resolve_main(&self) -> Result<Scenario> {
        let scenario = match self.kind {
            Some(Kind::Battle) => battle::resolve(self).map(|battle| Scenario::Battle(Box::new(battle))),
            Some(Kind::Check) => check::resolve(self).map(Scenario::Check),
            Some(Kind::Infiltration) => infiltration::resolve(self).map(Scenario::Infiltration),
            Some(Kind::Campaign) => campaign::resolve(self).map(|it| Scenario::Campaign(Box::new(it))),
            None => {
                let help = "add kind = \"battle\", \"check\", \"infiltration\" or \"campaign\" at the top, \
                    or use `ifsim league` on a file of units";
                Err(Diagnostic::error(
                    &self.place,
                    "this file has no `kind`, so there is nothing to play",
                    help,
                )
                .into())
            }
        };
        scenario.map_err(|diagnostics| diagnostics.placed_at(&self.place))
    }
}
