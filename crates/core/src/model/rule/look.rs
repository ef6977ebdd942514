//! What a rule says about how its states are shown: their colours, names and icons.

use std::sync::Arc;

/// The side of an icon that is drawn from a shape.
const SHAPE_SIDE: usize = 31;

/// The colours, names and icons of a rule's states. Each list starts at state 0, and may be short.
#[derive(Clone, Default)]
pub struct Look {
    pub(super) colors: Vec<Option<[u8; 3]>>,
    pub(super) names: Vec<Option<String>>,
    /// The icons from state 1 on. The last one serves for any further states.
    pub(super) icons: Vec<Arc<Icon>>,
}

/// A small square picture that stands for a state when cells are large.
#[derive(Debug, PartialEq, Eq)]
pub struct Icon {
    /// Its side in pixels.
    pub side: usize,
    /// Its pixels, row by row. Black ones show the background.
    pub(super) pixels: Vec<[u8; 3]>,
    /// Whether its pixels are greys, which say how much of the state's own colour shows.
    pub(super) is_tinted: bool,
}

impl Look {
    /// Makes the look of a built-in family from each state's name, and its colour as 0xRRGGBB.
    pub(super) fn of_states<S: Into<String>>(states: impl IntoIterator<Item = (S, u32)>) -> Self {
        let state = |(name, color): (S, u32)| {
            let [_, red, green, blue] = color.to_be_bytes();
            (Some(name.into()), Some([red, green, blue]))
        };
        let (names, colors) = states.into_iter().map(state).unzip();
        Self { colors, names, icons: Vec::new() }
    }

    /// Returns what a state is called, if it has a name.
    pub fn name(&self, state: u8) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }

    /// Returns a state's icon, if it has one. State 0 never has.
    pub fn icon(&self, state: u8) -> Option<&Icon> {
        let index = usize::from(state.checked_sub(1)?);
        self.icons.get(index).or(self.icons.last()).map(Arc::as_ref)
    }

    /// Takes from `other` whatever this one does not give.
    pub(super) fn fill_in_from(&mut self, other: Self) {
        fill_gaps(&mut self.colors, other.colors);
        fill_gaps(&mut self.names, other.names);
        if self.icons.is_empty() {
            self.icons = other.icons;
        }
    }
}

/// Fills the gaps in a list, and its end, from the same places in another.
fn fill_gaps<T>(list: &mut Vec<Option<T>>, others: Vec<Option<T>>) {
    list.resize_with(list.len().max(others.len()), || None);
    for (own, other) in list.iter_mut().zip(others) {
        *own = own.take().or(other);
    }
}

impl Icon {
    /// Draws a shape in its state's colour. `contains` is given x and y from -1 to 1.
    pub(super) fn of_shape(contains: impl Fn(f32, f32) -> bool) -> Arc<Self> {
        let at = |pixel: usize| (2 * pixel + 1) as f32 / SHAPE_SIDE as f32 - 1.0;
        let pixel =
            |index| [255 * u8::from(contains(at(index % SHAPE_SIDE), at(index / SHAPE_SIDE))); 3];
        let pixels = (0..SHAPE_SIDE * SHAPE_SIDE).map(pixel).collect();
        Arc::new(Self { side: SHAPE_SIDE, pixels, is_tinted: true })
    }

    /// Lists its pixels for a state of some colour: red, green, blue and opacity, row by row.
    pub fn pixels(&self, [red, green, blue]: [u8; 3]) -> impl Iterator<Item = [u8; 4]> {
        self.pixels.iter().map(move |&pixel| match pixel {
            [grey, ..] if self.is_tinted => [red, green, blue, grey],
            [0, 0, 0] => [0; 4],
            [red, green, blue] => [red, green, blue, 255],
        })
    }
}
