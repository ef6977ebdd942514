//! The functions that read and write files, and name folders.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lifescope_core::format::{self, Format};
use lifescope_core::{Rect, Rule, quoted_path, save, source};
use lifescope_workbench::file_name;

use super::{Function, cell_list, cells, view};
use crate::archive;
use crate::state::{Algorithm, Session, original_name, read_rule_file};
use crate::value::{Arguments, Failure, Reply, Value};

/// The most scripts that may be open within each other.
const DEEPEST: usize = 16;

/// The functions, by name.
pub(super) const FUNCTIONS: &[Function] = &[
    ("appdir", |session, _| get_folder(session, Arguments(&["app".into()]))),
    ("datadir", |session, _| get_folder(session, Arguments(&["data".into()]))),
    ("getdir", get_folder),
    ("getfiles", list_folder),
    ("getinfo", get_comments),
    ("getpath", get_path),
    ("load", load),
    ("open", open),
    ("save", save_pattern),
    ("setdir", set_folder),
    ("store", store),
];

/// Returns an argument that is a path, which may start from the script's folder.
fn path_in(session: &Session, arguments: Arguments, index: usize) -> Result<PathBuf, Failure> {
    Ok(session.folders.script.join(arguments.text(index)?))
}

/// Returns a folder's path, ending with a separator.
pub(super) fn folder_text(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    format!("{}{MAIN_SEPARATOR}", text.trim_end_matches(MAIN_SEPARATOR))
}

/// Opens a pattern in the layer, changes to a rule file's rule, or runs a script. A page or a text
/// is only named, and a zip's scripts are not run.
fn open(session: &mut Session, arguments: Arguments) -> Reply {
    let path = path_in(session, arguments, 0)?;
    let name = file_name(&path);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_text = ["htm", "html", "txt", "doc"].contains(&extension.as_str());
    if archive::is_script(&path) {
        return run_script(session, &path);
    } else if is_text || name.to_lowercase().contains("readme") {
        session.host.show(&format!("The script asks you to read {}", quoted_path(&path)));
        return Ok(Value::Nil);
    } else if extension == "rule" {
        return open_rule(session, &path);
    }
    let loaded = session.load_pattern(&path)?;
    session.remember_rule(loaded.world.rule());
    let universe = session.universe();
    let is_macrocell = Format::from_path(&path) == Some(Format::Macrocell);
    if is_macrocell && universe.stepping.algorithm == Algorithm::QuickLife {
        universe.set_algorithm(Algorithm::HashLife);
    }
    universe.open(loaded.world, Some(path));
    session.layers.current().name = Some(name);
    view::fit(session, arguments)
}

/// Changes to the rule in a file.
fn open_rule(session: &mut Session, path: &Path) -> Reply {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let text = read_rule_file(path)?;
    session.remember_rule_file(&name, &text);
    if Rule::file_has_transitions(&text) {
        session.universe().set_algorithm(Algorithm::RuleLoader);
    }
    super::control::set_rule(session, Arguments(&[name.as_ref().into()]))
}

/// Runs another script to its end.
fn run_script(session: &mut Session, path: &Path) -> Reply {
    if session.depth == DEEPEST {
        return Err(format!("more than {DEEPEST} scripts have opened each other").into());
    }
    session.depth += 1;
    let outcome = (session.run_file)(session, path);
    session.depth -= 1;
    if session.was_cancelled || session.stop.is_requested() {
        return Err(Failure::Abort);
    }
    outcome?;
    Ok(Value::Nil)
}

/// Saves the layer as RLE or Macrocell, and names the layer after the file.
fn save_pattern(session: &mut Session, arguments: Arguments) -> Reply {
    let path = path_in(session, arguments, 0)?;
    let name = arguments.text(1)?.to_ascii_lowercase();
    let format = match name.strip_suffix(".gz").unwrap_or(&name) {
        "rle" => Format::Rle,
        "mc" => Format::Macrocell,
        _ => return Err(format!("unknown format {name:?}; use rle, rle.gz, mc or mc.gz").into()),
    };
    let has_position = name != "rle" || session.options.is_on("savexrle");
    let world = session.cells().world();
    if has_position {
        save::save(world, &path, format).map_err(|error| cannot_write(&path, &error))?;
    } else {
        let text = format::to_text(world, format)?;
        write(&path, text.split_once('\n').map_or("", |(_position, rest)| rest))?;
    }
    session.layers.current().name = Some(file_name(&path));
    session.universe().path = Some(path);
    Ok(Value::Nil)
}

/// Lists the cells of a pattern file, with the corner of their box at the origin.
fn load(session: &mut Session, arguments: Arguments) -> Reply {
    let path = path_in(session, arguments, 0)?;
    let (loaded, is_multistate) = session.read_cells(|it| source::load_file(&path, it))?;
    Ok(cell_list::from_pattern(&loaded.world.pattern().placed_at(0, 0), is_multistate)?.into())
}

/// Writes a list to a file as RLE, under the layer's rule.
fn store(session: &mut Session, arguments: Arguments) -> Reply {
    let list = arguments.list(0)?;
    let path = path_in(session, arguments, 1)?;
    let has_position = session.options.is_on("savexrle");
    let cells = session.cells();
    let pattern = cells::to_pattern(list, cells)?;
    let area: Rect = pattern.bounds().unwrap_or_default();
    let mut text = format::area_to_rle(&cells.world().with_pattern(pattern)?, &area)?;
    if has_position {
        text.insert_str(0, &format!("#CXRLE Pos={},{}\n", area.x, area.y));
    }
    if original_name(cells.rule()).is_some() {
        // No folder has a file under the name that this rule has been given.
        text += cells.rule().rule_file().unwrap_or_default();
    }
    write(&path, &text)?;
    Ok(Value::Nil)
}

/// Replaces a file with a text.
fn write(path: &Path, text: &str) -> Result<(), Failure> {
    save::replace_file(path, |file| file.write_all(text.as_bytes()))
        .map_err(|error| cannot_write(path, &error))
}

/// Returns the failure that a file could not be written.
fn cannot_write(path: &Path, error: &dyn std::error::Error) -> Failure {
    format!("cannot write {}: {error}", quoted_path(path)).into()
}

/// Returns the path of the folder with a name, which is made if need be.
fn get_folder(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let folder = session.folders.named(&name).ok_or_else(|| format!("unknown folder {name:?}"))?;
    // If it cannot be made, the script's first use of it says so.
    _ = std::fs::create_dir_all(&folder);
    Ok(folder_text(folder).into())
}

/// Sets the folder with a name, for the rest of the run.
fn set_folder(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let path = path_in(session, arguments, 1)?;
    if !path.is_dir() {
        return Err(format!("there is no folder {}", quoted_path(&path)).into());
    }
    let is_fixed = ["app", "data", "temp"].contains(&name.as_str());
    let folder = session.folders.named(&name).filter(|_| !is_fixed);
    *folder.ok_or_else(|| format!("the folder {name:?} cannot be set"))? = path;
    Ok(Value::Nil)
}

/// Lists a folder's files and then its folders, or returns nothing if there is no such folder.
fn list_folder(session: &mut Session, arguments: Arguments) -> Reply {
    let Ok(entries) = path_in(session, arguments, 0)?.read_dir() else { return Ok(Value::Nil) };
    let mut found: Vec<(bool, String)> =
        entries.flatten().map(|it| (it.path().is_dir(), file_name(&it.path()))).collect();
    found.retain(|(_, name)| !name.starts_with('.'));
    found.sort();
    let names = found.into_iter().map(|(is_folder, name)| match is_folder {
        true => folder_text(name.as_ref()),
        false => name,
    });
    Ok(Value::Texts(names.collect()))
}

/// Returns the pattern's name, author and comments, as the lines of an RLE file.
fn get_comments(session: &mut Session, _: Arguments) -> Reply {
    let notes = session.cells().world().notes();
    let name = notes.name.iter().map(|it| format!("#N {it}\n"));
    let author = notes.author.iter().map(|it| format!("#O {it}\n"));
    let comments = notes.comments.iter().map(|it| format!("#C {it}\n"));
    Ok(name.chain(author).chain(comments).collect::<String>().into())
}

/// Returns the path of the pattern's file, which is empty if it has none.
fn get_path(session: &mut Session, _: Arguments) -> Reply {
    Ok(session.universe().path.clone().unwrap_or_default().to_string_lossy().as_ref().into())
}
