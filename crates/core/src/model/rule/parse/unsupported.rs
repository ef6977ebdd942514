//! Recognises the families of rules that Lifescope does not run, so that they are refused by name.

/// Returns the family of a lower-case rule string, if it is one of those.
pub(super) fn family_of(text: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_range = text.strip_prefix('r').is_some_and(|rest| rest.starts_with(is_digit));
    let shape: String = text.chars().filter(|&c| !is_digit(c)).collect();
    if (text.starts_with("3d") && text.contains('/')) || matches!(text, "busyboxes" | "busyboxesw")
    {
        Some("3D")
    } else if text.starts_with("2pca4,") {
        Some("partitioned (PCA)")
    } else if is_range && text.contains(",p") {
        Some("probabilistic")
    } else if is_range && text.contains(",nf") {
        Some("far-neighbourhood (NF)")
    } else if text.ends_with(".lua") || (shape == "ckr" && text.ends_with(is_digit)) {
        Some("Lua script's")
    } else {
        None
    }
}
