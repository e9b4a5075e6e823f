//! Numbers of things, as messages give them.

/// A number with its noun, as in `1 box` or `2 boxes`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
