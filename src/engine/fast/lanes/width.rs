//! The two widths of a lane. This is all that the kernel knows of vector types.

use super::LANES;
use fearless_simd::prelude::*;
use fearless_simd::{ExtractToken, i8x64, i16x32, mask8x64, mask16x32, u8x64, u16x32};

/// Which width a scenario needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Narrow,
    Wide,
}

impl Size {
    /// The narrowest that holds every number up to this one either side of 0, with one to spare for a mark.
    pub fn holding(largest: i64) -> Option<Self> {
        [(Self::Narrow, i8::MAX.into()), (Self::Wide, i16::MAX.into())]
            .into_iter()
            .find(|(_, max)| largest < *max)
            .map(|(size, _)| size)
    }
}

/// A byte for each lane.
#[derive(Clone, Copy)]
pub struct Narrow<S>(pub S);

/// Two bytes for each lane.
#[derive(Clone, Copy)]
pub struct Wide<S>(pub S);

/// Declares or defines the operations that work lane by lane, given how each is applied to a width's vectors.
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
        $each!(eq(a: Vector, b: Vector) -> Mask = a.simd_eq(b));
        $each!(ne(a: Vector, b: Vector) -> Mask = a.simd_ne(b));
        $each!(lt(a: Vector, b: Vector) -> Mask = a.simd_lt(b));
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

macro_rules! declare {
    ($name:ident($($argument:ident: $type:ident),*) -> $output:ident = $body:expr) => {
        fn $name($($argument: Self::$type),*) -> Self::$output;
    };
}

macro_rules! on_one_vector {
    ($name:ident($($argument:ident: $type:ident),*) -> $output:ident = $body:expr) => {
        #[inline(always)]
        fn $name($($argument: Self::$type),*) -> Self::$output {
            $body
        }
    };
}

macro_rules! on_two_vectors {
    ($name:ident($($argument:ident: $type:ident),*) -> $output:ident = $body:expr) => {
        #[inline(always)]
        fn $name($($argument: Self::$type),*) -> Self::$output {
            [{ $(let $argument = $argument[0];)* $body }, { $(let $argument = $argument[1];)* $body }]
        }
    };
}

pub trait Width: Copy + ExtractToken {
    type Vector: Copy;
    type Mask: Copy;
    type Element: Copy + Into<i32> + Into<i16>;

    const MAX: i32;
    const MIN: i32 = -Self::MAX - 1;
    const SIZE: Size;

    lanewise!(declare);

    fn splat(self, value: i32) -> Self::Vector;
    fn mask(self, bits: u64) -> Self::Mask;
    fn bits(mask: Self::Mask) -> u64;
    fn any(mask: Self::Mask) -> bool;
    fn load(self, values: &[Self::Element; LANES]) -> Self::Vector;
    fn store(vector: Self::Vector) -> [Self::Element; LANES];
    fn least(vector: Self::Vector) -> i32;
    fn moments(vector: Self::Vector) -> (u64, u64);
    fn widen(bytes: u8x64<Self::S>) -> Self::Vector;
    fn narrow(vector: Self::Vector) -> u8x64<Self::S>;
    fn join(low: u8x64<Self::S>, high: u8x64<Self::S>) -> Self::Vector;
}

/// Defines methods that are always inlined.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}

impl<S: Simd> ExtractToken for Narrow<S> {
    type S = S;

    inlined! { fn token(&self) -> S { self.0 } }
}

impl<S: Simd> ExtractToken for Wide<S> {
    type S = S;

    inlined! { fn token(&self) -> S { self.0 } }
}

impl<S: Simd> Width for Narrow<S> {
    type Vector = i8x64<S>;
    type Mask = mask8x64<S>;
    type Element = i8;

    const MAX: i32 = i8::MAX as i32;
    const SIZE: Size = Size::Narrow;

    lanewise!(on_one_vector);

    inlined! {
        fn splat(self, value: i32) -> i8x64<S> { i8x64::splat(self.0, value as i8) }
        fn mask(self, bits: u64) -> mask8x64<S> { mask8x64::from_bitmask(self.0, bits) }
        fn bits(mask: mask8x64<S>) -> u64 { mask.to_bitmask() }
        fn any(mask: mask8x64<S>) -> bool { mask.any_true() }
        fn load(self, values: &[i8; LANES]) -> i8x64<S> { i8x64::load_array_ref(self.0, values) }
        fn store(vector: i8x64<S>) -> [i8; LANES] { vector.to_array() }
        fn least(vector: i8x64<S>) -> i32 { vector.reduce_min().into() }
        fn widen(bytes: u8x64<S>) -> i8x64<S> { bytes.cast_signed() }
        fn narrow(vector: i8x64<S>) -> u8x64<S> { vector.cast_unsigned() }
        fn join(low: u8x64<S>, _: u8x64<S>) -> i8x64<S> { low.cast_signed() }
        fn moments(vector: i8x64<S>) -> (u64, u64) {
            let squares = vector.pairwise_dot_product(vector).pairwise_widening_add().reduce_sum();
            (vector.pairwise_widening_add().reduce_sum() as u64, squares as u64)
        }
    }
}

impl<S: Simd> Width for Wide<S> {
    type Vector = [i16x32<S>; 2];
    type Mask = [mask16x32<S>; 2];
    type Element = i16;

    const MAX: i32 = i16::MAX as i32;
    const SIZE: Size = Size::Wide;

    lanewise!(on_two_vectors);

    inlined! {
        fn splat(self, value: i32) -> Self::Vector { [i16x32::splat(self.0, value as i16); 2] }
        fn mask(self, bits: u64) -> Self::Mask { mask8x64::from_bitmask(self.0, bits).widen().into() }
        fn bits([low, high]: Self::Mask) -> u64 { low.narrow(high).to_bitmask() }
        fn any([low, high]: Self::Mask) -> bool { (low | high).any_true() }
        fn least([low, high]: Self::Vector) -> i32 { low.min(high).reduce_min().into() }
        fn widen(bytes: u8x64<S>) -> Self::Vector { bytes.cast_signed().widen().into() }
        fn narrow([low, high]: Self::Vector) -> u8x64<S> { low.narrow(high).cast_unsigned() }
        fn load(self, values: &[i16; LANES]) -> Self::Vector {
            [i16x32::from_slice(self.0, &values[..LANES / 2]), i16x32::from_slice(self.0, &values[LANES / 2..])]
        }
        fn store([low, high]: Self::Vector) -> [i16; LANES] {
            let mut values = [0; LANES];
            low.store_slice(&mut values[..LANES / 2]);
            high.store_slice(&mut values[LANES / 2..]);
            values
        }
        fn join(low: u8x64<S>, high: u8x64<S>) -> Self::Vector {
            let (first, second) = low.interleave(high);
            [first.bitcast::<u16x32<S>>().cast_signed(), second.bitcast::<u16x32<S>>().cast_signed()]
        }
        fn moments(vector: Self::Vector) -> (u64, u64) {
            let (mut sum, mut squares) = (0, 0);
            for value in Self::store(vector) {
                sum += value as u64;
                squares += (i32::from(value) * i32::from(value)) as u64;
            }
            (sum, squares)
        }
    }
}
