//! An imported map, as TOML to paste or to include.

use input::vtt::Import;

pub fn toml(Import { grid, openings, .. }: &Import) -> String {
    let (width, height) = (grid.width(), grid.height());
    let mut lines = vec![
        format!("# {width} x {height} squares of one pace. Walls are `#`, and objects `=`."),
        "# It has no zones yet: write `a` on the squares where side a starts, and `b` where side b does."
            .into(),
    ];
    if !openings.is_empty() {
        lines.push("# The file does not tell doors from windows, so all are left open. They are at:".into());
    }
    lines.extend(openings.iter().map(|opening| {
        format!(
            "#   {}{}",
            opening.square,
            if opening.is_blocked { " (blocked by walls at this scale)" } else { "" }
        )
    }));
    lines.extend(["[map]", "grid = \"\"\""].map(String::from));
    lines.extend(grid.rows());
    lines.join("\n") + "\n\"\"\"\n"
}
