//! The planes of an infiltration. One that is misspelt would be watched by nobody, or would see nobody.

use super::Keys;
use crate::{Diagnostics, did_you_mean};
use std::collections::BTreeSet;

const PLANES: [&str; 3] = ["physical", "matrix", "astral"];

/// Puts every plane into lower case, and refuses one that only the team names, or only the targets.
pub fn settle(keys: &mut Keys, diagnostics: &mut Diagnostics) {
    let plain = |plane: &str| plane.trim().to_lowercase();
    let (mut worked, mut watched) = (Vec::new(), Vec::new());
    for member in &mut keys.infiltrators {
        let member = &mut member.value;
        for rolls in [&mut member.hide, &mut member.act] {
            for (plane, roll) in std::mem::take(rolls) {
                let place = roll.0.pool.place.clone();
                if rolls.insert(plain(&plane), roll).is_some() {
                    diagnostics.error(&place, format!("the plane `{plane}` is given twice"), "keep one");
                }
                worked.push((plain(&plane), place));
            }
        }
    }
    for target in &mut keys.targets {
        let target = &mut target.value;
        target.objectives.iter_mut().for_each(|it| it.value.plane.value = plain(&it.plane));
        for plane in target.sensors.iter_mut().map(|sensor| &mut sensor.value.plane) {
            plane.value = plain(plane);
            watched.extend(plane.place.is_known().then(|| (plane.value.clone(), plane.place.clone())));
        }
    }
    let declared = Vec::from_iter(keys.planes.iter().map(|plane| plain(plane)));
    let sides = [(&watched, &worked, "no infiltrator works on"), (&worked, &watched, "no sensor watches")];
    // A file that holds only a team, or only targets, is checked where it is included.
    for (own, others, problem) in sides.into_iter().filter(|_| keys.kind.is_some()) {
        let mut known = BTreeSet::from(PLANES);
        known.extend(others.iter().map(|(plane, _)| plane).chain(&declared).map(String::as_str));
        let mut told = BTreeSet::new();
        for (plane, place) in own.iter().filter(|(plane, _)| !known.contains(&**plane) && told.insert(plane))
        {
            let help = did_you_mean(plane, known.iter().copied());
            let help = format!(
                "{help}{} If it is meant, write planes = [\"{plane}\"] at the top",
                if help.ends_with('?') { "" } else { "." }
            );
            diagnostics.error(place, format!("{problem} the plane `{plane}`"), help);
        }
    }
}
