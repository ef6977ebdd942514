//! What the user sees of a world: which cells are in view, their colours, and why they change.

pub(crate) mod appearance;
pub(crate) mod camera;
pub(crate) mod framing;
pub(crate) mod lane;
mod leaving;
pub(crate) mod overlays;
pub(crate) mod preview;
pub(crate) mod report;
pub(crate) mod scene;
pub(crate) mod why;
