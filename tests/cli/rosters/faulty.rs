//! Spreadsheets that must be refused, each with words that its message must hold.

use super::{File, fixture, text};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub type Case = (File, Vec<&'static str>);

pub fn all() -> Vec<Case> {
    [rosters(), armories(), workbooks(), limits()].concat()
}

fn edited(name: &'static str, from: &str, to: &str, words: &[&'static str]) -> Case {
    assert!(text(name).contains(from), "{name} lacks {from}");
    ((name, text(name).replacen(from, to, 1).into_bytes()), words.into())
}

fn rosters() -> Vec<Case> {
    let csv = |from, to, words: &[_]| edited("roster.csv", from, to, words);
    let tsv = |from, to, words: &[_]| edited("profiles.tsv", from, to, words);
    vec![
        csv(",5,", ",4.5,", &["`4.5` is not a whole number", "roster.csv, row 2, column D"]),
        csv(",5,", ",\"4,5\",", &["`4,5` is not a whole number"]),
        csv(",5,", ",6-1,", &["`6-1` is not a whole number"]),
        csv(",5,", ",1.000,", &["could be 1 or 1000"]),
        csv(",5,", ",99999999999999999999,", &["too large"]),
        csv(",5,", ",-5,", &["the least is 0", "row 2, column D"]),
        csv(",5,", ",7,", &["must be from 2 to 6", "row 2, column D", "add up to 14"]),
        csv("Sentinel Unit", "#REF!", &["the error #REF!", "row 3, column A"]),
        csv("Sentinel Unit", "VANGUARD GUARD", &["name `VANGUARD GUARD` is given twice", "row 2", "row 3"]),
        csv("Sentinel Unit", "Vanguard-Guard", &["id `vanguard_guard` is given twice"]),
        csv("Sentinel Unit", "", &["values but no name", "row 3, column A"]),
        csv("Sentinel Unit", "???", &["no id can be made"]),
        csv("Wall\n", "Wall\n,,,,,,,,,,,,,Club,\n", &["values but no name", "row 3"]),
        csv("Combat", "Combta", &["did you mean `Combat`?", "row 1, column F"]),
        csv("Name", "Nmae", &["did you mean `Name`?"]),
        csv("Dodge", "#REF!", &["the error #REF!", "row 1, column L"]),
        csv("Tier", "Teir", &["did you mean `Tier`?"]),
        csv("Dodge", "Dodge level", &["did you mean `Dodge`?"]),
        csv("Dodge", "Defence", &["columns L and M both mean `Defense`"]),
        csv("\"Assault Rifle, Kevlar Vest\",\n", "Assault Rifle, Kevlar Vest,\n", &["16 cells", "row 3"]),
        csv(",3,3,\"Assault Rifle, Kevlar Vest\",", ",3", &["12 cells", "row 3, column M"]),
        csv("Shield", "\"Shield", &["not closed", "row 2, column O"]),
        csv("Kevlar", "Kevlr", &["did you mean `kevlar_vest`?", "row 2, column N"]),
        csv("Name", "Who", &["no row of headings"]),
        tsv("Body: 5", "Body: 5, Body: 4", &["gives `Body` twice", "row 2, column C"]),
        tsv("Body: 5", "Bdoy: 5", &["did you mean `body`?"]),
        tsv("Body: 5", "Body: 4,5", &["`Body: 4,5` is not a name and a whole number"]),
        tsv("Body: 5", "Body:", &["`Body:` is not"]),
        tsv("allies", "allies, War Dance", &["`War Dance` could be more of the note"]),
        tsv("allies", "allies, war cyr", &["`war cyr` could be more of the note"]),
        tsv("allies", "allies. War Cry: +1 attack", &["`War Cry` could be part of the note"]),
    ]
}

fn armories() -> Vec<Case> {
    let csv = |from, to, words: &[_]| edited("armory.csv", from, to, words);
    vec![
        csv("Pistol,equipment", "Pistol,sidearm", &["not a kind of item", "row 3, column B"]),
        csv("Pistol", "Club", &["given twice"]),
        csv("bleed", "burn", &["`effect` cannot be", "row 5, column H"]),
        csv("Damage", "Damge", &["did you mean `Damage`?"]),
        csv("Uses", "Hacking", &["a bonus or a requirement"]),
        csv("Shield Wall,ability,,", "Shield Wall,ability,,3", &["`Aura Radius`", "row 11, column D"]),
        csv("Cyberdeck,equipment,,,,,,,,", "Cyberdeck,equipment,,,,,,,,2", &["only attacks have uses"]),
    ]
}

/// A workbook with one of its parts changed, as no spreadsheet program would save it.
fn repacked(name: &'static str, part: &str, change: impl Fn(String) -> String) -> File {
    let mut old = ZipArchive::new(Cursor::new(fixture(name))).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let mut file = old.by_index(index).unwrap();
        if file.name().unwrap() == part {
            let mut text = String::new();
            file.read_to_string(&mut text).unwrap();
            new.start_file(part, SimpleFileOptions::default()).unwrap();
            new.write_all(change(text).as_bytes()).unwrap();
        } else {
            new.raw_copy_file(file).unwrap();
        }
    }
    (name, new.finish().unwrap().into_inner())
}

/// A script leaves 0 for the result of a formula.
fn scripted() -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Name", "Dodge"]).unwrap().write(1, 0, "Scout").unwrap();
    sheet.write_formula(1, 1, "=1+2").unwrap();
    book.save_to_buffer().unwrap()
}

fn workbooks() -> Vec<Case> {
    let stored = |name, words: &[_]| ((name, fixture(name)), words.to_vec());
    let faults =
        ["sheet \"Units\", row 2, column C", "`4.5`", "#DIV/0!", "a date", "row 3, column E", "given twice"];
    let unworked = |xml: String| xml.replacen("t=\"n\"><v>5</v>", "><f>2+3</f>", 1);
    let value =
        "office:value-type=\"float\" office:value=\"5\" calcext:value-type=\"float\"><text:p>5</text:p>";
    let unworked_ods = |xml: String| xml.replacen(value, "table:formula=\"of:=2+3\">", 1);
    // Excel stores an error as 0, and a script may give a type but no value.
    let cell = |with: &'static str| move |xml: String| xml.replacen(value, with, 1);
    let error =
        "office:value-type=\"float\" office:value=\"0\" table:formula=\"of:=1/0\"><text:p>#DIV/0!</text:p>";
    let typed = "office:value-type=\"float\" table:formula=\"of:=2+3\">";
    let zero = "office:value-type=\"float\" office:value=\"0\" table:formula=\"of:=2+3\"><text:p>0</text:p>";
    let zero_xlsx = |xml: String| xml.replacen("t=\"n\"><v>5</v>", "><f>2+3</f><v>0</v>", 1);
    vec![
        (repacked("roster.ods", "content.xml", cell(error)), vec!["the error #DIV/0!", "row 2, column D"]),
        (repacked("roster.ods", "content.xml", cell(typed)), vec!["without its result", "row 2, column D"]),
        (repacked("roster.ods", "content.xml", cell(zero)), vec!["may need recalculating"]),
        (repacked("roster.xlsx", "xl/worksheets/sheet1.xml", zero_xlsx), vec!["may need recalculating"]),
        stored("faults.xlsx", &faults),
        stored("faults.ods", &faults),
        (
            repacked("roster.xlsx", "xl/worksheets/sheet1.xml", unworked),
            vec!["without its result", "column D"],
        ),
        (repacked("roster.ods", "content.xml", unworked_ods), vec!["without its result", "column D"]),
        (("script.xlsx", scripted()), vec!["without its result", "row 2, column B"]),
        (("cut.xlsx", fixture("roster.xlsx")[..2_000].into()), vec!["damaged"]),
        (("old.xls", b"\xd0\xcf\x11\xe0".into()), vec!["does not read .xls", ".xlsx"]),
        (("locked.xlsx", b"\xd0\xcf\x11\xe0".into()), vec!["password"]),
        (("mac.numbers", fixture("roster.ods")), vec!["does not read .numbers"]),
        (("junk.csv", (0..=255).collect()), vec!["not a text file"]),
        (("empty.csv", Vec::new()), vec!["no units"]),
        (("header.csv", b"Name,Tier\n".into()), vec!["no units"]),
    ]
}

fn limits() -> Vec<Case> {
    let repeated = |xml: String| {
        xml.replacen("<table:table-row ", "<table:table-row table:number-rows-repeated=\"4000000000\" ", 1)
    };
    // The last entry of the archive's directory claims 2 GB.
    let mut bomb = fixture("roster.xlsx");
    let entry = bomb.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[entry + 27] = 0x7f;
    vec![
        (("stray.xlsx", fixture("stray.xlsx")), vec!["limit of 100000 rows", "row 1048576, column XFD"]),
        (("stray.ods", fixture("stray.ods")), vec!["limit of 100000 rows", "row 1048576, column XFD"]),
        (repacked("roster.ods", "content.xml", repeated), vec!["limit of 100000 rows"]),
        (("wide.csv", format!("{}x", ",".repeat(1_000)).into()), vec!["limit of 1000 columns"]),
        (("long.csv", "x".repeat(40_000).into()), vec!["limit of 32767 characters"]),
        (("bomb.xlsx", bomb), vec!["limit of 256 MB"]),
    ]
}
