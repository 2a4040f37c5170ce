//! The lists of enemies that a game master might make up.

use crate::List;
use crate::army::lists::Lists;
use crate::random::Random;
use crate::regression::steady;
use model::spec::Points;
use std::ops::RangeInclusive;

/// No list has more models.
pub const MOST_MODELS: i32 = 100;
/// The numbers of enemies that share a factor.
pub const BANDS: [RangeInclusive<i32>; 9] =
    [1..=1, 2..=2, 3..=3, 4..=4, 5..=6, 7..=9, 10..=14, 15..=24, 25..=MOST_MODELS];

/// For each band, what the enemies' points are multiplied by before they are held against a budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factors(pub [f64; BANDS.len()]);

impl Factors {
    pub const NONE: Self = Self([1.0; BANDS.len()]);

    /// They go by a power of the number of enemies, in twentieths, and are 1 for the `usual` number.
    pub fn by_power(power: f64, usual: i32) -> Self {
        let middle = |band: &RangeInclusive<i32>| f64::from(band.start() * band.end().min(&40)).sqrt();
        let usual = middle(&BANDS[band(usual)]);
        let factor = |band| (20.0 * steady((middle(band) / usual).powf(power))).round().max(1.0) / 20.0;
        Self(BANDS.each_ref().map(factor))
    }

    pub fn of(&self, models: i32) -> f64 {
        self.0[band(models)]
    }
}

pub fn band(models: i32) -> usize {
    BANDS.partition_point(|band| *band.end() < models).min(BANDS.len() - 1)
}

/// Makes up lists. A list's number and the points decide it.
#[derive(Clone, Copy)]
pub struct Enemies<'a> {
    /// Those of each faction.
    pub factions: &'a [Lists],
    pub factors: Factors,
    pub method: engine::Method,
}

impl Enemies<'_> {
    /// It is of one faction, and spends all that it can. One in three likes some kinds of unit far more than others.
    pub fn list(&self, number: u64, points: f64) -> List {
        let mut random = Random::new(self.method.part(number).seed);
        let mut list = List { counts: self.factions[0].least(), ..List::default() };
        let open = |lists: &Lists, list: &List| {
            let size = list.size() + 1;
            let left = Points::new(points / self.factors.of(size)).0.checked_sub(lists.cost(&list.counts).0);
            let fits = |unit: &usize| {
                let offer = lists.offers[*unit];
                size <= lists.room && list.counts[*unit] < offer.most && Some(offer.cost.0) <= left
            };
            Vec::from_iter(lists.units().into_iter().filter(fits))
        };
        let factions = Vec::from_iter(self.factions.iter().filter(|lists| !open(lists, &list).is_empty()));
        let Some(lists) = random.pick(&factions) else { return list };
        let is_themed = random.one_in(3);
        let liking = Vec::from_iter(
            list.counts.iter().map(|_| if is_themed { 1 << (2 * random.below(4)) } else { 1 }),
        );
        loop {
            let lots =
                open(lists, &list).into_iter().flat_map(|unit| std::iter::repeat_n(unit, liking[unit]));
            let Some(unit) = random.pick(&Vec::from_iter(lots)) else { return list };
            list.counts[unit] += 1;
        }
    }

    /// The whole points that buy anybody at all, up to those that buy no more.
    pub fn range(&self) -> RangeInclusive<f64> {
        let offers = self.factions.iter().flat_map(|lists| &lists.offers).filter(|offer| offer.most > 0);
        let costs = offers.clone().map(|offer| offer.cost.value());
        let (cheapest, dearest) = (costs.clone().fold(f64::MAX, f64::min), costs.fold(0.0, f64::max));
        let room = self.factions[0].room;
        let models = offers.map(|offer| offer.most.min(room)).sum::<i32>().min(room);
        let least = (cheapest * self.factors.of(1) + 1e-9 * f64::from(self.factors != Factors::NONE)).ceil();
        least.max(1.0)..=(dearest * f64::from(models) * self.factors.of(models)).ceil().max(least).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::army::lists::Offer;

    #[test]
    fn a_list_is_of_one_faction_and_spends_what_it_can_and_no_more() {
        let offer = |cost, faction| Offer {
            cost: Points::new(cost),
            least: 0,
            most: i32::MAX,
            may_lead: false,
            may_follow: true,
            faction: Some(faction),
        };
        let offers = vec![offer(3.0, 0), offer(10.0, 0), offer(7.0, 1)];
        let lists = Lists { offers, budget: Points::default(), room: MOST_MODELS };
        let factions = [0, 1].map(|faction| lists.of_faction(faction));
        let method =
            engine::Method { engine: Default::default(), effort: engine::Effort::Trials(1), seed: 1 };
        for factors in [Factors::NONE, Factors::by_power(0.3, 4)] {
            let enemies = Enemies { factions: &factions, factors, method };
            let drawn = Vec::from_iter((0..100).map(|number| enemies.list(number, 40.0)));
            for list in &drawn {
                let cost = lists.cost(&list.counts).value();
                assert!(cost * factors.of(list.size()) <= 40.0, "{list:?}");
                assert!((cost + 7.0) * factors.of(list.size() + 1) > 40.0, "{list:?}");
                assert!(list.counts[2] == 0 || list.counts[..2] == [0, 0]);
            }
            assert!(drawn.iter().any(|it| it.size() >= 9) && drawn.iter().any(|it| it.size() <= 4));
            assert!((0..20).all(|number| enemies.list(number, *enemies.range().start()).size() > 0));
        }
    }
}
