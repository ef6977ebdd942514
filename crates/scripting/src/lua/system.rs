//! Gives Lua its files, its clock and its shell, of which the interpreter has none by itself.
//!
//! A relative path starts from the script's folder, as in Golly. The program's own working folder
//! stays as it is, since the window's other threads use it.

use std::cell::RefCell;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;

use omnilua::{
    HostHooks, Lua, LuaError, LuaFileHandle, LuaRuntime, LuaVersion, OsExecuteReason,
    OsExecuteResult,
};
use time::{OffsetDateTime, UtcOffset};

/// How many bytes are collected before they are written to a file.
const WRITE_BUFFER: usize = 8192;

thread_local! {
    /// The folder of the script that this thread runs. The interpreter's hooks take no context.
    static FOLDER: RefCell<PathBuf> = RefCell::default();
}

/// When a script first looked at the clock.
static CLOCK_START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Makes this thread's interpreter, for a script in a folder. What it prints goes to standard error.
pub(super) fn new_interpreter(folder: &Path) -> omnilua::Result<Lua> {
    FOLDER.set(folder.into());
    let hooks = HostHooks::new()
        .file_loader(|name| std::fs::read(resolve(name)).map_err(to_lua_error))
        .file_open(|name, mode| Ok(Box::new(open(&resolve(name), mode)?)))
        .file_remove(|name| {
            let path = resolve(name);
            if path.is_dir() { std::fs::remove_dir(path) } else { std::fs::remove_file(path) }
        })
        .file_rename(|from, to| std::fs::rename(resolve(from), resolve(to)))
        .stdin(|buffer| io::stdin().read(buffer))
        .stdout(|bytes| io::stderr().write_all(bytes))
        .stderr(|bytes| io::stderr().write_all(bytes))
        .unix_time(|| OffsetDateTime::now_utc().unix_timestamp())
        .cpu_clock(|| CLOCK_START.elapsed().as_secs_f64())
        .entropy(lifescope_core::random::fresh_seed)
        .os_execute(|command| execute(command).map_err(to_lua_error))
        .popen(|command, mode| Ok(Box::new(open_process(command, mode).map_err(to_lua_error)?)));
    let mut runtime = LuaRuntime::with_hooks_versioned(hooks, LuaVersion::V54)?;
    runtime.state_mut().global_mut().local_offset_hook = Some(local_offset);
    Ok(runtime.into_lua())
}

/// Returns how many seconds local time is ahead of UTC at a moment.
fn local_offset(timestamp: i64) -> i64 {
    let moment = OffsetDateTime::from_unix_timestamp(timestamp).ok();
    let offset = moment.and_then(|it| UtcOffset::local_offset_at(it).ok());
    offset.map_or(0, |it| it.whole_seconds().into())
}

/// Returns the path that a script means by a name.
fn resolve(name: &[u8]) -> PathBuf {
    FOLDER.with_borrow(|folder| folder.join(&*String::from_utf8_lossy(name)))
}

/// Converts an error of the system's.
fn to_lua_error(error: io::Error) -> LuaError {
    LuaError::runtime(format_args!("{error}"))
}

/// Returns the shell, ready to run a command line in the script's folder.
fn shell(line: &[u8]) -> Command {
    let line = String::from_utf8_lossy(line).into_owned();
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(command.arg("/C"), line);
    #[cfg(not(windows))]
    command.arg("-c").arg(line);
    command.current_dir(resolve(b".")).stdout(io::stderr());
    command
}

/// Runs a command line, and returns how it ended.
fn execute(line: &[u8]) -> io::Result<OsExecuteResult> {
    let status = shell(line).status()?;
    let reason = status.code().map_or(OsExecuteReason::Signal, |_| OsExecuteReason::Exit);
    Ok(OsExecuteResult { success: status.success(), reason, code: status.code().unwrap_or(0) })
}

/// Opens a command's output, once it has ended. For writing, it opens what will be the command's
/// input when the file is closed.
fn open_process(line: &[u8], mode: &[u8]) -> io::Result<OpenFile> {
    let mut file = OpenFile::new(tempfile::tempfile()?, mode);
    if mode.starts_with(b"w") {
        file.consumer = Some(shell(line));
    } else {
        shell(line).stdout(file.reader.get_ref().try_clone()?).status()?;
        file.reader.rewind()?;
    }
    Ok(file)
}

/// Opens a file in one of C's modes, such as `r` or `a+b`.
fn open(path: &Path, mode: &[u8]) -> io::Result<OpenFile> {
    let is_both = mode.contains(&b'+');
    let mut options = OpenOptions::new();
    match mode.first() {
        Some(b'w') => options.write(true).create(true).truncate(true).read(is_both),
        Some(b'a') => options.append(true).create(true).read(is_both),
        _ => options.read(true).write(is_both),
    };
    Ok(OpenFile::new(options.open(path)?, mode))
}

/// A file that a script has open.
struct OpenFile {
    reader: BufReader<File>,
    /// A byte that has been read and put back.
    unread: Option<u8>,
    unwritten: Vec<u8>,
    /// Whether CR LF is read as LF, as it is in a text file on Windows.
    joins_line_ends: bool,
    /// Why the last read failed.
    error: Option<io::Error>,
    /// The command that is given the file when it is closed.
    consumer: Option<Command>,
}

impl OpenFile {
    /// Wraps a file that was opened in a mode.
    fn new(file: File, mode: &[u8]) -> Self {
        Self {
            reader: BufReader::new(file),
            unread: None,
            unwritten: Vec::new(),
            joins_line_ends: cfg!(windows) && !mode.contains(&b'b'),
            error: None,
            consumer: None,
        }
    }

    /// Reads a byte, unless the file has ended.
    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        self.flush()?;
        let Some(&byte) = self.reader.fill_buf()?.first() else { return Ok(None) };
        self.reader.consume(1);
        if self.joins_line_ends && byte == b'\r' && self.reader.fill_buf()?.starts_with(b"\n") {
            return self.next_byte();
        }
        Ok(Some(byte))
    }
}

impl LuaFileHandle for OpenFile {
    /// Reads a byte, or returns -1 at the end or on an error.
    fn read_byte(&mut self) -> i32 {
        let next = self.unread.take().map_or_else(|| self.next_byte(), |byte| Ok(Some(byte)));
        next.map_err(|error| self.error = Some(error)).ok().flatten().map_or(-1, i32::from)
    }

    /// Puts a byte back.
    fn unread_byte(&mut self, byte: i32) {
        self.unread = u8::try_from(byte).ok();
    }

    /// Writes some bytes where reading has got to.
    fn write_bytes(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unread.is_some() || !self.reader.buffer().is_empty() {
            self.tell()?;
        }
        self.unwritten.extend(bytes);
        if self.unwritten.len() >= WRITE_BUFFER {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    /// Writes the bytes that have been collected.
    fn flush(&mut self) -> io::Result<()> {
        self.reader.get_mut().write_all(&std::mem::take(&mut self.unwritten))
    }

    /// Moves to a place, and returns it.
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.flush()?;
        if self.unread.take().is_some() {
            self.reader.seek_relative(-1)?;
        }
        self.reader.seek(place)
    }

    /// Returns the place that reading or writing has got to.
    fn tell(&mut self) -> io::Result<u64> {
        self.seek(SeekFrom::Current(0))
    }

    /// Forgets why a read failed.
    fn clear_error(&mut self) {
        self.error = None;
    }

    /// Says whether a read has failed.
    fn has_error(&self) -> bool {
        self.error.is_some()
    }

    /// Returns the number and the message of the error that a read failed with.
    fn last_error_info(&self) -> Option<(i32, String)> {
        self.error.as_ref().map(|error| (error.raw_os_error().unwrap_or(0), error.to_string()))
    }
}

impl Drop for OpenFile {
    /// Finishes writing, and runs any command that reads the file. Nobody is left to hear of errors.
    fn drop(&mut self) {
        _ = self.flush();
        if let Some(mut command) = self.consumer.take() {
            let file = self.reader.rewind().and_then(|()| self.reader.get_ref().try_clone());
            _ = file.and_then(|file| command.stdin(file).status());
        }
    }
}
