//! An imported map, as TOML to paste or to include.

use input::vtt::{Import, Opening};

pub fn toml(Import { grid, openings, .. }: &Import) -> String {
    let (width, height) = (grid.width(), grid.height());
    let mut lines = vec![
        format!("# {width} x {height} squares of one pace. Walls, and objects that block sight, are `#`."),
        "# It has no zones yet: write `a` on the squares where side a starts, and `b` where side b does."
            .into(),
    ];
    lines.extend(openings.iter().map(|(square, opening)| match opening {
        Opening::Door => format!("# A door, which is left open: {square}"),
        Opening::Window => format!("# A window, `~`: {square}"),
        Opening::OnlyWay => format!("# A window that is left open, since it is the only way in: {square}"),
    }));
    lines.extend(["[map]", "grid = \"\"\""].map(String::from));
    lines.extend(grid.rows());
    lines.join("\n") + "\n\"\"\"\n"
}
