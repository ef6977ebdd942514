-- Checks Golly's functions. It passes in Golly 3.3 too, which is where the values are from.
local g = golly()

local function text(value)
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for index, item in ipairs(value) do parts[index] = text(item) end
    return "{" .. table.concat(parts, ",") .. "}"
end
local function same(found, wanted)
    if text(found) ~= text(wanted) then error(text(found) .. " is not " .. text(wanted), 2) end
end
local function fails(...)
    if pcall(...) then error("that call should fail", 2) end
end
local function cells() return g.getcells(g.getrect()) end
local function start(rule, rle)
    g.new("test")
    g.setrule(rule)
    g.putcells(g.parse(rle))
end
local LIFE, R = "B3/S23", "b2o$2o$bo!"

-- Running, and the hashes that scripts store.
start(LIFE, R)
g.run(100)
same({g.getpop(), g.hash(g.getrect()), g.hash({-100, -100, 300, 300})}, {121, 1657029160, 1071400897})
start("23/3/4", "AB$.C!")
same({g.hash(g.getrect()), cells(), g.getalgo()}, {-1441199451, {0,0,1, 1,0,2, 1,1,3}, "Generations"})
start(LIFE, "")
g.run(5)
same({g.getgen(), g.empty(), g.getrect(), g.getbase()}, {0, true, {}, 10})
start(LIFE, R)
g.setbase(3) g.setstep(2) g.step() g.setstep(-2) g.step()
same(g.getgen(), 10)
g.setgen("+1,234,557")
same(g.getgen(","), "1,234,567")

-- Reset brings back what there was when the start was left.
start(LIFE, R)
g.select({0, 0, 2, 2}) g.setpos("5", "6") g.setmag(2)
g.run(4) g.setcell(9, 9, 1) g.setrule("B36/S23") g.select({}) g.fit() g.run(3)
g.reset()
same({g.getgen(), cells(), g.getrule(), g.getselrect()}, {0, g.parse(R), LIFE, {0, 0, 2, 2}})
same({g.getmag(), g.getpos()}, {2, 5, 6})

-- Cell lists.
same(g.parse("2o$bo!", 1, 2, 0, 1, -1, 0), {1,2, 1,1, 2,1})
same(g.parse("\n**\n.*"), {0,0, 1,0, 1,1})
same(g.parse("A.B$pA!"), {0,0,1, 2,0,2, 0,1,25})
same(g.transform({1,2,3, 4,5,6, 0}, 1, 1), {2,3,3, 5,6,6, 0})
same({g.join({1,2}, {3,4,5}), g.join({}, {0})}, {{1,2,1, 3,4,5, 0}, {}})
same(g.evolve({0,0,1, 1,0,1, 2,0,1}, 1), {1,-1, 1,0, 1,1})
fails(g.evolve, {0, 0}, -1)
fails(g.setcell, 0, 0, 2)
fails(g.setcell, 0.5, 0, 1)
for mode, wanted in pairs({
    ["or"] = {0,0,1, 1,0,3, 2,0,3, 3,0,3, 4,0,2},
    ["xor"] = {1,0,1, 2,0,3, 3,0,4, 4,0,2, 0},
    ["and"] = {0,0,1},
    ["copy"] = {0,0,1, 1,0,3, 3,0,3, 4,0,2, 0},
    ["not"] = {0,0,4, 1,0,2, 2,0,5, 3,0,2, 4,0,3},
}) do
    start("23/3/6", "ABCD!")
    g.putcells({0,0,1, 1,0,3, 2,0,0, 3,0,3, 4,0,2}, 0, 0, 1, 0, 0, 1, mode)
    same({mode, cells()}, {mode, wanted})
end

-- Rules and boards.
start("23/3/4", "ABC!")
g.setrule("23/3/3")
same(cells(), {0,0,1, 1,0,2, 2,0,2})
start(LIFE, "9o!")
g.select({0, 0, 9, 1})
g.setrule("b3s23:t6,4")
same({g.getrule(), g.getwidth(), cells(), g.getselrect()}, {"B3/S23:T6,4", 6, {0,0, 1,0, 2,0}, {0,0,3,1}})
same(g.evolve({2,-1, 2,0, 2,1}, 1), {-3,0, 1,0, 2,0})
fails(g.getcell, 3, 0)
fails(g.select, {0, 0, 9, 1})
fails(g.setrule, "no such rule")

-- Under a rule whose background flashes, a list always evolves from an even generation.
start("B03/S23", "2o$bo!")
g.setgen("1")
same(#g.evolve(cells(), 1), 22)
g.select({5, 5, 1, 1}) g.advance(1, 1)
same(g.getpop(), 0)

-- Selections.
start(LIFE, R)
fails(g.copy)
g.select({0, 0, 3, 2}) g.rotate(0)
same({g.getselrect(), cells()}, {{1,-1,2,3}, {1,-1, 1,0, 2,0, 2,1, 1,2}})
start(LIFE, R)
g.select({0, 0, 5, 2}) g.flip(0)
same(cells(), {2,0, 3,0, 3,1, 4,1, 1,2})
g.select({3, -5, 9, 7}) g.shrink() g.clear(1)
same({g.getselrect(), cells()}, {{3,0,2,2}, {3,0, 3,1, 4,1}})
start(LIFE, "bo$2bo$3o!")
g.select({0, 0, 3, 3}) g.advance(0, 8)
same({cells(), g.getgen()}, {{1,1, 2,1, 1,2, 2,2}, 0})
g.randfill(100)
same(g.getpop(), 9)

-- The clipboard keeps a selection's margin.
start(LIFE, R)
g.select({-1, -1, 6, 6}) g.cut()
same(g.getclipstr(), "x = 6, y = 6, rule = B3/S23\n$2b2o$b2o$2bo!\n")
same({g.getclip()}, {6, 6, {2,1, 3,1, 1,2, 2,2, 2,3}})
g.setcell(1, 0, 1) g.setcell(4, 4, 1) g.paste(-1, -1, "xor")
same(cells(), {2,0, 0,1, 1,1, 1,2, 4,4})
g.paste(-1, -1, "and")
same(cells(), {2,0, 0,1, 1,1, 1,2})
start("/2/256", "")
g.setcell(70, 3, 24) g.setcell(71, 3, 25) g.setcell(72, 3, 25) g.setcell(-100, 5, 255)
g.select({-101, -70, 300, 200}) g.copy()
same(g.getclipstr(), "x = 300, y = 200, rule = /2/256\n73$171.X2pA2$.yO!\n")
g.select({500, 500, 2, 3}) g.copy()
same(g.getclipstr(), "x = 2, y = 3, rule = /2/256\n!\n")
start(LIFE, R)

-- Files.
local path = g.getdir("temp") .. "stored.rle"
g.store({-3,4, -2,5}, path)
local file = io.open(path)
same(file:read("a"), "#CXRLE Pos=-3,4\nx = 2, y = 2, rule = B3/S23\no$bo!\n")
file:close()
same(g.load(path), {0,0, 1,1})
g.open(path)
same({cells(), g.getname(), g.getpath(), g.getselrect()}, {{-3,4, -2,5}, "stored.rle", path, {}})
file = io.open(g.getdir("rules") .. "Decay.rule", "w")
file:write("@RULE Decay\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n")
file:close()
start("Decay", "A!")
g.run(1)
same({cells(), g.getalgo()}, {{0, 0, 2}, "RuleLoader"})

-- A clone shares its cells, and a duplicate does not.
start(LIFE, R)
same({g.addlayer(), g.getname(), g.getpop()}, {1, "untitled", 0})
g.setlayer(0) g.clone() g.setcell(9, 9, 1) g.duplicate() g.setcell(8, 8, 1)
local populations = {}
for index = 0, g.numlayers() - 1 do
    g.setlayer(index)
    populations[index + 1] = g.getpop()
end
same(populations, {6, 6, 7, 0})
g.movelayer(2, 0) g.dellayer()
same({g.getlayer(), g.numlayers(), g.getpop()}, {0, 3, 6})
fails(g.setlayer, 3)

-- Options and colours.
same({g.setoption("opacity", 500), g.getoption("opacity")}, {50, 100})
g.setrule("23/3/5")
g.setcolors({0,0,0, 255,100,10})
same(g.getcolors(), {0,48,48,48, 1,0,0,0, 2,85,33,3, 3,170,67,7, 4,255,100,10})
