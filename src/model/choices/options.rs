//! What one kind of unit can choose among. Sensible play has the habits of a competent player, and smart play
//! an expert's tricks as well.

use super::{Choice, Kind, Setting, SidePlan, Template};
use crate::SideId;
use crate::formula::Property;
use crate::scenario::{Battle, Decision, Entry, Expr, Freedom, OwnAction, PlanKey, Side, Unit};
use crate::spec::{At, CORE_CONDITIONS, Occasion, Play, Stance, Targeting, To};
use indexmap::IndexSet;
use std::sync::Arc;

/// Only so many of a side's groups are singled out, and only so many are put in an order.
const MOST_GROUPS: usize = 12;
const LONGEST_ORDER: usize = 3;
const LONGEST_GAUGE: i32 = 50;

const CLOSE_TO: PlanKey = PlanKey::Formula(Decision::CloseTo);
const ADVANCE_IF: PlanKey = PlanKey::Formula(Decision::AdvanceIf);
const PREFER: PlanKey = PlanKey::Formula(Decision::Prefer);

const CAN_STRIKE: &str = "nearest - reach <= speed * (actions - 1)";

/// Keys that change together. One without a choice goes back to the fixed list.
pub type Edit = Vec<(PlanKey, Option<Choice>)>;

pub struct Options<'a> {
    battle: &'a Battle,
    side: SideId,
    kind: &'a Kind,
    unit: &'a Unit,
    freedom: &'a Freedom,
    plan: &'a SidePlan,
    tricks: bool,
    /// Each with whether it is tried only for the whole side.
    found: Vec<(Edit, bool)>,
}

fn choice(setting: Setting, words: impl Into<String>) -> Choice {
    Choice { setting, words: words.into() }
}

fn formula(text: impl Into<String>, words: impl Into<String>) -> Choice {
    naming(Vec::new(), text, words)
}

fn naming(names: Vec<Property>, text: impl Into<String>, words: impl Into<String>) -> Choice {
    choice(Setting::Formula(Template { text: text.into(), names }), words)
}

fn groups(side: &Side) -> Vec<Property> {
    let ids = side.groups.iter().map(|(id, _)| Property::Id(id.clone()));
    ids.take(if side.groups.len() > 1 { MOST_GROUPS } else { 0 }).collect()
}

impl<'a> Options<'a> {
    /// `unit` is the index of one of the kind's units.
    pub fn all(
        battle: &'a Battle,
        side: SideId,
        kind: &'a Kind,
        unit: usize,
        plan: &'a SidePlan,
        tricks: bool,
    ) -> Vec<(Edit, bool)> {
        let unit = &battle.sides[side].units[unit];
        let Some(freedom) = &unit.freedom else { return Vec::new() };
        let mut options = Self { battle, side, kind, unit, freedom, plan, tricks, found: Vec::new() };
        if unit.may_move() && unit.plan.stance != Stance::Hold && battle.field.widest_gap() > 0 {
            options.add_moves();
        }
        if options.enemy().size() > 1 {
            options.add_targets();
        }
        options.add_spending();
        options.add_orders();
        if options.knows_tricks() && battle.stealth.is_some_and(|stealth| stealth.side == side) {
            for last in [1, 2, 3, 5] {
                let words = format!("holds its fire while hidden, until round {}", last + 1);
                options.add(
                    PlanKey::Formula(Decision::AttackIf),
                    formula(format!("not hidden or round > {last}"), words),
                );
            }
        }
        let chosen = plan.keys().filter(|(own, _)| own == kind);
        options.found.extend(chosen.map(|(_, key)| (vec![(key.clone(), None)], false)));
        options.found
    }

    fn knows_tricks(&self) -> bool {
        self.tricks && self.freedom.play == Play::Smart
    }

    fn enemy(&self) -> &'a Side {
        &self.battle.sides[self.side.other()]
    }

    fn chosen(&self, key: PlanKey) -> Option<&'a Choice> {
        self.plan.get(&(self.kind.clone(), key))
    }

    fn add(&mut self, key: PlanKey, choice: Choice) {
        self.add_edit(vec![(key, Some(choice))], false);
    }

    fn add_edit(&mut self, edit: Edit, is_for_all: bool) {
        if edit.iter().all(|(key, _)| self.freedom.allows(key)) {
            self.found.push((edit, is_for_all));
        }
    }

    fn add_moves(&mut self) {
        let (unit, is_on_map) = (self.unit, self.battle.field.map().is_some());
        let (reach, distance) = (unit.reach(true), self.battle.field.widest_gap());
        let closes = formula("0", "closes to melee");
        if reach > 0 {
            self.add(CLOSE_TO, closes.clone());
        }
        let mut gaps = IndexSet::<i32>::from_iter(
            unit.own_actions().iter().filter(|it| it.at == At::Enemy).map(|it| it.range),
        );
        gaps.extend(unit.ranged.iter().chain(&unit.specials).map(|weapon| weapon.range));
        gaps.extend([reach / 2, reach / 4].into_iter().filter(|_| self.knows_tricks()));
        for gap in gaps.into_iter().filter(|gap| (1..reach.min(distance)).contains(gap)) {
            self.add(CLOSE_TO, formula(gap.to_string(), format!("closes to a gap of {gap} before it fires")));
        }
        let is_armed_twice = unit.has_melee_weapon() && unit.ranged.is_some();
        if is_armed_twice && !unit.specials.is_empty() && self.freedom.allows(&CLOSE_TO) {
            let charges = choice(Setting::Stance(Stance::Charge), "closes to melee, and never fires its gun");
            self.add(PlanKey::Stance, charges);
        }
        let must_advance = is_on_map || unit.reach(false) < distance || self.chosen(CLOSE_TO).is_some();
        for (index, wait) in self.waits().into_iter().enumerate().filter(|_| must_advance) {
            if reach > 0 && index == 2 {
                self.add_edit(vec![(CLOSE_TO, Some(closes.clone())), (ADVANCE_IF, Some(wait.clone()))], true);
            }
            self.add(ADVANCE_IF, wait);
        }
        if is_on_map {
            self.add_routes();
        } else if self.knows_tricks() {
            self.add_feints();
        }
    }

    fn waits(&self) -> Vec<Choice> {
        let mut waits = vec![
            ("0".to_string(), "lets the enemy come".to_string()),
            ("threatened".into(), "advances only while an enemy can attack it".into()),
            (CAN_STRIKE.into(), "advances only when it can attack in the same turn".into()),
        ];
        if self.knows_tricks() {
            waits.push((
                format!("threatened or {CAN_STRIKE}"),
                "advances only when it can be attacked, or can attack in the same turn".into(),
            ));
            waits.push((
                "nearest - reach <= speed * actions".into(),
                "waits while the enemy is over a turn's move away".into(),
            ));
            waits.push((
                "not moved or nearest > reach".into(),
                "moves at most once a turn while it has somebody to attack".into(),
            ));
            waits.extend([1, 2, 3, 5].map(|last| {
                (format!("round > {last}"), format!("lets the enemy come, until round {}", last + 1))
            }));
        }
        let must_attack = self.freedom.play != Play::Smart && is_attacker(self.battle, self.side);
        let waits = waits.into_iter().map(|(text, words)| match &*text {
            _ if !must_attack => formula(text, words),
            "0" => formula("stalled", words + ", until the fight stalls"),
            _ => formula(format!("stalled or {text}"), words + ", until the fight stalls"),
        });
        waits.collect()
    }

    fn add_routes(&mut self) {
        let rushes = (
            PlanKey::Stance,
            Some(choice(Setting::Stance(Stance::Rush), "hurries to its zone before it attacks")),
        );
        let goals = self.battle.sides.iter().filter_map(|side| Some(side.goal.take?.zone));
        let all = self.battle.field.map().into_iter().flat_map(|map| map.zones()).map(|zone| zone.name);
        let knows_tricks = self.knows_tricks();
        for zone in goals.chain(all.filter(|_| knows_tricks)).collect::<IndexSet<_>>() {
            let goes = (PlanKey::GoesTo, Some(choice(Setting::Zone(zone), format!("makes for zone {zone}"))));
            self.add_edit(vec![goes.clone()], false);
            self.add_edit(vec![goes, rushes.clone()], false);
        }
        if self.unit.plan.goes_to.is_some() {
            self.add_edit(vec![rushes], false);
        }
        if self.unit.reach(true) > 0 {
            self.add(
                PlanKey::Stance,
                choice(Setting::Stance(Stance::Cautious), "moves into cover before it fires"),
            );
        }
    }

    /// On the line: stopping just short of danger, and bait.
    fn add_feints(&mut self) {
        let threats = |with_move: bool| {
            let run = |unit: &Unit| unit.speed * (unit.ap - 1).max(0) * i32::from(with_move);
            self.enemy().units.iter().map(|unit| unit.reach(true) + run(unit) + 1).max().unwrap_or(0)
        };
        let gaps = IndexSet::from([threats(false), threats(true)]);
        for gap in gaps
            .into_iter()
            .filter(|gap| (self.unit.reach(true) + 1..=self.battle.field.widest_gap()).contains(gap))
        {
            let text = format!("max(reach, {gap} * (nearest >= {gap} and not {CAN_STRIKE}))");
            self.add(CLOSE_TO, formula(text, format!("stops at a gap of {gap}, unless it can strike first")));
        }
        let has_allies = self.battle.sides[self.side].size() > 1;
        for paces in [1, 2, 4].into_iter().filter(|_| has_allies) {
            let words = format!(
                "steps {paces} pace{} ahead as bait if nobody is out in front",
                if paces > 1 { "s" } else { "" }
            );
            let bait = PlanKey::Formula(Decision::Bait);
            self.add(bait.clone(), formula(paces.to_string(), &words));
            for last in [1, 3] {
                let text = format!("{paces} * (round <= {last})");
                self.add(bait.clone(), formula(text, format!("{words}, until round {}", last + 1)));
            }
        }
    }

    fn add_targets(&mut self) {
        let (enemy, is_for_all) = (self.enemy(), !self.knows_tricks());
        let mut others = vec![
            (PlanKey::Target, choice(Setting::Target(Targeting::Random), "attacks an enemy at random")),
            (PREFER, formula("-gap", "attacks the nearest enemy")),
            (
                PREFER,
                formula(
                    "other.health_left + other.armor_left",
                    "attacks the enemy with the most health and armor",
                ),
            ),
        ];
        if enemy.units.iter().any(|unit| unit.leads) {
            others.push((
                PlanKey::Target,
                choice(Setting::Target(Targeting::Leader), "attacks a leader when it can"),
            ));
        }
        let own = self.battle.sides[self.side].abilities().flat_map(|abilities| abilities.entries());
        let given = own
            .filter(|entry| matches!(entry.to, To::Other | To::Enemies))
            .fold(0, |all, it| all | it.effects.apply);
        for name in self.conditions(given) {
            others.push((PREFER, naming(vec![name], "other.NAME", "attacks an enemy that is NAME first")));
        }
        let first = match self.chosen(PREFER).map(|choice| &choice.setting) {
            Some(Setting::Formula(Template { text, names })) if !text.starts_with('-') => &names[..],
            _ => &[],
        };
        let first = Vec::from_iter(first.iter().filter(|name| matches!(name, Property::Id(_))).cloned());
        for group in groups(enemy) {
            self.add(PREFER, in_order(vec![group.clone()]));
            if enemy.groups.len() > 2 {
                others.push((PREFER, naming(vec![group.clone()], "-other.NAME", "attacks NAME last")));
            }
            if (1..LONGEST_ORDER.min(enemy.groups.len() - 1)).contains(&first.len())
                && !first.contains(&group)
            {
                others.push((PREFER, in_order([&first[..], std::slice::from_ref(&group)].concat())));
                others.push((PREFER, in_order([&[group], &first[..]].concat())));
            }
        }
        if self.unit.weapons().any(|weapon| weapon.further_targets > 0) {
            self.add(PREFER, formula("crowd", "attacks where it catches the most"));
        }
        others.into_iter().for_each(|(key, choice)| self.add_edit(vec![(key, Some(choice))], is_for_all));
    }

    fn add_spending(&mut self) {
        let own = &self.battle.sides[self.side];
        if own.squads[self.unit.squad].medkits > 0 {
            let moments = [
                ("0", "never uses a medkit"),
                ("wounds * 4 >= health * 3", "uses a medkit only at a quarter of its health"),
                (
                    "wounds >= max(1, min(heal, health / 2))",
                    "uses a medkit as soon as little of it is wasted",
                ),
                (
                    "nearest > reach and (bleeding or wounds * 3 >= health)",
                    "uses a medkit only when it has nobody to attack",
                ),
            ];
            moments.into_iter().for_each(|(text, words)| {
                self.add(PlanKey::Formula(Decision::MedkitIf), formula(text, words))
            });
        }
        let mut uses = IndexSet::<(Arc<str>, Choice)>::new();
        for (item, weapon) in self.freedom.specials.iter().zip(&self.unit.specials) {
            let mut moments = vec![formula(
                "other.health_left * 2 > other.health",
                "only on an enemy with over half its health",
            )];
            moments.extend(self.moments(At::Enemy, weapon.further_targets > 0));
            uses.extend(moments.into_iter().map(|choice| (item.clone(), choice)));
        }
        for action in self.unit.own_actions().iter().filter(|action| action.entry.test != Expr::Number(0)) {
            let item = &own.labels[action.entry.source.label].id;
            uses.extend(self.moments_of(action).into_iter().map(|choice| (item.clone(), choice)));
        }
        for (occasion, modifiers) in
            self.unit.abilities.iter().flat_map(|it| Occasion::ALL.into_iter().zip(&it.modifiers))
        {
            for label in
                modifiers.iter().filter(|it| !it.spend.is_empty()).map(|it| &own.labels[it.source.label])
            {
                let moments = self.moments_to_spend(occasion).into_iter().filter(|_| label.group.is_some());
                uses.extend(moments.map(|choice| (label.id.clone(), choice)));
            }
        }
        uses.into_iter().for_each(|(item, choice)| self.add(PlanKey::Use(item), choice));
    }

    /// When anything may be worth spending.
    fn moments(&self, at: At, spreads: bool) -> Vec<Choice> {
        let mut moments =
            vec![formula("0", "never"), formula("nearest > reach", "only when it has nobody else to attack")];
        if self.knows_tricks() {
            moments.push(formula("nearest == 0", "only in melee"));
            moments.push(formula("actions > 1", "only when it has an action left to follow"));
            moments.extend(
                [2, 4].map(|round| formula(format!("round >= {round}"), format!("only from round {round}"))),
            );
        }
        for least in [2, 3].into_iter().filter(|_| spreads) {
            moments
                .push(formula(format!("crowd >= {least}"), format!("only when it catches {least} or more")));
        }
        if at != At::Holder && (self.knows_tricks() || at != At::Ally) {
            let groups = groups(&self.battle.sides[self.side.other_if(at == At::Enemy)]);
            moments.extend(
                groups.into_iter().map(|group| naming(vec![group], "other.NAME", "on nobody but NAME")),
            );
        }
        moments
    }

    /// When a modifier may be worth what it spends.
    fn moments_to_spend(&self, occasion: Occasion) -> Vec<Choice> {
        let mut moments = vec![
            formula("0", "never"),
            formula("gap == 0", "only in melee"),
            formula("gap > 0", "only at range"),
            formula("wounds > 0", "only when it is wounded"),
            formula("wounds * 2 >= health", "only when it is down to half health"),
        ];
        if occasion == Occasion::Attack {
            moments.push(formula("other.wounds > 0", "only against an enemy that is wounded"));
        }
        let against = |group| naming(vec![group], "other.NAME", "against nobody but NAME");
        moments.extend(groups(self.enemy()).into_iter().map(against));
        moments
    }

    /// For an action that changes or spends the holder's own counters, such as reloading or venting.
    fn moments_by_counters(&self, entry: &Entry) -> Vec<Choice> {
        let changed = entry.effects.add.iter().chain(&entry.effects.set).filter(|_| entry.to == To::Holder);
        let mut moments = Vec::new();
        for counter in IndexSet::<usize>::from_iter(changed.chain(&entry.spend).map(|(counter, _)| *counter))
        {
            let name = || vec![Property::Counter(self.battle.counters[counter].id.clone())];
            if entry.spend.iter().all(|(spent, _)| *spent != counter) {
                moments.push(naming(name(), "NAME == 0", "only when it has no NAME"));
                moments.push(naming(
                    name(),
                    "NAME == 0 or nearest > reach",
                    "only when it has no NAME, or nobody to attack",
                ));
            }
            let most = self.unit.gauges[counter].most;
            // A counter without a `most` of its own is seldom high.
            let levels =
                if most > LONGEST_GAUGE { [2, 3, 4, 6, 10] } else { [2, 3, most / 2 + 1, most - 1, most] };
            for least in IndexSet::from(levels).into_iter().filter(|it| (2..=most).contains(it)) {
                moments.push(naming(
                    name(),
                    format!("NAME >= {least}"),
                    format!("only while its NAME is {least} or more"),
                ));
            }
        }
        moments
    }

    fn moments_of(&self, OwnAction { entry, at, .. }: &OwnAction) -> Vec<Choice> {
        let mut moments = self.moments(*at, entry.to.is_area());
        moments.extend(self.moments_by_counters(entry));
        moments.push(formula("nearest <= reach", "only when it has an enemy within reach"));
        moments.push(formula("actions == 1", "only with the last action of its turn"));
        if *at != At::Enemy {
            moments.push(formula("threatened", "only when an enemy can attack it"));
        }
        let (other, whom) =
            if entry.to == To::Other { ("other.", "on one that is") } else { ("", "when it is") };
        if *at != At::Fallen && entry.effects.potential().restores {
            moments.push(formula(format!("{other}wounds > 0"), format!("only {whom} wounded")));
            moments.push(formula(
                format!("{other}wounds * 2 >= {other}health"),
                format!("only {whom} down to half health"),
            ));
            moments.push(formula(
                format!("{other}wounds * 4 >= {other}health * 3"),
                format!("only {whom} down to a quarter of its health"),
            ));
        }
        for name in self.conditions(entry.effects.apply).take(1) {
            moments.push(naming(vec![name], format!("not {other}NAME"), format!("only {whom} not yet NAME")));
        }
        moments
    }

    fn add_orders(&mut self) {
        let squad = &self.battle.sides[self.side].squads[self.unit.squad];
        for order in squad.orders.iter().filter(|_| self.unit.leads) {
            self.add(
                PlanKey::Tactic,
                choice(Setting::Order(order.tactic), format!("orders {}", order.tactic)),
            );
        }
    }

    /// The scenario's own conditions among a set.
    fn conditions(&self, set: u64) -> impl Iterator<Item = Property> + use<'a> {
        let ids = self.battle.conditions.ids.iter().zip(CORE_CONDITIONS.len()..);
        ids.filter(move |(_, bit)| set >> bit & 1 != 0)
            .map(|(id, _)| Property::Condition(id.clone()))
            .take(LONGEST_ORDER)
    }
}

/// It attacks these groups first, in this order.
fn in_order(groups: Vec<Property>) -> Choice {
    let terms = (0..groups.len()).map(|at| match groups.len() - at {
        1 => format!("other.NAME{at}"),
        weight => format!("other.NAME{at} * {weight}"),
    });
    let then = String::from_iter((1..groups.len()).map(|at| format!(", then NAME{at}")));
    let text = Vec::from_iter(terms).join(" + ");
    naming(groups, text, format!("attacks NAME0 first{then}"))
}

/// Whether the side may not wait once the fight has stalled.
fn is_attacker(battle: &Battle, side: SideId) -> bool {
    let reasons = |side: SideId| {
        let (own, enemy) = (&battle.sides[side], &battle.sides[side.other()]);
        let holds = |unit: &Unit| unit.plan.stance == Stance::Hold;
        let cover = |side: &Side| side.squads.iter().map(|squad| squad.cover).min();
        [
            own.goal.take.is_some() || enemy.goal.survive.is_some(),
            enemy.units.iter().all(holds),
            enemy.units.iter().any(holds),
            battle.field.map().is_none() && cover(own) < cover(enemy),
        ]
    };
    let mut both = reasons(side).into_iter().zip(reasons(side.other()));
    both.find(|(own, other)| *own || *other).is_none_or(|(own, _)| own)
}
