use super::ruler::{Extent, Ruler};
use super::*;
use plotters::style::BLACK;
use plotters::style::text_anchor::HPos;

/// Every kind of plot, with a category for each name and the values repeated along them.
fn plots(names: &[String], values: &[f64]) -> Vec<Plot> {
    let numbers: Vec<f64> = values.iter().copied().cycle().take(names.len()).collect();
    let values: Vec<_> =
        numbers.iter().map(|&value| Estimate { value, low: value * 0.9, high: value }).collect();
    let x = Categories::new("x", names);
    let series =
        vec![Series { name: names.concat(), colour: ThemeColour::Nth(9), values: values.clone() }; 2];
    let mark = Some(Mark { label: "Even".into(), at: 0.5 });
    let bars = names.iter().zip(values).map(|(name, value)| Bar {
        label: name.clone(),
        value,
        colour: ThemeColour::Muted,
    });
    let points = names.iter().zip(&numbers).map(|(name, &n)| (n, n, name.clone())).collect();
    vec![
        Plot::Bars { axis: Axis::shift("y"), bars: bars.collect(), legend: Vec::new(), mark: mark.clone() },
        Plot::Columns { x: x.clone(), y: Axis::chance("y"), series: series.clone() },
        Plot::Curves { x: x.clone(), y: Axis::number("y"), series, mark: None },
        Plot::Heat {
            x: x.clone(),
            y: x,
            scale: Axis::chance("y"),
            cells: vec![numbers.into_iter().map(Estimate::exact).collect(); 2],
            mark,
        },
        Plot::Fit { x: "x".into(), y: "y".into(), points },
    ]
}

fn chart(plots: Vec<Plot>) -> Chart {
    let panels = plots.into_iter().map(|plot| Panel { title: "Panel".into(), plot }).collect();
    Chart { name: "chart".into(), title: "<b> & \x1b".into(), subtitle: String::new(), panels }
}

#[test]
fn awkward_data_makes_well_formed_pictures() {
    let numbered = |count| (0..count).map(|n: i32| n.to_string()).collect::<Vec<_>>();
    let long = vec!["Ж".repeat(200), "é <&> \0 ".repeat(30), String::new()];
    let values: [&[f64]; 7] = [
        &[],
        &[0.0],
        &[f64::NAN],
        &[0.3, f64::NAN, -2.0, f64::INFINITY],
        &[1e-300],
        &[f64::MAX, f64::MIN],
        &[0.5],
    ];
    for names in [numbered(0), numbered(1), numbered(60), long] {
        for values in values {
            let chart = chart(plots(&names, values));
            let svg = chart.svg();
            let mut reader = quick_xml::Reader::from_str(&svg);
            while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
            assert!(!svg.contains(['\0', '\x1b']) && svg.contains("&lt;b&gt; &amp; "));
            // Where an infinite coordinate would end up.
            assert!(!svg.contains("107374182"), "{values:?}");
            assert!(chart.png().starts_with(b"\x89PNG"));
        }
    }
}

/// The red of each dot, row by row.
fn reds(png: Vec<u8>) -> Vec<Vec<u8>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row().unwrap() {
        rows.push(row.data().iter().step_by(3).copied().collect());
    }
    rows
}

#[test]
fn upright_text_ends_at_its_point() {
    let mut canvas = canvas::Canvas::new(100.0);
    canvas.upright_text("HHHH".into(), (50.0, 50.0), theme::NAME);
    let rows = reds(canvas.finish(100.0).png());
    let dark = (0..200).flat_map(|y| (0..200).map(move |x| (x, y))).filter(|&(x, y)| rows[y][x] < 128);
    let (xs, ys): (Vec<_>, Vec<_>) = dark.map(|(x, y)| (x as f64 / 2.0, y as f64 / 2.0)).unzip();
    let (across, down) = (Extent::of(xs), Extent::of(ys));
    assert!((across.low + across.high - 100.0).abs() < 2.0);
    assert!((down.low - 50.0).abs() < 2.0 && (down.high - 50.0 - theme::NAME.width("HHHH")).abs() < 2.0);
}

#[test]
fn a_very_tall_picture_is_scaled_down() {
    let mut canvas = canvas::Canvas::new(40.0);
    canvas.rect((0.0, 8000.0), (2.0, 16_000.0), BLACK);
    canvas.text("H", (20.0, 15_000.0), theme::TITLE, HPos::Center);
    let rows = reds(canvas.finish(16_000.0).png());
    assert_eq!((rows.len(), rows[7999][1], rows[8000][1], rows[8000][2]), (16_000, 255, 0, 255));
    assert!(rows[15_000][12..28].iter().any(|&red| red < 128));
}

#[test]
fn shapes_land_on_their_dots_and_are_cut_at_the_edges() {
    let mut canvas = canvas::Canvas::new(2.0);
    canvas.rect((-5.0, -5.0), (1.0, 0.5), BLACK);
    canvas.polygon(vec![(1.5, 0.5), (9.0, 0.5), (9.0, 9.0), (1.5, 9.0)], BLACK, 0.2);
    canvas.circle((50.0, 50.0), 3.0, BLACK);
    assert_eq!(reds(canvas.finish(1.0).png()), [[0, 0, 255, 255], [255, 255, 255, 205]]);
}

#[test]
fn text_is_drawn_without_system_fonts() {
    let titled = |title: &str| Chart { title: title.into(), ..chart(Vec::new()) }.png();
    assert_ne!(titled("Ж"), titled("Я"));
}

#[test]
fn a_cell_that_is_not_certain_does_not_say_so() {
    let heat = plots(&["a".into()], &[4095.0 / 4096.0]).remove(3);
    assert!(chart(vec![heat]).svg().contains("&gt;99.9%"));
}

#[test]
fn ticks_are_round_and_stop_at_certainty() {
    let ruler = Ruler::new(Scale::Chance, Extent::of([0.03, 1.0 + 1e-12]), 6.0);
    assert_eq!(ruler.labels().collect::<Vec<_>>(), ["0%", "20%", "40%", "60%", "80%", "100%"]);
}

#[test]
fn long_names_keep_their_ends_and_their_room() {
    let lines = theme::LABEL.wrap(&format!("{} II", "Страж ".repeat(30)), 150.0, 2);
    assert!(lines.len() == 2 && lines[1].contains('…') && lines[1].ends_with("II"));
    assert!(theme::LABEL.widest(&lines) <= 150.0);
}

#[test]
fn the_stylesheet_knows_the_neutral_colours() {
    for colour in [theme::BACKGROUND, theme::TEXT, theme::FAINT, theme::GRID] {
        let value = format!("=\"#{:02X}{:02X}{:02X}\"]", colour.0, colour.1, colour.2);
        assert!(crate::html::STYLESHEET.contains(&value));
    }
}
