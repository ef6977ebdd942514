//! Reads a script's commands.

use lifescope_core::{Lattice, Rule};

use super::annotations::{Figure, FigureKind, KINDS, Label, Style};
use super::colors::{Part, take_color, take_theme};
use super::definition::{MAJOR_GRID_SPACING, Script};
use super::pastes::{LONGEST_RANDOM_SIDE, PasteReader, TURNS};
use super::waypoints::{PointOfInterest, Waypoint};
use super::words::{Role, Words, quoted};

/// Besides those that paste, the commands that add, move or run cells.
#[rustfmt::skip]
const CELL_COMMANDS: [&str; 11] = [
    "RANDOMIZE", "RANDOMIZE2", "RANDWIDTH", "RANDHEIGHT", "RANDFILL", "RANDSEED",
    "XOFFSET", "YOFFSET", "STARTFROM", "REVERSESTART", "KILLGLIDERS",
];
/// Commands that ask for what is done anyway, or that tune only LifeViewer's own workings.
#[rustfmt::skip]
const NEEDLESS: [&str; 9] = [
    "SUPPRESS", "HEXCELLS", "TRIANGULARCELLS", "SHOWGENSTATS",
    "NOSTEPBACK", "NOREPORT", "NOPERFWARNING", "NOTHROTTLE", "FASTLOOKUP",
];
/// The most ignored commands that are listed.
const MOST_IGNORED: usize = 20;

/// A script that is being read.
struct Reader<'a> {
    script: Script,
    rule: &'a Rule,
    words: Words<'a>,
    pastes: PasteReader<'a>,
    /// The styles of the next label, arrow and polygon.
    styles: [Style; 3],
    /// Whether settings now go to the last point of interest, and not to the last waypoint.
    is_in_point: bool,
    has_points_at_labels: bool,
    /// The period of a `TRACKLOOP`.
    track_period: Option<u64>,
    /// The spacing of the stronger grid lines in the last theme named.
    theme_major_grid: Option<u32>,
    is_thumbnail: bool,
    thumbnail_divisor: u32,
}

impl Script {
    /// Reads the words of a pattern's script. Whatever is unknown or malformed is listed as
    /// ignored, and has no effect.
    pub fn read(words: &[impl AsRef<str>], rule: &Rule) -> Self {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        Reader::new(&words, rule).read()
    }
}

impl<'a> Reader<'a> {
    /// Starts at the first word.
    fn new(words: &'a [&'a str], rule: &'a Rule) -> Self {
        Self {
            script: Script { waypoints: vec![Waypoint::default()], ..Script::default() },
            rule,
            words: Words::new(words),
            pastes: PasteReader::new(),
            styles: [Style::LABEL_SIZE, 2.0, 2.0].map(Style::of_size),
            is_in_point: false,
            has_points_at_labels: false,
            track_period: None,
            theme_major_grid: None,
            is_thumbnail: false,
            thumbnail_divisor: 4,
        }
    }

    /// Reads every word.
    fn read(mut self) -> Script {
        while let Some(word) = self.words.any() {
            match quoted(word) {
                Some(text) => self.settings().text = Some(text),
                None => self.read_command(&word.to_ascii_uppercase()),
            }
        }
        self.settle_track();
        self.settle_points();
        if self.pastes.has_stale_waits {
            self.list_as_ignored("PASTET", true);
        }
        Script {
            snippets: self.pastes.snippets,
            pastes: self.pastes.pastes,
            major_grid: self.script.major_grid.or(self.theme_major_grid),
            thumbnail: self.is_thumbnail.then_some(self.thumbnail_divisor),
            roles: self.words.roles,
            ..self.script
        }
    }

    /// Obeys a command that has just been taken, or else passes over its arguments.
    fn read_command(&mut self, command: &str) {
        let start = self.words.roles.len() - 1;
        let is_paste = PasteReader::COMMANDS.contains(&command);
        let is_turn = TURNS.iter().any(|(name, _)| *name == command);
        let changes_cells = is_paste || is_turn || CELL_COMMANDS.contains(&command);
        let outcome = match changes_cells {
            true if is_paste => self.pastes.obey(command, &mut self.words),
            true => self.obey_cell_command(command),
            false => self.obey(command),
        };
        if outcome.is_none() {
            self.skip_arguments(command);
            self.list_as_ignored(command, changes_cells);
        }
        if changes_cells && outcome.is_some() {
            self.words.roles[start..].fill(Role::Cells);
        }
    }

    /// Passes over what is left of an ignored command, so that none of it is taken for another.
    fn skip_arguments(&mut self, command: &str) {
        if matches!(command, "SHADER" | "RANDCHANCE" | "THEME") {
            self.words.any();
        }
        let keywords = ["OFF", "INITIAL", "FIXED"];
        while self.words.number().is_some() || self.words.choice(&keywords).is_some() {}
        if command == "LABEL" {
            self.words.take(quoted);
        }
    }

    /// Adds a command to those that are ignored, if it looks like one.
    fn list_as_ignored(&mut self, command: &str, changes_cells: bool) {
        let script = &mut self.script;
        let list = if changes_cells { &mut script.ignored_changes } else { &mut script.ignored };
        let is_word = command.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
        if is_word && list.len() < MOST_IGNORED && !list.iter().any(|it| it == command) {
            list.push(command.into());
        }
    }

    /// Returns the waypoint or the point of interest that settings now go to.
    fn settings(&mut self) -> &mut Waypoint {
        settings_of(&mut self.script, self.is_in_point)
    }

    /// Takes the arguments of one of `CELL_COMMANDS` and obeys it, or returns `None` if it cannot.
    fn obey_cell_command(&mut self, command: &str) -> Option<()> {
        let soup = &mut self.script.soup;
        let words = &mut self.words;
        match command {
            "RANDOMIZE" | "RANDOMIZE2" => {
                soup.replaces_pattern = true;
                soup.has_two_states = command == "RANDOMIZE2";
            }
            "RANDWIDTH" | "RANDHEIGHT" => {
                let side = words.count().filter(|it| (1..=LONGEST_RANDOM_SIDE).contains(it))?;
                soup.size[usize::from(command == "RANDHEIGHT")] = side as u32;
            }
            "RANDFILL" => {
                soup.density = words.count().filter(|it| (1..=100).contains(it))? as f64 / 100.0
            }
            "RANDSEED" => soup.seed = Some(words.any()?.into()),
            "XOFFSET" => self.script.offset[0] = words.number()? as i64,
            "YOFFSET" => self.script.offset[1] = words.number()? as i64,
            "STARTFROM" => self.script.start_from = words.count()?,
            _ => return None,
        }
        Some(())
    }

    /// Does the same for any command that leaves the cells alone.
    fn obey(&mut self, command: &str) -> Option<()> {
        let script = &mut self.script;
        let words = &mut self.words;
        match command {
            "AUTOSTART" => script.autostart = !words.keyword("OFF"),
            "VIEWONLY" => script.is_view_only = true,
            "NOSOURCE" => script.hides_source = true,
            "HISTORYFIT" => script.fits_history = !words.keyword("OFF"),
            "TRACK" => script.track = Some(words.pair()?),
            "TRACKLOOP" => {
                let period = words.count().filter(|&period| period > 0)?;
                script.track = Some(words.pair()?);
                self.track_period = Some(period);
            }
            "TRACKBOX" => {
                let [[east, south], [west, north]] = [words.pair()?, words.pair()?];
                script.track = Some([(east + west) / 2.0, (south + north) / 2.0]);
                script.track_growth = [east - west, south - north].map(|it| it.max(0.0));
            }
            "GRIDMAJOR" => script.major_grid = Some(words.count()?.min(1000) as u32),
            "COLOR" | "COLOUR" => self.read_color()?,
            "WIDTH" => script.size[0] = Some(take_side(words)?),
            "HEIGHT" => script.size[1] = Some(take_side(words)?),
            "POPUPWIDTH" => script.popup_size[0] = Some(take_side(words)?),
            "POPUPHEIGHT" => script.popup_size[1] = Some(take_side(words)?),
            "TITLE" => script.title = Some(words.take(quoted)?),
            "THUMBNAIL" | "THUMBLAUNCH" => self.is_thumbnail = !words.keyword("OFF"),
            "THUMBSIZE" => self.thumbnail_divisor = words.count()?.clamp(2, 4) as u32,
            "MAXGRIDSIZE" => {
                script.grid_power = Some(words.count().filter(|it| (9..=14).contains(it))?)
            }
            _ if NEEDLESS.contains(&command) => {}
            _ if command.starts_with("POI") => self.obey_point_command(command)?,
            _ if KINDS.iter().any(|kind| command.starts_with(kind)) => self.annotate(command)?,
            _ => self.obey_in_waypoint(command)?,
        }
        Some(())
    }

    /// Takes a part and its colour. A part that is not drawn here is listed as ignored.
    fn read_color(&mut self) -> Option<()> {
        let name = self.words.any()?.to_ascii_uppercase();
        let color = take_color(&mut self.words)?;
        if let Some(kind) = KINDS.iter().position(|&kind| kind == name) {
            self.styles[kind].color = Some(color);
        } else if let Some(part) = Part::named(&name, self.rule) {
            self.script.colors.push((part, color));
        } else {
            self.list_as_ignored(&format!("COLOR {name}"), false);
        }
        self.script.has_colors = true;
        Some(())
    }

    /// Obeys a command that adds a label or a figure, or that sets the style of later ones.
    fn annotate(&mut self, command: &str) -> Option<()> {
        let kind = KINDS.iter().position(|kind| command.starts_with(kind))?;
        let style = &mut self.styles[kind];
        let words = &mut self.words;
        let figures = &mut self.script.figures;
        match command {
            "LABEL" => self.script.labels.push(Label::take(*style, words)?),
            "ARROW" => figures.push(Figure::take(FigureKind::Arrow, *style, words)?),
            "POLYLINE" => figures.push(Figure::take(FigureKind::Line, *style, words)?),
            "POLYFILL" => figures.push(Figure::take(FigureKind::Filled, *style, words)?),
            _ => style.obey(KINDS[kind], &command[KINDS[kind].len()..], words)?,
        }
        Some(())
    }

    /// Obeys a command that starts a point of interest, or says what happens at one.
    fn obey_point_command(&mut self, command: &str) -> Option<()> {
        let points = &mut self.script.points;
        let count = points.len();
        let point = points.last_mut().filter(|_| self.is_in_point);
        match command {
            "POI" => {
                points.push(PointOfInterest::default());
                self.is_in_point = true;
                if self.words.keyword("INITIAL") {
                    self.script.first_point = Some(count);
                }
            }
            "POIADDLABELS" => self.has_points_at_labels = true,
            "POIT" => point?.generation = Some(self.words.count()?),
            "POIRESET" => _ = point?.generation.get_or_insert(0),
            "POIPLAY" | "POISTOP" => point?.plays = Some(command == "POIPLAY"),
            _ => return None,
        }
        Some(())
    }

    /// Obeys a command that starts a waypoint, or sets something in one or in a point of interest.
    fn obey_in_waypoint(&mut self, command: &str) -> Option<()> {
        let generation = self.script.waypoints.last()?.generation;
        match command {
            "T" => match self.words.count()? {
                0 => {}
                later => self.add_waypoint(later.max(generation), None),
            },
            "PAUSE" => {
                let seconds = self.words.number().filter(|&seconds| seconds >= 0.0)?;
                self.add_waypoint(generation, Some(seconds));
            }
            _ if self.is_in_point && self.words.keyword("INITIAL") => {
                let first = self.script.waypoints[0].clone();
                self.settings().copy_from(&first, command);
            }
            "THEME" => {
                if let Some((theme, major_grid)) = take_theme(&mut self.words)? {
                    self.settings().theme = Some(theme);
                    self.theme_major_grid = Some(major_grid);
                }
            }
            "STOP" | "LOOP" if !self.is_in_point => {
                self.script.waypoints[0].obey(command, &mut self.words)?
            }
            _ => settings_of(&mut self.script, self.is_in_point).obey(command, &mut self.words)?,
        }
        Some(())
    }

    /// Starts a waypoint, which takes the settings that follow.
    fn add_waypoint(&mut self, generation: u64, pause: Option<f64>) {
        self.script.waypoints.push(Waypoint { generation, pause, ..Waypoint::default() });
        self.is_in_point = false;
    }

    /// Gives effect to a track, once the rest of the script is known. Waypoints overrule it.
    fn settle_track(&mut self) {
        if self.script.waypoints.len() > 1 && self.script.track.take().is_some() {
            return self.list_as_ignored("TRACK", false);
        }
        let script = &mut self.script;
        if let Some(period) = self.track_period {
            // The loop also waits for the stronger grid lines to come back to where they were.
            let has_lines = matches!(self.rule.lattice(), Lattice::Square | Lattice::Blocks);
            let spacing = script.major_grid.or(self.theme_major_grid).unwrap_or(MAJOR_GRID_SPACING);
            let periods = if has_lines { spacing.max(1) } else { 1 };
            script.waypoints[0].loop_at = Some(Some(period.saturating_mul(periods.into())));
        }
        let [right, down] = script.track.unwrap_or_default();
        let stagger = if self.rule.lattice() == Lattice::Hexagonal { down / 2.0 } else { 0.0 };
        let track = [right + stagger, down];
        script.labels.iter_mut().for_each(|label| label.style.camera_track = track);
        script.figures.iter_mut().for_each(|figure| figure.style.camera_track = track);
    }

    /// Gives the start the settings of the point of interest that it is at, and adds any points at
    /// the labels.
    fn settle_points(&mut self) {
        let script = &mut self.script;
        script.first_point.take_if(|_| script.waypoints.len() > 1);
        if let Some(index) = script.first_point {
            script.waypoints[0].copy_from(&script.points[index].settings, "ALL");
        }
        if self.has_points_at_labels {
            let at_label = |index| PointOfInterest { label: Some(index), ..Default::default() };
            script.points.extend((0..script.labels.len()).map(at_label));
        }
    }
}

/// Returns the settings of a script's last point of interest, or else of its last waypoint.
fn settings_of(script: &mut Script, is_in_point: bool) -> &mut Waypoint {
    let of_point = script.points.last_mut().filter(|_| is_in_point).map(|it| &mut it.settings);
    of_point.or(script.waypoints.last_mut()).expect("there is always a waypoint")
}

/// Takes a width or a height in pixels.
fn take_side(words: &mut Words) -> Option<u32> {
    Some(words.count()?.clamp(120, 4096) as u32)
}
