//! The answer for one of several patterns.

use lifescope_core::analysis::Identity;
use lifescope_core::{World, printable};
use lifescope_text::process::remedies;
use serde_json::{Map, Number, Value, json};

use super::arguments::Arguments;

/// What was found of one pattern, or why nothing was.
pub(super) struct Row {
    /// Its fields, in JSON and in the table.
    pub(super) fields: Map<String, Value>,
    /// What is printed for it, if anything.
    pub(super) text: Option<String>,
    /// The notices about how it was read.
    pub(super) notices: Vec<String>,
    /// The message, if it failed.
    pub(super) error: Option<String>,
}

impl Row {
    /// Describes a pattern that was identified.
    pub(super) fn of_identity(
        label: &str,
        world: &World,
        identity: &Identity,
        arguments: &Arguments,
    ) -> Self {
        let mut fields = Map::from_iter([("pattern".into(), json!(label))]);
        fields.extend(serde_json::from_str::<Map<_, _>>(&identity.to_json()).unwrap_or_default());
        let population = world.live_cells().pattern().population().to_string();
        fields.insert("population".into(), json!(population.parse::<Number>().ok()));
        fields.insert("rule".into(), json!(world.rule().to_string()));
        fields.extend(world.notes().name.as_ref().map(|name| ("title".into(), json!(name))));
        let text = match (arguments.json, arguments.infobox) {
            (true, _) => json!(fields).to_string(),
            (_, true) => identity.infobox(world),
            _ => {
                let code = identity.short_apgcode().or(identity.growth_code.clone());
                let code = code.map(|code| format!(" ({code})")).unwrap_or_default();
                format!("{} {}{code}.", printable(label), identity.summary())
            }
        };
        Self { fields, text: Some(text), notices: Vec::new(), error: None }
    }

    /// Describes a pattern that could not be read or run.
    pub(super) fn of_error(label: &str, error: &anyhow::Error, arguments: &Arguments) -> Self {
        let message = remedies::describe(error);
        let fields =
            Map::from_iter([("pattern".into(), json!(label)), ("error".into(), json!(message))]);
        let text = arguments.json.then(|| json!(fields).to_string());
        Self { fields, text, notices: Vec::new(), error: Some(message) }
    }
}
