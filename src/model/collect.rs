//! Collects into a B-tree one item at a time. Its own `collect` sorts first, and each copy of a sort is slow to compile.

use std::collections::BTreeMap;

pub fn map_of<K: Ord, V>(items: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(items);
    map
}
