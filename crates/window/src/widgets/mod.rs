//! The bars around the cells, and the notice over them.

pub(crate) mod menu_bar;
pub(crate) mod notice;
pub(crate) mod playback_bar;
pub(crate) mod status_bar;
