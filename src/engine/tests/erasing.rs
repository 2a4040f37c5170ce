//! What resolving erases cannot matter. The engines all play the erased battle, so they would agree
//! on a wrong figure.

use super::invent::{self, Sort};
use super::{Engine, Scenario, measures, play, read};
use model::SideId;
use model::spec::Targeting;
use rayon::prelude::*;

#[test]
fn the_same_dice_give_the_same_fights_before_and_after() {
    for sort in
        [Sort::Duel, Sort::Skirmish, Sort::GiftedDuel, Sort::Melee, Sort::Wings, Sort::PlannedSkirmish]
    {
        (0..400).into_par_iter().for_each(|seed| {
            let (erased, keys) = invent::scenario(sort, seed);
            let mut whole = read(&keys).unerased_battle().unwrap();
            if !whole.is_plain() {
                return assert!(
                    erased == Scenario::Battle(Box::new(whole)),
                    "{sort:?} {seed} was not left whole"
                );
            }
            // Picking the only enemy would use up random bits, and put all later dice out of step.
            for side in SideId::BOTH {
                if whole.sides[side.other()].size() == 1 {
                    whole.sides[side].units.iter_mut().for_each(|unit| unit.plan.target = Targeting::Weakest);
                }
            }
            // Intervals may differ, since erasing can make it plain that an ending cannot happen.
            let [before, after] = [Scenario::Battle(Box::new(whole)), erased].map(|scenario| {
                let measures = measures(&play(&scenario, Engine::Dice, 100, seed).unwrap());
                Vec::from_iter(measures.into_iter().map(|(name, measure)| (name, measure.value)))
            });
            assert!(before == after, "{sort:?} {seed}:\n{}", toml::to_string(&keys).unwrap());
        });
    }
}
