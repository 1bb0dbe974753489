//! The time for each item against the batch's size, as lines.

use super::svg::{FAINT_INK, opening};
use crate::sizes::{Curve, SIZES};

const LEFT: f64 = 60.0;
const PER_DOUBLING: f64 = 50.0;
const BOTTOM: f64 = 380.0;
const TALLEST: f64 = 300.0;
const COLOURS: [&str; 5] = ["#1f6fb2", "#e39a2d", "#8250df", "#1a7f37", "#cf222e"];

pub fn svg(curves: &[Curve], cpu: &str) -> String {
    let top =
        (curves.iter().flat_map(|curve| &curve.ns).fold(1.0, |a, &b| b.max(a)) / 5e3).ceil() as usize * 5;
    let (x, y) = (
        |size: usize| LEFT + (size as f64).log2() * PER_DOUBLING,
        |us: f64| BOTTOM - us / top as f64 * TALLEST,
    );
    let right = x(SIZES[SIZES.len() - 1]);
    let mut svg = opening("Microseconds for each item, by the number of items in a batch", cpu, 420);
    for us in (0..=top).step_by(5) {
        let y = y(us as f64);
        svg +=
            &format!("<line x1=\"{LEFT}\" x2=\"{right}\" y1=\"{y:.1}\" y2=\"{y:.1}\" stroke=\"#d1d9e0\"/>\n");
        svg += &label(LEFT - 8.0, y + 4.0, "end", FAINT_INK, &us.to_string());
    }
    for size in SIZES.into_iter().filter(|size| size.is_power_of_two()) {
        svg += &label(x(size), BOTTOM + 20.0, "middle", FAINT_INK, &size.to_string());
    }
    for (i, (curve, colour)) in curves.iter().zip(COLOURS.into_iter().cycle()).enumerate() {
        let point = |(&size, ns): (&usize, &f64)| format!("{:.1},{:.1}", x(size), y(ns / 1e3));
        let points = Vec::from_iter(SIZES.iter().zip(&curve.ns).map(point)).join(" ");
        svg += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\"/>\n"
        );
        svg += &label(right + 20.0, 90.0 + 20.0 * i as f64, "start", colour, curve.name);
    }
    svg + "</svg>\n"
}

fn label(x: f64, y: f64, anchor: &str, colour: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{colour}\">{text}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heights_are_in_proportion_to_times_and_sizes_are_on_a_log_scale() {
        let ns = SIZES.map(|size| if size == 1 { 20e3 } else { 10e3 }).to_vec();
        let svg = svg(&[Curve { name: "ECDSA", ns }], "<CPU>");
        let picture = roxmltree::Document::parse(&svg).unwrap();
        let points = picture.descendants().find_map(|node| node.attribute("points")).unwrap();
        assert!(points.starts_with("60.0,80.0 110.0,230.0 ") && points.ends_with(" 660.0,230.0"), "{points}");
    }
}
