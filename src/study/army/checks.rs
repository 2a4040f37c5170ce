//! Checks a request for an army against its file.

use super::lists::{Lists, Offer};
use crate::{Context, Roster};
use model::spec::{Kind, Points};
use model::{Advice, Diagnostics, Part, Place, Result, Spec, limits, list, thousands};

/// Side `b` must be there, and legal. Side `a` is replaced, so its faults do not count.
pub fn opponent(spec: &Spec, context: &mut Context) -> Result<()> {
    if spec.kind != Some(Kind::Battle) || spec.b.fielded().next().is_none() {
        let help = format!(
            "give a battle with units on side b, or add {} to let both players choose",
            Part::Flag("--meta")
        );
        return Err(
            Diagnostics::plain("there is no side b to build an army against", help).placed_at(&spec.place)
        );
    }
    context.accept(spec.breaches(), ())
}

/// `protected` is a unit that every list must have.
pub fn offers(roster: &Roster, budget: Points, room: i32, protected: Option<&str>) -> Result<Lists> {
    let (spec, mut diagnostics) = (&roster.battlefield.spec, Diagnostics::default());
    let (mut offers, factions) = (Vec::new(), roster.factions());
    for unit in roster.ids.iter().map(|id| &spec.units.0[id]) {
        let (id, most) = (&unit.id, unit.most.unwrap_or(i32::MAX));
        let cost = if most == 0 { Some(Points::default()) } else { diagnostics.keep(spec.full_cost(unit)) };
        if most > 0 && unit.cost.is_none() {
            let help = Advice::AddCost.or(
                "give it a `cost` (0 if only its gear counts), or leave it out with --units or `most = 0`",
            );
            diagnostics.error(&unit.place, format!("{id} has no cost"), help);
        } else if cost == Some(Points::default()) && unit.most.is_none() && room == i32::MAX {
            let message = format!("{id} costs nothing, so a list could have any number of it");
            diagnostics.error(
                &unit.place,
                message,
                Advice::AddCost.or("give it a `cost` above 0, or a `most`"),
            );
        }
        let (least, may_lead, may_follow) =
            (i32::from(protected == Some(&**id)), spec.may_lead(unit) && most > 0, spec.may_follow(unit));
        offers.push(Offer {
            cost: cost.unwrap_or_default(),
            least,
            most,
            may_lead,
            may_follow,
            faction: factions.number(unit),
        });
    }
    diagnostics.or(Lists { offers, budget, room })
}

/// The same, where the points must buy something.
pub fn lists(
    roster: &Roster,
    budget: Points,
    room: i32,
    protected: Option<&str>,
    context: &mut Context,
) -> Result<Lists> {
    let (lists, factions) = (offers(roster, budget, room, protected)?, roster.factions());
    let mut diagnostics = check_budget(&lists, &roster.ids);
    for (number, faction) in
        factions.0.iter().enumerate().filter(|_| !diagnostics.has_errors()).collect::<Vec<_>>()
    {
        let own = lists.of_faction(number);
        if own.units().into_iter().all(|unit| own.offers[unit].cost > budget) {
            let help = format!("allow more points, or leave its units out with {}", Part::Flag("--units"));
            let message = format!("{budget} points buy no unit of {}", faction.name);
            diagnostics.error(&Place::named("--points"), message, help);
        }
    }
    context.accept(diagnostics, lists)
}

fn check_budget(lists: &Lists, ids: &[String]) -> Diagnostics {
    let (mut diagnostics, place, budget) = (Diagnostics::default(), Place::named("--points"), lists.budget);
    let mut offers: Vec<_> = ids.iter().zip(&lists.offers).filter(|(_, offer)| offer.most > 0).collect();
    offers.sort_by_key(|(_, offer)| offer.cost);
    let mut left = budget.0;
    let models = offers.iter().map(|(_, offer)| {
        let count = left.checked_div(offer.cost.0).unwrap_or(u128::MAX).min(offer.most as u128);
        left -= count * offer.cost.0;
        count
    });
    let models = models.sum::<u128>().min(lists.room.max(0) as u128) as u64;
    let needed = ids.iter().zip(&lists.offers).find(|(_, offer)| offer.least > 0);
    if let Some((id, _)) = needed.filter(|(_, offer)| offer.cost > budget || offer.most == 0) {
        let message = format!("side a must protect {id}, and no list of {budget} points can have it");
        diagnostics.error(
            &place,
            message,
            format!("allow more points, check its `most`, or take away {}", Part::Path("a.goal.protect")),
        );
    } else if offers.is_empty() {
        diagnostics.error(&Place::default(), "every unit has `most = 0`", "let a list have some unit");
    } else if let Some((id, Offer { cost, .. })) = offers.first().filter(|(_, offer)| offer.cost > budget) {
        let message = format!("{budget} points buy no unit: the cheapest is {id}, at {cost}");
        diagnostics.error(&place, message, format!("allow at least {cost}"));
    } else if models == 0 {
        let help = "draw a larger zone for side a, or give it another with `at`";
        diagnostics.error(&Place::default(), "the map has no room for a list", help);
    } else if models > limits::UNITS as u64 {
        let (models, limit) = (thousands(models), thousands(limits::UNITS as u64));
        let message = format!("{budget} points buy {models} models, and the limit is {limit}");
        diagnostics.error(&place, message, "allow fewer points, or give the cheapest units a `most`");
    } else if offers.iter().any(|(_, offer)| offer.cost > budget) {
        let dear = offers.iter().filter(|(_, offer)| offer.cost > budget);
        let dear = list(dear.map(|(id, offer)| format!("{id} ({})", offer.cost)), "or");
        diagnostics.warning(&place, format!("{budget} points cannot buy {dear}"), "no list here has them");
    }
    diagnostics
}
