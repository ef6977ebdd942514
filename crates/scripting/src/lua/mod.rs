//! Runs Lua 5.4.
//!
//! Each script has a thread of its own, because the interpreter closes the files that a script
//! leaves open only when its thread ends.

mod system;

use std::cell::RefCell;
use std::path::Path;

use lifescope_workbench::file_name;
use omnilua::{FromLua, IntoLua, Lua, LuaError, SandboxConfig, Value as LuaValue, Variadic};

use crate::ending::ScriptError;
use crate::functions::{self, ABORT};
use crate::state::Session;
use crate::stop::Stop;
use crate::value::{Failure, Value};

/// The bytes of a script's stack.
const STACK: usize = 16 << 20;
/// Sets up the script's globals, runs it, and returns any error.
const LAUNCHER: &str = include_str!("launcher.lua");
/// Finds the file and the line of the call in hand.
const LOCATOR: &str = "local getinfo = debug.getinfo
    return function()
        for level = 3, 20 do
            local frame = getinfo(level, 'Sl')
            if frame and frame.currentline > 0 then
                return frame.short_src .. ':' .. frame.currentline .. ': '
            end
        end
        return ''
    end";

/// Runs a script to its end.
pub(crate) fn run(session: &mut Session, script: &Path) -> Result<(), ScriptError> {
    let message = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK);
        let launched = thread.spawn_scoped(scope, || {
            launch(session, script).unwrap_or_else(|error| Some(error.to_string()))
        });
        let ended = launched.map_err(ScriptError::new)?.join();
        ended.map_err(|_| ScriptError::new(format!("{}: Lua broke down", file_name(script))))
    })?;
    let Some(message) = message.filter(|it| !it.contains(ABORT)) else { return Ok(()) };
    Err(missing_library(&message).unwrap_or_else(|| ScriptError::new(message)))
}

/// Returns a plainer error, if a message says that one of Golly's own modules was not found.
fn missing_library(message: &str) -> Option<ScriptError> {
    let (place, rest) = message.split_once(": module '")?;
    let (module, _) = rest.split_once("' not found")?;
    let is_gollys = matches!(module.split('.').next(), Some("gplus" | "oplus"));
    is_gollys.then(|| ScriptError::missing_library(place, module))
}

/// Runs a script in a new interpreter, and returns the message of any error that ended it.
fn launch(session: &mut Session, script: &Path) -> omnilua::Result<Option<String>> {
    let lua = system::new_interpreter(&session.folders.script)?;
    let libraries = session.folders.in_golly("Scripts/Lua");
    let libraries: Vec<String> = libraries.iter().map(|it| it.to_string_lossy().into()).collect();
    let locate: omnilua::Function = lua.load(LOCATOR).eval()?;
    let stop = session.stop.clone();
    let session = RefCell::new(session);
    let raise = |failure| match failure {
        Failure::Abort => error(ABORT),
        Failure::BadArgument(cause) | Failure::Error(cause) => {
            error(&(locate.call::<_, String>(()).unwrap_or_default() + &cause))
        }
    };
    lua.scope(|scope| {
        let (session, raise) = (&session, &raise);
        let golly = lua.create_table()?;
        for function in functions::all() {
            let call = move |lua: &Lua, arguments: Variadic<LuaValue>| {
                let arguments: Vec<Value> =
                    arguments.into_iter().map(|it| from_lua(it, lua)).collect();
                let reply = functions::call(&mut session.borrow_mut(), function, &arguments);
                to_lua(reply.map_err(raise)?, lua).map(Variadic::from)
            };
            golly.set(function.0, scope.create_function(&lua, call)?)?;
        }
        let check = move |lua: &Lua, _: Variadic<LuaValue>| {
            // A call in hand may be running Lua, such as a finaliser.
            if let Ok(mut session) = session.try_borrow_mut() {
                session.draft_if_due();
            }
            end_if_overdue(&stop, lua)
        };
        let draft = move |_: &Lua, _: Variadic<LuaValue>| {
            session.borrow_mut().draft_if_edited();
            Ok(())
        };
        let launcher: omnilua::Function = lua.load(LAUNCHER).set_name("=launcher").eval()?;
        let given = lua.create_table()?;
        given.set("golly", golly)?;
        given.set("end_if_overdue", scope.create_function(&lua, check)?)?;
        given.set("draft", scope.create_function(&lua, draft)?)?;
        given.set("libraries", libraries)?;
        given.set("script", file_name(script))?;
        let message: LuaValue = launcher.call(given)?;
        Ok(if let Value::Text(text) = from_lua(message, &lua) { Some(text) } else { None })
    })
}

/// Ends a script whose stop is overdue, by leaving the interpreter no instructions to run, and says
/// whether it did. Until then, only the script's calls fail, so that it can tidy up.
fn end_if_overdue(stop: &Stop, lua: &Lua) -> omnilua::Result<bool> {
    let is_overdue = stop.is_overdue();
    if is_overdue {
        lua.install_sandbox(SandboxConfig {
            instruction_limit: Some(1),
            memory_limit_bytes: None,
            check_interval: 1,
            remove_globals: Vec::new(),
        })?;
    }
    Ok(is_overdue)
}

/// Makes a Lua error with a message.
fn error(message: &str) -> omnilua::Error {
    LuaError::runtime(format_args!("{message}")).into()
}

/// Converts an argument.
fn from_lua(value: LuaValue, lua: &Lua) -> Value {
    match value {
        LuaValue::Nil => Value::Nil,
        LuaValue::Boolean(flag) => Value::Bool(flag),
        LuaValue::Integer(number) => Value::Integer(number),
        LuaValue::Number(number) => Value::Number(number),
        LuaValue::String(text) => {
            Value::Text(String::from_utf8_lossy(&text.as_bytes().unwrap_or_default()).into())
        }
        LuaValue::Table(_) => from_array(value, lua).unwrap_or(Value::Other),
        _ => Value::Other,
    }
}

/// Converts an array of numbers. Nearly every one holds only whole numbers, which is quick.
fn from_array(array: LuaValue, lua: &Lua) -> omnilua::Result<Value> {
    if let Ok(list) = Vec::from_lua(array.clone(), lua) {
        return Ok(Value::List(list));
    }
    let items = Vec::from_lua(array, lua)?.into_iter().map(|item| match item {
        LuaValue::Table(_) => None,
        other => from_lua(other, lua).to_integer(),
    });
    let numbers: Vec<Option<i64>> = items.collect();
    let list = numbers.iter().map(|number| number.unwrap_or(0)).collect();
    Ok(if numbers.contains(&None) { Value::InexactList(list) } else { Value::List(list) })
}

/// Makes an array of numbers.
fn to_array(list: Vec<i64>, lua: &Lua) -> omnilua::Result<LuaValue> {
    let array = lua.create_table()?;
    for (index, number) in (1_i64..).zip(list) {
        array.raw_set(index, number)?;
    }
    Ok(LuaValue::Table(array))
}

/// Converts what a function returns.
fn to_lua(value: Value, lua: &Lua) -> omnilua::Result<Vec<LuaValue>> {
    let single = match value {
        Value::Nil | Value::Other => LuaValue::Nil,
        Value::Bool(flag) => LuaValue::Boolean(flag),
        Value::Integer(number) => LuaValue::Integer(number),
        Value::Number(number) => LuaValue::Number(number),
        Value::Text(text) => text.into_lua(lua)?,
        Value::List(list) | Value::InexactList(list) => to_array(list, lua)?,
        Value::Texts(texts) => texts.into_lua(lua)?,
        Value::Several(values) => {
            let converted = values.into_iter().map(|value| to_lua(value, lua));
            return Ok(converted.collect::<Result<Vec<_>, _>>()?.concat());
        }
    };
    Ok(vec![single])
}
