//! Bytes to text.

use crate::model::{Fault, Faults, Place, Result};

pub fn decode(name: &str, bytes: &[u8], _warnings: &mut Faults) -> Result<String> {
    String::from_utf8(bytes.to_vec())
        .map_err(|_| Fault::error(&Place::named(name), "this is not UTF-8 text", "save it as UTF-8").into())
}
