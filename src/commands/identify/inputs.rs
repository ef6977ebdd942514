//! The patterns that the arguments of `identify` name. Each file is read only when its turn comes.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{io, mem};

use anyhow::bail;
use lifescope_core::format::ReadOptions;
use lifescope_core::listing::{self, Listed};
use lifescope_core::source;
use lifescope_text::process::messages;

/// A pattern to identify.
pub(super) struct Input {
    pub(super) listed: Listed,
    /// Whether an argument names it alone, and not a folder or a file that has others.
    pub(super) is_named: bool,
    /// About what share of all the patterns come up to it.
    pub(super) share: f64,
}

/// The patterns that are still to be identified, in order.
pub(super) struct Inputs<'a> {
    options: &'a ReadOptions,
    /// Each argument, or each file of a folder, and whether it is an argument.
    sources: Vec<(PathBuf, bool)>,
    /// How many of those have been read.
    read_count: usize,
    /// The patterns that are left of the last one read.
    unused: VecDeque<Input>,
    /// The bytes of standard input, if an argument names that.
    piped: Vec<u8>,
}

impl<'a> Inputs<'a> {
    /// Lists the files of each folder, and reads standard input if it is named.
    pub(super) fn new(arguments: &[PathBuf], options: &'a ReadOptions) -> anyhow::Result<Self> {
        let mut sources = Vec::new();
        let mut piped = Vec::new();
        for argument in arguments {
            if argument == "-" {
                let bytes = source::read_stream(io::stdin().lock());
                piped.extend(bytes.map_err(|error| error.within("standard input"))?);
            }
            if argument == "-" || !argument.is_dir() {
                sources.push((argument.clone(), true));
                continue;
            }
            let files = listing::in_folder(argument);
            let name = format!("'{}'", argument.display());
            if files.patterns.is_empty() && arguments.len() == 1 {
                bail!(
                    "the folder {name} has no pattern file\n\
                     help: name the files themselves, if they have no extension such as .rle"
                );
            }
            match files.others {
                0 => {}
                1 => messages::note(format!("1 file in {name} is left out, by its extension")),
                count => messages::note(format!(
                    "{count} files in {name} are left out, by their extensions"
                )),
            }
            sources.extend(files.patterns.into_iter().map(|path| (path, false)));
        }
        Ok(Self { options, sources, read_count: 0, unused: VecDeque::new(), piped })
    }

    /// Lists the paths of all that is read.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(|source| &*source.0)
    }

    /// Takes out the pattern, if there is just one argument and it names just one.
    pub(super) fn take_only(&mut self) -> Option<Listed> {
        if self.sources.len() == 1 {
            self.read_next();
        }
        self.unused.pop_front_if(|first| first.is_named).map(|only| only.listed)
    }

    /// Lists the patterns of the next source, if there is one.
    fn read_next(&mut self) {
        let Some((path, is_argument)) = self.sources.get(self.read_count) else { return };
        let all = match path == "-" {
            true => listing::in_bytes("standard input", mem::take(&mut self.piped), self.options),
            false => listing::in_argument(path, self.options),
        };
        let count = all.len();
        for (index, listed) in all.into_iter().enumerate() {
            let done = self.read_count as f64 + (index + 1) as f64 / count as f64;
            let share = done / self.sources.len() as f64;
            self.unused.push_back(Input { listed, is_named: *is_argument && count == 1, share });
        }
        self.read_count += 1;
    }
}

impl Iterator for Inputs<'_> {
    type Item = Input;

    /// Returns the next pattern.
    fn next(&mut self) -> Option<Input> {
        if self.unused.is_empty() {
            self.read_next();
        }
        self.unused.pop_front()
    }
}
