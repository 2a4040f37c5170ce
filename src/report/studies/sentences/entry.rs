//! A modifier, a trigger or an action as a sentence.

use super::formula::Speaker;
use model::formula::{Operator, Term};
use model::spec::{Amounts, At, Entry, EntryRoll, Modifier, Occasion, On, Reroll, To};
use model::{Formula, Placed, Spec, list};

/// "While it has lost half its health: +2 attack dice, -1 defense die."
pub fn modifier(spec: &Spec, modifier: &Modifier, is_of_weapon: bool) -> String {
    let other = match modifier.adjustments().map(|(occasion, _)| occasion).collect::<Vec<_>>()[..] {
        [Occasion::Attack] => "the target",
        [Occasion::Defense] => "the attacker",
        _ => "the enemy",
    };
    let (speaker, mut parts) = (Speaker { spec, other }, Vec::new());
    for (occasion, by) in modifier.adjustments() {
        let (one, many, roll, damage) = match occasion {
            Occasion::Attack => ("attack die", "attack dice", "attack", "damage"),
            Occasion::Defense => ("defense die", "defense dice", "defense", "soak"),
            Occasion::Morale => ("morale die", "morale dice", "", ""),
            Occasion::Ap => ("action a turn", "actions a turn", "", ""),
            Occasion::Speed => ("speed", "speed", "", ""),
        };
        let signed = |formula: Option<&Formula>, what: &str| {
            formula.map(|it| format!("{} {what}", speaker.signed(&it.term)))
        };
        let changes = [
            signed(by.amount, if by.amount.is_some_and(is_one) { one } else { many }),
            signed(by.dr, &format!("{roll} DR")),
            (by.reroll != Reroll::None).then(|| format!("rerolls {} on {roll}", by.reroll)),
            signed(by.damage, damage),
            signed(by.pierce, "pierce"),
        ];
        let with = if is_of_weapon && occasion == Occasion::Attack { " with this weapon" } else { "" };
        parts.push(changes.into_iter().flatten().collect::<Vec<_>>().join(", ") + with);
    }
    let changes = if parts.is_empty() { "no change".into() } else { parts.join(", ") };
    let changes = match spending(speaker, &modifier.spend) {
        Some(cost) => format!("{changes}, for {cost} each time"),
        None => changes,
    };
    match &modifier.r#if {
        Some(test) => format!("While {}: {changes}.", speaker.clause(&test.term)),
        None => format!("Always: {changes}."),
    }
}

/// A trigger or an action: its occasion and limits, and then what happens.
pub fn entry(spec: &Spec, entry: &Entry, is_of_weapon: bool) -> String {
    let (occasion, other) = occasion(entry, is_of_weapon);
    let speaker = Speaker { spec, other };
    let test = entry.r#if.as_ref().map(|test| format!("if {}", speaker.clause(&test.term)));
    let limits = [(entry.per_round, "round"), (entry.uses, "fight")].map(|(most, span)| {
        most.map(|most| match most {
            1 => format!("once a {span}"),
            2 => format!("twice a {span}"),
            _ => format!("{most} times a {span}"),
        })
    });
    let cost = spending(speaker, &entry.spend).map(|cost| format!("spending {cost}"));
    let lead: Vec<_> = [Some(occasion), cost, test].into_iter().chain(limits).flatten().collect();
    let roll = entry.roll.as_ref().map(|it| roll(speaker, it)).unwrap_or_default();
    format!("{}: {roll}{}.", lead.join(", "), effects(speaker, entry))
}

/// "1 ammo and 2 heat". `None` if nothing is spent.
pub fn spending(speaker: Speaker, amounts: &Amounts) -> Option<String> {
    let each = amounts
        .iter()
        .map(|(id, it)| format!("{} {}", speaker.quantity(&it.term), speaker.spec.counter_name(id)));
    (!amounts.is_empty()).then(|| list(each, "and"))
}

/// When it happens, and what the other unit is then called.
fn occasion(entry: &Entry, is_of_weapon: bool) -> (String, &'static str) {
    let attack = if is_of_weapon { "this weapon" } else { "its attack" };
    let range = if entry.range == 0 {
        "next to it".into()
    } else {
        format!("within {}", counted(entry.range, "pace"))
    };
    let action = |on: &str| {
        let cost = if entry.cost == 0 { "no action".into() } else { counted(entry.cost, "action") };
        if on.is_empty() { format!("For {cost}") } else { format!("For {cost}, on {on} {range}") }
    };
    match (entry.event(), entry.at) {
        (Some(On::Start), _) => ("As the fight begins".into(), ""),
        (Some(On::Turn), _) => ("At the start of its turn".into(), ""),
        (Some(On::Hit), _) => (format!("When {attack} hits"), "the target"),
        (Some(On::Miss), _) => (format!("When {attack} misses"), "the target"),
        (Some(On::Kill), _) => (format!("When {attack} puts an enemy down"), "the target"),
        (Some(On::Struck), _) => ("When an attack hits it".into(), "the attacker"),
        (Some(On::Evaded), _) => ("When an attack misses it".into(), "the attacker"),
        (Some(On::EnemyMoves), _) => ("When an enemy ends a move within its reach".into(), "that enemy"),
        (Some(On::Down), _) => ("When its health reaches 0".into(), ""),
        (Some(On::Attack), _) if is_of_weapon => ("After each attack with this weapon".into(), "the target"),
        (Some(On::Attack), _) => ("After each of its attacks".into(), "the target"),
        (Some(On::AllyAttacked), _) => (format!("When an ally {range} is attacked"), "the attacker"),
        (Some(On::AllyDown), _) => ("When an ally goes down".into(), "that ally"),
        (None, At::Fallen) => (action("a fallen ally"), "that ally"),
        (None, At::Holder) => (action(""), ""),
        (None, At::Ally) => (action("itself or an ally"), "that unit"),
        (None, At::Enemy) => (action("an enemy"), "that enemy"),
    }
}

fn roll(speaker: Speaker, roll: &EntryRoll) -> String {
    let [pool, dr, need] = [&roll.pool, &roll.dr, &roll.need].map(|it| speaker.quantity(&it.term));
    let against = roll.against.as_ref().map(|it| format!(" against {} dice", speaker.quantity(&it.term)));
    let (dice, successes) = (
        if is_one(&roll.pool) { "die" } else { "dice" },
        if is_one(&roll.need) { "success" } else { "successes" },
    );
    let net = if against.is_some() { "net " } else { "" };
    format!(
        "it rolls {pool} {dice} at DR {dr}{}, and with {need} {net}{successes} ",
        against.unwrap_or_default()
    )
}

fn effects(speaker: Speaker, entry: &Entry) -> String {
    let amount = |formula: &Option<Formula>, before: &str, after: &str| {
        formula
            .as_ref()
            .map(|it| format!("{before} {} {after}", speaker.quantity(&it.term)).trim_end().to_string())
    };
    let conditions = |ids: &[Placed<String>], verb: &str, conjunction: &str| {
        let names = ids.iter().map(|id| speaker.spec.condition_name(id));
        (!ids.is_empty()).then(|| format!("{verb} {}", list(names, conjunction)))
    };
    let counters = |amounts: &Amounts, say: &dyn Fn(String, &Term) -> String| {
        let each = amounts.iter().map(|(id, amount)| say(speaker.spec.counter_name(id), &amount.term));
        (!amounts.is_empty()).then(|| list(each, "and"))
    };
    let effects = [
        amount(&entry.damage, "takes", "damage"),
        amount(&entry.wound, "loses", "health"),
        amount(
            &entry.heal,
            if entry.at == At::Fallen && entry.recipients() == To::Other {
                "gets up with"
            } else {
                "regains"
            },
            "health",
        ),
        amount(&entry.armor, "regains", "armor"),
        conditions(&entry.remove, "is no longer", "or"),
        conditions(&entry.apply, "is now", "and"),
        counters(&entry.add, &|name, by| match negated(by) {
            Some(by) => format!("loses {} {name}", speaker.quantity(&by)),
            None => format!("gains {} {name}", speaker.quantity(by)),
        }),
        counters(&entry.set, &|name, to| format!("has its {name} set to {}", speaker.quantity(to))),
        entry.push.as_ref().map(|push| {
            let paces = if is_one(push) { "pace" } else { "paces" };
            match negated(&push.term) {
                Some(by) => format!("is pulled {} {paces} closer", speaker.quantity(&by)),
                None => format!("is pushed {} {paces} away", speaker.quantity(&push.term)),
            }
        }),
        amount(&entry.morale, "checks morale at DR", ""),
        amount(
            &entry.actions,
            "gets",
            if entry.actions.as_ref().is_some_and(is_one) { "more action" } else { "more actions" },
        ),
    ];
    let within = entry
        .radius
        .as_ref()
        .map(|radius| format!(" within {}", counted(**radius, "pace")))
        .unwrap_or_default();
    let who = match entry.recipients() {
        To::Holder => "it".into(),
        To::Other => speaker.other.into(),
        To::Allies => format!("each ally{within}"),
        To::Side => format!("it, and each ally{within},"),
        To::Enemies => format!("each enemy{within}"),
    };
    let summoned =
        entry.summon.as_ref().map(|id| speaker.spec.units.0.get(&id.value).map_or(&id.value, |it| &it.name));
    let steps = [
        Some(list(effects.into_iter().flatten(), "and"))
            .filter(|it| !it.is_empty())
            .map(|it| format!("{who} {it}")),
        summoned.map(|name| format!("it summons one {name}")),
        entry.attack.then(|| format!("it attacks {}", speaker.other)),
        entry.intercept.then(|| "it takes the attack in that ally's place".into()),
    ];
    Some(Vec::from_iter(steps.into_iter().flatten()).join("; then "))
        .filter(|it| !it.is_empty())
        .unwrap_or("nothing happens".into())
}

/// Without its sign, if it has a minus in front.
fn negated(term: &Term) -> Option<Term> {
    match term {
        Term::Number(number @ ..0) => Some(Term::Number(-number)),
        Term::Apply(Operator::Subtract, terms) if terms[0] == Term::Number(0) => Some(terms[1].clone()),
        _ => None,
    }
}

fn is_one(formula: &Formula) -> bool {
    matches!(formula.term, Term::Number(1 | -1))
}

pub fn counted(number: i32, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
