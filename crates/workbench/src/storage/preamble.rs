//! What the first lines of a pattern's text say about it, which its world does not hold.

use std::fs::File;
use std::io::Read;

use flate2::read::MultiGzDecoder;
use lifescope_core::format::Format;
use lifescope_core::{BigInt, Board, Rect, World};

use super::source::Source;
use crate::area::Square;
use crate::script::labels::with_labels_moved;

/// How many bytes at the start of a file are looked at.
const MOST_BYTES: u64 = 4 << 20;
/// How many characters at the start of a line are looked at for an RLE header's size.
const LONGEST_SIZE: usize = 100;

/// The format of a pattern's text, and the box that it gives the cells.
#[derive(Default)]
pub(crate) struct Preamble {
    /// RLE or Macrocell, if the text is in that format and has nothing else in it.
    pub(super) format: Option<Format>,
    /// The top-left of the box, if the text gives it.
    position: Option<Square>,
    /// The width and the height in an RLE header.
    size: Option<Square>,
}

impl Preamble {
    /// Reads the start of a source, if that is a file or a text.
    pub(crate) fn of(source: &Source) -> Self {
        match source {
            Source::Text(text) | Source::Link(text) => Self::parse(text),
            Source::Upload(_, bytes) => Self::parse(&unpacked_start(bytes)),
            Source::File(path) if path.is_file() => File::open(path)
                .map(|file| Self::parse(&unpacked_start(&first_bytes(file))))
                .unwrap_or_default(),
            _ => Self::default(),
        }
    }

    /// Returns the box of the world that was read from the text, with any dead margin.
    pub(crate) fn area_in(&self, world: &World) -> Rect {
        let bounds = world.pattern().bounds().unwrap_or_default();
        let Some([width, height]) = self.size.clone() else { return bounds };
        let [x, y] = self.corner_in(world);
        Rect::new(x, y, width, height).union(&bounds)
    }

    /// Returns the world that was read from the text, with its labels counted from the board's
    /// (0, 0).
    pub(crate) fn place_labels(&self, world: World) -> World {
        let corner = self.corner_in(&world);
        with_labels_moved(world, &corner)
    }

    /// Returns the square at which the reader has put the top-left of the box.
    fn corner_in(&self, world: &World) -> Square {
        if self.position.is_some() || world.board() == Board::INFINITE {
            return self.position.clone().unwrap_or_default();
        }
        let bounds = world.pattern().bounds().unwrap_or_default();
        let centre =
            |[width, height]: Square| Rect::new(-(&width / 2_u8), -(&height / 2_u8), width, height);
        let centred = self.size.clone().map(centre).filter(|area| area.contains(&bounds));
        let area = centred.unwrap_or(bounds);
        [area.x, area.y]
    }

    /// Reads the lines of a text, up to the first of its cells.
    fn parse(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if text.starts_with("[M2]") {
            let position = Some(Square::default());
            return Self { format: Some(Format::Macrocell), position, size: None };
        }
        let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let mut position = None;
        let mut has_prose = false;
        while let Some(line) = lines.next() {
            if let Some(size) = size_in(line) {
                let is_plain = !has_prose && !has_comment_among_cells(lines);
                let format = is_plain.then_some(Format::Rle);
                return Self { format, position, size: Some(size) };
            }
            position = position_in(line).or(position);
            has_prose |= !line.starts_with('#');
        }
        Self::default()
    }
}

/// Returns the first bytes of a stream, or as many as can be read.
fn first_bytes(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    _ = stream.take(MOST_BYTES).read_to_end(&mut bytes);
    bytes
}

/// Returns the first of a file's bytes as text, unpacked if they are gzipped.
fn unpacked_start(bytes: &[u8]) -> String {
    let start = match bytes.starts_with(&[0x1f, 0x8b]) {
        true => first_bytes(MultiGzDecoder::new(bytes)),
        false => first_bytes(bytes),
    };
    String::from_utf8_lossy(&start).into()
}

/// Returns the size in a line such as `x = 3, y = 5`, even one that a forum has quoted.
fn size_in(line: &str) -> Option<Square> {
    let start: String = line.chars().take(LONGEST_SIZE).collect::<String>().to_lowercase();
    let start = start.replace("[code]", "").replace("code: select all", "");
    let mut words = start.split([' ', '\t', '=', ',', ';', '>', '`']).filter(|it| !it.is_empty());
    let mut value_of = |key: &str| {
        words.next().filter(|word| *word == key)?;
        Some(BigInt::from(words.next()?.parse::<u64>().ok()?))
    };
    Some([value_of("x")?, value_of("y")?])
}

/// Returns the position in a line such as `#CXRLE Pos=-4,0`.
fn position_in(line: &str) -> Option<Square> {
    let (_, fields) = line.split_once("#CXRLE")?;
    let (_, value) = fields.split_once("Pos")?;
    let mut numbers = value.split([' ', '=', ',']).filter(|word| !word.is_empty());
    Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
}

/// Says whether the lines after an RLE header have a comment between two lines of cells, which the
/// reader drops.
fn has_comment_among_cells<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut cells = lines.skip_while(|line| line.starts_with('#'));
    cells.find_map(|line| line.matches(['#', '!']).next()) == Some("#")
}
