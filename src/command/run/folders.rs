//! A results' folder of its own for each file of a command.

use crate::input::Draft;
use crate::report::file_name;

/// Each file's stem. Where two share one, as many of their folders' names are put in front as it takes.
pub fn names(drafts: &[Draft]) -> Vec<String> {
    let parents = drafts.iter().map(|draft| {
        let path = draft.path.canonicalize().unwrap_or(draft.path.clone());
        path.ancestors()
            .skip(1)
            .filter_map(|folder| Some(folder.file_name()?.to_string_lossy().into()))
            .collect()
    });
    let parents: Vec<Vec<String>> = parents.collect();
    let mut names: Vec<_> = drafts.iter().map(Draft::stem).collect();
    for depth in 0.. {
        // Most disks take two names that differ in case for one.
        let keys: Vec<_> = names.iter().map(|name| file_name(name).to_lowercase()).collect();
        let clashes = |index: usize| {
            (0..keys.len()).filter(|&other| other != index && keys[other] == keys[index]).collect::<Vec<_>>()
        };
        let clashing: Vec<_> = (0..keys.len())
            .map(|index| (index, clashes(index)))
            .filter(|(_, with)| !with.is_empty())
            .collect();
        if clashing.is_empty() {
            break;
        }
        for (index, with) in clashing {
            match parents[index]
                .get(depth)
                .filter(|_| with.iter().any(|other| parents[*other] != parents[index]))
            {
                Some(parent) => names[index] = format!("{parent}-{}", names[index]),
                None => names[index] = format!("{}-{}", index + 1, names[index]),
            }
        }
    }
    names
}
