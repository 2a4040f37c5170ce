//! The description of the keys as a JSON Schema, by which editors complete and explain them.

use super::keys::{Field, Key, Scope, Shape};
use super::spec::{ATTRIBUTES, Derived, Keys, Talents, Unit};
use serde_json::{Map, Value as Json, json};

/// It is in draft 7, which more editors read than any later one.
pub fn json_schema() -> Json {
    let mut schema =
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "ifsim scenario" });
    extend(&mut schema, value(&Key::default(), &Keys::shape(), false));
    schema
}

fn property(key: &Key, in_list: bool) -> Json {
    let origin = key.origin.map(|origin| format!(" Origin: {}.", origin.name())).unwrap_or_default();
    let mut schema = json!({ "description": format!("{}{origin}", key.help) });
    if let Some(default) = &key.default {
        schema["default"] = default.to_json();
    }
    extend(&mut schema, value(key, &key.shape, in_list));
    schema
}

/// `shape` is the key's own, or that of something inside it.
fn value(key: &Key, shape: &Shape, in_list: bool) -> Json {
    match shape {
        Shape::Formula if key.scope > Scope::Vars => {
            let by_tier = json!({ "type": "array", "items": number(key), "minItems": 5, "maxItems": 5 });
            json!({ "anyOf": [number(key), by_tier] })
        }
        Shape::Whole | Shape::Formula => number(key),
        Shape::Fraction => json!({ "type": "number" }),
        Shape::Flag => json!({ "anyOf": [{ "type": "boolean" }, any_case(&["true", "false"], "")] }),
        Shape::Text => json!({ "type": ["string", "integer"] }),
        // Editors offer the words of the `enum`, and the pattern lets the other spellings pass.
        Shape::Choice(words) => {
            json!({ "anyOf": [{ "type": "string", "enum": words }, any_case(words, r"\s*")] })
        }
        Shape::List(item) => {
            let types =
                if matches!(**item, Shape::Text) { json!(["array", "string"]) } else { json!("array") };
            json!({ "type": types, "items": value(key, item, true) })
        }
        Shape::Table(keys, others) => table(key, keys(), others.as_deref(), in_list),
        // A target's battle is a scenario of its own.
        Shape::Either(short, _) if matches!(**short, Shape::Text) => {
            json!({ "anyOf": [{ "type": "string" }, { "$ref": "#" }] })
        }
        Shape::Either(short, long) => {
            json!({ "anyOf": [value(&long.keys()[0], short, in_list), value(key, long, in_list)] })
        }
    }
}

/// One of the words in any letter case, with `padding` around it. A schema's patterns have no flag for that.
fn any_case(words: &[&str], padding: &str) -> Json {
    let either = |c: char| match c.is_ascii_alphabetic() {
        true => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        false => c.to_string(),
    };
    let words: Vec<String> = words.iter().map(|word| word.chars().map(either).collect()).collect();
    json!({ "type": "string", "pattern": format!("^{padding}({}){padding}$", words.join("|")) })
}

/// A whole number, or a formula in quotes.
fn number(key: &Key) -> Json {
    let mut schema = json!({ "type": ["integer", "string"] });
    if let (least, most @ 1..) = key.bounds {
        extend(&mut schema, json!({ "minimum": least, "maximum": most }));
    }
    schema
}

fn table(key: &Key, keys: &[Key], others: Option<&Shape>, in_list: bool) -> Json {
    let is_unit = !keys.is_empty() && matches!(others, Some(Shape::Whole));
    let key = &if is_unit { Unit::stat_key() } else { key.clone() };
    let stats = ATTRIBUTES.into_iter().chain(Talents::names(None));
    let usual: Vec<_> = match key.name {
        "bonus" => stats.chain(Derived::names()).collect(),
        "requires" => stats.chain(["tier"]).collect(),
        _ => stats.filter(|_| is_unit).collect(),
    };
    let usual = usual.into_iter().map(|name| Key { name, shape: Shape::Whole, ..key.clone() });
    // A stage is in a list, but the tables within it merge with those of its own includes.
    let stands_whole = in_list && keys.iter().all(|key| key.name != "include");
    let properties =
        keys.iter().cloned().chain(usual).map(|key| (key.name.into(), property(&key, stands_whole)));
    let mut schema = json!({
        "type": "object",
        "properties": properties.collect::<Map<_, _>>(),
        "additionalProperties": others.map_or(false.into(), |shape| value(key, shape, in_list)),
    });
    // Tables merge, so an included file may have the key. Only a list always stands whole.
    let required: Vec<_> = keys.iter().filter(|key| in_list && key.required).map(|key| key.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn extend(schema: &mut Json, more: Json) {
    if let (Json::Object(schema), Json::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}
