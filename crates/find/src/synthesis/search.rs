//! Tries more and more gliders, and words the answer.

use std::sync::Mutex;

use lifescope_core::{EngineError, Limits, Notes, World, library};

use super::collisions::{LONGEST_DELAY, pairs};
use super::glider::Glider;
use super::grid::{Grid, Patience};
use super::index::{Index, MOST_PASSING_CELLS, for_each_collision};
use super::target::{Recipe, Target, in_life};
use super::{four, table};
use crate::answer::{Answer, Verdict};
use crate::lock::locked;
use crate::query::{FindError, Query};

/// Finds the fewest gliders, up to `most`, that make a world's cells.
pub(crate) fn find(
    query: &Query,
    world: &World,
    most: u32,
    limits: &Limits,
) -> Result<Answer, FindError> {
    let mut search = Search { most, lists_all: query.all, tried: Vec::new(), limits };
    let mut name = None;
    let found = Target::new(world.pattern(), limits).and_then(|target| {
        name = target.identity.name;
        search.recipes(&target)
    });
    let (recipes, is_stopped) = match found {
        Ok(recipes) => (recipes, false),
        Err(EngineError::Stopped { .. }) => (Vec::new(), true),
        Err(error) => return Err(error.into()),
    };
    let subject = match name {
        None if world.pattern().is_empty() => "nothing".into(),
        None => "the pattern".into(),
        Some(name) => library::with_definite_article(name),
    };
    let (verdict, sentence) = match &recipes[..] {
        [] if most == 1 && !is_stopped => {
            (Verdict::None, format!("One glider does not make {subject}."))
        }
        [] if most == 2 && !is_stopped => {
            (Verdict::None, format!("None of the 71 collisions of two gliders makes {subject}."))
        }
        [] if search.tried.is_empty() => {
            (Verdict::Stopped, "Stopped before any synthesis was found, or ruled out.".into())
        }
        [] => (
            Verdict::Stopped,
            format!(
                "Found no synthesis of {subject}, which does not show that there is none. It tried {}.",
                search.tried.join("; ")
            ),
        ),
        [only] if !query.all => (Verdict::Found, described(only, &subject)),
        all => (
            Verdict::Found,
            format!("Found {} of the 71 collisions of two gliders to make {subject}.", all.len()),
        ),
    };
    let with_notes = |recipe: &Recipe| {
        let mut notes = Notes::default();
        notes.name = name.map(|name| format!("{name} synthesis"));
        notes.comments.push(described(recipe, &subject));
        in_life(recipe.cells.clone()).with_notes(notes)
    };
    let patterns = recipes.iter().map(with_notes).collect();
    Ok(Answer { verdict, patterns, garden_of_eden: None, partial: None, ruled_out: None, sentence })
}

/// Says what a recipe makes, and when.
fn described(recipe: &Recipe, subject: &str) -> String {
    match recipe.gliders {
        1 => "It is one glider already.".into(),
        count => format!("{count} gliders make {subject}, at generation {}.", recipe.generations),
    }
}

/// A search under way.
struct Search<'a> {
    most: u32,
    /// Whether every collision of two gliders that works is wanted.
    lists_all: bool,
    /// Each kind of collision that has been tried, in words.
    tried: Vec<String>,
    limits: &'a Limits<'a>,
}

impl Search<'_> {
    /// Returns the recipes with the fewest gliders.
    fn recipes(&mut self, target: &Target) -> Result<Vec<Recipe>, EngineError> {
        if target.identity.apgcode.as_deref() == Some("xq4_153") && !self.lists_all {
            return Ok(vec![Recipe { cells: target.pattern.clone(), gliders: 1, generations: 0 }]);
        }
        let mut recipes = if self.most >= 2 { self.with_two(target)? } else { Vec::new() };
        for way in [Self::in_table, Self::with_three, Self::with_four] {
            if recipes.is_empty() && self.most >= 3 {
                recipes.extend(way(self, target)?);
            }
        }
        Ok(recipes)
    }

    /// Tries every collision of two gliders. Those that outgrow a grid are left to the engines.
    fn with_two(&mut self, target: &Target) -> Result<Vec<Recipe>, EngineError> {
        let mut recipes = Vec::new();
        for pair in pairs() {
            let result = Grid::of(pair, 0).outcome(Patience::FULL, target.passing);
            if result.is_none_or(|it| target.is_on(&it)) && (self.lists_all || recipes.is_empty()) {
                recipes.extend(target.recipe(&pair, self.limits)?);
            }
        }
        self.tried.push("all 71 collisions of two gliders".into());
        Ok(recipes)
    }

    /// Tries the recipe that the table has.
    fn in_table(&mut self, target: &Target) -> Result<Option<Recipe>, EngineError> {
        let code = target.identity.apgcode.as_deref();
        let known =
            table::recipes().find(|it| Some(it.0) == code && it.1.len() <= self.most as usize);
        known.map_or(Ok(None), |(_, gliders)| target.recipe(&gliders, self.limits))
    }

    /// Tries three gliders. The index has what lasts or is small, so for anything else they are all run.
    fn with_three(&mut self, target: &Target) -> Result<Option<Recipe>, EngineError> {
        let found = Mutex::new(None);
        let is_whole = if target.passing.is_some_and(|it| it.population > MOST_PASSING_CELLS) {
            for_each_collision(LONGEST_DELAY, self.limits, |triple, grid| {
                let is_it = grid
                    .outcome(Patience::FULL, target.passing)
                    .is_some_and(|it| target.is_on(&it));
                !(is_it && keep_if_right(target, &triple.gliders, &found))
            })
        } else {
            let index = Index::get(self.limits);
            let mut known = target.keys().iter().filter_map(|key| index?.0.get(key));
            known.any(|gliders| keep_if_right(target, gliders, &found));
            index.is_some()
        };
        self.tried.push(match is_whole {
            true => format!("three, with the third up to {LONGEST_DELAY} generations late"),
            false => "only some collisions of three".into(),
        });
        Ok(locked(&found).take())
    }

    /// Tries four gliders, for as long as the limits allow.
    fn with_four(&mut self, target: &Target) -> Result<Option<Recipe>, EngineError> {
        if self.most < 4 || self.limits.should_stop() {
            return Ok(None);
        }
        if let Some(recipe) = four::side_by_side(target, self.limits)? {
            return Ok(Some(recipe));
        }
        self.tried.push("two pairs that each make a part of it".into());
        if target.span() > Patience::BRIEF.span.into() {
            return Ok(None);
        }
        let found = Mutex::new(None);
        let count = four::for_each_result(target.passing, self.limits, |result, triple, fourth| {
            let gliders = target.is_on(result).then(|| triple.with_fourth(fourth)).flatten();
            !gliders.is_some_and(|gliders| keep_if_right(target, &gliders, &found))
        });
        self.tried.push(format!("and {:.1} million collisions of four", count as f64 / 1e6));
        Ok(locked(&found).take())
    }
}

/// Keeps the recipe of some gliders if they make the target, and says whether they do.
fn keep_if_right(target: &Target, gliders: &[Glider], found: &Mutex<Option<Recipe>>) -> bool {
    let recipe = target.recipe(gliders, &Limits::default()).ok().flatten();
    recipe.map(|recipe| *locked(found) = Some(recipe)).is_some()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use lifescope_core::Simulation;

    use super::*;
    use crate::cells::{listed, pattern_of};
    use crate::synthesis::collisions::for_each_triple;
    use crate::synthesis::grid::key_of;
    use crate::synthesis::target::pattern_at;

    /// Two gliders collide in the published 71 ways: 38 at right angles, and 33 head on.
    #[test]
    fn two_gliders_collide_in_71_ways() {
        let count = |heading| pairs().iter().filter(|pair| pair[1].heading == heading).count();
        assert_eq!((count(1), count(3)), (38, 33));
    }

    /// A grid gives the cells that the engines do, for as long as it follows a collision.
    #[test]
    fn a_grid_agrees_with_the_engines() {
        for pair in pairs() {
            let mut grid = Grid::of(pair, 0);
            let mut world = in_life(pattern_at(&pair, 0));
            for _ in 0..12 {
                grid = (0..4).fold(grid, |grid, _| grid.next());
                world = world.advance(4).unwrap();
                assert_eq!(pattern_of(&grid.cells()), *world.pattern());
            }
        }
    }

    /// The table's still lifes of three gliders are the published eleven, and at least 100 more have four.
    #[test]
    fn the_table_has_the_published_still_lifes() {
        let still_lifes = |count| -> BTreeSet<_> {
            table::recipes()
                .filter(|it| it.0.starts_with("xs") && it.1.len() == count)
                .map(|it| it.0)
                .collect()
        };
        let published = "xs4_252 xs6_356 xs6_25a4 xs7_25ac xs8_69ic xs8_25ak8 xs9_25ako xs9_4aar \
                         xs14_g88m952z121 xs14_69bqic xs16_g88m996z1221";
        assert_eq!(still_lifes(3), published.split_whitespace().collect());
        assert!(still_lifes(4).len() >= 100);
    }

    /// Each recipe in the table makes its object, from far away.
    #[test]
    fn the_table_is_right() {
        for (code, gliders) in table::recipes() {
            let made = in_life(pattern_at(&gliders, -1000)).advance(2000).unwrap();
            assert_eq!(made.identify().unwrap().apgcode.as_deref(), Some(code));
        }
    }

    /// Each recipe in the table is one of the collisions that the searches list.
    #[test]
    fn the_table_comes_from_the_searches() {
        let pairs = pairs();
        for (code, gliders) in table::recipes() {
            let pair = [gliders[0], gliders[1]];
            assert!(pairs.contains(&pair), "{code}");
            let found = std::cell::Cell::new(None);
            for_each_triple(pair, LONGEST_DELAY, &|| found.get().is_some(), |triple, _| {
                found.set(found.get().or((triple.gliders == gliders[..3]).then_some(triple)));
            });
            let mut fourths = Vec::new();
            let is_soon = |time, _: &Grid| time <= LONGEST_DELAY;
            found.get().expect(code).for_each_fourth(is_soon, |fourth, _| fourths.push(fourth));
            assert!(gliders.get(3).is_none_or(|fourth| fourths.contains(fourth)), "{code}");
        }
    }

    /// An index has collisions that work, for what lasts and for what passes. It comes back from a
    /// file unless that is damaged.
    #[test]
    fn an_index_is_right_and_is_stored() {
        let index = Index::build(1, &Limits::default()).unwrap();
        assert!(index.0.len() > 500);
        for (&key, gliders) in index.0.iter().step_by(index.0.len() / 40) {
            let mut run = Simulation::new(in_life(pattern_at(gliders, -300)), Default::default());
            run.advance(300).unwrap();
            let is_made = (0..600).any(|_| {
                let now = listed(run.world().pattern()).unwrap_or_default();
                run.advance(1).unwrap();
                key_of(&now) == key
            });
            assert!(is_made, "{gliders:?}");
        }
        let passing = library::find("r-pentomino").unwrap().world();
        assert!(index.0.contains_key(&key_of(&listed(passing.pattern()).unwrap())));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new").join("index");
        index.write(&path).unwrap();
        assert_eq!(Index::read(&path), Some(index));
        let bytes = std::fs::read(&path).unwrap();
        std::fs::write(&path, &bytes[..bytes.len() - 32]).unwrap();
        assert_eq!(Index::read(&path), None);
    }

    /// Four gliders make a still life that is in the table, and a constellation, by searching.
    #[test]
    fn four_gliders_are_searched() {
        let limits = Limits::default();
        let mut search = Search { most: 4, lists_all: false, tried: Vec::new(), limits: &limits };
        let named = |name| library::find(name).unwrap().world().pattern().clone();
        let apart = named("loaf").overlaid(&named("blinker").translated(70, 9));
        for cells in [named("aircraft carrier"), apart] {
            let recipe = search.with_four(&Target::new(&cells, &limits).unwrap()).unwrap().unwrap();
            assert_eq!(recipe.cells.population(), 20_u8.into());
            assert_eq!(
                *in_life(recipe.cells).advance(recipe.generations).unwrap().pattern(),
                cells
            );
        }
    }
}
