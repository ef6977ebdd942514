//! The bars around the cells, and the notice, the forecast and the buttons over them.

pub(crate) mod forecast;
pub(crate) mod menu_bar;
pub(crate) mod notice;
pub(crate) mod playback_bar;
pub(crate) mod selection_bar;
pub(crate) mod status_bar;
pub(crate) mod tab_bar;
mod tool_strip;
