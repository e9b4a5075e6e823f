//! The settings, as the editor sends them.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use serde_json::{Value, json};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::{DidChangeConfiguration, Notification};
use tower_lsp::lsp_types::{ConfigurationItem, Registration};

use crate::solver::{Limits, MIB, MOST_THREADS};

const SECTION: &str = "soko";
const TIME: &str = "timeLimit";
const MEMORY: &str = "memoryLimit";
const THREADS: &str = "threads";
const CACHE: &str = "cache";

const MOST_SECONDS: f64 = 1e6;

/// Has the editor say when the settings change.
pub async fn register(client: &Client) {
    let registration = Registration {
        id: SECTION.to_owned(),
        method: DidChangeConfiguration::METHOD.to_owned(),
        register_options: Some(json!({ "section": SECTION })),
    };
    client.register_capability(vec![registration]).await.ok();
}

/// Asks the editor for the settings, and gives `None` if it has none.
pub async fn fetch(client: &Client) -> Option<Value> {
    let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.to_owned()) };
    client.configuration(vec![item]).await.ok()?.pop().filter(Value::is_object)
}

/// Whether a notice of changed settings brings them along.
pub fn are_in(notice: &Value) -> bool {
    [SECTION, TIME, MEMORY, THREADS, CACHE].iter().any(|name| notice.get(name).is_some())
}

/// `None` for a user without a home folder.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = env::var_os("SOKO_CACHE_DIR").filter(|folder| !folder.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("soko")))
}

pub struct Settings {
    pub limits: Limits,
    pub uses_cache: bool,
}

impl Settings {
    /// Takes each setting from the first source that has it, bare or under the section. One that is
    /// missing, null or wrong takes its default.
    pub fn read(sources: &[&Value]) -> Self {
        let number = |name, least: f64, most: f64| {
            let in_range =
                |value: &Value| value.as_f64().filter(|number| (least..=most).contains(number));
            setting(sources, name, &format!("a number from {least} to {most}"), in_range)
        };
        let default = Limits::default();
        // One core is left for the editor.
        let spare_cores = default.threads.saturating_sub(1).max(1);
        let limits = Limits {
            time: number(TIME, 0.0, MOST_SECONDS).map_or(default.time, Duration::from_secs_f64),
            memory: number(MEMORY, 1.0, u32::MAX.into())
                .map_or(default.memory, |mebibytes| (mebibytes * MIB as f64) as usize),
            threads: number(THREADS, 1.0, MOST_THREADS.into())
                .map_or(spare_cores, |threads| threads as usize),
        };
        Self {
            limits,
            uses_cache: setting(sources, CACHE, "true or false", Value::as_bool).unwrap_or(true),
        }
    }
}

fn setting<T>(
    sources: &[&Value],
    name: &str,
    takes: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Option<T> {
    let given = sources.iter().find_map(|source| source.get(SECTION).unwrap_or(source).get(name));
    let value = given.filter(|value| !value.is_null())?;
    let setting = read(value);
    if setting.is_none() {
        tracing::warn!("the setting {name} takes {takes}, not {value}; using its default");
    }
    setting
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(settings: Value) -> (Duration, usize, usize) {
        let limits = Settings::read(&[&settings]).limits;
        (limits.time, limits.memory, limits.threads)
    }

    #[test]
    fn settings_are_read_bare_or_under_their_section() {
        let settings = json!({"timeLimit": 0.5, "memoryLimit": 64, "threads": 3});
        assert_eq!(read(json!({"soko": settings})), (Duration::from_millis(500), 64 << 20, 3));
        assert_eq!(read(settings), (Duration::from_millis(500), 64 << 20, 3));
    }

    #[test]
    fn a_setting_that_is_left_out_keeps_its_initial_value_and_null_resets_it() {
        let initial = json!({"timeLimit": 1, "memoryLimit": 64});
        let merged = Settings::read(&[&json!({"timeLimit": null}), &initial]).limits;
        assert_eq!((merged.time, merged.memory), (Duration::from_secs(10), 64 << 20));
    }

    #[test]
    fn wrong_settings_take_their_defaults() {
        assert_eq!(
            read(json!({"timeLimit": "soon", "memoryLimit": -1, "threads": 1e30})),
            read(Value::Null)
        );
        assert_eq!(read(json!([1])).0, Duration::from_secs(10));
    }
}
