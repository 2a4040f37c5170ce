use super::*;

/// Files that each hold `text`.
fn files(names: &[&str], text: &str) -> Vec<(String, Vec<u8>)> {
    names.iter().map(|name| (name.to_string(), text.into())).collect()
}

/// A folder's entries as "name=text", without the tool's records.
fn listing(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let mut found: Vec<String> = entries
        .filter(|entry| entry.file_name() != swap::MANIFEST && entry.file_name() != ".ifsim-lock")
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
    write_file(folder.path().join("drafts/one.txt"), "mine").unwrap();
    write_file(folder.path().join("b.csv"), "mine").unwrap();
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
fn the_next_run_recovers_from_a_kill_at_any_step() {
    let set_aside = |swap: &Swap, folder: &Path| fs::rename(folder, &swap.aside).unwrap();
    for step in 0..4 {
        let (root, folder) = used();
        let swap = Swap::begin(folder.path().to_owned()).unwrap();
        swap.stage(&files(&["a.csv"], "new")).unwrap();
        if step % 2 == 1 {
            set_aside(&swap, folder.path());
        }
        if step >= 2 {
            swap.commit().unwrap();
        }
        drop(swap);

        Swap::begin(folder.path().to_owned()).unwrap();
        let whole = ["a.csv=old notes.txt=mine stale.png=old", "a.csv=new notes.txt=mine"][step / 2];
        assert_eq!(listing(folder.path()), whole);
        assert_eq!(listing(root.path()), "duel=");
    }
}

#[test]
fn runs_at_once_do_not_mix() {
    let (_root, folder) = used();
    std::thread::scope(|scope| {
        for text in ["1", "2", "3", "4"] {
            let folder = &folder;
            scope.spawn(move || (0..20).for_each(|_| folder.replace(&files(&["a", text], text)).unwrap()));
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
    write_file(&ours, "old").unwrap();
    write_file(&ours, "new").unwrap();
    assert_eq!(listing(root.path()), "ours=new plain=");
    assert_eq!(ours.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
}
