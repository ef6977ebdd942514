//! Follows the colours and text effects that a terminal's escape codes set.

/// How a character looks. The default is the terminal's own look.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Style {
    foreground: Colour,
    background: Colour,
    /// One bit for each effect, such as bold or reverse, at the number of its code.
    effects: u16,
}

/// The numbers of the code that sets a colour, padded with zeros.
type Colour = [u8; 5];

impl Style {
    /// Says whether it changes the look of a space: it has a background, or is reversed.
    pub(super) fn shows_on_space(self) -> bool {
        self.background != Colour::default() || self.effects & 1 << 7 != 0
    }

    /// Applies a code's parameters, such as 1 and 32. What they do not mention stays as it was.
    pub(super) fn apply(&mut self, parameters: &[u16]) {
        let mut numbers = parameters.iter().map(|&it| u8::try_from(it).unwrap_or(0));
        while let Some(code) = numbers.next() {
            let mut colour = [code, 0, 0, 0, 0];
            // These are followed by 5 and a place in the palette, or by 2 and red, green and blue.
            if matches!(code, 38 | 48) {
                colour[1] = numbers.next().unwrap_or(0);
                let end = if colour[1] == 2 { 5 } else { 3 };
                colour[2..end].fill_with(|| numbers.next().unwrap_or(0));
            }
            match code {
                0 => *self = Self::default(),
                1..=9 => self.effects |= 1 << code,
                22 => self.effects &= !(1 << 1 | 1 << 2),
                23..=29 => self.effects &= !(1 << (code - 20)),
                30..=38 | 90..=97 => self.foreground = colour,
                39 => self.foreground = Colour::default(),
                40..=48 | 100..=107 => self.background = colour,
                49 => self.background = Colour::default(),
                _ => {}
            }
        }
    }
}
