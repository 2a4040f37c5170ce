//! The colours and type of every chart.

use super::ThemeColour;
use super::font::Font;
use model::SideId;
use model::map::Terrain;
use plotters::style::RGBColor;

pub type Colour = RGBColor;

// The stylesheet knows these four by value, to replace them in dark mode.
pub const BACKGROUND: Colour = hex(0xffffff);
pub const TEXT: Colour = hex(0x1f2933);
pub const FAINT: Colour = hex(0x5b6673);
pub const GRID: Colour = hex(0xe3e7eb);

// What lies on a heat map's cells keeps its colour in dark mode, as the cells do.
pub const ON_LIGHT: Colour = hex(0x111111);
pub const ON_DARK: Colour = hex(0xfefefe);

pub const TITLE: Font = Font { size: 18.0, bold: true, colour: TEXT };
pub const SUBTITLE: Font = Font { size: 13.0, bold: false, colour: FAINT };
pub const PANEL: Font = Font { size: 13.0, bold: true, colour: TEXT };
pub const LABEL: Font = Font { size: 12.5, bold: false, colour: TEXT };
pub const NAME: Font = Font { size: 11.5, bold: false, colour: TEXT };
pub const TICK: Font = Font { size: 11.5, bold: false, colour: FAINT };

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with wine for their pale yellow.
const PALETTE: [u32; 7] = [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x882255];
const MUTED: u32 = 0xa5adb6;

pub const SEQUENTIAL: &[u32] = &[0xf3f8fc, 0xb5d6ec, 0x5fa8d6, 0x0f72b0, 0x083d66];
/// From the second side's orange to the first side's blue.
pub const DIVERGING: &[u32] = &[0xb35a00, 0xf0b95b, 0xf7f6f2, 0x7db9de, 0x0a5c96];

/// Heat on a map, for each side.
pub const SIDE_HEAT: [&[u32]; 2] =
    [&[0xdcecf7, 0x9ccbe8, 0x3f97cf, 0x0b5f9b], &[0xfdeecb, 0xf8c869, 0xe48f0a, 0xa84f00]];

// A map keeps its colours in dark mode.
pub const GROUND: Colour = hex(0xfbfaf7);
pub const GROUND_LINES: Colour = hex(0xc9ccd0);

pub fn terrain(terrain: Terrain) -> Colour {
    match terrain {
        Terrain::Open => GROUND,
        Terrain::LowWall => hex(0xe4e0d6),
        Terrain::Barricade => hex(0xc4bdad),
        Terrain::Water => hex(0xa9cfc6),
        Terrain::Wall => hex(0x4a535e),
    }
}

/// A pale shade, for an area.
pub fn tint(colour: ThemeColour) -> Colour {
    let RGBColor(red, green, blue) = colour.rgb();
    let [red, green, blue] = [red, green, blue].map(|part| 255 - (255 - part) / 5);
    RGBColor(red, green, blue)
}

/// A dark shade of a side's colour, for thin lines.
pub fn dark(side: SideId) -> Colour {
    shade(SIDE_HEAT[side], 1.0)
}

const fn hex(rgb: u32) -> Colour {
    RGBColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

impl ThemeColour {
    /// Dark enough for white text.
    pub(super) fn dark(self) -> Colour {
        let RGBColor(red, green, blue) = self.rgb();
        let lightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
        let [red, green, blue] =
            [red, green, blue].map(|part| (f64::from(part) * (100.0 / lightness).min(0.9)) as u8);
        RGBColor(red, green, blue)
    }

    pub(super) fn rgb(self) -> Colour {
        hex(match self {
            Self::Nth(n) => PALETTE[n % PALETTE.len()],
            Self::Muted => MUTED,
        })
    }
}

/// The colour at a `fraction` of the way along a ramp.
pub fn shade(ramp: &[u32], fraction: f64) -> Colour {
    let at = fraction.clamp(0.0, 1.0) * (ramp.len() - 1) as f64;
    let stop = (at as usize).min(ramp.len() - 2);
    let (from, to) = (hex(ramp[stop]), hex(ramp[stop + 1]));
    let mix =
        |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * (at - stop as f64)).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

pub fn legible_on(RGBColor(red, green, blue): Colour) -> Colour {
    let lightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if lightness > 125.0 { ON_LIGHT } else { ON_DARK }
}
