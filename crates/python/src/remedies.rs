//! Words the core's remedies for Python, naming the keyword argument that helps.

use lifescope_core::Remedy;

/// Words a remedy with the keyword argument that carries it out.
pub(crate) fn wording(remedy: &Remedy) -> String {
    match remedy {
        Remedy::UseLargerBoard(None) => r#"load it with board="infinite""#.into(),
        Remedy::UseLargerBoard(Some(board)) => {
            format!(r#"load it with board="{board}" or board="infinite""#)
        }
        Remedy::UseBoundedBoard => r#"use one such as board="torus:100x100""#.into(),
        Remedy::UseBoard(board) => format!(r#"board="{board}" would match it"#),
        Remedy::UseRule(rule) => format!(r#"rule="{rule}" changes that"#),
        Remedy::SupplyRuleFile(name) => format!(
            "write a rule such as B3/S23 or HighLife, or put {name}.rule beside the pattern or in \
             a folder named by rules="
        ),
        Remedy::OpenPatternWithRule => "load a pattern, and name this rule with rule=".into(),
        Remedy::ChooseBoard(count) => {
            format!("choose a board with entry=, from \"1\" to \"{count}\"")
        }
        Remedy::ChooseZipEntry => "choose one with entry=".into(),
        Remedy::NameZipEntry => format!("name an entry with entry=; {remedy}"),
        Remedy::ChooseCoordinates => "coordinates= changes that".into(),
        Remedy::CheckCoordinates(board) => {
            format!(r#"check the pair and coordinates=, or use board="{board}""#)
        }
        Remedy::NameLiveMark(mark) => {
            format!("say what stands for a live cell, as in alive={mark:?}, or {remedy}")
        }
        Remedy::ReuseSeed(seed) => format!("seed={seed} gives these cells again"),
        Remedy::AllowMoreMemory => "allow more with memory=".into(),
        Remedy::UseFormat { title, name, extension, .. } => {
            format!(r#"use {title} (format="{name}", or a file named .{extension})"#)
        }
        _ => remedy.to_string(),
    }
}
