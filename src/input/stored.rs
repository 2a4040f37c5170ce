//! The input that a `result.json` carries.

use model::{Diagnostic, Diagnostics, Node, Place, Result, Value};
use serde_json::Value as Json;

/// The newest format of `result.json`.
pub const RESULT_FORMAT: i64 = 1;

/// How a stored result was played, beyond what its scenario's keys say.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub engine: Option<String>,
    pub precision: Option<f64>,
    pub stem: Option<String>,
}

pub fn parse(name: &str, text: &str, warnings: &mut Diagnostics) -> Result<(Node, Replay)> {
    let place = Place::named(name);
    let refuse =
        |problem: String| Diagnostic::error(&place, problem, "use a result.json as `ifsim run` wrote it");
    let stored: Json =
        serde_json::from_str(text).map_err(|error| refuse(format!("this is not valid JSON: {error}")))?;
    match stored["format"].as_i64() {
        Some(1..=RESULT_FORMAT) if stored["input"].is_object() => {}
        Some(format) if format > RESULT_FORMAT => {
            let message =
                format!("this result has format {format}, and this ifsim knows only {RESULT_FORMAT}");
            return Err(Diagnostic::error(&place, message, "install a newer ifsim").into());
        }
        _ => return Err(refuse("this is not a stored result: it lacks `format` or `input`".into()).into()),
    }
    let text = |key: &str| stored[key].as_str().map(String::from);
    if let Some(version) = text("version").filter(|version| version != env!("CARGO_PKG_VERSION")) {
        let message = format!("this result was stored by ifsim {version}");
        warnings.warning(&place, message, "sampled figures may differ, within their intervals");
    }
    // The other warnings follow from the stored keys, and are found again.
    for warning in stored["warnings"].as_array().into_iter().flatten().filter(|it| it["on_reading"] == true) {
        let text = |key: &str| warning[key].as_str().unwrap_or_default();
        warnings.warning(&Place::named(text("place")), text("message"), text("help"));
    }
    let replay =
        Replay { engine: text("engine"), precision: stored["precision"].as_f64(), stem: text("stem") };
    let mut input = stored["input"].clone();
    // A result that does not say how it was played is from before there was a choice, or a lower default for maps.
    if input["play"].is_null() && stored["play"].is_null() && input["trials"].is_null() {
        input["trials"] = 1_000_000.into();
    }
    if input["play"].is_null() {
        input["play"] = text("play").unwrap_or("simple".into()).into();
    }
    Ok((Node::new(node(&input, &format!("{name}, input")).value, &place), replay))
}

fn node(json: &Json, path: &str) -> Node {
    let value = match json {
        Json::Null => Value::from("null"),
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => {
            number.as_i64().map_or(Value::Fraction(number.as_f64().unwrap_or(f64::NAN)), Value::Whole)
        }
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(|item| node(item, path)).collect()),
        Json::Object(entries) => Value::Table(
            entries.iter().map(|(key, json)| (key.clone(), node(json, &format!("{path}.{key}")))).collect(),
        ),
    };
    Node::new(value, &Place::named(path))
}
