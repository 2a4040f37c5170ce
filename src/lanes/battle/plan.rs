//! A battle's numbers, as tables that lanes can read. A unit's `kind` is its index among its side's units.

use super::abilities::Program;
use super::morale_table::Morale;
use super::squad_table::{SquadTable, common_target};
use super::{bounds, size};
use crate::sampler::Thresholds;
use crate::vector::{ByKind, Lookup, Size};
use model::scenario::{
    Arm, Aura, BLEEDING, Battle, Concealment, Expr, Pool, STUNNED, Side, Squad, Stealth, Unit, Weapon,
};
use model::spec::{CoverMode, Effect, Occasion, Sixes, Stance, Targeting};
use rules::odds;

pub struct Plan<'a> {
    pub battle: &'a Battle,
    pub size: Size,
    pub distance: i32,
    pub sides: [SidePlan<'a>; 2],
    pub has_abilities: bool,
    /// The chance to stay hidden before the side has moved, and after.
    pub sneak: Option<(usize, Thresholds<1>)>,
    /// The pool and the action points of each copy of both sides.
    pub initiative: Vec<(Pool, i32)>,
    pub can_melee: bool,
    /// The round after which the rounds have run out, or a side has held out.
    pub last_round: i32,
    pub health_shift: u32,
    /// What it costs to tally battles and start new ones, in steps.
    pub patience: usize,
}

pub struct SidePlan<'a> {
    pub side: &'a Side,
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
    pub uses: ByKind,
    /// 1 for the units that the enemy attacks only when it can reach no other.
    pub sheltered: ByKind,
    pub reach: ByKind,
    pub special_range: ByKind,
    pub tier: ByKind,
    /// A unit's part of the enemy tiers that outmatch its side.
    pub outmatched_by: ByKind,
    /// Ranged defense by kind, then melee defense.
    pub defense: Lookup,
    pub attack_dr: ByKind,
    /// How its cover counts, if it has any.
    pub cover: Option<CoverMode>,
    pub arms: Arms,
    pub morale: Option<Morale>,
    pub abilities: Program,
    pub has: Has,
}

/// By arm: a unit's kind for its ranged weapon, plus an offset for each of the others.
pub struct Arms {
    pub melee: i32,
    pub special: i32,
    /// The unit's attack dice with the weapon's.
    pub dice: Lookup,
    pub defense_dr: Lookup,
    pub damage: Lookup,
    pub effect: Lookup,
    pub effect_hits: Lookup,
    /// More hits than this do no more damage.
    pub most_hits: i32,
}

/// The rules that a side is touched by. The kernel skips the others.
pub struct Has {
    pub moves: bool,
    /// Its moves can make a difference to the enemy's attacks.
    pub changing_gap: bool,
    pub screen: bool,
    /// Whom the enemy passes over differs from one attack to the next, so the keys cannot say it.
    pub changing_shelter: bool,
    pub special: bool,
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
    /// Either side has some.
    pub abilities: bool,
    /// Each side is one group, so the damage that one takes is the damage that the other deals.
    pub mirrored_damage: bool,
}

impl<'a> Plan<'a> {
    /// `None` for a battle that the lanes do not play.
    pub fn new(battle: &'a Battle) -> Option<Self> {
        if !size::supports(battle) {
            return None;
        }
        let ([a, b], can_melee) = (&battle.sides, battle.can_melee());
        let [of_a, of_b] = [0, 1].map(|side| Program::new(battle, side));
        Some(Self {
            battle,
            size: size::size(battle, of_a.largest.max(of_b.largest))?,
            distance: battle.field.widest_gap(),
            sides: [SidePlan::new(battle, 0, of_a, can_melee), SidePlan::new(battle, 1, of_b, can_melee)],
            has_abilities: battle.abilities().next().is_some(),
            sneak: battle.stealth.map(|stealth| (stealth.side, sneak(battle, stealth))),
            initiative: a
                .each_copy()
                .chain(b.each_copy())
                .map(|(_, unit)| (unit.initiative, unit.ap))
                .collect(),
            can_melee,
            last_round: [a, b]
                .into_iter()
                .flat_map(|side| side.goal.survive)
                .fold(battle.combat.max_rounds, i32::min),
            health_shift: ledger::battle::health_shift(battle),
            // Duels that start together stay in step, and then most steps can skip most rules.
            patience: if a.size() + b.size() == 2 { 8 } else { 3 + (a.size() + b.size()) as usize / 16 },
        })
    }
}

impl<'a> SidePlan<'a> {
    fn new(battle: &'a Battle, index: usize, abilities: Program, can_melee: bool) -> Self {
        let (side, enemy) = (&battle.sides[index], &battle.sides[1 - index]);
        let by_kind = |of: &dyn Fn(&Unit) -> i32| ByKind(side.units.iter().map(of).collect());
        let melee_defense = side.units.iter().filter(|_| can_melee).map(|unit| unit.melee_defense);
        let has = Has::new(battle, index);
        let moves = |unit: &Unit| match unit.speed {
            0 => 0,
            speed => unit.ap.min((battle.field.widest_gap() - unit.reach(false) + speed - 1) / speed),
        };
        Self {
            side,
            squads: SquadTable::new(battle, side),
            kinds: side.each_copy().map(|(kind, _)| kind as i32).collect(),
            sorting: sorting_network(side.size() as usize),
            too_few: side.goal.losses.map_or(0, |losses| (side.size() - losses).max(0)),
            protected: side.goal.protect.map(|group| group as i32),
            tiers: side.sum(|unit| unit.tier),
            group: by_kind(&|unit| unit.group as i32),
            health: by_kind(&|unit| unit.health),
            half_health: by_kind(&|unit| unit.health / 2),
            armor: by_kind(&|unit| unit.armor),
            soak: by_kind(&|unit| unit.soak),
            heal: by_kind(&|unit| unit.heal),
            ap: by_kind(&|unit| unit.ap),
            speed: by_kind(&|unit| unit.speed),
            moves_in_a_step: side.units.iter().map(moves).max().unwrap_or(0).min(4),
            uses: by_kind(&|unit| unit.specials.first().map_or(0, |special| special.uses)),
            sheltered: by_kind(&|unit| {
                let hunts_leaders = common_target(enemy) == Some(Targeting::Leader);
                (!has.changing_shelter && if unit.leads { has.screen } else { hunts_leaders }).into()
            }),
            reach: by_kind(&|unit| unit.reach(false)),
            special_range: by_kind(&|unit| unit.specials.first().map_or(0, |special| special.range)),
            tier: by_kind(&|unit| unit.tier),
            outmatched_by: by_kind(&|unit| unit.tier * battle.morale.odds),
            defense: side.units.iter().map(|unit| unit.ranged_defense).chain(melee_defense).collect(),
            attack_dr: by_kind(&|unit| unit.attack.dr),
            cover: has_cover(side).then_some(battle.cover_mode),
            arms: Arms::new(battle, side, enemy, can_melee, has.special),
            morale: Morale::new(battle, index, has.aura.morale),
            abilities,
            has,
        }
    }
}

impl Has {
    fn new(battle: &Battle, index: usize) -> Self {
        let (side, enemy) = (&battle.sides[index], &battle.sides[1 - index]);
        let conditions = bounds::conditions(battle, index);
        let bleeds = enemy.inflicts(Effect::Bleed) || conditions & BLEEDING != 0;
        let skips_armor = bounds::added(battle, 1 - index, Occasion::Attack).pierce.1 > 0
            || bounds::received(battle, index)
                .any(|it| it.wound != Expr::Number(0) || it.armor != Expr::Number(0));
        let any = |has: &dyn Fn(&Unit) -> bool| side.units.iter().any(has);
        let highest =
            |of: fn(&Aura) -> i32| side.units.iter().flat_map(|unit| &unit.auras).map(of).max().unwrap_or(0);
        let cover_is_a_face = battle.cover_mode == CoverMode::Face && has_cover(enemy);
        let other_dr = |unit: &Unit| {
            unit.attack.dr != 4 || unit.weapons().any(|weapon| unit.defense_dr + weapon.defense_dr != 4)
        };
        let moves = any(&|unit| unit.may_move() && side.squads[unit.squad].stance != Stance::Hold);
        let screen = side.squads.iter().any(Squad::has_screen);
        let reaches_all =
            |unit: &Unit| unit.reach(false) >= battle.field.widest_gap() && unit.specials.is_empty();
        let gap_matters = battle.can_melee()
            || battle.abilities().next().is_some()
            || !enemy.units.iter().all(reaches_all)
            || has_cover(side)
            || any(&|unit| unit.auras.iter().any(|aura| aura.radius.is_some()));
        Self {
            moves,
            changing_gap: moves && gap_matters,
            screen,
            changing_shelter: side.size() > 1
                && (screen && side.squads.len() > 1 || common_target(enemy).is_none()),
            special: any(&|unit| !unit.specials.is_empty()),
            effects: any(&|unit| unit.weapons().any(|weapon| weapon.effect != Effect::None)),
            bleeds,
            is_stunned: enemy.inflicts(Effect::Stun) || conditions & STUNNED != 0,
            separate_armor: (bleeds || skips_armor) && any(&|unit| unit.armor > 0),
            soak: any(&|unit| unit.soak > 0),
            losses: any(&|unit| unit.morale.loss_dr > 0),
            odds: any(&|unit| unit.morale.odds_dr > 0),
            aura: Aura {
                attack: highest(|a| a.attack),
                defense: highest(|a| a.defense),
                morale: highest(|a| a.morale),
                radius: None,
            },
            only_coins: battle.dice.sixes == Sixes::Normal && !cover_is_a_face && !any(&other_dr),
            abilities: battle.abilities().next().is_some(),
            mirrored_damage: side.groups.len() == 1 && enemy.groups.len() == 1,
        }
    }
}

impl Arms {
    fn new(battle: &Battle, side: &Side, enemy: &Side, can_melee: bool, has_special: bool) -> Self {
        let arms = |present: bool, of: fn(&Unit) -> Option<Weapon>| {
            side.units.iter().filter(move |_| present).map(move |unit| (unit, of(unit).unwrap_or_default()))
        };
        let all = arms(true, |unit| unit.ranged)
            .chain(arms(can_melee, |unit| Some(*unit.weapon(Arm::Melee))))
            .chain(arms(has_special, |unit| unit.specials.first().copied()));
        let by_arm =
            |of: fn(&Unit, Weapon) -> i32| all.clone().map(|(unit, weapon)| of(unit, weapon)).collect();
        let (kinds, per_hit) = (side.units.len() as i32, battle.combat.damage_per_hit.max(1));
        let toughest = enemy.units.iter().map(|unit| unit.health + unit.armor + unit.soak).max().unwrap_or(0);
        Self {
            melee: kinds,
            special: if can_melee { 2 * kinds } else { kinds },
            dice: by_arm(|unit, weapon| unit.attack_dice(&weapon)),
            defense_dr: by_arm(|unit, weapon| unit.defense_dr + weapon.defense_dr),
            damage: by_arm(|_, weapon| weapon.damage),
            effect: by_arm(|_, weapon| weapon.effect as i32),
            effect_hits: by_arm(|_, weapon| weapon.effect_hits),
            most_hits: (toughest + per_hit - 1) / per_hit,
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

fn has_cover(side: &Side) -> bool {
    side.squads.iter().any(|squad| squad.cover > 0)
}

fn sneak(battle: &Battle, stealth: Stealth) -> Thresholds<1> {
    let ([sneak, spot], sixes) = (battle.stealth_pools(stealth.side, |_, _| true), battle.dice.sixes);
    let with = |dice: i32| {
        let sneak = odds::successes(Pool::new(sneak.dice + dice, sneak.dr), sixes);
        odds::net_hits(&sneak, &odds::successes(spot, sixes))[1..].iter().sum()
    };
    let concealed = match stealth.concealment {
        Concealment::Dice(dice) => with(dice),
        Concealment::Full => 1.0,
    };
    Thresholds::new(&[[concealed], [with(0)]])
}
