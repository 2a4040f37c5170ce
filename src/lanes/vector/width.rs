//! The two widths of a lane. This is all that the kernel knows of vector types.
//! Lanes of either width fill 512 bits, which an instruction set may take in several parts.

use fearless_simd::prelude::*;
use fearless_simd::{ExtractToken, i8x64, i16x32, mask8x64, mask16x32, u8x16, u8x64};

/// The most lanes of any width.
pub const MOST_LANES: usize = 64;

/// Which width a scenario needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Narrow,
    Wide,
}

impl Size {
    pub const MOST_BITS: usize = 16;
    pub const LARGEST: i32 = i16::MAX as i32 - 1;

    /// The narrowest that has so many bits.
    pub fn with_bits(bits: usize) -> Option<Self> {
        (bits <= Self::MOST_BITS).then_some(if bits <= 8 { Self::Narrow } else { Self::Wide })
    }

    /// The narrowest that holds every number up to this one either side of 0, with one to spare for a mark.
    pub fn holding(largest: i64) -> Option<Self> {
        let sizes = [(Self::Narrow, i8::MAX.into()), (Self::Wide, i16::MAX.into())];
        sizes.into_iter().find(|(_, max)| largest < *max).map(|(size, _)| size)
    }
}

/// 64 lanes of a byte.
#[derive(Clone, Copy)]
pub struct Narrow<S>(pub S);

/// 32 lanes of two bytes.
#[derive(Clone, Copy)]
pub struct Wide<S>(pub S);

/// A width whose operations are calls. With 128-bit registers, inlining them all would double the
/// time of a build, for the sake of very old machines.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Outlined<W>(pub W);

/// Hands each operation that works lane by lane to a macro, with its body.
macro_rules! lanewise {
    ($each:ident) => {
        $each!(add(a: Vector, b: Vector) -> Vector = a + b);
        $each!(sub(a: Vector, b: Vector) -> Vector = a - b);
        $each!(mul(a: Vector, b: Vector) -> Vector = a * b);
        $each!(and(a: Vector, b: Vector) -> Vector = a & b);
        $each!(or(a: Vector, b: Vector) -> Vector = a | b);
        $each!(min(a: Vector, b: Vector) -> Vector = a.min(b));
        $each!(max(a: Vector, b: Vector) -> Vector = a.max(b));
        $each!(min_unsigned(a: Vector, b: Vector) -> Vector = a.cast_unsigned().min(b.cast_unsigned()).cast_signed());
        $each!(saturating_add(a: Vector, b: Vector) -> Vector = a.saturating_add(b));
        $each!(abs(a: Vector) -> Vector = a.abs());
        $each!(count_ones(a: Vector) -> Vector = a.count_ones());
        $each!(high_byte(a: Vector) -> Vector = if Self::IS_NARROW { a } else { a >> Self::SPARE_BITS });
        $each!(to_high_byte(a: Vector) -> Vector = if Self::IS_NARROW { a } else { a << Self::SPARE_BITS });
        $each!(eq(a: Vector, b: Vector) -> Mask = a.simd_eq(b));
        $each!(ne(a: Vector, b: Vector) -> Mask = a.simd_ne(b));
        $each!(lt(a: Vector, b: Vector) -> Mask = a.simd_lt(b));
        $each!(lt_unsigned(a: Vector, b: Vector) -> Mask = a.cast_unsigned().simd_lt(b.cast_unsigned()));
        $each!(le(a: Vector, b: Vector) -> Mask = a.simd_le(b));
        $each!(gt(a: Vector, b: Vector) -> Mask = a.simd_gt(b));
        $each!(ge(a: Vector, b: Vector) -> Mask = a.simd_ge(b));
        $each!(select(mask: Mask, a: Vector, b: Vector) -> Vector = mask.select(a, b));
        $each!(keep(mask: Mask, a: Vector) -> Vector = mask.to_vector() & a);
        $each!(both(a: Mask, b: Mask) -> Mask = a & b);
        $each!(either(a: Mask, b: Mask) -> Mask = a | b);
        $each!(not(a: Mask) -> Mask = !a);
    };
}

macro_rules! declared {
    ($name:ident($($argument:ident: $type:ident),*) -> $output:ident = $body:expr) => {
        fn $name($($argument: Self::$type),*) -> Self::$output;
    };
}

macro_rules! inlined {
    ($name:ident($($argument:ident: $type:ident),*) -> $output:ident = $body:expr) => {
        #[inline(always)]
        fn $name($($argument: Self::$type),*) -> Self::$output {
            $body
        }
    };
}

/// Gives several methods one attribute.
macro_rules! all {
    (#[$attribute:meta] $($method:item)*) => { $(#[$attribute] $method)* };
}

pub trait Width: Copy + ExtractToken {
    type Vector: Copy;
    type Mask: Copy;
    type Element: Copy + Default + Into<i32> + TryFrom<i16>;

    /// The bits of a lane beyond its first byte.
    const SPARE_BITS: u32;
    const BITS: u32 = 8 + Self::SPARE_BITS;
    const IS_NARROW: bool = Self::SPARE_BITS == 0;
    const MAX: i32 = (128 << Self::SPARE_BITS) - 1;
    const MIN: i32 = -Self::MAX - 1;
    const LANES: usize = MOST_LANES >> (Self::SPARE_BITS / 8);

    lanewise!(declared);

    fn splat(self, value: i32) -> Self::Vector;
    fn mask(self, bits: u64) -> Self::Mask;
    fn bits(mask: Self::Mask) -> u64;
    fn any(mask: Self::Mask) -> bool;
    fn load(self, values: &[Self::Element]) -> Self::Vector;
    fn store(vector: Self::Vector, values: &mut [Self::Element]);
    fn get(vector: &Self::Vector, lane: usize) -> i32;
    fn least(vector: Self::Vector) -> i32;
    fn moments(vector: Self::Vector) -> (u64, u64);
    fn from_bytes(bytes: u8x64<Self::S>) -> Self::Vector;
    /// Each byte of the lanes picks a byte of the table.
    fn shuffle(table: &[u8; 16], index: Self::Vector) -> Self::Vector;
}

macro_rules! width {
    ($width:ident, $element:ty, $vector:ident, $mask:ident, $moments:ident) => {
        impl<S: Simd> ExtractToken for $width<S> {
            type S = S;

            all! { #[inline(always)] fn token(&self) -> S { self.0 } }
        }

        impl<S: Simd> Width for $width<S> {
            type Vector = $vector<S>;
            type Mask = $mask<S>;
            type Element = $element;

            const SPARE_BITS: u32 = <$element>::BITS - 8;

            lanewise!(inlined);

            all! {
                #[inline(always)]
                fn splat(self, value: i32) -> Self::Vector { $vector::splat(self.0, value as $element) }
                fn any(a: Self::Mask) -> bool { a.any_true() }
                fn get(a: &Self::Vector, lane: usize) -> i32 { a[lane % Self::LANES].into() }
                fn least(a: Self::Vector) -> i32 { a.reduce_min().into() }
                fn moments(a: Self::Vector) -> (u64, u64) { $moments(a) }
                fn from_bytes(a: u8x64<S>) -> Self::Vector { a.bitcast() }
                fn mask(self, bits: u64) -> Self::Mask { $mask::from_bitmask(self.0, bits) }
                fn bits(a: Self::Mask) -> u64 { a.to_bitmask() }
                fn load(self, values: &[$element]) -> Self::Vector { $vector::from_slice(self.0, &values[..Self::LANES]) }
                fn store(a: Self::Vector, values: &mut [$element]) { a.store_slice(&mut values[..Self::LANES]); }
                fn shuffle(table: &[u8; 16], a: Self::Vector) -> Self::Vector {
                    let table = u8x64::block_splat(u8x16::load_array_ref(a.token(), table));
                    Self::from_bytes(table.swizzle_dyn_within_blocks(a.to_bytes()))
                }
            }
        }
    };
}

width!(Narrow, i8, i8x64, mask8x64, narrow_moments);
width!(Wide, i16, i16x32, mask16x32, wide_moments);

#[inline(always)]
fn narrow_moments<S: Simd>(values: i8x64<S>) -> (u64, u64) {
    // LLVM 22 turns a dot product of bytes into an instruction that not every browser has.
    let squares = if cfg!(target_family = "wasm") {
        let (low, high) = values.widening_mul(values);
        low.pairwise_widening_add() + high.pairwise_widening_add()
    } else {
        values.pairwise_dot_product(values).pairwise_widening_add()
    };
    (values.pairwise_widening_add().reduce_sum() as u64, squares.reduce_sum() as u64)
}

#[inline(always)]
fn wide_moments<S: Simd>(values: i16x32<S>) -> (u64, u64) {
    let (mut sum, mut squares) = (0, 0);
    for value in values.to_array() {
        sum += value as u64;
        squares += (i32::from(value) * i32::from(value)) as u64;
    }
    (sum, squares)
}

#[cfg(target_arch = "x86_64")]
mod outlined {
    use super::*;

    macro_rules! called {
        ($name:ident($($argument:ident: $type:ident),*) -> $output:ident = $body:expr) => {
            #[inline(never)]
            fn $name($($argument: Self::$type),*) -> Self::$output {
                W::$name($($argument),*)
            }
        };
    }

    impl<W: Width> ExtractToken for Outlined<W> {
        type S = W::S;

        all! { #[inline(always)] fn token(&self) -> W::S { self.0.token() } }
    }

    impl<W: Width> Width for Outlined<W> {
        type Vector = W::Vector;
        type Mask = W::Mask;
        type Element = W::Element;

        const SPARE_BITS: u32 = W::SPARE_BITS;

        lanewise!(called);

        all! {
            #[inline(never)]
            fn splat(self, value: i32) -> W::Vector { self.0.splat(value) }
            fn mask(self, bits: u64) -> W::Mask { self.0.mask(bits) }
            fn bits(mask: W::Mask) -> u64 { W::bits(mask) }
            fn any(mask: W::Mask) -> bool { W::any(mask) }
            fn load(self, values: &[W::Element]) -> W::Vector { self.0.load(values) }
            fn store(vector: W::Vector, values: &mut [W::Element]) { W::store(vector, values) }
            fn get(vector: &W::Vector, lane: usize) -> i32 { W::get(vector, lane) }
            fn least(vector: W::Vector) -> i32 { W::least(vector) }
            fn moments(vector: W::Vector) -> (u64, u64) { W::moments(vector) }
            fn from_bytes(bytes: u8x64<W::S>) -> W::Vector { W::from_bytes(bytes) }
            fn shuffle(table: &[u8; 16], index: W::Vector) -> W::Vector { W::shuffle(table, index) }
        }
    }
}
