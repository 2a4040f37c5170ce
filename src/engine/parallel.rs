//! Work shared among threads. Results come in the order of the items, whichever thread made them.

use crate::Result;
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Not generic, since each copy of rayon's machinery is slow to compile.
fn for_each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    match count {
        1 => work(0),
        _ => (0..count).into_par_iter().with_max_len(1).for_each(work),
    }
}

/// Each item is a job of its own. The error is that of the first item that fails.
pub fn try_map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let mut jobs = Vec::new();
    for item in items {
        jobs.push(Mutex::new((Some(item), None)));
    }
    let first_failure = AtomicUsize::new(usize::MAX);
    for_each(jobs.len(), &|index| {
        let (item, result) = &mut *jobs[index].lock().expect("a job has one thread");
        if index < first_failure.load(Relaxed) {
            *result = item.take().map(&work);
        }
        if let Some(Err(_)) = result {
            first_failure.fetch_min(index, Relaxed);
        }
    });
    let mut results = Vec::with_capacity(jobs.len());
    for job in jobs {
        let (_, result) = job.into_inner().expect("no job has panicked");
        results.push(result.expect("no earlier job has failed")?);
    }
    Ok(results)
}

pub fn map<T: Send, U: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    try_map(items, |item| Ok(work(item))).expect("no job can fail")
}

/// For items that are too quick to be jobs: a job is up to `most` of them, which share what `init` makes.
pub fn map_init<T: Sync, S, U: Send>(
    items: &[T],
    most: usize,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> U + Sync,
) -> Vec<U> {
    let size = (items.len() / (8 * rayon::current_num_threads())).clamp(1, most);
    let chunks = map(items.chunks(size), |chunk| {
        let mut shared = init();
        Vec::from_iter(chunk.iter().map(|item| work(&mut shared, item)))
    });
    let mut results = Vec::with_capacity(items.len());
    for mut chunk in chunks {
        results.append(&mut chunk);
    }
    results
}

pub fn filter<T: Copy + Sync>(items: &[T], keeps: impl Fn(&T) -> bool + Sync) -> Vec<T> {
    let kept = map_init(items, usize::MAX, || (), |(), item| keeps(item));
    items.iter().zip(kept).filter_map(|(item, is_kept)| is_kept.then_some(*item)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_error_is_that_of_the_first_item_that_fails() {
        let fail = |n: i32| model::Diagnostics::plain(format!("item {n}"), "").into();
        let result = super::try_map(0..500, |n| if n % 100 == 37 { Err(fail(n)) } else { Ok(n) });
        assert!(matches!(result, Err(crate::Stop::Refused(error)) if error.0[0].message == "item 37"));
    }

    #[test]
    fn results_keep_the_order_of_the_items() {
        let items = Vec::from_iter(0..1000);
        assert_eq!(super::map_init(&items, 7, || 1, |one, n| n + *one), Vec::from_iter(1..1001));
    }
}
