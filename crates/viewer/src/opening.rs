//! Changes a pattern that has just been read, as its script and its element ask.

use lifescope_core::format::{Loaded, script_words};
use lifescope_core::{Board, Marks, printable};
use lifescope_workbench::Problem;
use lifescope_workbench::script::Script;
use num_traits::ToPrimitive;

use crate::pastes::highest_state;
use crate::soup::Generator;

/// Adds some commands to the end of a pattern's script, and to its comments.
pub(crate) fn add_commands(loaded: &mut Loaded, commands: &str) {
    if !commands.trim().is_empty() {
        let line = format!("[[ {} ]]", printable(commands));
        loaded.script.extend(script_words(&line).map(String::from));
        let mut notes = loaded.world.notes().clone();
        notes.comments.push(line);
        loaded.world = loaded.world.clone().with_notes(notes);
    }
}

/// Puts a script's random cells in place of a pattern, as if its file had held them.
pub(crate) fn replace_with_soup(
    loaded: &mut Loaded,
    script: &Script,
    generator: &mut Generator,
) -> Result<(), Problem> {
    let world = &loaded.world;
    let rule = world.rule();
    let is_plain = script.soup.has_two_states || rule.marks() == Some(Marks::History);
    let highest = if is_plain { 1 } else { highest_state(rule) };
    let is_one_dimensional =
        rule.to_string().starts_with('W') && rule.rule_file().is_none() && rule.states() == 2;
    let [width, height] = script.soup.size;
    let rows = if is_one_dimensional { 1 } else { height };
    let cells = generator.fill([width, rows], script.soup.density, highest);
    if world.board() != Board::INFINITE && !loaded.has_position {
        let fitting = |side: u32, most: Option<u32>| i64::from(side.min(most.unwrap_or(side)));
        let corner =
            [fitting(width, world.board().width()), fitting(height, world.board().height())];
        let corner = corner.map(|side| -(side / 2));
        let corner = corner.map(|at| if rule.lattice().is_uniform() { at } else { at + (at & 1) });
        [loaded.frame.x, loaded.frame.y] = corner.map(Into::into);
    }
    let widest = cells.bounds().and_then(|it| it.right().to_i64()).unwrap_or(1);
    loaded.data_size = Some([widest, rows.into()]);
    let cells = cells.translated(loaded.frame.x.clone(), loaded.frame.y.clone());
    loaded.world = world.with_pattern(world.board().clip(&cells))?;
    Ok(())
}

/// Moves a pattern that has a position on a bounded board. Elsewhere only what is around it moves.
pub(crate) fn move_by_offset(loaded: &mut Loaded, [right, down]: [i64; 2]) -> Result<(), Problem> {
    let world = &loaded.world;
    if world.board() != Board::INFINITE && loaded.has_position && [right, down] != [0, 0] {
        let cells = world.board().clip(&world.pattern().translated(right, down));
        loaded.world = world.with_pattern(cells)?;
        loaded.frame.x += right;
        loaded.frame.y += down;
    }
    Ok(())
}

/// Lists the reasons why a pattern may not evolve as in LifeViewer, although its script is obeyed.
pub(crate) fn differences(loaded: &Loaded, script: &Script) -> impl Iterator<Item = String> {
    let rule = loaded.world.rule();
    let is_odd = loaded.has_position && (loaded.frame.x.bit(0) || loaded.frame.y.bit(0));
    let has_every_state = script.soup.replaces_pattern && !script.soup.has_two_states;
    let reasons = [
        (is_odd && !rule.lattice().is_uniform(), "it moves a pattern off an odd position"),
        (
            script.pastes.iter().any(|paste| paste.snippet.generations > 0),
            "it does not always follow the rule in a paste such as a[3]",
        ),
        (
            has_every_state && rule.marks() == Some(Marks::Super),
            "it differs from Golly in some states of a Super rule",
        ),
    ];
    let reasons = reasons.into_iter().filter(|(holds, _)| *holds);
    reasons.map(|(_, reason)| format!("LifeViewer may show other cells, as {reason}"))
}
