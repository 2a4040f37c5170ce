//! A formula in words.

use model::Spec;
use model::formula::{Changing, Operator, PlayName, Property, Situation, Term};
use model::spec::{Derived, slot};

/// Says the formulas of one entry.
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub spec: &'a Spec,
    /// What the other unit is called there: "the target".
    pub other: &'a str,
}

impl Speaker<'_> {
    /// A clause that is true when the term is not 0: "it has lost half its health".
    pub fn clause(self, term: &Term) -> String {
        let Term::Apply(operator, terms) = term else { return self.flag(term, true) };
        let part = |term: &Term| match term {
            Term::Apply(inner @ (Operator::And | Operator::Or), _) if inner != operator => {
                format!("({})", self.clause(term))
            }
            _ => self.clause(term),
        };
        let [a, b] = &**terms;
        let relation = match operator {
            Operator::And => return format!("{} and {}", part(a), part(b)),
            Operator::Or => return format!("{} or {}", part(a), part(b)),
            Operator::Equal if *b == Term::Number(0) && is_flag(a) => return self.flag(a, false),
            Operator::Less => "is under",
            Operator::AtMost => "is at most",
            Operator::Greater => "is over",
            Operator::AtLeast => "is at least",
            Operator::Equal => "is",
            Operator::Unequal => "is not",
            _ => return self.flag(term, true),
        };
        let is_ordering = !matches!(operator, Operator::Equal | Operator::Unequal);
        let side = |term: &Term| match term {
            Term::Apply(Operator::Divide, terms) if is_ordering => {
                self.arithmetic(Operator::Divide, &terms[0], &terms[1])
            }
            _ => self.amount(term),
        };
        self.idiom(*operator, a, b).unwrap_or_else(|| format!("{} {relation} {}", side(a), side(b)))
    }

    /// The comparisons that players have words of their own for.
    fn idiom(self, operator: Operator, a: &Term, b: &Term) -> Option<String> {
        use Operator::{AtLeast, Equal, Greater, Multiply};
        const WOUNDS: Property = Property::Changing(Changing::Wounds);
        const HEALTH: Property = Property::Slot(Derived::Health as usize);
        Some(match (operator, a, b) {
            (Equal, Term::InPlay(PlayName::Situation(Situation::Gap), _), Term::Number(0)) => {
                "it is in melee".into()
            }
            (Greater, Term::InPlay(PlayName::Situation(Situation::Gap), _), Term::Number(0)) => {
                "it is at range".into()
            }
            (Greater, _, Term::Number(0)) if property(a)?.1 == WOUNDS => {
                format!("{} is wounded", self.who(property(a)?.0))
            }
            (AtLeast, Term::Apply(Multiply, factors), _) => {
                let ((is_other, wounds), health) = (property(&factors[0])?, property(b)?);
                let share = match factors[1] {
                    _ if wounds != WOUNDS || health != (is_other, HEALTH) => return None,
                    Term::Number(2) => "half",
                    Term::Number(3) => "a third of",
                    Term::Number(4) => "a quarter of",
                    _ => return None,
                };
                format!("{} has lost {share} its health", self.who(is_other))
            }
            _ => return None,
        })
    }

    /// A term that is asked only whether it is 0.
    fn flag(self, term: &Term, holds: bool) -> String {
        let not = if holds { "" } else { " not" };
        match term {
            Term::InPlay(PlayName::Situation(Situation::Stalled), _) => {
                return format!("the fight has{not} stalled");
            }
            Term::InPlay(PlayName::Situation(Situation::Hidden), _) => return format!("it is{not} hidden"),
            _ => {}
        }
        let Some((is_other, property)) = property(term).filter(|_| is_flag(term)) else {
            return match is_flag(term) {
                true => format!("it is not so that ({})", self.clause(term)),
                false if matches!(property(term), Some((_, Property::Counter(_)))) => {
                    format!("{} is above 0", self.amount(term))
                }
                false => format!("{} is not 0", self.amount(term)),
            };
        };
        let who = self.who(is_other);
        let one = |name: &str| {
            format!("{} {name}", if name.starts_with(|c| "aeiouAEIOU".contains(c)) { "an" } else { "a" })
        };
        match property {
            Property::Condition(id) => format!("{who} is{not} {}", self.spec.condition_name(&id)),
            Property::Tag(tag) => format!("{who} is{not} {}", one(&tag.replace('_', " "))),
            Property::Id(id) => {
                format!("{who} is{not} {}", one(self.spec.units.0.get(&*id).map_or(&id, |it| &it.name)))
            }
            Property::Leads => format!("{who} is{not} a leader"),
            Property::Changing(Changing::Threatened) => format!("{who} is{not} within an enemy's reach"),
            _ => format!("{who} has{not} moved"),
        }
    }

    /// A number, or what it is worked out from: "its wounds + 1".
    pub fn amount(self, term: &Term) -> String {
        match term {
            _ if is_flag(term) => format!("(1 if {})", self.clause(term)),
            Term::Number(number) => number.to_string(),
            Term::ByTier(terms) => {
                format!("({}, by tier)", Vec::from_iter(terms.iter().map(|it| self.amount(it))).join(" / "))
            }
            Term::InPlay(PlayName::Dice { count, sides }, _) => format!("{count}d{sides}"),
            Term::InPlay(PlayName::Situation(situation), _) => match situation {
                Situation::Round => "the round",
                Situation::Gap => "the gap",
                Situation::Hits => "the number of hits",
                Situation::Dealt => "the damage dealt",
                Situation::Successes => "its successes",
                Situation::Actions => "the number of its actions left",
                Situation::Crowd => "the number that it would catch",
                Situation::Stalled | Situation::Hidden => "",
            }
            .into(),
            Term::Apply(Operator::Divide, terms) => {
                format!("({}, rounded down)", self.arithmetic(Operator::Divide, &terms[0], &terms[1]))
            }
            Term::Apply(operator, terms) => self.arithmetic(*operator, &terms[0], &terms[1]),
            Term::Slot(_) | Term::InPlay(..) => {
                property(term).map(|(is_other, it)| self.value(is_other, &it)).unwrap_or_default()
            }
        }
    }

    /// An amount that can stand before a noun: "2", "(its wounds + 1)".
    pub fn quantity(self, term: &Term) -> String {
        let is_short = matches!(
            term,
            Term::Number(_)
                | Term::ByTier(_)
                | Term::InPlay(PlayName::Dice { .. }, _)
                | Term::Apply(Operator::Min | Operator::Max | Operator::Divide, _)
        );
        if is_short || is_flag(term) { self.amount(term) } else { format!("({})", self.amount(term)) }
    }

    /// The same with its sign: "+2", "-(its wounds + 1)".
    pub fn signed(self, term: &Term) -> String {
        match term {
            Term::Number(number) => format!("{number:+}"),
            Term::Apply(Operator::Subtract, terms) if terms[0] == Term::Number(0) => {
                format!("-{}", self.quantity(&terms[1]))
            }
            _ => format!("+{}", self.quantity(term)),
        }
    }

    fn arithmetic(self, operator: Operator, a: &Term, b: &Term) -> String {
        let (sign, rank) = match operator {
            Operator::Min => return format!("(the lesser of {} and {})", self.amount(a), self.amount(b)),
            Operator::Max => return format!("(the greater of {} and {})", self.amount(a), self.amount(b)),
            Operator::Subtract if *a == Term::Number(0) => return format!("-{}", self.quantity(b)),
            Operator::Add => ("+", 1),
            Operator::Subtract => ("-", 1),
            Operator::Multiply => ("×", 2),
            _ => ("/", 2),
        };
        let operand = |term: &Term, least: i32| match term {
            Term::Apply(Operator::Add | Operator::Subtract, _) if least > 1 => self.quantity(term),
            Term::Apply(Operator::Multiply, _) if least > 2 => self.quantity(term),
            _ => self.amount(term),
        };
        format!("{} {sign} {}", operand(a, rank), operand(b, rank + 1))
    }

    fn value(self, is_other: bool, property: &Property) -> String {
        let whose = if is_other { format!("{}'s", self.other) } else { "its".into() };
        match property {
            Property::Slot(slot) if *slot == Derived::Health as usize => format!("{whose} full health"),
            Property::Slot(slot) => format!("{whose} {}", slot_name(self.spec, *slot)),
            Property::Counter(id) => format!("{whose} {}", self.spec.counter_name(id)),
            Property::Changing(Changing::Paces) => format!("{whose} paces in this turn"),
            Property::Changing(Changing::HealthLeft) => format!("{whose} health left"),
            Property::Changing(Changing::ArmorLeft) => format!("{whose} armor left"),
            Property::Changing(Changing::Allies) => format!("the number of {whose} allies"),
            Property::Changing(Changing::Enemies) => format!("the number of {whose} enemies"),
            Property::Changing(Changing::Nearest) => format!("the gap to {whose} nearest enemy"),
            Property::Changing(Changing::Reach) => format!("{whose} reach"),
            _ => format!("{whose} lost health"),
        }
    }

    fn who(&self, is_other: bool) -> &str {
        if is_other { self.other } else { "it" }
    }
}

pub fn slot_name(spec: &Spec, slot: usize) -> String {
    let name = Derived::names().chain(["tier"]).nth(slot).unwrap_or_else(|| &spec.stats[slot - slot::STATS]);
    name.replace('_', " ")
}

/// What a term names of a unit, and whether that is the other one.
fn property(term: &Term) -> Option<(bool, Property)> {
    match term {
        Term::Slot(slot) => Some((false, Property::Slot(*slot))),
        Term::InPlay(PlayName::Holder(property), _) => Some((false, property.clone())),
        Term::InPlay(PlayName::Other(property), _) => Some((true, property.clone())),
        _ => None,
    }
}

/// Whether a term is always 1 or 0.
fn is_flag(term: &Term) -> bool {
    use Operator::{Add, Divide, Max, Min, Multiply, Subtract};
    match (term, property(term)) {
        (Term::Apply(operator, _), _) => !matches!(operator, Add | Subtract | Multiply | Divide | Min | Max),
        (_, Some((_, Property::Changing(changing)))) => {
            matches!(changing, Changing::Moved | Changing::Threatened)
        }
        (Term::InPlay(PlayName::Situation(it), _), _) => matches!(it, Situation::Stalled | Situation::Hidden),
        (_, property) => {
            property.is_some_and(|(_, it)| !matches!(it, Property::Slot(_) | Property::Counter(_)))
        }
    }
}
