//! The book's two units, as people really save them.

use super::{File, fixture, text};

pub fn all() -> Vec<File> {
    let stored = ["roster.csv", "profiles.tsv", "roster.xlsx", "roster.ods", "campaign.xlsx", "campaign.ods"];
    let renamed = [("zip.csv", fixture("roster.xlsx")), ("text.xlsx", fixture("roster.csv"))];
    let stored = stored.map(|name| (name, fixture(name))).into_iter().chain(renamed);
    stored.chain(typed().into_iter().map(|(name, text)| (name, text.into_bytes()))).chain(encoded()).collect()
}

/// The roster with another delimiter, its lists left as they are.
fn delimited(delimiter: &str) -> String {
    text("roster.csv").replace(',', delimiter).replace(&format!("{delimiter} "), ", ")
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(number, line)| change(number, line) + "\n").collect()
}

fn typed() -> Vec<(&'static str, String)> {
    let (csv, profiles, semicolons) = (text("roster.csv"), text("profiles.tsv"), delimited(";"));
    let (header, rows) = csv.split_once('\n').unwrap();
    let extra = |cells: [&str; 3]| each_line(&csv, |number, line| format!("{},{line}", cells[number]));
    vec![
        ("semicolons.csv", semicolons.replace('"', "")),
        ("tabs.csv", delimited("\t")),
        ("bars.csv", delimited("|")),
        ("spaced.csv", delimited(" , ").replace(" ,  ", ", ")),
        ("sep.csv", format!("sep=;\n{semicolons}")),
        ("quoted-sep.csv", format!("\"sep=,\"\n{csv}")),
        ("crlf.csv", csv.replace('\n', "\r\n")),
        ("cr.csv", csv.replace('\n', "\r")),
        ("no-last-line-end.CSV", csv.trim_end().into()),
        ("title.csv", format!("Units, tiers, and more, 2nd edition\n\n;;;\n{semicolons}")),
        ("gaps.csv", each_line(&csv, |_, line| format!(",,{line},,\n,,,,\n"))),
        ("trailing-delimiter.csv", format!("{header}\n{}", rows.replace('\n', ",\n"))),
        ("short-row.csv", csv.replace("\",\n", "\"\n")),
        ("upper.csv", csv.to_uppercase()),
        ("lower.csv", csv.to_lowercase()),
        (
            "stray-spaces.csv",
            csv.replace("Mind", " Mind\u{a0}").replace("d G", "d\u{a0} G").replace(",5", ", 5 "),
        ),
        ("equip.csv", csv.replace("Equipment", "Equip.")),
        ("weapons.csv", csv.replace("Equipment", "Weapons")),
        ("defence.csv", csv.replace("Defense", "Defence")),
        (
            "hints.csv",
            csv.replace("Tier", "Tier (1-5)").replace("Combat", "Combat (Body)").replace("Name", "Unit"),
        ),
        (
            "reversed.tsv",
            each_line(&delimited("\t"), |_, line| line.rsplit('\t').collect::<Vec<_>>().join("\t")),
        ),
        ("points.csv", csv.replace(",3", ",3.0").replace(",4", ",4.00")),
        ("commas.csv", semicolons.replace(";3", ";3,0").replace(";4", ";4,0")),
        ("exponents.csv", csv.replace(",3", ",3.00E+00")),
        ("full-width.csv", csv.replace(",3", ",３").replace("Body", "Ｂｏｄｙ")),
        ("fenced.csv", format!("```\n{csv}{}By Ann\n```", text("armory.csv"))),
        ("dashes.csv", csv.replace(",,,", ",-,—,").replace("\",\n", "\",none\n")),
        ("extras.csv", extra(["Notes,Cost,Total,Health,Kind", "\"a, \"\"b\"\"\nc\",4.5,#REF!,14,x", ",,,,"])),
        ("index.csv", extra(["", "0", "1"])),
        ("totals-beside.csv", extra(["Attributes,Talents,Talent points", "12,15,15", "12,15,15"])),
        ("ids.csv", extra(["ID", "vanguard_guard", ""]).replace("Vanguard Guard", "\"Big\" Joe")),
        ("remarks.csv", format!("# Draft\n{header}\nElite\n{rows}# Old,3,4\nTotal,6,8,9\nBy Ann\n")),
        ("header-again.csv", csv.replace("Sentinel", &format!("{header}\nSentinel"))),
        (
            "two-headers.csv",
            format!(
                "Name,Tier,Attributes,,,Talents,,,,,,,,Equipment,Abilities\n,,{},,\n{rows}",
                &header["Name,Tier,".len()..header.len() - ",Equipment,Abilities".len()],
            ),
        ),
        (
            "like.csv",
            extra(["Like,Exempt", "Sentinel Unit,no", "-,"])
                .replace(",,,\"Assault Rifle, Kevlar Vest\"", ",-,-,"),
        ),
        ("ability-heading.csv", format!("{csv}\n{}", text("armory.csv").replace("Name", "Ability"))),
        ("stacked.csv", format!("{csv}\n{}", text("armory.csv"))),
        (
            "notes.tsv",
            profiles.replace("Rifle,", "Rifle: long, loud, and heavy,").replace(" to ", ", range: 3; for "),
        ),
        ("bracketed-note.tsv", profiles.replace("+2 defense", "(Ann, War Cry) +2 defense")),
        ("open-bracket.tsv", profiles.replace("Rifle,", "Rifle: (long,").replace("Vest", "Vest: (3)")),
        ("loose-profile.tsv", profiles.replace("Mind: 4,", "mind 4,0;").replace("Body: ", "BODY=")),
    ]
}

fn encoded() -> Vec<File> {
    let text = format!("Forces d'élite\r\n{}", delimited("\t").replace("\t\t\t", "\t–\t–\t"));
    let marked = format!("\u{feff}{text}");
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        ("bom.csv", format!("\u{feff}sep=;\r\n{}", delimited(";")).into_bytes()),
        ("utf-16.txt", wide(&marked, u16::to_le_bytes)),
        ("utf-16-be.csv", wide(&marked, u16::to_be_bytes)),
        ("utf-16-bare.csv", wide(&text, u16::to_le_bytes)),
        ("windows-1252.csv", encoding_rs::WINDOWS_1252.encode(&text).0.into()),
    ]
}
