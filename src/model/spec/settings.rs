//! The settings table: every rule that a scenario may change, with its bounds, default and origin.

use super::{Formulas, Talents};
use crate::keys::Origin::{Assumed, Book, Reading, Shadowrun};
use crate::keys::{Key, Scope, choice, dice, dr, formula, key, table, whole};
use crate::{Formula, limits};

choice! {
    pub enum Sixes { Normal = "normal", Double = "double", Explode = "explode" }
    pub enum Botch { Confirm = "confirm", MostOnes = "most-ones", HalfOnes = "half-ones" }
    pub enum Armor { Ablative = "ablative", Soak = "soak" }
    pub enum CoverMode { Dice = "dice", Face = "face", Successes = "successes" }
    pub enum Defender { Random = "random", Best = "best", Worst = "worst" }
    pub enum SensorChoice { Best = "best", Random = "random" }
}

impl Botch {
    /// The fewest of a pool's dice that must show 1 for the roll to glitch.
    pub fn ones_to_glitch(self, dice: i32) -> i32 {
        if self == Self::HalfOnes { (dice.max(1) + 1) / 2 } else { dice.max(0) / 2 + 1 }
    }
}

table! {
    pub struct Rules as "a group of settings" {
        /// The point budgets. Each may be a formula of `tier`.
        build: BuildRules = key(),
        /// The talents. A scenario may add its own.
        talents: Talents = key(),
        /// How a unit's pools and numbers follow from its stats.
        formulas: Formulas = key(),
        /// The Difficulty Ratings. Each may be a formula of the unit that rolls.
        dr: Drs = key(),
        /// How dice are read.
        dice: DiceRules = key(),
        /// Damage, armor and the length of a battle.
        combat: CombatRules = key(),
        /// What cover is worth.
        cover: CoverRules = key(),
        /// When units check morale.
        morale: MoraleRules = key(),
        /// Leaders and their orders.
        squad: SquadRules = key(),
        /// The infiltration rule.
        infiltration: InfiltrationRules = key(),
    }

    pub struct BuildRules as "a setting" {
        /// Points to spend on the attributes.
        attribute_points: Formula = formula(Scope::Tier, limits::STAT).or(12).from(Book),
        /// The least in each attribute.
        attribute_min: Formula = formula(Scope::Tier, limits::STAT).or(2).from(Book),
        /// The most in each attribute.
        attribute_max: Formula = formula(Scope::Tier, limits::STAT).or(6).from(Book),
        /// Points to spend on the talents.
        talent_points: Formula = formula(Scope::Tier, limits::STAT).or(15).from(Book),
        /// The most in each talent.
        talent_max: Formula = formula(Scope::Tier, limits::STAT).or(5).from(Book),
        /// The most that a unit's equipment and abilities may cost; no limit if left out.
        gear_points: Option<Formula> = formula(Scope::Tier, limits::AMOUNT).from(Assumed),
    }

    pub struct Drs as "a setting" {
        /// DR of an attack.
        attack: Formula = dr().or(4).from(Book),
        /// DR of a defense; a formula of the attacker.
        defense: Formula = dr().or(4).from(Book),
        /// DR to stay hidden.
        sneak: Formula = dr().or(4).from(Assumed),
        /// DR to spot a hidden side.
        spot: Formula = dr().or(4).from(Assumed),
        /// DR of the initiative roll.
        initiative: Formula = dr().or(4).from(Assumed),
        /// DR to give an order.
        command: Formula = dr().or(5).from(Assumed),
        /// DR of a morale check after a heavy wound.
        morale_wound: Formula = dr().or(5).from(Assumed),
        /// DR of a morale check after an ally goes down.
        morale_loss: Formula = dr().or(4).from(Assumed),
        /// DR of a morale check when outmatched.
        morale_odds: Formula = dr().or(5).from(Assumed),
        /// DR for a shaken unit to rally.
        morale_rally: Formula = dr().or(5).from(Assumed),
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub struct DiceRules as "a setting" {
        /// A six is one success, or two (double), or rolls one more die (explode).
        sixes: Sixes = key().or("normal").from(Book),
        /// A roll without successes is botched if one more die shows 1 (confirm), or if most or half of its dice do.
        botch: Botch = key().or("confirm").from(Assumed),
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub struct CombatRules as "a setting" {
        /// Damage for each hit.
        damage_per_hit: i32 = whole(0, limits::DAMAGE).or(1).from(Assumed),
        /// Armor takes damage first and wears out (ablative), or comes off every attack (soak).
        armor: Armor = key().or("ablative").from(Reading),
        /// Dice added to a hidden unit's first attack.
        surprise_dice: i32 = dice().or(2).from(Assumed),
        /// Health that a bleeding unit loses each turn.
        bleed: i32 = whole(0, limits::DAMAGE).or(1).from(Assumed),
        /// Whether a unit with no melee weapon uses its ranged one at gap 0.
        point_blank: bool = key().or(false).from(Assumed),
        /// Rounds after which a battle is a draw.
        max_rounds: i32 = whole(1, limits::ROUNDS).or(50).from(Assumed),
    }

    pub struct CoverRules as "a setting" {
        /// The bonus of light cover.
        light: i32 = dice().or(1).from(Book),
        /// The bonus of heavy cover.
        heavy: i32 = dice().or(2).from(Book),
        /// The bonus adds defense dice, lowers the defense DR (face), or adds successes.
        mode: CoverMode = key().or("dice").from(Reading),
        /// Sneak dice added by light cover.
        light_concealment: i32 = dice().or(1).from(Assumed),
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub struct MoraleRules as "a setting" {
        /// Whether units check morale at all.
        enabled: bool = key().or(true).from(Assumed),
        /// Successes that a morale check needs.
        need: i32 = whole(1, limits::DICE).or(1).from(Assumed),
        /// The percentage of full health that one attack must take to force a check.
        wound_percent: i32 = whole(0, 1000).or(33).from(Assumed),
        /// A side is outmatched by this many times its own tiers.
        odds: i32 = whole(1, 1000).or(3).from(Assumed),
        /// Dice that a shaken unit loses.
        shaken_dice: i32 = dice().or(1).from(Assumed),
    }

    pub struct SquadRules as "a setting" {
        /// The lowest tier of a leader.
        leader_min_tier: i32 = whole(0, 5).or(2).from(Book),
        /// The highest tier of a member.
        member_max_tier: i32 = whole(0, 5).or(2).from(Book),
        /// Morale dice that a leader gives its members; a formula of the leader.
        morale_dice: Formula = formula(Scope::Profile, limits::DICE).or("leadership / 2").from(Assumed),
        /// Defense dice that a leader gives its members; a formula of the leader.
        defense_dice: Formula = formula(Scope::Profile, limits::DICE).or("leadership / 3").from(Assumed),
        /// Whether members within reach keep attacks off their leader.
        screen: bool = key().or(true).from(Assumed),
        /// Successes that an order needs.
        need: i32 = whole(1, limits::DICE).or(2).from(Assumed),
        /// Actions that an order costs.
        order_cost: i32 = whole(0, limits::ACTIONS).or(0).from(Assumed),
        /// Attack dice added by a flank order.
        flank_dice: i32 = dice().or(2).from(Assumed),
        /// Attack dice that a suppress order takes from the enemy.
        suppress_dice: i32 = dice().or(2).from(Assumed),
        /// Damage added by an assault order.
        assault_damage: i32 = whole(0, limits::DAMAGE).or(2).from(Assumed),
    }

    pub struct InfiltrationRules as "a setting" {
        /// DR of every roll in an infiltration.
        dr: Formula = Key { scope: Scope::Vars, ..dr() }.or(5).from(Shadowrun),
        /// Initiative that each pass costs.
        pass_cost: i32 = whole(1, limits::INITIATIVE).or(10).from(Shadowrun),
        /// Each infiltrator with less stealth than this costs the team a box.
        weak_pool: i32 = dice().or(10).from(Book),
        /// A target gets a box for every so many units.
        units_per_box: i32 = whole(1, 10_000).or(5).from(Book),
        /// A target's boxes for each covered plane.
        boxes_per_plane: i32 = whole(0, limits::BOXES).or(2).from(Book),
        /// The most dice that support can give; the book has no cap.
        max_support_dice: i32 = whole(0, 10_000).or(99).from(Book),
        /// Who defends against a sensor: anyone in its purview, the best or the worst.
        defender: Defender = key().or("random").from(Reading),
        /// Which sensor the target uses: its best, or any.
        sensor: SensorChoice = key().or("best").from(Assumed),
        /// Rounds after which an infiltration is a stalemate.
        max_rounds: i32 = whole(1, limits::ROUNDS).or(50).from(Assumed),
    }
}
