use super::ruler::{Extent, Ruler};
use super::*;

/// Every kind of plot, with a category for each name and the values repeated along them.
fn plots(names: &[String], values: &[f64]) -> Vec<Plot> {
    let numbers: Vec<f64> = values.iter().copied().cycle().take(names.len()).collect();
    let values: Vec<_> =
        numbers.iter().map(|&value| Estimate { value, low: value * 0.9, high: value }).collect();
    let x = Categories::new("x", names);
    let series = vec![Series { name: names.concat(), ink: Ink::Nth(9), values: values.clone() }; 2];
    let mark = Some(Mark { label: "Even".into(), at: 0.5 });
    let bars =
        names.iter().zip(values).map(|(name, value)| Bar { label: name.clone(), value, ink: Ink::Muted });
    let points = names.iter().zip(&numbers).map(|(name, &n)| (n, n, name.clone())).collect();
    vec![
        Plot::Bars { axis: Axis::shift("y"), bars: bars.collect(), legend: Vec::new(), mark: mark.clone() },
        Plot::Columns { x: x.clone(), y: Axis::chance("y"), series: series.clone() },
        Plot::Curves { x: x.clone(), y: Axis::number("y"), series, mark: None },
        Plot::Heat { x: x.clone(), y: x, scale: Axis::chance("y"), cells: vec![numbers; 2], mark },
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
            let svg = chart(plots(&names, values)).svg();
            resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
            assert!(!svg.contains("2147483647"), "{values:?}");
        }
    }
    assert!(png(&chart(plots(&numbered(1), &[f64::NAN])).svg()).unwrap().starts_with(b"\x89PNG"));
    assert!(png(&chart(Vec::new()).svg()).is_ok());
}

#[test]
fn text_is_drawn_without_system_fonts() {
    let titled = |title: &str| png(&Chart { title: title.into(), ..chart(Vec::new()) }.svg()).unwrap();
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
    for colour in [theme::PAPER, theme::TEXT, theme::FAINT, theme::GRID] {
        let value = format!("=\"#{:02X}{:02X}{:02X}\"]", colour.0, colour.1, colour.2);
        assert!(crate::report::html::STYLESHEET.contains(&value));
    }
}
