//! Which of a battle's two sides.

use std::fmt;
use std::ops::{Index, IndexMut};

/// It indexes any pair that has side `a`'s first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SideId {
    #[default]
    A,
    B,
}

impl SideId {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// Each side, with its part of a pair.
    pub fn each<T>(
        pair: impl IntoIterator<Item = T, IntoIter: Clone>,
    ) -> impl Iterator<Item = (Self, T)> + Clone {
        Self::BOTH.into_iter().zip(pair)
    }

    pub fn named(key: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.key() == key)
    }

    pub fn key(self) -> &'static str {
        ["a", "b"][self]
    }

    #[inline]
    pub fn other(self) -> Self {
        self.other_if(true)
    }

    #[inline]
    pub fn other_if(self, condition: bool) -> Self {
        if (self == Self::B) == condition { Self::A } else { Self::B }
    }

    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for SideId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.key())
    }
}

impl<T> Index<SideId> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: SideId) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<SideId> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: SideId) -> &mut T {
        &mut self[side as usize]
    }
}
