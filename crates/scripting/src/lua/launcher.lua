-- Returns the function that sets up a script's globals, runs it, and returns any error's message.

-- How many instructions run between looks at whether to autosave, or to end the script by force.
local INSTRUCTIONS_PER_CHECK = 20000
-- The system's number for the error that too many files are open.
local TOO_MANY_FILES = 24

local create, wrap = coroutine.create, coroutine.wrap
local getinfo, sethook = debug.getinfo, debug.sethook
local open, tostring, type = io.open, tostring, type

-- Makes this thread, and every coroutine that is made later, call `end_if_overdue` now and then.
local function watch(end_if_overdue)
    local function check()
        -- In a coroutine, pcall catches even that end, so it must come at every instruction.
        if end_if_overdue() then sethook(check, "", 1) end
    end
    local function watch_this_thread() sethook(check, "", INSTRUCTIONS_PER_CHECK) end
    local function watched(body)
        if type(body) ~= "function" then return body end
        return function(...)
            watch_this_thread()
            return body(...)
        end
    end
    coroutine.create = function(body) return create(watched(body)) end
    coroutine.wrap = function(body) return wrap(watched(body)) end
    watch_this_thread()
end

-- Opens a file. If too many are open, it first has those closed that the script has forgotten.
local function open_with_room(...)
    local file, _, code = open(...)
    if file then return file end
    if code == TOO_MANY_FILES then collectgarbage() end
    return open(...)
end

-- Returns a function that calls `first`, and then does what `action` does.
local function preceded(action, first)
    return function(...)
        first()
        return action(...)
    end
end

-- Returns an error's message, after the script's own file and line unless it starts with those.
local function located(problem, script)
    local message = tostring(problem)
    if message:sub(1, #script + 1) == script .. ":" then return message end
    for level = 2, 1000 do
        local frame = getinfo(level, "Sl")
        if not frame then break end
        if frame.source == "@" .. script then
            return script .. ":" .. frame.currentline .. ": " .. message
        end
    end
    return script .. ": " .. message
end

return function(given)
    function golly() return given.golly end

    local exit = given.golly.exit
    function os.exit(code)
        if code ~= nil and code ~= true and code ~= 0 then
            error("the script exited with " .. tostring(code), 2)
        end
        exit()
    end

    io.open = open_with_room
    -- Another program may be waited for, so the script's cells are first left for the autosave.
    os.execute = preceded(os.execute, given.draft)
    io.popen = preceded(io.popen, given.draft)
    package.path = "./?.lua;./?/init.lua;" .. package.path
    for _, folder in ipairs(given.libraries) do
        package.path = package.path .. ";" .. folder .. "/?.lua;" .. folder .. "/?/init.lua"
    end

    local chunk, problem = loadfile(given.script)
    if not chunk then return problem end
    watch(given.end_if_overdue)
    local is_done, message = xpcall(chunk, function(it) return located(it, given.script) end)
    sethook()
    return not is_done and tostring(message) or nil
end
