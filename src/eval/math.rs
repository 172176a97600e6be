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
