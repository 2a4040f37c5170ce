//! A battle's numbers, as tables that lanes can read. A unit's `kind` is its index among its side's units.

use super::abilities::{MarkTable, Memory, Program};
use super::arms::Arms;
use super::morale_table::Morale;
use super::slots::{Slot, SlotTable};
use super::sneak::Sneak;
use super::squad_table::{SquadTable, common_target};
use super::{bounds, size};
use crate::Refusal;
use crate::vector::{ByKind, Size};
use model::SideId;
use model::scenario::{
    Aura, BLEEDING, Battle, Decision, Expr, Field, MapField, Pool, STUNNED, Side, Squad, Unit,
};
use model::spec::{CoverMode, Effect, Occasion, On, Reroll, Sixes, Stance, Targeting, Until};

pub struct Setup<'a> {
    pub battle: &'a Battle,
    pub size: Size,
    pub sides: [SideSetup<'a>; 2],
    /// It has abilities, further targets, saved attacks, squads that arrive later, a campaign's party or a map.
    pub is_rich: bool,
    pub has_start_triggers: bool,
    pub has_zones_to_take: bool,
    pub sneak: Option<Sneak>,
    /// The pool and the action points of each copy of both sides.
    pub initiative: Vec<(Pool, i32)>,
    pub can_melee: bool,
    /// The round after which the rounds have run out, or a side has held out.
    pub last_round: i32,
    pub health_shift: u32,
    /// What it costs to tally battles and start new ones, in steps.
    pub patience: usize,
}

pub struct SideSetup<'a> {
    pub side: &'a Side,
    pub map: Option<&'a MapField>,
    /// From where it starts to where the enemy does. On a map, no gap is as wide.
    pub distance: i32,
    pub squads: SquadTable,
    /// The kind of each copy, and the pairs of rows to compare so that they end up sorted.
    pub kinds: Vec<i32>,
    pub sorting: Vec<(usize, usize)>,
    /// It has lost once no more than this many are in the fight, or one of this group is not.
    pub too_few: i32,
    pub protected: Option<i32>,
    pub tiers: i32,
    pub group: ByKind,
    pub health: ByKind,
    pub half_health: ByKind,
    pub armor: ByKind,
    pub soak: ByKind,
    pub heal: ByKind,
    pub ap: ByKind,
    pub speed: ByKind,
    /// As many as a unit may need in a turn, up to a few. Any more wait for the next step.
    pub moves_in_a_step: i32,
    /// The round in which it is due, or below 0 if it is summoned.
    pub arrives: ByKind,
    /// 1 where it is there from the start, and has `start` triggers.
    pub starts: ByKind,
    /// By event, 1 where it has triggers, and how many copies do.
    pub answering: [(ByKind, i32); On::ALL.len()],
    /// How many copies can be summoned.
    pub summoned: i32,
    /// 1 for the units that the enemy attacks only when it can reach no other.
    pub sheltered: ByKind,
    /// Held to the field, and as a plan reads it.
    pub reach: ByKind,
    pub full_reach: ByKind,
    /// The gap at which it stops, where a number is all that its plan says of moving. Otherwise below 0.
    pub stop: ByKind,
    pub tier: ByKind,
    /// A unit's part of the enemy tiers that outmatch its side.
    pub outmatched_by: ByKind,
    pub ranged_defense: ByKind,
    pub melee_defense: ByKind,
    pub attack_dr: ByKind,
    /// How its cover counts, if it has any.
    pub cover: Option<CoverMode>,
    pub arms: Arms,
    pub morale: Option<Morale>,
    pub abilities: Program,
    pub marks: MarkTable,
    pub memory: Memory,
    pub slots: SlotTable,
    /// The health plus armor with which a unit left the fight, where anything asks.
    pub remains: Option<Slot>,
    pub has: Has,
}

/// The rules that a side is touched by. The kernel skips the others.
pub struct Has {
    pub moves: bool,
    /// Its moves can make a difference to the enemy's attacks.
    pub changing_gap: bool,
    /// Something may come between two of its moves.
    pub eventful_moves: bool,
    /// Some of its units have a fixed stop; and some work out whether to move or to attack.
    pub stops: bool,
    pub deliberates: bool,
    /// A plan of either side has a formula, which may read the rows.
    pub formulas: bool,
    pub arrivals: bool,
    pub stealth: bool,
    pub screen: bool,
    /// Whom the enemy passes over differs from one attack to the next, so the keys cannot say it.
    pub changing_shelter: bool,
    pub blasts: bool,
    pub spending_weapons: bool,
    /// Some counter has entries.
    pub acting_counters: bool,
    /// Some condition ends at its giver's turn.
    pub gifts: bool,
    pub is_taunted: bool,
    /// Something may happen to others when one of its units leaves the fight.
    pub aftermath: bool,
    pub effects: bool,
    pub bleeds: bool,
    pub is_stunned: bool,
    /// It can have armor while it lacks health. Otherwise their sum tells both.
    pub separate_armor: bool,
    pub soak: bool,
    pub losses: bool,
    pub odds: bool,
    pub aura: Aura,
    /// Every die of its attacks, and against them, is a coin.
    pub only_coins: bool,
    /// The battle is rich.
    pub rich_rules: bool,
    /// Each side is one group, so the damage that one takes is the damage that the other deals.
    pub mirrored_damage: bool,
}

impl<'a> Setup<'a> {
    /// With a party, side `a`'s first squad comes as a campaign has left it.
    pub fn new(battle: &'a Battle, has_party: bool) -> Result<Self, Refusal> {
        let ([a, b], marks) = (&battle.sides, SideId::BOTH.map(|side| MarkTable::new(battle, side)));
        let size = size::size(battle, &marks)?;
        let sides = SideId::BOTH.map(|side| SideSetup::new(battle, side, &marks, has_party));
        Ok(Self {
            battle,
            size: size.max(size::holding(sides[0].abilities.largest.max(sides[1].abilities.largest))?),
            is_rich: sides[0].has.rich_rules,
            has_start_triggers: sides.iter().any(|side| side.abilities.answers(On::Start)),
            has_zones_to_take: battle.sides.iter().any(|side| side.goal.take.is_some()),
            sides,
            sneak: battle.stealth.map(|stealth| Sneak::new(battle, stealth, has_party)),
            initiative: a
                .each_copy()
                .chain(b.each_copy())
                .map(|(_, unit)| (unit.initiative, unit.ap))
                .collect(),
            can_melee: battle.can_melee(),
            last_round: [a, b]
                .into_iter()
                .flat_map(|side| side.goal.survive)
                .fold(battle.combat.max_rounds, i32::min),
            health_shift: ledger::battle::health_shift(battle),
            // Duels that start together stay in step, and then most steps can skip most rules.
            patience: if battle.size() == 2 { 8 } else { 3 + battle.size() as usize / 16 },
        })
    }
}

impl<'a> SideSetup<'a> {
    fn new(battle: &'a Battle, index: SideId, marks: &[MarkTable; 2], has_party: bool) -> Self {
        let (side, enemy) = (&battle.sides[index], &battle.sides[index.other()]);
        let by_kind = |of: &dyn Fn(&Unit) -> i32| ByKind(side.units.iter().map(of).collect());
        let (distance, has) = (battle.field.widest_gap(), Has::new(battle, index, has_party));
        let mut slots = SlotTable::default();
        let arms = Arms::new(battle, index, &mut slots);
        let abilities = Program::new(battle, index, marks, &arms, &mut slots);
        let keeps_remains = has_party && index == SideId::A
            || battle.memory.revives
            || battle.memory.heeds_allies
            || Program::reads_remains(battle, index);
        let arrives = |unit: &Unit| {
            if unit.is_summoned {
                -1
            } else {
                side.squads[unit.squad].arrives.min(battle.combat.max_rounds + 1)
            }
        };
        let moves = |unit: &Unit| match unit.speed {
            0 => 0,
            speed => unit.ap.min((distance - unit.least_gap() + speed - 1) / speed),
        };
        Self {
            side,
            map: if let Field::Map(field) = &battle.field { Some(field) } else { None },
            distance,
            squads: SquadTable::new(battle, side),
            kinds: side.each_copy().map(|(kind, _)| kind as i32).collect(),
            sorting: sorting_network(side.size() as usize),
            too_few: side.goal.losses.map_or(0, |losses| (side.fielded() - losses).max(0)),
            protected: side.goal.protect.map(|group| group as i32),
            tiers: side.sum(|unit| unit.tier),
            group: by_kind(&|unit| unit.group as i32),
            health: by_kind(&|unit| unit.health),
            half_health: by_kind(&|unit| unit.health / 2),
            armor: by_kind(&|unit| unit.armor),
            soak: by_kind(&|unit| unit.soak),
            heal: by_kind(&|unit| unit.heal.min(unit.health)),
            ap: by_kind(&|unit| unit.ap),
            speed: by_kind(&|unit| bounds::speed(battle, unit)),
            moves_in_a_step: side.units.iter().map(moves).max().unwrap_or(0).min(4),
            arrives: by_kind(&arrives),
            starts: by_kind(&|unit| (unit.answers(On::Start) && arrives(unit) == 0).into()),
            answering: std::array::from_fn(|on| {
                let answers = |unit: &Unit| unit.answers(On::ALL[on]).into();
                if has.rich_rules { (by_kind(&answers), side.sum(answers)) } else { (ByKind::default(), 0) }
            }),
            summoned: side.size() - side.fielded(),
            sheltered: by_kind(&|unit| {
                let hunts_leaders = common_target(enemy) == Some(Targeting::Leader) && !has.screen;
                (!has.changing_shelter && if unit.leads { has.screen } else { hunts_leaders }).into()
            }),
            reach: by_kind(&|unit| unit.reach(false).min(distance)),
            full_reach: by_kind(&|unit| unit.reach(false)),
            stop: by_kind(&|unit| fixed_stop(unit).map_or(-1, |gap| gap.min(distance))),
            tier: by_kind(&|unit| unit.tier),
            outmatched_by: by_kind(&|unit| unit.tier * battle.morale.odds),
            ranged_defense: by_kind(&|unit| unit.ranged_defense),
            melee_defense: by_kind(&|unit| unit.melee_defense),
            attack_dr: by_kind(&|unit| unit.attack.dr),
            cover: (bounds::cover(battle, index) > 0).then_some(battle.cover_mode),
            arms,
            morale: Morale::new(battle, index, has.aura.morale),
            abilities,
            marks: marks[index].clone(),
            memory: Memory::new(battle, index, &marks[index], &mut slots),
            remains: keeps_remains.then(|| slots.add(&side.units)),
            slots,
            has,
        }
    }
}

impl Has {
    fn new(battle: &Battle, index: SideId, has_party: bool) -> Self {
        let (side, enemy) = (&battle.sides[index], &battle.sides[index.other()]);
        let conditions = bounds::conditions(battle, index);
        let bleeds = enemy.inflicts(Effect::Bleed) || conditions & BLEEDING != 0;
        let skips_armor = bounds::added(battle, index.other(), Occasion::Attack).pierce.1 > 0
            || bounds::received(battle, index).iter().any(|it| it.potential().separates_armor);
        let any = |has: &dyn Fn(&Unit) -> bool| side.units.iter().any(has);
        let highest =
            |of: fn(&Aura) -> i32| side.units.iter().flat_map(|unit| &unit.auras).map(of).max().unwrap_or(0);
        let cover_is_a_face =
            battle.cover_mode == CoverMode::Face && bounds::cover(battle, index.other()) > 0;
        let other_dr = |unit: &Unit| {
            unit.attack.dr != 4 || unit.weapons().any(|weapon| unit.defense_dr + weapon.defense_dr != 4)
        };
        let is_on_map = battle.field.map().is_some();
        let moves = is_on_map
            || battle.memory.pushes
            || any(&|unit| unit.may_move() && unit.plan.stance != Stance::Hold);
        let gifts = battle.conditions.until[Until::GiverTurn as usize] != 0;
        let is_taunted = |side| bounds::conditions(battle, side) & battle.conditions.must_attack != 0;
        let screen = side.squads.iter().any(Squad::has_screen);
        let reaches_all =
            |unit: &Unit| unit.reach(false) >= battle.field.widest_gap() && unit.specials.is_empty();
        let arrivals =
            |side: &Side| side.squads.iter().any(|squad| squad.arrives > 0) || side.fielded() < side.size();
        let blasts = |unit: &Unit| unit.weapons().any(|weapon| weapon.further_targets > 0);
        let prefers =
            |unit: &Unit| unit.plan.formula(Decision::Prefer).is_some() || !unit.plan.saved.is_empty();
        let formulas = battle
            .units()
            .any(|unit| unit.plan.all_formulas().count() > usize::from(fixed_stop(unit).is_some()));
        let deliberates = |unit: &Unit| {
            let moving = [Decision::AdvanceIf, Decision::AttackIf, Decision::Bait, Decision::MedkitIf];
            moving.into_iter().any(|decision| unit.plan.formula(decision).is_some())
                || unit.plan.formula(Decision::CloseTo).is_some() && fixed_stop(unit).is_none()
                || !unit.plan.saved.is_empty()
        };
        let rich_rules = has_party
            || is_on_map
            || battle.sides.iter().any(arrivals)
            || battle.memory.moved
            || battle.memory.paces
            || battle
                .units()
                .any(|unit| unit.abilities.is_some() || !unit.plan.saved.is_empty() || blasts(unit));
        let changes_dice = |side: &Side, occasion: Occasion| {
            let mut modifiers = side.abilities().flat_map(|it| &it.modifiers[occasion as usize]);
            modifiers.any(|it| it.adjustment.dr != Expr::Number(0) || it.adjustment.reroll != Reroll::None)
        };
        let gap_matters = battle.can_melee()
            || rich_rules
            || battle.units().any(|unit| !unit.plan.formulas.is_empty())
            || !enemy.units.iter().all(reaches_all)
            || bounds::cover(battle, index) > 0
            || any(&|unit| unit.auras.iter().any(|aura| aura.radius.is_some()));
        Self {
            moves,
            changing_gap: moves && gap_matters,
            eventful_moves: arrivals(enemy)
                || any(&|unit| unit.has_speed_modifiers() || !unit.own_actions().is_empty())
                || any(&|unit| (0..unit.specials.len()).any(|slot| unit.terms(slot).is_some()))
                || enemy.units.iter().any(|unit| unit.answers(On::EnemyMoves)),
            stops: any(&|unit| fixed_stop(unit).is_some()),
            deliberates: any(&deliberates),
            formulas,
            arrivals: arrivals(side),
            stealth: battle.stealth.is_some_and(|stealth| stealth.side == index),
            screen,
            changing_shelter: side.size() > 1
                && (is_on_map
                    || screen && (side.squads.len() > 1 || side.fielded() < side.size())
                    || is_taunted(index.other())
                    || common_target(enemy).is_none()
                    || enemy.units.iter().any(prefers)),
            blasts: any(&blasts),
            spending_weapons: side.abilities().flat_map(|it| &it.arms).any(|terms| !terms.spend.is_empty()),
            acting_counters: battle.counters.iter().any(|counter| counter.bit != 0),
            gifts,
            is_taunted: is_taunted(index),
            aftermath: gifts
                || battle.memory.revives
                || any(&|unit| unit.is_summoned || unit.answers(On::AllyDown)),
            effects: any(&|unit| unit.weapons().any(|weapon| weapon.effect != Effect::None)),
            bleeds,
            is_stunned: enemy.inflicts(Effect::Stun) || conditions & STUNNED != 0,
            separate_armor: (bleeds || skips_armor || has_party && index == SideId::A)
                && any(&|unit| unit.armor > 0),
            soak: any(&|unit| unit.soak > 0),
            losses: any(&|unit| unit.morale.loss_dr > 0),
            odds: any(&|unit| unit.morale.odds_dr > 0),
            aura: Aura {
                attack: highest(|a| a.attack),
                defense: highest(|a| a.defense),
                morale: highest(|a| a.morale),
                radius: None,
            },
            only_coins: battle.dice.sixes == Sixes::Normal
                && !cover_is_a_face
                && !any(&other_dr)
                && !changes_dice(side, Occasion::Attack)
                && !changes_dice(enemy, Occasion::Defense),
            rich_rules,
            mirrored_damage: side.groups.len() == 1 && enemy.groups.len() == 1,
        }
    }
}

/// Batcher's merge exchange: the same comparisons sort any order, so all lanes can make them together.
fn sorting_network(size: usize) -> Vec<(usize, usize)> {
    let halvings =
        |from: usize| std::iter::successors(Some(from), |gap| Some(gap / 2)).take_while(|gap| *gap > 0);
    let (top, mut pairs) = (size.next_power_of_two() / 2, Vec::new());
    for bit in halvings(top) {
        let merges = halvings(top).take_while(|span| *span > bit).map(|span| (span - bit, bit));
        for (gap, wanted) in [(bit, 0)].into_iter().chain(merges) {
            pairs.extend((0..size - gap).filter(|row| row & bit == wanted).map(|row| (row, row + gap)));
        }
    }
    pairs
}

/// A `close_to` that can stand in for its reach: it is within that, and nothing keeps the unit from getting there.
fn fixed_stop(unit: &Unit) -> Option<i32> {
    let Expr::Number(gap) = *unit.plan.formula(Decision::CloseTo)? else { return None };
    (gap <= unit.reach(false) && unit.speed > 0 && !unit.has_speed_modifiers()).then_some(gap)
}
