//! Arithmetic that is quick, and the same on every machine.

/// Close to e^x for x from -100 to 10, in plain arithmetic so that every machine agrees.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let mut power = 1.0 + x.clamp(-60.0, 10.0) / 256.0;
    for _ in 0..8 {
        power *= power;
    }
    power
}

/// Up to 0.06 below the natural logarithm of a positive number. It is exact at the powers of two, and straight
/// between them.
#[inline(always)]
pub fn rough_ln(x: f32) -> f32 {
    const ONE: i32 = 1.0_f32.to_bits() as i32;
    (x.to_bits() as i32 - ONE) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The chance that has this logit.
#[inline(always)]
pub(super) fn logistic(logit: f32) -> f32 {
    let lesser = exp(-logit.abs());
    (if logit < 0.0 { lesser } else { 1.0 }) / (1.0 + lesser)
}

/// One instruction, where `f32::max` takes three for the sake of NaN.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
