//! A bound on the memory that tables take, over all maps.

use super::planes::Planes;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub struct Budget {
    limit: usize,
    used: AtomicUsize,
}

impl Budget {
    pub const fn new(limit: usize) -> Self {
        Self { limit, used: AtomicUsize::new(0) }
    }
}

/// A table with a row for each square, which threads fill in as they need it, while the budget lasts.
pub struct Rows {
    rows: Box<[OnceLock<Planes>]>,
    budget: &'static Budget,
    size: AtomicUsize,
}

impl Rows {
    pub fn new(squares: usize, budget: &'static Budget) -> Self {
        Self { rows: (0..squares).map(|_| OnceLock::new()).collect(), budget, size: AtomicUsize::new(0) }
    }

    /// `None` if there is no room for it. The caller then works out only what it needs, to the same result.
    #[inline(always)]
    pub fn get(&self, row: usize, make: impl FnOnce() -> Planes) -> Option<&Planes> {
        self.rows[row].get().or_else(|| self.fill(row, make))
    }

    #[cold]
    fn fill(&self, row: usize, make: impl FnOnce() -> Planes) -> Option<&Planes> {
        (self.budget.used.load(Relaxed) < self.budget.limit).then(|| {
            self.rows[row].get_or_init(|| {
                let planes = make();
                self.budget.used.fetch_add(planes.size(), Relaxed);
                self.size.fetch_add(planes.size(), Relaxed);
                planes
            })
        })
    }

    pub fn size(&self) -> usize {
        self.size.load(Relaxed)
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.size(), Relaxed);
    }
}
