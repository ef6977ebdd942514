//! The folders that a script can ask for, and where Golly is.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::preferences::Preferences;

/// Returns the top folder of the copy of Golly that a path is in, or next to.
pub fn golly_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok().filter(|it| it.exists())?;
    let places = path.ancestors().take(4).map(PathBuf::from).chain([path.join("share/golly")]);
    places.into_iter().find(|it| is_golly(it))
}

/// Says whether a folder has either of Golly's libraries where Golly keeps them.
fn is_golly(folder: &Path) -> bool {
    ["Scripts/Lua/gplus", "Scripts/Python/glife"].iter().any(|it| folder.join(it).is_dir())
}

/// Lists the copies of Golly that are in the usual places, by name from the last, so the newest of
/// one place is first.
fn installed_copies() -> Vec<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let home = std::env::home_dir();
    let unix = ["/usr/local/share", "/usr/share", "/opt", "/Applications"].map(PathBuf::from);
    let windows = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(variable);
    let own = home.iter().flat_map(|home| [home.clone(), home.join("Applications")]);
    let mut copies = Vec::new();
    for place in own.chain(windows).chain(unix.into_iter().filter(|_| cfg!(unix))) {
        let entries = place.read_dir().into_iter().flatten().flatten();
        let named = entries
            .filter(|it| it.file_name().to_string_lossy().to_lowercase().starts_with("golly"));
        let mut found: Vec<PathBuf> = named.map(|it| it.path()).filter(|it| is_golly(it)).collect();
        found.sort();
        copies.extend(found.into_iter().rev());
    }
    copies
}

/// Returns the folder in which Golly itself keeps its user's rule files.
fn golly_user_rules() -> Option<PathBuf> {
    let data = match std::env::consts::OS {
        "windows" => PathBuf::from(std::env::var_os("APPDATA")?).join("Golly"),
        "macos" => std::env::home_dir()?.join("Library/Application Support/Golly"),
        _ => std::env::home_dir()?.join(".golly"),
    };
    Some(data.join("Rules"))
}

/// The folders of one run.
pub(crate) struct Folders {
    /// The folder of the script that is running, which relative paths start from.
    pub(crate) script: PathBuf,
    /// The copies of Golly, starting with any that the user has named.
    copies: Vec<PathBuf>,
    /// Those that `getdir` has names for.
    named: BTreeMap<&'static str, PathBuf>,
    /// Further folders of rule files.
    rules: Vec<PathBuf>,
    /// Holds the temporary folder, until the script ends.
    _temporary: TempDir,
}

impl Folders {
    /// Finds the folders. Without a `data` folder, what scripts store there is temporary too.
    pub(crate) fn new(
        data: Option<&Path>,
        golly: Option<&Path>,
        rules: &[PathBuf],
    ) -> io::Result<Self> {
        let temporary = tempfile::Builder::new().prefix("lifescope-").tempdir()?;
        let remembered = data.and_then(|folder| Preferences::read(folder).golly);
        let named_copy = golly.map(PathBuf::from).or(remembered).filter(|it| is_golly(it));
        let copies: Vec<PathBuf> = named_copy.into_iter().chain(installed_copies()).collect();
        let program = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
        let app = copies.first().cloned().or_else(program).unwrap_or_default();
        let data = data.unwrap_or(temporary.path()).join("scripts");
        let named = BTreeMap::from([
            ("files", app.clone()),
            ("app", app),
            ("temp", temporary.path().into()),
            ("rules", data.join("Rules")),
            ("download", data.join("Downloads")),
            ("data", data),
        ]);
        let script = PathBuf::new();
        Ok(Self { script, copies, named, rules: rules.into(), _temporary: temporary })
    }

    /// Returns the folder that `getdir` has a name for, to read or to change.
    pub(crate) fn named(&mut self, name: &str) -> Option<&mut PathBuf> {
        // Older scripts have another name for one.
        self.named.get_mut(if name == "patterns" { "files" } else { name })
    }

    /// Lists a folder, such as `Scripts/Lua`, in each copy of Golly.
    pub(crate) fn in_golly(&self, folder: &str) -> Vec<PathBuf> {
        self.copies.iter().map(|copy| copy.join(folder)).collect()
    }

    /// Lists the user's own folders of rule files, in order.
    pub(crate) fn for_own_rules(&self) -> Vec<PathBuf> {
        let own = [self.named["rules"].clone(), self.script.clone()];
        own.into_iter().chain(self.rules.iter().cloned()).chain(golly_user_rules()).collect()
    }
}
