//! What a unit has from its squad, by its kind. A set of squads is a bit for each.

use crate::sampler::Thresholds;
use crate::vector::ByKind;
use model::scenario::{Battle, Leader, Side, Squad, Unit};
use model::spec::{Tactic, Targeting};
use rules::odds;

pub struct SquadTable {
    pub index: ByKind,
    /// Its squad's bit; the same for a leader alone; and for a member that screens one.
    pub bit: ByKind,
    pub leads: ByKind,
    pub screens: ByKind,
    /// The squads that have a leader, and the dice that their members get from it.
    pub led: i32,
    pub leader_defense: ByKind,
    pub leader_morale: ByKind,
    pub cover: ByKind,
    pub stance: ByKind,
    pub target: ByKind,
    /// The same, if all units choose alike.
    pub common_target: Option<Targeting>,
    pub hunts_leaders: bool,
    pub has_medkits: bool,
    /// By [`Tactic`]: the bit of the squads that are given it, and its dice or damage.
    pub orders: [Option<(ByKind, i32)>; Tactic::ALL.len()],
    pub command: Option<Command>,
}

pub struct Command {
    /// The bit of a leader that gives orders.
    pub gives: ByKind,
    pub cost: i32,
    /// By squad, the chance that its order holds.
    pub holds: Thresholds<1>,
}

impl SquadTable {
    pub fn new(battle: &Battle, side: &Side) -> Self {
        let by_kind = |of: &dyn Fn(&Unit, &Squad) -> i32| {
            ByKind(side.units.iter().map(|unit| of(unit, &side.squads[unit.squad])).collect())
        };
        let bit_if = |holds: &dyn Fn(&Unit, &Squad) -> bool| {
            by_kind(&|unit, squad| i32::from(holds(unit, squad)) << unit.squad)
        };
        let from_leader = |dice: fn(&Leader) -> i32| {
            by_kind(&|unit, squad| squad.leader.as_ref().filter(|_| unit.is_member()).map_or(0, dice))
        };
        // The rules give every squad's order the same cost, and a tactic the same amount.
        let orders = || side.squads.iter().filter_map(Squad::order);
        let chance = |squad: &Squad| {
            let Some(order) = squad.order() else { return [0.0] };
            [odds::successes(order.command, battle.dice.sixes).iter().skip(order.need as usize).sum()]
        };
        Self {
            index: by_kind(&|unit, _| unit.squad as i32),
            bit: bit_if(&|_, _| true),
            leads: bit_if(&|unit, _| unit.leads),
            screens: bit_if(&|unit, squad| unit.is_member() && squad.has_screen()),
            led: side.units.iter().map(|unit| i32::from(unit.leads) << unit.squad).sum(),
            leader_defense: from_leader(|leader| leader.defense_dice),
            leader_morale: from_leader(|leader| leader.morale_dice),
            cover: by_kind(&|_, squad| squad.cover),
            stance: by_kind(&|unit, _| unit.plan.stance as i32),
            target: by_kind(&|unit, _| unit.plan.target as i32),
            common_target: common_target(side),
            hunts_leaders: side.units.iter().any(|unit| unit.plan.target == Targeting::Leader),
            has_medkits: side.squads.iter().any(|squad| squad.medkits > 0),
            orders: std::array::from_fn(|tactic| {
                let amount = orders().find(|order| order.tactic as usize == tactic)?.amount;
                Some((
                    bit_if(&|_, squad| squad.order().is_some_and(|it| it.tactic as usize == tactic)),
                    amount,
                ))
            }),
            command: orders().next().map(|order| Command {
                gives: bit_if(&|unit, squad| unit.leads && squad.order().is_some()),
                cost: order.cost,
                holds: Thresholds::new(&Vec::from_iter(side.squads.iter().map(chance))),
            }),
        }
    }
}

pub fn common_target(side: &Side) -> Option<Targeting> {
    let first = side.units[0].plan.target;
    side.units.iter().all(|unit| unit.plan.target == first).then_some(first)
}
