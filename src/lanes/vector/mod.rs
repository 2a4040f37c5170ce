//! A number for each of many trials, and a choice among them.

mod lookup;
mod width;

use fearless_simd::{ExtractToken, u8x64};
pub use lookup::{ByKind, Lookup, MOST_NARROW_KINDS, SmallTable};
use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, Mul, Not, Sub, SubAssign};
#[cfg(target_arch = "x86_64")]
pub use width::Outlined;
pub use width::{MOST_LANES, Narrow, Size, Wide, Width};

/// Arithmetic wraps, so a kernel is given a width that its scenario cannot overflow.
#[derive(Clone, Copy)]
pub struct Lanes<W: Width>(W::Vector, W);

#[derive(Clone, Copy)]
pub struct Mask<W: Width>(W::Mask, W);

/// Lets `#[simd]` find the instruction set in a function's first argument.
macro_rules! carries_token {
    ($($type:ident),*) => {$(
        impl<W: Width> ExtractToken for $type<W> {
            type S = W::S;

            #[inline(always)]
            fn token(&self) -> W::S {
                self.1.token()
            }
        }
    )*};
}

carries_token!(Lanes, Mask);

/// Lanes, or one number that stands for all of them.
pub trait Operand<W: Width>: Copy {
    fn lanes(self, width: W) -> Lanes<W>;
}

impl<W: Width> Operand<W> for Lanes<W> {
    #[inline(always)]
    fn lanes(self, _: W) -> Self {
        self
    }
}

impl<W: Width> Operand<W> for i32 {
    #[inline(always)]
    fn lanes(self, width: W) -> Lanes<W> {
        Lanes(width.splat(self), width)
    }
}

/// Defines methods of `Lanes`, by the methods of `Width` with the same names.
macro_rules! unary {
    ($($name:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self) -> Self {
            Self(W::$name(self.0), self.1)
        }
    )*};
}

/// The same for those that take an operand.
macro_rules! binary {
    ($output:ident: $($name:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Operand<W>) -> $output<W> {
            $output(W::$name(self.0, other.lanes(self.1).0), self.1)
        }
    )*};
}

impl<W: Width> Lanes<W> {
    unary!(abs, count_ones, high_byte, to_high_byte);
    binary!(Lanes: min, max, min_unsigned, saturating_add);
    binary!(Mask: eq, ne, lt, lt_unsigned, le, gt, ge);

    #[inline(always)]
    pub fn splat(width: W, value: i32) -> Self {
        value.lanes(width)
    }

    #[inline(always)]
    pub fn from_bytes(width: W, bytes: u8x64<W::S>) -> Self {
        Self(W::from_bytes(bytes), width)
    }

    #[inline(always)]
    pub fn load(width: W, values: &[W::Element]) -> Self {
        Self(width.load(values), width)
    }

    #[inline(always)]
    pub fn scalars(self) -> Scalars<W> {
        let mut scalars = [W::Element::default(); MOST_LANES];
        W::store(self.0, &mut scalars);
        Scalars(scalars)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> i32 {
        W::get(&self.0, lane)
    }

    /// Each byte of the lanes picks a byte of the table.
    #[inline(always)]
    pub fn pick_from(self, table: &[u8; 16]) -> Self {
        Self(W::shuffle(table, self.0), self.1)
    }

    #[inline(always)]
    pub fn width(self) -> W {
        self.1
    }

    /// Whether any of these bits is set.
    #[inline(always)]
    pub fn has(self, bits: i32) -> Mask<W> {
        (self & bits).ne(0)
    }

    /// Changes the chosen lanes only.
    #[inline(always)]
    pub fn set(&mut self, chosen: Mask<W>, value: impl Operand<W>) {
        *self = chosen.select(value, *self);
    }

    /// Adds to the chosen lanes only.
    #[inline(always)]
    pub fn raise(&mut self, chosen: Mask<W>, by: impl Operand<W>) {
        *self += chosen.then(by);
    }

    #[inline(always)]
    pub fn lower(&mut self, chosen: Mask<W>, by: impl Operand<W>) {
        *self -= chosen.then(by);
    }

    #[inline(always)]
    pub fn shift<const UP: bool>(&mut self, chosen: Mask<W>, by: impl Operand<W>) {
        if UP { self.raise(chosen, by) } else { self.lower(chosen, by) }
    }

    /// The least of the chosen lanes.
    #[inline(always)]
    pub fn least(self, chosen: Mask<W>) -> i32 {
        W::least(chosen.select(self, W::MAX).0)
    }

    /// The sum over the lanes, none of which is negative, and the sum of their squares.
    #[inline(always)]
    pub fn moments(self) -> (u64, u64) {
        W::moments(self.0)
    }
}

impl<W: Width> Mask<W> {
    #[inline(always)]
    pub fn from_bits(width: W, bits: u64) -> Self {
        Self(width.mask(bits), width)
    }

    #[inline(always)]
    pub fn none(width: W) -> Self {
        Self::from_bits(width, 0)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        W::bits(self.0)
    }

    #[inline(always)]
    pub fn width(self) -> W {
        self.1
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        W::any(self.0)
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.bits().count_ones()
    }

    #[inline(always)]
    pub fn select(self, chosen: impl Operand<W>, other: impl Operand<W>) -> Lanes<W> {
        Lanes(W::select(self.0, chosen.lanes(self.1).0, other.lanes(self.1).0), self.1)
    }

    /// An amount that counts only in the chosen lanes.
    #[inline(always)]
    pub fn then(self, amount: impl Operand<W>) -> Lanes<W> {
        Lanes(W::keep(self.0, amount.lanes(self.1).0), self.1)
    }

    /// Changes the chosen lanes only.
    #[inline(always)]
    pub fn set(&mut self, chosen: Self, value: Self) {
        *self = *self & !chosen | value & chosen;
    }

    /// Asks each of the chosen lanes, one by one.
    #[inline(always)]
    pub fn filter(self, mut keeps: impl FnMut(usize) -> bool) -> Self {
        let mut kept = 0;
        for lane in SetBits(self.bits()) {
            kept |= u64::from(keeps(lane)) << lane;
        }
        Self::from_bits(self.1, kept)
    }

    /// The same for a number. It is 0 in the other lanes.
    #[inline(always)]
    pub fn map(self, mut number: impl FnMut(usize) -> i32) -> Lanes<W> {
        let mut numbers = Scalars([W::Element::default(); MOST_LANES]);
        for lane in SetBits(self.bits()) {
            numbers.set(lane, number(lane) as i16);
        }
        numbers.lanes(self.1)
    }
}

/// Lanes in memory, where they can be reached one by one.
pub struct Scalars<W: Width>([W::Element; MOST_LANES]);

impl<W: Width> Scalars<W> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> i32 {
        self.0[lane].into()
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: i16) {
        self.0[lane] = value.try_into().unwrap_or_default();
    }

    #[inline(always)]
    pub fn lanes(&self, width: W) -> Lanes<W> {
        Lanes::load(width, &self.0)
    }
}

/// The numbers of the lanes whose bits are set.
pub struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % MOST_LANES);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $raw:ident $(, $assign:ident $assigning:ident)?;)*) => {$(
        impl<W: Width, T: Operand<W>> $trait<T> for Lanes<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(W::$raw(self.0, other.lanes(self.1).0), self.1)
            }
        }

        $(impl<W: Width, T: Operand<W>> $assign<T> for Lanes<W> {
            #[inline(always)]
            fn $assigning(&mut self, other: T) {
                *self = self.$method(other);
            }
        })?
    )*};
}

operators! {
    Add add add, AddAssign add_assign;
    Sub sub sub, SubAssign sub_assign;
    Mul mul mul;
    BitAnd bitand and;
    BitOr bitor or, BitOrAssign bitor_assign;
}

macro_rules! mask_operators {
    ($($trait:ident $method:ident $raw:ident, $assign:ident $assigning:ident;)*) => {$(
        impl<W: Width> $trait for Mask<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(W::$raw(self.0, other.0), self.1)
            }
        }

        impl<W: Width> $assign for Mask<W> {
            #[inline(always)]
            fn $assigning(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

mask_operators! {
    BitAnd bitand both, BitAndAssign bitand_assign;
    BitOr bitor either, BitOrAssign bitor_assign;
}

impl<W: Width> Not for Mask<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(W::not(self.0), self.1)
    }
}
