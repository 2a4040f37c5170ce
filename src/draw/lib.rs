//! The plotters backend that charts are drawn on. It keeps the shapes, since a chart's height is known only at its
//! end, and then gives them as SVG or PNG, which look the same.

mod glyphs;
mod png;
mod svg;

pub use glyphs::face;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
    FontTransform,
};
use std::convert::Infallible;

/// plotters takes whole coordinates, so it is given this many to a pixel of the SVG. Each is a dot of the PNG.
pub const DOTS_PER_PIXEL: f64 = 2.0;

/// Drawing in memory cannot fail.
type Drawn = Result<(), DrawingErrorKind<Infallible>>;

#[derive(Default)]
pub struct Picture {
    size: (u32, u32),
    shapes: Vec<(Shape, BackendColor)>,
}

enum Shape {
    /// By its top left and bottom right corners. Rectangles and circles are filled.
    Rect(BackendCoord, BackendCoord),
    Circle(BackendCoord, u32),
    Polygon(Vec<BackendCoord>),
    /// With its width.
    Line(Vec<BackendCoord>, u32),
    Text(Text),
}

struct Text {
    text: String,
    at: BackendCoord,
    size: f64,
    is_bold: bool,
    anchor: HPos,
    /// How far the baseline lies below its point.
    baseline: f64,
    /// It reads upwards.
    is_upright: bool,
}

impl Picture {
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, shapes: Vec::new() }
    }

    /// The same down to this height, on white.
    pub fn cut(mut self, height: u32) -> Self {
        self.size.1 = height;
        let white = BackendColor { alpha: 1.0, rgb: (255, 255, 255) };
        self.shapes.insert(0, (Shape::Rect((0, 0), (self.size.0 as i32, height as i32)), white));
        self
    }

    fn add(&mut self, shape: Shape, colour: BackendColor) -> Drawn {
        self.shapes.extend((colour.alpha > 0.0).then_some((shape, colour)));
        Ok(())
    }
}

impl DrawingBackend for Picture {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.add(Shape::Rect((x, y), (x + 1, y + 1)), colour)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(&mut self, a: BackendCoord, b: BackendCoord, style: &S, _: bool) -> Drawn {
        self.add(Shape::Rect(a, b), style.color())
    }

    fn draw_circle<S: BackendStyle>(&mut self, at: BackendCoord, radius: u32, style: &S, _: bool) -> Drawn {
        self.add(Shape::Circle(at, radius), style.color())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.add(Shape::Line(Vec::from_iter(path), style.stroke_width()), style.color())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.add(Shape::Polygon(Vec::from_iter(path)), style.color())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        // What is centred is the figures and capitals.
        const CAPITAL_HEIGHT: f64 = 0.73;
        let baseline = match style.anchor().v_pos {
            VPos::Top => CAPITAL_HEIGHT * style.size(),
            VPos::Center => (CAPITAL_HEIGHT * style.size() / 2.0).round(),
            VPos::Bottom => 0.0,
        };
        let text = Text {
            text: text.into(),
            at,
            size: style.size(),
            is_bold: matches!(style.style(), FontStyle::Bold),
            anchor: style.anchor().h_pos,
            baseline,
            is_upright: matches!(style.transform(), FontTransform::Rotate270),
        };
        self.add(Shape::Text(text), style.color())
    }
}
