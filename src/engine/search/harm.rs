//! What each unit's attack does to each enemy. It is measured by attacking, so any ability counts.

use crate::block::Scorer;
use crate::scalar::Draws;
use crate::{Control, Result};
use model::SideId;
use model::scenario::{Battle, Field, Harm, Unit};
use rules::Phase;
use rules::battle::{Action, State, View, advance, apply};

const ATTACKS: i32 = 128;
/// The most pairs of kinds, times the units whose state each attack copies.
const MOST_WORK: usize = 100_000;

pub fn measure(battle: &Battle, seed: u64, control: &Control) -> Result<[Harm; 2]> {
    let kinds = battle.sides.each_ref().map(|side| side.units.len());
    if kinds[0] * kinds[1] * battle.size() as usize > MOST_WORK {
        return Ok(Default::default());
    }
    let ranges =
        [(0, false), (1, false), (1, true)].map(|(gap, is_covered)| firing_range(battle, gap, is_covered));
    let mut attacks = SideId::BOTH.map(|side| vec![vec![[0; 3]; kinds[side.other()]]; kinds[side]]);
    for (way, range) in ranges.iter().enumerate() {
        let (mut table, mut start) = (Draws::new(seed, Scorer::new(range, control)), State::new(range));
        advance(range, &mut start, &mut table);
        let mut state = start.clone();
        let mut attack = |side: SideId, unit: &Unit, enemy: &Unit| {
            let (who, target) = (start.copies(side, unit).start, start.copies(side.other(), enemy).start);
            let (view, [attacker, before]) =
                (View { battle: range, state: &start }, [who, target].map(|it| start.fighters[it]));
            let gap = view.gap(&attacker, &before);
            // It leaves its special attacks out, which are soon spent.
            let usual = view.specials(who).find(|(arm, range)| {
                unit.weapon(*arm).uses == 0 && (unit.weapon(*arm).least_gap..=*range).contains(&gap)
            });
            let (arm, reach) = usual.unwrap_or((view.plain_arm(who, gap), unit.reach(false)));
            if gap > reach || !attacker.fights() || !before.fights() {
                return 0;
            }
            state.clone_from(&start);
            (state.phase, state.round, state.turn, state.actions) =
                (Phase::Playing, 1, attacker.rank.into(), 2);
            apply(range, &mut state, Action::Attack { target, arm }, &mut table);
            (before.health + before.armor - state.fighters[target].health - state.fighters[target].armor)
                .max(0)
        };
        for (side, rows) in SideId::BOTH.into_iter().zip(&mut attacks) {
            for (unit, row) in range.sides[side].units.iter().zip(rows) {
                control.check()?;
                for (enemy, cell) in range.sides[side.other()].units.iter().zip(row) {
                    cell[way] = (0..ATTACKS).map(|_| attack(side, unit, enemy)).sum::<i32>() / (ATTACKS / 16);
                }
            }
        }
    }
    let turn = |side: SideId| {
        let of = |(unit, row): (&Unit, &Vec<[i32; 3]>)| {
            let mean = row.iter().map(|[melee, ranged, _]| melee.max(ranged) / row.len() as i32).sum::<i32>();
            1 + unit.ap * mean
        };
        battle.sides[side].units.iter().zip(&attacks[side]).map(of).collect()
    };
    let turns: [Vec<i32>; 2] = [turn(SideId::A), turn(SideId::B)];
    let usual_turn =
        turns.iter().flatten().map(|harm| i64::from(*harm)).sum::<i64>() / (kinds[0] + kinds[1]) as i64;
    Ok(SideId::BOTH.map(|side| Harm {
        attack: attacks[side].clone(),
        taken: attacks[side.other()].clone(),
        turn: [turns[side].clone(), turns[side.other()].clone()],
        usual_turn: usual_turn as i32,
    }))
}

/// The same units, all there and in plain view, at this gap.
fn firing_range(battle: &Battle, gap: i32, is_covered: bool) -> Battle {
    let mut range = Battle { field: Field::Line { distance: gap }, stealth: None, ..battle.clone() };
    for squad in range.sides.iter_mut().flat_map(|side| &mut side.squads) {
        let cover = if let Field::Map(field) = &battle.field { field.cover[2] } else { squad.cover };
        (squad.arrives, squad.cover) = (0, cover * i32::from(is_covered));
    }
    range
}
