//! Opens whatever a user names as a pattern: a file, a built-in name, an apgcode or a soup.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::engine::allocation;
use crate::format::read::options::split_suffix;
use crate::format::read::parsed::ParsedFile;
use crate::format::read::{load, rule_lookup};
use crate::format::rle::inline::is_typed_rle;
use crate::format::{self, Loaded, ReadError, ReadOptions};
use crate::random::{self, SoupName, Symmetry};
use crate::{Board, Message, Remedy, Rule, Settings, World, library, limits};

/// Opens a file, a built-in name, RLE, an apgcode or its address on Catagolue, `random:WxH`,
/// `soup:SYMMETRY:SEED:INDEX` or `catagolue:SYMMETRY:ID`. If a file has that name, the file is
/// opened.
pub fn load(argument: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let path = argument.as_ref();
    if path.exists() && !path.is_dir() {
        return load_file(path, options);
    }
    let name = path.to_string_lossy();
    let loaded = match name.split_once(':') {
        Some((kind, size)) if kind.eq_ignore_ascii_case("random") => load_random(size, options),
        Some((kind, _)) if ["soup", "catagolue", "mirrored"].contains(&&*kind.to_lowercase()) => {
            load_soup(&name, options)
        }
        _ if format::apgcode::find(&name).is_some() => format::read(name.as_bytes(), options),
        _ if is_typed_rle(&name) => {
            return format::read(name.as_bytes(), options).map_err(|error| error.within("the RLE"));
        }
        _ => {
            library::find(&name).ok_or_else(|| unknown(path)).and_then(|entry| entry.load(options))
        }
    };
    loaded.map_err(|error| error.within(&name))
}

/// Says whether [`load`] makes random cells for this argument, and so takes a seed.
pub fn is_random(argument: &Path) -> bool {
    !argument.exists() && crate::text::strip_word(&argument.to_string_lossy(), "random:").is_some()
}

/// Opens a pattern file, looking for its rule file beside it first.
pub fn load_file(path: &Path, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut options = options.clone();
    options.rule_folders.splice(0..0, path.parent().map(Path::to_path_buf));
    let loaded = read_file(path).and_then(|bytes| format::read(&bytes, &options));
    loaded.map_err(|error| error.within(&path.to_string_lossy()))
}

/// Reads a rule string, a preset's name, or the name of a `.rule` file in one of `folders`. It also
/// returns the board, if the text ends in a suffix such as `:T30,20`.
pub fn find_rule(text: &str, folders: &[PathBuf]) -> Result<(Rule, Option<Board>), ReadError> {
    find_rule_with(text, &ReadOptions { rule_folders: folders.into(), ..Default::default() })
}

/// Does the same with the rule files and the folders that some options give.
pub fn find_rule_with(
    text: &str,
    options: &ReadOptions,
) -> Result<(Rule, Option<Board>), ReadError> {
    let (name, suffix) = split_suffix(Some(text));
    let files: Vec<_> =
        options.rule_files.iter().map(|(name, text)| (name.clone(), &**text)).collect();
    let find = |name| rule_lookup::find_rule(name, &files, &options.rule_folders);
    let rule = name.map_or(Ok(Rule::life()), find)?;
    Ok((rule, suffix.map(str::parse).transpose().map_err(ReadError::caused_by)?))
}

/// Makes a world with no cells, under the rule and on the board that the options give.
pub fn empty(options: &ReadOptions) -> Result<World, ReadError> {
    let (rule, suffix) =
        find_rule(options.rule.as_deref().unwrap_or_default(), &options.rule_folders)?;
    let board = options.board.or(suffix).unwrap_or(options.default_board);
    World::new(Default::default(), rule, board).map_err(ReadError::caused_by)
}

/// Reads the bytes of a file, up to the limit on input.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(file, length)
}

/// Reads the bytes of a stream, such as standard input, up to the limit on input.
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    read_limited(stream, 0)
}

/// Reads a stream that is expected to hold `length` bytes.
fn read_limited(stream: impl Read, length: u64) -> Result<Vec<u8>, ReadError> {
    let most = if length > limits::INPUT_BYTES { limits::FILE_BYTES } else { limits::INPUT_BYTES };
    let mut bytes = Vec::new();
    if length <= most {
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        bytes = allocation::reserved(length)
            .ok_or_else(|| unreadable(io::ErrorKind::OutOfMemory.into()))?;
        stream.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if length.max(bytes.len() as u64) > most {
        let cause = format!("it is past the limit of {} GiB", most >> 30);
        return Err(ReadError::new(cause, "keep a pattern this large in a Macrocell file (.mc)"));
    }
    Ok(bytes)
}

/// Describes a failure to read a file.
fn unreadable(error: io::Error) -> ReadError {
    let remedy = match error.kind() {
        io::ErrorKind::OutOfMemory => "open it where there is more memory",
        _ => "check the file's name and permissions",
    };
    ReadError::new(format!("cannot read it: {error}"), remedy)
}

/// Explains that nothing has this name, with the built-in names that are close to it.
fn unknown(path: &Path) -> ReadError {
    if path.is_dir() {
        return ReadError::new("it is a folder", "name a pattern file inside it");
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let close: Vec<String> = library::suggestions(&stem).iter().map(|entry| entry.id()).collect();
    ReadError::new("there is no such file or built-in pattern", Remedy::ListPatterns(close))
}

/// Makes the random pattern of a size such as `64x48`.
fn load_random(size: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let (width, height) = size.split_once(['x', 'X', '×', ',']).unwrap_or((size, size));
    let [Ok(width @ 1..), Ok(height @ 1..)] =
        [width, height].map(|side| side.trim().parse::<u64>())
    else {
        return Err(ReadError::new("that is not a size", "write one such as random:64x48"));
    };
    let stored = |side: u64| side.div_ceil(64).saturating_mul(64);
    let squares = stored(width).saturating_mul(stored(height));
    if squares > limits::RANDOM_SQUARES {
        let cause = "it is past the limit of 65536x65536 squares";
        return Err(ReadError::new(cause, "ask for a smaller one"));
    }
    // Allow two bits a square: one for the cells, and one for the tree and a moved copy.
    if !has_memory_for(squares / 4) {
        let cause =
            format!("it needs {} MiB of memory, which is more than there is", squares >> 22);
        return Err(ReadError::new(cause, "ask for a smaller one"));
    }
    let seed = options.seed.unwrap_or_else(random::fresh_seed);
    let density = options.density;
    let density = density.unwrap_or(0.5);
    let pattern = random::fill(width as u32, height as u32, density, Symmetry::C1, seed);
    let mut file = ParsedFile::centred("random", pattern, [width as i64, height as i64]);
    file.notes.comments.push(format!("random:{width}x{height} --seed {seed} --density {density}"));
    if options.seed.is_none() {
        file.notices.push(Message::new(format!("the seed is {seed}"), Remedy::ReuseSeed(seed)));
    }
    load::load(file, options)
}

/// Says whether the machine, its container and the process's own limit all allow so many bytes.
fn has_memory_for(bytes: u64) -> bool {
    let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
    let mut trial = Vec::<u8>::new();
    Settings::default().allows(bytes as f64 / 2.0)
        && std::hint::black_box(&mut trial).try_reserve_exact(bytes).is_ok()
}

/// Makes the soup that has a name.
fn load_soup(name: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let name =
        SoupName::parse(name, options.density.unwrap_or(0.5)).map_err(ReadError::caused_by)?;
    let (rule_name, _) = split_suffix(options.rule.as_deref());
    let rule = match &options.known_rule {
        Some(rule) => rule.clone(),
        None => find_rule_with(rule_name.unwrap_or_default(), options)?.0,
    };
    let mut file = ParsedFile::from_cells("soup", name.pattern_under(&rule));
    file.notes.name = Some(name.to_string());
    let mut options = ReadOptions { known_rule: Some(rule), ..options.clone() };
    if name.board() != Board::INFINITE {
        options.default_board = name.board();
    }
    load::load(file, &options)
}
