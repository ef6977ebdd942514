//! apgcodes, such as `xq4_153`: Catagolue's names for still lifes, oscillators and spaceships.

pub(crate) mod canonical;
mod text;

pub(crate) use text::{decode, encode_cells, find, join_layers, read, starts_like_one};
