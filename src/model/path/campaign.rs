//! A change to a campaign: to one of its stages, or to what it hands to all of them.

use super::{Change, Misfit};
use crate::keys::Field;
use crate::spec::{Keys, ListedStage};
use crate::stages::{INCLUDED, OF_THE_PARTY, is_handed_down};
use crate::{Diagnostic, Node, Value};

pub fn apply(campaign: &mut Node, steps: &[&str], change: &Change) -> Result<(), Diagnostic> {
    let names: Vec<_> = campaign.get("stages").into_iter().flat_map(Node::item_names).collect();
    match steps {
        ["stages", name, within @ ..] if !within.is_empty() => {
            let index = names.iter().position(|known| known == name);
            let index = index.ok_or_else(|| Misfit::unknown(steps, 1, &names).of(change))?;
            to_stage(campaign, index, within, change)
        }
        [table, ..] if is_handed_down(table) => to_all(campaign, steps, change),
        // The party may be of units that only the stages' files describe.
        ["party", ..] => {
            let mut whole = campaign.with_those_of_stages();
            whole.apply_within(steps, &Keys::shape(), change)?;
            campaign.remove("party");
            whole.remove("party").into_iter().for_each(|party| campaign.insert("party", party));
            Ok(())
        }
        _ => campaign.apply_within(steps, &Keys::shape(), change),
    }
}

fn to_stage(campaign: &mut Node, index: usize, steps: &[&str], change: &Change) -> Result<(), Diagnostic> {
    let mut whole = campaign.whole_stage(&campaign.stages()[index]);
    let stage = &mut campaign.stages_mut()[index];
    match steps {
        ["a", key, ..] if OF_THE_PARTY.contains(key) => {
            let help = "change it there, as in party.units.ID or party.medkits";
            Err(Misfit::new("in a stage, side a is the party", help).of(change))
        }
        _ if change.node.value == Value::Unset => {
            let of_its_files =
                stage.get_mut(INCLUDED).is_some_and(|included| included.unset(steps, 0).is_ok());
            stage.unset(steps, 0).or_else(|misfit| if of_its_files { Ok(()) } else { Err(misfit.of(change)) })
        }
        _ => {
            whole.apply_within(steps, &ListedStage::shape(), change)?;
            stage.copy_from(&whole, steps);
            Ok(())
        }
    }
}

/// The campaign's keys win over those of a stage's included files, which may be the only ones that it fits.
fn to_all(campaign: &mut Node, steps: &[&str], change: &Change) -> Result<(), Diagnostic> {
    let (owner, mut fits_a_stage) = (steps[..steps.len().min(2)].join("."), false);
    let mut misfit = None;
    for index in 0..campaign.stages().len() {
        let stage = &campaign.stages()[index];
        if stage.get(INCLUDED).is_none_or(|included| included.at(&owner).is_none()) {
            continue;
        }
        let mut handed = campaign.handed_to(stage);
        let Some(included) = campaign.stages_mut()[index].get_mut(INCLUDED) else { continue };
        if change.node.value == Value::Unset {
            fits_a_stage |= included.unset(steps, 0).is_ok();
        } else if let Err(error) = handed.apply_within(steps, &Keys::shape(), change) {
            misfit = Some(error);
        } else {
            included.copy_from(&handed, steps);
            fits_a_stage = true;
        }
    }
    match campaign.apply_within(steps, &Keys::shape(), change) {
        Err(_) if fits_a_stage => Ok(()),
        // A misspelt id may be that of something which only a stage has.
        Err(own) => {
            let of_any = campaign.with_those_of_stages().apply_within(steps, &Keys::shape(), change).err();
            Err(misfit.or(of_any).unwrap_or(own))
        }
        Ok(()) => Ok(()),
    }
}
