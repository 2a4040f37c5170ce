//! The names of the folders that results go into.

use super::Frontend;
use report::file_name;
use std::path::{Path, PathBuf};
use study::Case;

/// A study's folder is named after the first file or folder given: `duel.sweep`.
pub fn of_study(first: &Path, study: &str) -> String {
    let first =
        if first.file_stem().is_some() { first.into() } else { first.canonicalize().unwrap_or_default() };
    // What follows a dot in a folder's name is no extension.
    let stem = if first.is_dir() { first.file_name() } else { first.file_stem() };
    format!("{}.{study}", stem.unwrap_or("scenarios".as_ref()).to_string_lossy())
}

/// Each file's stem. Where two share one, as many of their folders' names are put in front as it takes.
pub fn of_runs(runs: &[(Case, PathBuf)], frontend: &dyn Frontend) -> Vec<String> {
    let parents = runs.iter().map(|(_, path)| {
        let path = path.canonicalize().unwrap_or(path.clone());
        path.ancestors()
            .skip(1)
            .filter_map(|folder| Some(folder.file_name()?.to_string_lossy().into()))
            .collect()
    });
    let parents: Vec<Vec<String>> = parents.collect();
    // A stored result that is run again must not be written over.
    let name = |(case, path): &(Case, PathBuf)| match frontend
        .folder_of(path)
        .filter(|_| path.extension() == Some("json".as_ref()))
    {
        Some(stored) => format!("{stored}.rerun"),
        None => case.stem.clone(),
    };
    let mut names: Vec<_> = runs.iter().map(name).collect();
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
