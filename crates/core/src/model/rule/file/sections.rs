//! Cuts a rule file into its sections, each of which starts with a word such as `@TABLE`.

/// A line that is not blank, without its surrounding spaces, and its number in the file.
pub(super) type Line<'a> = (usize, &'a str);

/// The lines of a rule file, with their comments.
pub(super) struct Sections<'a>(Vec<Line<'a>>);

impl<'a> Sections<'a> {
    /// Takes the text that follows some `skipped` lines of a file.
    pub(super) fn new(text: &'a str, skipped: usize) -> Self {
        let lines = (skipped + 1..).zip(text.lines().map(str::trim));
        Self(lines.filter(|(_, line)| !without_comment(line).is_empty()).collect())
    }

    /// Returns the first section with one of some titles, from its title's line on.
    pub(super) fn find(&self, titles: &[&str]) -> Option<&[Line<'a>]> {
        let mut sections = self.0.chunk_by(|_, (_, line)| !line.starts_with('@'));
        sections.find(|section| titles.iter().any(|title| has_title(section, title)))
    }

    /// Returns the lines after a section's title, or none if there is no such section.
    pub(super) fn body(&self, title: &str) -> impl Iterator<Item = &'a str> {
        self.find(&[title]).unwrap_or_default().iter().skip(1).map(|line| line.1)
    }
}

/// Says whether a section has a title, in any letter case.
pub(super) fn has_title(section: &[Line], title: &str) -> bool {
    without_comment(section[0].1)
        .split_whitespace()
        .next()
        .is_some_and(|it| it.eq_ignore_ascii_case(title))
}

/// Returns a line up to its comment.
pub(super) fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or("").trim()
}
