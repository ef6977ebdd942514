//! What helps to place the parts of a construction: stepping one alone, the forecast, Fit and lanes.

pub(super) mod fitter;
pub(super) mod forecast;
pub(super) mod lanes;
pub(super) mod parts;
