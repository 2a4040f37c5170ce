use super::folder::{LOCK, MANIFEST, NOTICE, Staged};
use super::*;
use std::fs;
use std::path::Path;

/// Files that each hold `text`.
fn files(names: &[&str], text: &str) -> Vec<(String, Vec<u8>)> {
    names.iter().map(|name| (name.to_string(), text.into())).collect()
}

/// A folder's entries as "name=text", without ifsim's records.
fn listing(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let mut found: Vec<String> = entries
        .filter(|entry| entry.file_name() != MANIFEST && entry.file_name() != LOCK)
        .map(|e| format!("{}={}", e.file_name().display(), fs::read_to_string(e.path()).unwrap_or_default()))
        .collect();
    found.sort();
    found.join(" ")
}

/// Old results, with a file of the user's among them.
fn used() -> (tempfile::TempDir, Folder) {
    let root = tempfile::tempdir().unwrap();
    let folder = Folder::prepare(&root.path().join("duel")).unwrap();
    folder.replace(&files(&["a.csv", "stale.png"], "old")).unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    (root, folder)
}

#[test]
fn preparing_leaves_nothing_and_finds_a_file_in_the_way() {
    let root = tempfile::tempdir().unwrap();
    Folder::prepare(&root.path().join("out/duel")).unwrap();
    assert_eq!(listing(root.path()), "");
    fs::write(root.path().join("out"), "").unwrap();
    for path in ["out", "out/duel"] {
        assert!(Folder::prepare(&root.path().join(path)).unwrap_err().contains("in the way"));
    }
}

#[test]
fn stale_files_go_and_the_users_stay() {
    let (root, folder) = used();
    write_file(&folder.path().join("drafts/one.txt"), b"mine").unwrap();
    write_file(&folder.path().join("b.csv"), b"mine").unwrap();
    folder.replace(&files(&["a.csv", "b.csv"], "new")).unwrap();
    assert_eq!(listing(folder.path()), "a.csv=new b.csv=new b.kept.csv=mine drafts= notes.txt=mine");
    assert_eq!(listing(&folder.path().join("drafts")), "one.txt=mine");
    assert_eq!(listing(root.path()), "duel=");
}

#[test]
fn a_failed_write_changes_nothing() {
    let (root, folder) = used();
    for bad in ["../escape", &"long".repeat(100)] {
        assert!(folder.replace(&files(&["a.csv", bad], "new")).is_err());
        assert_eq!(listing(folder.path()), "a.csv=old notes.txt=mine stale.png=old");
        assert_eq!(listing(root.path()), "duel=");
    }
}

#[test]
fn the_next_run_clears_what_a_killed_one_left() {
    let (_root, folder) = used();
    let staged = Staged::new(folder.path(), &files(&["result.json", "a.csv"], "lost")).unwrap();
    assert_eq!(staged.files[1].0, "result.json");
    std::mem::forget(staged.files);
    drop(staged.lock);
    assert!(listing(folder.path()).ends_with("=lost a.csv=old notes.txt=mine stale.png=old"));

    folder.replace(&files(&["a.csv"], "new")).unwrap();
    assert_eq!(listing(folder.path()), "a.csv=new notes.txt=mine");
}

#[test]
fn a_file_that_cannot_be_replaced_is_named_and_the_rest_are_new() {
    let (_root, folder) = used();
    let new = files(&["a.csv", "b.csv"], "new");
    let staged = Staged::new(folder.path(), &new).unwrap();
    // Its rename now fails, as it does on Windows while Excel has the old file open.
    fs::remove_file(&staged.files[0].1).unwrap();
    let message = folder.commit(staged).unwrap_err();
    assert!(message.contains("a.csv") && !message.contains("b.csv"), "{message}");
    let found = listing(folder.path());
    assert!(found.starts_with(&format!("a.csv=old b.csv=new {NOTICE}=")), "{found}");
    assert!(found.ends_with("Not replaced: a.csv\n notes.txt=mine"), "{found}");

    folder.replace(&new).unwrap();
    assert_eq!(listing(folder.path()), "a.csv=new b.csv=new notes.txt=mine");
}

#[cfg(unix)]
#[test]
fn the_folder_stays_the_same_one() {
    use std::os::unix::fs::MetadataExt;
    let (_root, folder) = used();
    let held = fs::File::open(folder.path()).unwrap();
    folder.replace(&files(&["a.csv"], "new")).unwrap();
    assert_eq!(held.metadata().unwrap().ino(), folder.path().metadata().unwrap().ino());
}

#[test]
fn new_files_are_made_all_or_none() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("b"), "mine").unwrap();
    assert!(create_files(root.path(), &[("a", b"new"), ("b", b"new")]).is_err());
    assert!(create_files(&root.path().join("x/y"), &[("a", b"new"), ("no/b", b"new")]).is_err());
    assert_eq!(listing(root.path()), "b=mine");
}

#[test]
fn runs_at_once_do_not_mix() {
    let (_root, folder) = used();
    std::thread::scope(|scope| {
        for text in ["1", "2", "3", "4"] {
            let folder = &folder;
            scope.spawn(move || {
                (0..20).for_each(|_| folder.replace(&files(&["a", text], text)).map(drop).unwrap())
            });
        }
    });
    let last = fs::read_to_string(folder.path().join("a")).unwrap();
    assert_eq!(listing(folder.path()), format!("{last}={last} a={last} notes.txt=mine"));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let root = tempfile::tempdir().unwrap();
    let link = root.path().join("link");
    std::os::unix::fs::symlink("real", &link).unwrap();
    for text in ["first", "second"] {
        Folder::prepare(&link).unwrap().replace(&files(&["a"], text)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(listing(&root.path().join("real")), format!("a={text}"));
    }
}

#[test]
fn a_single_file_gets_ordinary_permissions() {
    let root = tempfile::tempdir().unwrap();
    let (plain, ours) = (root.path().join("plain"), root.path().join("ours"));
    fs::write(&plain, "").unwrap();
    write_file(&ours, b"old").unwrap();
    write_file(&ours, b"new").unwrap();
    assert_eq!(listing(root.path()), "ours=new plain=");
    assert_eq!(ours.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
}
