//! The ratios as bars.
//!
//! An embedded image cannot see its page's theme, so the picture brings its own opaque background and reads
//! the same on light and dark pages.

use super::{Line, Report};

const WIDTH: usize = 800;
const TOP: usize = 84;
const ROW_HEIGHT: usize = 24;
const BARS_LEFT: f64 = 200.0;
const LONGEST_BAR: f64 = 410.0;

const INK: &str = "#1f2328";
pub const FAINT_INK: &str = "#59636e";
const CONSTANT_TIME: &str = "#1f6fb2";
const VARIABLE_TIME: &str = "#e39a2d";

impl Report {
    pub fn svg(&self) -> String {
        // A row's further peers are slower, and would dwarf the first.
        let is_first = |line: &&Line| {
            self.lines
                .iter()
                .find(|first| first.name == line.name)
                .is_some_and(|first| first.peer == line.peer)
        };
        let lines = Vec::from_iter(self.lines.iter().filter(is_first));
        let scale = LONGEST_BAR / lines.iter().map(|line| line.timing.ratio).fold(1.0, f64::max);
        let (bottom, parity) = (TOP + lines.len() * ROW_HEIGHT, BARS_LEFT + scale);
        let machine = format!("{}{}", self.cpu, if self.quick { ", rough figures" } else { "" });

        let mut svg = opening("fastk1's speed as a multiple of the peer's", &machine, bottom + 36);
        for (x, colour, label) in
            [(180, CONSTANT_TIME, "constant time"), (310, VARIABLE_TIME, "variable time")]
        {
            svg += &format!("<rect x=\"{x}\" y=\"62\" width=\"12\" height=\"12\" fill=\"{colour}\"/>\n");
            svg += &format!("<text x=\"{}\" y=\"73\">{label}</text>\n", x + 18);
        }
        for (line, y) in lines.iter().zip((TOP..).step_by(ROW_HEIGHT)) {
            let (name, peer, ratio) = (escape(line.name), escape(line.peer), line.timing.ratio);
            let colour = if line.constant_time { CONSTANT_TIME } else { VARIABLE_TIME };
            let (length, top, baseline, name_x) = (ratio * scale, y + 4, y + 17, BARS_LEFT - 10.0);
            // The figure of a bar below 1× moves right, clear of the dashed line.
            let figure_x = BARS_LEFT + length.max(scale) + 8.0;
            svg += &format!(
                r#"<text x="{name_x}" y="{baseline}" text-anchor="end">{name}</text>
<rect class="bar" x="{BARS_LEFT}" y="{top}" width="{length:.1}" height="16" fill="{colour}"/>
<text x="{figure_x:.1}" y="{baseline}">{ratio:.2}× <tspan fill="{FAINT_INK}">{peer}</tspan></text>
"#
            );
        }
        let caption_y = bottom + 20;
        svg + &format!(
            r#"<line x1="{parity:.1}" x2="{parity:.1}" y1="{TOP}" y2="{bottom}" stroke="{INK}" stroke-dasharray="3"/>
<text x="{parity:.1}" y="{caption_y}" text-anchor="middle" fill="{FAINT_INK}">the peer</text>
</svg>
"#
        )
    }
}

/// The start of a picture, up to its title and the line that names the machine.
pub fn opening(title: &str, cpu: &str, height: usize) -> String {
    let cpu = escape(cpu);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"
  role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">
<title>{title}</title>
<rect width="{WIDTH}" height="{height}" rx="8" fill="#f6f8fa"/>
<text x="20" y="30" font-size="17" font-weight="bold">{title}</text>
<text x="20" y="50" fill="{FAINT_INK}">{cpu}, one thread</text>
"##
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use roxmltree::{Document, Node};

    #[test]
    fn bars_are_in_proportion_to_the_peers_line() {
        let svg = crate::report::example().svg();
        let picture = Document::parse(&svg).unwrap();
        let number = |node: &Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        let unit =
            number(&picture.descendants().find(|node| node.has_tag_name("line")).unwrap(), "x1") - BARS_LEFT;
        let bars: Vec<_> =
            picture.descendants().filter(|node| node.attribute("class") == Some("bar")).collect();
        assert_eq!(bars.len(), 2);
        for (bar, (ratio, colour)) in bars.iter().zip([(3.5, CONSTANT_TIME), (0.5, VARIABLE_TIME)]) {
            assert!((number(bar, "width") / unit - ratio).abs() < 0.01, "{svg}");
            assert_eq!(bar.attribute("fill"), Some(colour));
        }
    }

    #[test]
    fn markup_in_a_name_stays_text() {
        let report = crate::report::example();
        let svg = report.svg();
        let picture = Document::parse(&svg).unwrap();
        assert!(
            picture.descendants().any(|node| node.text().is_some_and(|text| text.starts_with(&report.cpu)))
        );
    }
}
