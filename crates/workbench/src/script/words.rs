//! Takes a script's words one at a time, as commands, numbers and text.

/// What a word is for, if it has to change when the pattern is moved or saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It never has to.
    #[default]
    Other,
    /// It is the x (0) or the y (1) of a label or a figure.
    Position(usize),
    /// It is the x (0) or the y (1) of the camera.
    Camera(usize),
    /// It is part of a command that adds, moves or runs cells.
    Cells,
}

/// The words of a script, and how many have been taken.
pub(super) struct Words<'a> {
    all: &'a [&'a str],
    /// The role of each word that has been taken.
    pub(super) roles: Vec<Role>,
}

impl<'a> Words<'a> {
    /// Starts at the first word.
    pub(super) fn new(all: &'a [&'a str]) -> Self {
        Self { all, roles: Vec::new() }
    }

    /// Takes the next word if `read` makes something of it.
    pub(super) fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.all.get(self.roles.len())?)?;
        self.roles.push(Role::Other);
        Some(value)
    }

    /// Gives a role to the word that was taken `back` words before the last one.
    pub(super) fn set_role(&mut self, back: usize, role: Role) {
        let index = self.roles.len() - 1 - back;
        self.roles[index] = role;
    }

    /// Takes the next word, whatever it is.
    pub(super) fn any(&mut self) -> Option<&'a str> {
        self.take(Some)
    }

    /// Takes a keyword in any letter case, and says whether it was there.
    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        self.choice(&[keyword]).is_some()
    }

    /// Takes one of some keywords, and returns its index.
    pub(super) fn choice(&mut self, keywords: &[&str]) -> Option<usize> {
        self.take(|word| keywords.iter().position(|keyword| keyword.eq_ignore_ascii_case(word)))
    }

    /// Takes a number, which may be a fraction such as `-1/10`.
    pub(super) fn number(&mut self) -> Option<f64> {
        self.take(number)
    }

    /// Takes two numbers, or else nothing.
    pub(super) fn pair(&mut self) -> Option<[f64; 2]> {
        number(self.all.get(self.roles.len() + 1)?)?;
        Some([self.number()?, self.number()?])
    }

    /// Takes the x and the y of a label or a figure.
    pub(super) fn position(&mut self) -> Option<[f64; 2]> {
        let position = self.pair()?;
        self.set_role(1, Role::Position(0));
        self.set_role(0, Role::Position(1));
        Some(position)
    }

    /// Takes a number that is not negative, without any decimals.
    pub(super) fn count(&mut self) -> Option<u64> {
        let rounded = |word| number(word).filter(|&it| it >= 0.0).map(|it| it as u64);
        self.take(|word| word.parse().ok().or_else(|| rounded(word)))
    }

    /// Takes a zoom as pixels for each cell. A negative one is written as cells for each pixel.
    pub(super) fn zoom(&mut self) -> Option<f64> {
        self.number()
            .filter(|&zoom| zoom != 0.0)
            .map(|zoom| if zoom < 0.0 { -1.0 / zoom } else { zoom })
    }
}

/// Reads a word as a number or a fraction.
pub(super) fn number(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|it| it.abs() < 1e15)
}

/// Returns the text of a quoted word, in which only `\n` ends a line.
pub(super) fn quoted(word: &str) -> Option<String> {
    let words = word.strip_prefix('"')?.split_whitespace().filter(|&word| word != "#C");
    let text = lifescope_core::printable(&words.collect::<Vec<_>>().join(" "));
    Some(text.replace("\\n", "\n"))
}
