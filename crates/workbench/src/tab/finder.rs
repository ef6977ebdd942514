//! Finds a pattern for the selection's box, a ship of any length or a parent of everything, and puts
//! it on the board. It also finds gliders that make some cells.

use lifescope_core::{Board, FindProgress, Pattern, Rect, Settings, World};
use lifescope_find::{Goal, MOST_GLIDERS, Query};

use super::editor::Editor;
use crate::action::Wanted;
use crate::background::{TabQueue, jobs};
use crate::notice::Notice;

/// How far outside a pattern's box its parent may reach.
const MARGIN: u32 = 2;

/// The latest search.
pub(super) struct Finder {
    settings: Settings,
    pub(super) search: Option<Search>,
    pub(super) progress: FindProgress,
    /// Which widths a search for a ship of any length has reached, in words.
    pub(super) widths: String,
}

/// What a search began with. The tab's cells may change while it goes on.
pub(crate) struct Search {
    pub(crate) world: World,
    pub(crate) purpose: Purpose,
}

/// What a search is for.
#[derive(PartialEq)]
pub(crate) enum Purpose {
    /// A pattern that fills this box.
    InBox(Rect),
    /// A ship of any length. The search's world is an empty plane.
    Ship,
    Parent,
    /// A synthesis, which is offered and not put on the board.
    Gliders,
}

impl Finder {
    /// Starts with no search. Searches get these settings.
    pub(super) fn new(settings: Settings) -> Self {
        Self { settings, search: None, progress: FindProgress::default(), widths: String::new() }
    }

    /// Starts looking for a parent of all the cells.
    pub(super) fn find_parent(&mut self, editor: &Editor, queue: &mut TabQueue<'_>) {
        let search = Search { world: editor.world().clone(), purpose: Purpose::Parent };
        self.start(Query::new(Goal::parent(editor.world(), MARGIN)), search, queue);
    }

    /// Starts looking for gliders that make a world's cells.
    pub(super) fn find_synthesis(
        &mut self,
        world: World,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        if world.pattern().is_empty() {
            return Err(Notice::error("Draw, open or select something to make first."));
        }
        let query = Query::new(Goal::synthesis(&world, MOST_GLIDERS));
        self.start(query, Search { world, purpose: Purpose::Gliders }, queue);
        Ok(())
    }

    /// Starts looking for a ship of any length, in the present rule.
    pub(super) fn find_ship(
        &mut self,
        wanted: Wanted,
        width: Option<u32>,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) -> Result<(), Notice> {
        let rule = editor.world().rule();
        let world = World::new(Pattern::new(), rule.clone(), Board::INFINITE)
            .map_err(|_| Notice::error("No ship can be found in a rule that fills empty space."))?;
        let mut query = Query::new(Goal::long_spaceship(wanted.period, wanted.shift, width));
        query.rule = rule.without_marks().unwrap_or(rule).clone();
        query.is_mirrored = wanted.is_mirrored;
        self.start(query, Search { world, purpose: Purpose::Ship }, queue);
        Ok(())
    }

    /// Starts searching the selection's box. Marked cells are kept as they are, alive or dead.
    /// Returns a warning if other cells touch the box.
    pub(super) fn find_in_selection(
        &mut self,
        wanted: Wanted,
        editor: &Editor,
        queue: &mut TabQueue<'_>,
    ) -> Result<Option<&'static str>, Notice> {
        let area =
            editor.selection().ok_or_else(|| Notice::error("Select a box to search in first."))?;
        if has_fixtures_near(editor.world(), area) {
            return Err(Notice::error(
                "A search cannot allow for walls or other fixtures. Select a box away from them.",
            ));
        }
        if !is_fertile(editor.world().board(), area) {
            return Err(Notice::error(
                "Nothing can live in part of that box. Select one inside the board's border.",
            ));
        }
        let [width, height] =
            [&area.width, &area.height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        let world = editor.world();
        let cells = editor.world().pattern().cropped(area).translated(-&area.x, -&area.y);
        let mut query = Query::new(Goal::spaceship(wanted.period, wanted.shift, (width, height)));
        query.rule = world.rule().without_marks().unwrap_or(world.rule()).clone();
        query.is_mirrored = wanted.is_mirrored;
        let cells =
            cells.cells().into_iter().flatten().filter(|_| width.max(height) <= u16::MAX.into());
        let fixed = cells.filter_map(|cell| {
            let (is_alive, is_marked) = world.rule().marks().map_or((true, false), |marks| {
                (marks.is_alive(cell.state), marks.is_marked(cell.state))
            });
            (is_marked || (is_alive && wanted.keeps_live_cells))
                .then_some(((cell.x as u32, cell.y as u32), is_alive))
        });
        query.fixed = fixed.take(1 << 16).collect();
        self.start(
            query,
            Search { world: world.clone(), purpose: Purpose::InBox(area.clone()) },
            queue,
        );
        Ok(warning_of_neighbours(world, area))
    }

    /// Requests a search.
    fn start(&mut self, query: Query, search: Search, queue: &mut TabQueue<'_>) {
        self.search = Some(search);
        self.progress = FindProgress::default();
        self.widths.clear();
        queue.send_with(jobs::Find(query), self.settings);
    }
}

impl Search {
    /// Says whether a world has the cells, the rule and the board that were searched.
    pub(crate) fn fits(&self, world: &World) -> bool {
        let searched = &self.world;
        (world.rule(), world.board()) == (searched.rule(), searched.board())
            && world.pattern() == searched.pattern()
    }

    /// Puts what was found on the board, as one step that can be undone, and returns what to say.
    pub(super) fn place(
        &self,
        sentence: &str,
        found: &Pattern,
        editor: &mut Editor,
    ) -> Result<Notice, Notice> {
        if self.purpose == Purpose::Ship {
            let Rect { width, height, .. } = found.bounds().unwrap_or_default();
            editor.set_cells(found.placed_at(-width / 2, -height / 2))?;
            return Ok(Notice::info(sentence));
        }
        let Purpose::InBox(area) = &self.purpose else {
            editor.set_cells(editor.world().pattern_with_live_cells(found))?;
            return Ok(Notice::info(format!("{sentence} One step makes it your pattern again.")));
        };
        let is_marked = |state| editor.world().rule().marks().is_some_and(|it| it.is_marked(state));
        let marks = editor
            .world()
            .pattern()
            .cropped(area)
            .map_states(|state| if is_marked(state) { state } else { 0 });
        let warning = warning_of_neighbours(editor.world(), area);
        editor.fill(area, &found.translated(area.x.clone(), area.y.clone()).overlaid(&marks))?;
        Ok(Notice::info([sentence].into_iter().chain(warning).collect::<Vec<_>>().join("\n")))
    }
}

/// Returns a warning if live cells outside a box are near enough to share a neighbour with those
/// in it.
fn warning_of_neighbours(world: &World, area: &Rect) -> Option<&'static str> {
    let reach = area.expanded(2 * world.rule().range());
    let neighbours = world.live_cells().pattern().cropped(&reach).erased(area);
    let text = "Live cells touch the box, or nearly do. The search ignores them, so they may spoil what it finds.";
    (!neighbours.is_empty()).then_some(text)
}

/// Says whether a wall or another fixture is in a box, or touches it.
fn has_fixtures_near(world: &World, area: &Rect) -> bool {
    !world.fixtures().cropped(&area.expanded(1)).is_empty()
}

/// Says whether cells can live on every square of a box.
fn is_fertile(board: Board, area: &Rect) -> bool {
    board == Board::INFINITE
        || area.to_i64().is_some_and(|[x, y, width, height]| {
            board.is_fertile(x, y) && board.is_fertile(x + width - 1, y + height - 1)
        })
}
