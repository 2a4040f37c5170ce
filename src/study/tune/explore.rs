//! Chooses the finalists among too many points to play: a beam search on the fit proposes, and quick looks check.

use super::screening::{GLANCE, Screening};
use super::space::{Point, Size};
use crate::random::Random;
use engine::{Result, parallel};
use indexmap::IndexSet;

/// Of each axis, so many values are played alone at first, and so many are weighed by the fit.
const FIRST_VALUES: usize = 9;
const WEIGHED_VALUES: usize = 41;
const RANDOM_POINTS: usize = 120;
const BEAM: usize = 32;
/// For each number of changed values, so many points are played in a round.
const PROPOSED: usize = 12;
const ROUNDS: usize = 5;
/// A point that seems this near to its goals, in their widths, gets a closer look.
const NEAR: f64 = 0.3;
const CLOSER: u64 = 8 * GLANCE;

impl Screening<'_> {
    /// Each value changed alone, and then random points.
    pub fn survey(&mut self, seed: u64) -> Result<()> {
        let (start, mut random) = (self.space.start(), Random::new(seed));
        let drawn = (0..RANDOM_POINTS).map(|_| {
            let mut point = start.clone();
            for _ in 0..2 + random.below(point.len()) {
                let axis = random.below(point.len());
                point[axis] = random.below(self.space.grid.axes[axis].values.len());
            }
            point
        });
        let points =
            self.steps(&start, FIRST_VALUES).into_iter().chain(drawn).chain([start.clone()]).collect();
        self.look(points, GLANCE)
    }

    /// The points that differ from one in a single value: the next values, and some across each range.
    pub fn steps(&self, from: &[usize], values: usize) -> Vec<Point> {
        let steps = self.space.grid.axes.iter().enumerate().flat_map(|(axis, own)| {
            let last = own.values.len() - 1;
            let across = (0..values).map(move |step| step * last / (values - 1));
            let places = IndexSet::<usize>::from_iter(
                across.chain([from[axis].saturating_sub(1), last.min(from[axis] + 1)]),
            );
            places
                .into_iter()
                .filter(move |it| *it != from[axis])
                .map(move |it| [&from[..axis], &[it], &from[axis + 1..]].concat())
        });
        steps.collect()
    }

    /// The least change that seems to meet the goals with `margin` to spare, or else the point that misses least.
    pub fn finalist(&mut self, tried: &[Point], margin: f64) -> Result<Option<Point>> {
        for _ in 0..ROUNDS {
            self.look(self.proposals(tried, margin), GLANCE)?;
            let mut near = self.ranked(tried, NEAR);
            let least = self.least_met(tried, margin).map(|point| self.space.size(&point));
            near.retain(|point| {
                self.seen[point].1 < CLOSER && least.is_none_or(|least| self.space.size(point) <= least)
            });
            near.truncate(PROPOSED);
            self.look(near, CLOSER)?;
        }
        let nearest = || {
            self.seen
                .iter()
                .filter(|(it, (miss, _))| !tried.contains(it) && miss.is_finite())
                .min_by(|a, b| a.1.0.total_cmp(&b.1.0))
        };
        Ok(self.least_met(tried, margin).or_else(|| nearest().map(|(point, _)| point.clone())))
    }

    /// Each single change that seems to meet the goals, the least first, and then the one that misses least.
    pub fn single_changes(&mut self, margin: f64) -> Result<Vec<Point>> {
        self.look(self.steps(&self.space.start(), WEIGHED_VALUES), GLANCE)?;
        self.look(self.ranked(&[], NEAR + margin), CLOSER)?;
        let mut points = self.ranked(&[], -margin);
        points.extend(self.ranked(&[], margin));
        let nearest =
            self.seen.iter().filter(|(_, (miss, _))| miss.is_finite()).min_by(|a, b| a.1.0.total_cmp(&b.1.0));
        Ok(IndexSet::<Point>::from_iter(points.into_iter().chain(nearest.map(|it| it.0.clone())))
            .into_iter()
            .collect())
    }

    fn least_met(&self, tried: &[Point], margin: f64) -> Option<Point> {
        self.ranked(tried, -margin).into_iter().find(|point| self.seen[point].1 >= CLOSER)
    }

    /// Those that were seen to miss by no more than this, the least change first.
    fn ranked(&self, tried: &[Point], most: f64) -> Vec<Point> {
        let near = self.seen.iter().filter(|(point, (miss, _))| *miss <= most && !tried.contains(point));
        self.by_size(near.map(|(point, _)| point.clone()).collect())
    }

    fn by_size(&self, mut points: Vec<Point>) -> Vec<Point> {
        stats::rank(&mut points, |it| -self.space.size(it).1);
        stats::rank(&mut points, |it| -(self.space.size(it).0 as f64));
        points
    }

    /// One more value is changed at each depth, until the fit expects the goals to be met.
    fn proposals(&self, tried: &[Point], margin: f64) -> Vec<Point> {
        let (bounds, best) = (self.bounds(), self.least_met(tried, margin));
        let to_beat = best.as_ref().map_or(Size(usize::MAX, 0.0), |best| self.space.size(best));
        let (mut beam, mut proposals, mut depths_met) = (vec![self.space.start()], Vec::new(), 0);
        for _ in 0..self.space.grid.axes.len() {
            // What is next to the best so far may be less of a change.
            let from = beam.iter().chain(&best).flat_map(|point| self.steps(point, WEIGHED_VALUES));
            let points =
                Vec::from_iter(IndexSet::<Point>::from_iter(from.filter(|it| self.space.size(it) < to_beat)));
            let mut weighed = parallel::map_init(
                &points,
                usize::MAX,
                || (),
                |(), it| (self.expected_miss(it, &bounds), it.clone()),
            );
            stats::rank(&mut weighed, |it| -it.0);
            let new = || weighed.iter().filter(|(_, point)| !self.seen.contains_key(point));
            let met = self.by_size(new().filter(|(miss, _)| *miss < 0.0).map(|it| it.1.clone()).collect());
            depths_met += usize::from(!met.is_empty());
            proposals.extend(
                met.into_iter().take(PROPOSED).chain(new().take(PROPOSED / 2).map(|it| it.1.clone())),
            );
            beam = weighed.into_iter().take(BEAM).map(|it| it.1).collect();
            if depths_met == 2 {
                break;
            }
        }
        proposals
    }
}
