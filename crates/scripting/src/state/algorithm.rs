//! Golly's algorithms. Lifescope chooses its own engine, so one only sets the base step and the
//! default colours.

use lifescope_core::Rule;
use lifescope_core::picture::{Color, blend};

/// One of Golly's algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    VonNeumann,
    Super,
    RuleLoader,
}

impl Algorithm {
    /// All of them, in Golly's order.
    pub(crate) const ALL: [Self; 7] = [
        Self::QuickLife,
        Self::HashLife,
        Self::Generations,
        Self::LargerThanLife,
        Self::VonNeumann,
        Self::Super,
        Self::RuleLoader,
    ];

    /// Returns its name in Golly.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::QuickLife => "QuickLife",
            Self::HashLife => "HashLife",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::VonNeumann => "JvN",
            Self::Super => "Super",
            Self::RuleLoader => "RuleLoader",
        }
    }

    /// Returns the one with a name, which may be from an older Golly.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = if ["RuleTable", "RuleTree"].contains(&name) { "RuleLoader" } else { name };
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// Returns the base step that it starts with.
    pub(crate) fn base_step(self) -> i64 {
        if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 }
    }

    /// Returns the one that Golly changes to from this one, when it is given a rule.
    pub(crate) fn for_rule(self, rule: &Rule) -> Self {
        let name = rule.to_string();
        let is_range_notation = name.starts_with('R') && name.contains(",C");
        let first = match () {
            _ if rule.rule_file().is_some() => Self::RuleLoader,
            _ if ["JvN29", "Nobili32", "Hutton32"].contains(&name.as_str()) => Self::VonNeumann,
            _ if rule.marks().is_some() => Self::Super,
            _ if is_range_notation => Self::LargerThanLife,
            _ if rule.states() == 2 => Self::QuickLife,
            _ if name.contains('/') => Self::Generations,
            _ => Self::RuleLoader,
        };
        let is_kept = match self {
            Self::HashLife => first == Self::QuickLife,
            Self::RuleLoader => *rule == Rule::life(),
            _ => false,
        };
        if is_kept { self } else { first }
    }

    /// Lists the colour that Golly gives each state of a rule.
    pub(crate) fn colors(self, rule: &Rule) -> Vec<Color> {
        const RED: Color = [255, 0, 0];
        const YELLOW: Color = [255, 255, 0];
        let live = match self {
            _ if rule.states() == 2 => vec![[255; 3]],
            Self::LargerThanLife => gradient(YELLOW, RED, rule.states()),
            _ => gradient(RED, YELLOW, rule.states()),
        };
        let defaults = [[48; 3]].into_iter().chain(live);
        let own = |state| rule.color(state).filter(|_| !rule.has_dying_states());
        (0..=u8::MAX).zip(defaults).map(|(state, default)| own(state).unwrap_or(default)).collect()
    }
}

/// Lists colours from one to another, for the live states of a rule with so many `states`.
pub(crate) fn gradient(from: Color, to: Color, states: u16) -> Vec<Color> {
    let last = f32::from(states.max(3) - 2);
    (0..states - 1).map(|index| blend(from, to, f32::from(index) / last)).collect()
}
