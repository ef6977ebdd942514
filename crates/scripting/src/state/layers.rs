//! A script's layers, which are the workbench's tabs.

use std::collections::BTreeMap;

use lifescope_core::Settings;
use lifescope_workbench::{Camera, TabContents, Tool};

use super::universe::Universe;
use super::view::View;
use crate::value::Failure;

/// The most layers that a script may make.
const MOST_LAYERS: usize = 10;

/// What a layer does not share with its clones.
#[derive(Clone)]
pub(crate) struct Layer {
    /// Tells it from every other layer of the run.
    key: u64,
    /// The key of its universe.
    universe: u64,
    /// The tab that it came from.
    tab: Option<u32>,
    pub(crate) name: Option<String>,
    pub(crate) view: View,
    pub(crate) is_following: bool,
    pub(crate) tool: Tool,
    /// The name of the cursor that the script has set, which may stand for no tool.
    pub(crate) cursor: Option<&'static str>,
    pub(crate) drawn_state: u8,
}

/// The layers, of which one is current. There is always one.
pub(crate) struct Layers {
    all: Vec<Layer>,
    universes: BTreeMap<u64, Universe>,
    current: usize,
    /// The key of the layer that was last drawn.
    drawn: u64,
    /// How many layers have been made.
    made: u64,
    settings: Settings,
}

impl Layers {
    /// Takes up what some tabs hold.
    pub(crate) fn new(tabs: &[TabContents], current: usize, settings: Settings) -> Self {
        let mut layers = Self {
            all: Vec::new(),
            universes: BTreeMap::new(),
            current,
            drawn: current as u64,
            made: 0,
            settings,
        };
        for tab in tabs {
            let layer = layers.make(tab);
            layers.all.push(layer);
        }
        layers
    }

    /// Counts them.
    pub(crate) fn count(&self) -> usize {
        self.all.len()
    }

    /// Returns the most that there may be.
    pub(crate) fn most(&self) -> usize {
        MOST_LAYERS.max(self.count())
    }

    /// Returns the index of the current one.
    pub(crate) fn index(&self) -> usize {
        self.current
    }

    /// Refuses a number that is not the index of a layer.
    pub(crate) fn check_index(&self, index: i64) -> Result<usize, Failure> {
        let known = usize::try_from(index).ok().filter(|&it| it < self.count());
        known.ok_or_else(|| format!("bad index ({index})").into())
    }

    /// Makes the one with an index current.
    pub(crate) fn select(&mut self, index: usize) {
        self.current = index;
    }

    /// Returns the one with an index.
    pub(crate) fn at(&mut self, index: usize) -> &mut Layer {
        &mut self.all[index]
    }

    /// Returns the current one.
    pub(crate) fn current(&mut self) -> &mut Layer {
        self.at(self.current)
    }

    /// Returns the universe of the current one.
    pub(crate) fn universe(&mut self) -> &mut Universe {
        self.universe_at(self.current)
    }

    /// Adds a layer with some contents after the current one, and makes it current.
    pub(crate) fn add(&mut self, contents: TabContents) -> Result<(), Failure> {
        self.check_room()?;
        let layer = self.make(&TabContents { tab: None, ..contents });
        let before = self.current().clone();
        self.insert(Layer { view: before.view, cursor: before.cursor, ..layer });
        Ok(())
    }

    /// Adds a layer that shares the current one's universe, and makes it current.
    pub(crate) fn add_clone(&mut self) -> Result<(), Failure> {
        self.check_room()?;
        let clone = Layer { key: self.made, tab: None, ..self.current().clone() };
        self.made += 1;
        self.insert(clone);
        Ok(())
    }

    /// Removes the current one, and makes the one before it current.
    pub(crate) fn remove(&mut self) -> Result<(), Failure> {
        if self.count() == 1 {
            return Err("there is only one layer".into());
        }
        self.all.remove(self.current);
        self.current = self.current.saturating_sub(1);
        self.universes.retain(|&key, _| self.all.iter().any(|layer| layer.universe == key));
        Ok(())
    }

    /// Moves one from an index to another, and makes it current.
    pub(crate) fn shift(&mut self, from: usize, to: usize) {
        let layer = self.all.remove(from);
        self.all.insert(to, layer);
        self.current = to;
    }

    /// Sets the width and the height of every view.
    pub(crate) fn resize(&mut self, size: [i32; 2]) {
        self.all.iter_mut().for_each(|layer| layer.view.camera.resize(size));
    }

    /// Gives the layer last drawn the camera that the user has moved, unless the script has moved
    /// that layer's view too.
    pub(crate) fn follow_user(&mut self, camera: Camera) {
        self.resize(camera.size());
        let drawn = self.all.iter_mut().find(|layer| layer.key == self.drawn);
        let is_free = |layer: &&mut Layer| !layer.view.is_moved && layer.view.camera != camera;
        if let Some(layer) = drawn.filter(is_free) {
            layer.view = View::of(camera);
        }
    }

    /// Notes that the current one is being drawn.
    pub(crate) fn note_drawn(&mut self) {
        self.drawn = self.current().key;
        self.current().view.is_moved = false;
    }

    /// Says whether the cells of any have been edited since the last call.
    pub(crate) fn take_is_edited(&mut self) -> bool {
        let mut is_edited = false;
        for universe in self.universes.values_mut() {
            is_edited |= std::mem::take(&mut universe.cells.is_edited);
        }
        is_edited
    }

    /// Returns what the one with an index holds.
    pub(crate) fn contents(&mut self, index: usize) -> TabContents {
        let layer = self.all[index].clone();
        let universe = self.universe_at(index);
        let world = universe.cells.world().clone();
        let mut camera = layer.view.camera;
        camera.set_tiling(world.tiling());
        TabContents {
            tab: layer.tab,
            name: layer.name,
            file: universe.opened_file.clone(),
            opened: universe.opened.clone(),
            start: if universe.is_at_start() { &world } else { &universe.start.world }.clone(),
            last_edit: universe.cells.last_edit(),
            world,
            selection: universe.selection.clone(),
            camera,
            is_following: layer.is_following,
            step_size: universe.stepping.size(),
            tool: layer.tool,
            drawn_state: layer.drawn_state,
        }
    }

    /// Returns the universe of the one with an index.
    fn universe_at(&mut self, index: usize) -> &mut Universe {
        self.universes.get_mut(&self.all[index].universe).expect("each layer has a universe")
    }

    /// Makes a layer, and its universe, from what a tab holds.
    fn make(&mut self, tab: &TabContents) -> Layer {
        let key = self.made;
        self.made += 1;
        self.universes.insert(key, Universe::new(tab, self.settings));
        Layer {
            key,
            universe: key,
            tab: tab.tab,
            name: tab.name.clone(),
            view: View::of(tab.camera.clone()),
            is_following: tab.is_following,
            tool: tab.tool,
            cursor: None,
            drawn_state: tab.drawn_state,
        }
    }

    /// Puts a layer after the current one, and makes it current.
    fn insert(&mut self, layer: Layer) {
        self.current += 1;
        self.all.insert(self.current, layer);
    }

    /// Refuses to go past the most layers.
    fn check_room(&self) -> Result<(), Failure> {
        if self.count() < MOST_LAYERS { Ok(()) } else { Err("no more layers can be added".into()) }
    }
}
