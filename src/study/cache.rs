//! A small cache that drops what was used longest ago.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Cache<K, V> {
    /// Oldest first.
    entries: Mutex<Vec<(K, V)>>,
    most: usize,
}

impl<K: PartialEq, V: Clone> Cache<K, V> {
    pub fn new(most: usize) -> Self {
        Self { entries: Mutex::default(), most }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let mut entries = self.entries();
        let at = entries.iter().position(|(known, _)| known == key)?;
        entries[at..].rotate_left(1);
        entries.last().map(|(_, value)| value.clone())
    }

    /// Returns what had to make room.
    pub fn put(&self, key: K, value: V) -> Option<V> {
        let mut entries = self.entries();
        entries.retain(|(known, _)| *known != key);
        entries.push((key, value));
        (entries.len() > self.most).then(|| entries.remove(0).1)
    }

    pub fn take(&self, key: &K) -> Option<V> {
        let mut entries = self.entries();
        let at = entries.iter().position(|(known, _)| known == key)?;
        Some(entries.remove(at).1)
    }

    fn entries(&self) -> MutexGuard<'_, Vec<(K, V)>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_was_used_longest_ago_makes_room() {
        let cache = super::Cache::new(2);
        assert_eq!([cache.put('a', 1), cache.put('b', 2), cache.put('b', 2)], [None; 3]);
        assert_eq!(cache.get(&'a'), Some(1));
        assert_eq!(cache.put('c', 3), Some(2));
        assert_eq!(['a', 'b', 'c'].map(|key| cache.get(&key)), [Some(1), None, Some(3)]);
    }
}
