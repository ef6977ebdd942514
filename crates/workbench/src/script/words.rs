//! Takes a script's words one at a time, as commands, numbers and text.

/// The words that are left.
pub(super) struct Words<'a>(pub(super) &'a [String]);

impl<'a> Words<'a> {
    /// Takes the next word if `read` makes something of it.
    pub(super) fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (word, rest) = self.0.split_first()?;
        read(word).inspect(|_| self.0 = rest)
    }

    /// Takes the next word, whatever it is.
    pub(super) fn any(&mut self) -> Option<&'a str> {
        self.take(Some)
    }

    /// Takes a keyword in any letter case, and says whether it was there.
    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        self.take(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Takes a number, which may be a fraction such as `-1/10`.
    pub(super) fn number(&mut self) -> Option<f64> {
        self.take(|word| {
            let (above, below) = word.split_once('/').unwrap_or((word, "1"));
            Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
                .filter(|it| it.abs() < 1e15)
        })
    }

    /// Takes two numbers.
    pub(super) fn pair(&mut self) -> Option<[f64; 2]> {
        Some([self.number()?, self.number()?])
    }

    /// Takes a whole number that is not negative.
    pub(super) fn count(&mut self) -> Option<u64> {
        self.take(|word| word.parse().ok())
    }

    /// Takes a zoom as pixels for each cell. A negative one is written as cells for each pixel.
    pub(super) fn zoom(&mut self) -> Option<f64> {
        self.number()
            .filter(|&zoom| zoom != 0.0)
            .map(|zoom| if zoom < 0.0 { -1.0 / zoom } else { zoom })
    }
}

/// Returns the text of a quoted word, in which `\n` ends a line.
pub(super) fn quoted(word: &str) -> Option<String> {
    let lines = word.strip_prefix('"')?.split("\\n").map(lifescope_core::printable);
    Some(lines.collect::<Vec<_>>().join("\n"))
}
