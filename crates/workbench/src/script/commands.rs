//! Reads a script's commands.

use lifescope_core::Rule;
use lifescope_core::picture::Theme;

use super::definition::{Label, Script, Waypoint};
use super::pastes::PasteReader;
use super::words::{Words, quoted};

/// LifeViewer's themes that have dark cells on a light board.
const LIGHT_THEMES: [&str; 5] = ["BOOK", "CATAGOLUE", "GRAY", "INVERSE", "LIFE32"];
/// The parts that can be coloured, besides states by their numbers.
const COLORED_PARTS: [&str; 6] = ["ALIVE", "BACKGROUND", "DEAD", "GRID", "GRIDMAJOR", "LABEL"];
/// The most ignored commands that are listed.
const MOST_IGNORED: usize = 20;

/// A script that is being read.
struct Reader<'a> {
    script: Script,
    words: Words<'a>,
    pastes: PasteReader<'a>,
    label_track: [f64; 2],
    thumbnail: (bool, u32),
}

impl Script {
    /// Reads the words of a pattern's script. Whatever is unknown or malformed is listed as
    /// ignored.
    pub fn read(words: &[String], rule: &Rule) -> Self {
        let script = Self { waypoints: vec![Waypoint::default()], ..Self::default() };
        let mut reader = Reader {
            script,
            words: Words(words),
            pastes: PasteReader::new(rule),
            label_track: [0.0; 2],
            thumbnail: (false, 4),
        };
        while let Some(word) = reader.words.any() {
            let command = word.to_uppercase();
            if let Some(text) = quoted(word) {
                reader.waypoint().text = Some(text);
            } else if reader.obey(&command).is_none() {
                reader.ignore(command);
            }
        }
        Self {
            pastes: reader.pastes.finish(),
            thumbnail: reader.thumbnail.0.then_some(reader.thumbnail.1),
            ..reader.script
        }
    }
}

impl Reader<'_> {
    /// Returns the waypoint that settings now go to.
    fn waypoint(&mut self) -> &mut Waypoint {
        self.script.waypoints.last_mut().expect("there is always one")
    }

    /// Lists a command as ignored, and passes over the numbers and text that follow it.
    fn ignore(&mut self, command: String) {
        while self.words.number().is_some() || self.words.take(quoted).is_some() {}
        let ignored = &mut self.script.ignored;
        if command.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !ignored.contains(&command)
            && ignored.len() < MOST_IGNORED
        {
            ignored.push(command);
        }
    }

    /// Takes a command's arguments and obeys it, or returns `None` if it cannot.
    fn obey(&mut self, command: &str) -> Option<()> {
        let script = &mut self.script;
        let words = &mut self.words;
        match command {
            "AUTOSTART" => script.autostart = !words.keyword("OFF"),
            "AUTOFIT" => script.autofit = !words.keyword("OFF"),
            "STOP" | "LOOP" if words.keyword("OFF") => {}
            "STOP" => script.stop = Some(words.count()?),
            "LOOP" => script.loop_at = Some(words.count()?.max(1)),
            "TRACK" => script.track = Some(words.pair()?),
            "TRACKLOOP" => {
                script.loop_at = Some(words.count()?.max(1));
                script.track = Some(words.pair()?);
            }
            "THEME" => script.theme = Some(theme(words.any()?)),
            "GRID" => script.grid = Some(!words.keyword("OFF")),
            "GRIDMAJOR" => script.major_grid = Some(words.count()?.min(1000) as u32),
            "COLOR" | "COLOUR" => script.colors.push(color(words)?),
            "WIDTH" => script.size[0] = Some(words.count()?.clamp(240, 4096) as u32),
            "HEIGHT" => script.size[1] = Some(words.count()?.clamp(120, 4096) as u32),
            "THUMBNAIL" => self.thumbnail.0 = !words.keyword("OFF"),
            "THUMBSIZE" => self.thumbnail.1 = words.count()?.clamp(2, 4) as u32,
            "LABELTRACK" => {
                self.label_track = if words.keyword("FIXED") { [0.0; 2] } else { words.pair()? }
            }
            "LABEL" => {
                let at = words.pair()?;
                let zoom = words.zoom()?;
                words.keyword("FIXED");
                script.labels.push(Label {
                    text: words.take(quoted)?,
                    at,
                    zoom,
                    track: self.label_track,
                });
            }
            _ if command.starts_with("PASTE") || command == "RLE" => {
                self.pastes.obey(command, words)?
            }
            _ => self.obey_in_waypoint(command)?,
        }
        Some(())
    }

    /// Does the same for a command that starts a waypoint, or sets something in one.
    fn obey_in_waypoint(&mut self, command: &str) -> Option<()> {
        let generation = self.waypoint().generation;
        match command {
            "X" => self.waypoint().camera[0] = Some(self.words.number()?),
            "Y" => self.waypoint().camera[1] = Some(self.words.number()?),
            "ZOOM" | "Z" => self.waypoint().camera[2] = Some(self.words.zoom()?),
            "GPS" => self.waypoint().steps_a_second = Some(self.words.number()?.clamp(0.1, 240.0)),
            "STEP" => self.waypoint().step = Some(self.words.count()?.max(1)),
            "T" => {
                let generation = self.words.count().filter(|&later| later >= generation)?;
                self.script.waypoints.push(Waypoint { generation, ..Waypoint::default() });
            }
            "PAUSE" => {
                let pause = self.words.number()?.clamp(0.0, 3600.0);
                self.script.waypoints.push(Waypoint { generation, pause, ..Waypoint::default() });
            }
            _ => return None,
        }
        Some(())
    }
}

/// Returns the theme that is nearest to one of LifeViewer's, given by name or number.
fn theme(name: &str) -> Theme {
    let is_light = LIGHT_THEMES.iter().any(|light| light.eq_ignore_ascii_case(name))
        || ["5", "6", "14", "16", "19"].contains(&name);
    if is_light { Theme::Light } else { Theme::Dark }
}

/// Takes a part and its colour, which is three numbers, a name, or `#` and six digits.
fn color(words: &mut Words) -> Option<(String, String)> {
    let part = words.any()?.to_uppercase();
    let color = match words.count() {
        Some(red) => format!("rgb({red}, {}, {})", words.count()?, words.count()?),
        None => words.any()?.into(),
    };
    (COLORED_PARTS.contains(&&*part) || part.parse::<u8>().is_ok()).then_some((part, color))
}
