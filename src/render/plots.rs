//! Results as SVG plots.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::tables::series;
use crate::chipchip::Estimate;
use crate::sandpile::Avalanches;
use crate::text;

/// From Okabe and Ito's palette, which the colour-blind can tell apart.
const COLORS: [&str; 3] = ["#0072b2", "#d55e00", "#009e73"];

const LEFT: f64 = 72.0;
const RIGHT: f64 = 616.0;

/// The area of one plot: its top and bottom on the page, and the values at its edges.
struct Frame {
    top: f64,
    bottom: f64,
    across: [f64; 2],
    up: [f64; 2],
}

impl Frame {
    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low);
        let height = self.bottom - self.top;
        (LEFT + (RIGHT - LEFT) * share(x, self.across), self.bottom - height * share(y, self.up))
    }

    /// Draws the grid: for each axis, its name and its labelled values.
    fn draw(&self, axes: [(&str, Vec<(f64, String)>); 2], out: &mut dyn Write) -> io::Result<()> {
        let (Self { top, bottom, .. }, [(x_name, across), (y_name, up)]) = (self, axes);
        for (value, label) in across {
            let (x, y) = (self.place((value, 0.0)).0, bottom + 20.0);
            writeln!(out, r##"<path d="M{x:.1} {top}V{bottom}" stroke="#ddd"/>"##)?;
            writeln!(out, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{label}</text>"#)?;
        }
        for (value, label) in up {
            let y = self.place((0.0, value)).1;
            writeln!(out, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##)?;
            writeln!(out, r#"<text x="32" y="{:.1}">{label}</text>"#, y + 5.0)?;
        }
        let (below, middle) = (bottom + 44.0, (top + bottom) / 2.0);
        writeln!(out, r#"<text x="344" y="{below}" text-anchor="middle">{x_name}</text>"#)?;
        let turned = format!("translate(18 {middle}) rotate(-90)");
        writeln!(out, r#"<text transform="{turned}" text-anchor="middle">{y_name}</text>"#)
    }
}

fn begin(title: &str, height: u32, out: &mut dyn Write) -> io::Result<()> {
    let (size, font) = (format!(r#"width="640" height="{height}""#), "sans-serif");
    let style = format!(r##"font-family="{font}" font-size="13" fill="#222""##);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>"#)?;
    writeln!(out, r##"<rect {size} fill="#fff"/>"##)?;
    writeln!(out, r#"<text x="{LEFT}" y="26" font-size="15" font-weight="bold">{title}</text>"#)
}

/// The whole exponents from `low` to `high`, each labelled as a power of ten.
fn decades([low, high]: [f64; 2]) -> Vec<(f64, String)> {
    let labelled = |exponent: i32| {
        let raised = exponent.to_string().replace('-', "−");
        (exponent.into(), format!(r#"10<tspan dy="-6" font-size="10">{raised}</tspan>"#))
    };
    (low as i32..=high as i32).rev().step_by(1 + (high - low) as usize / 12).map(labelled).collect()
}

/// The logarithms of value and of probability, in bins that grow by half each time.
fn binned(counts: &BTreeMap<u64, u64>, drops: u64) -> Vec<(f64, f64)> {
    let largest = counts.keys().last().copied().unwrap_or(0);
    let starts = std::iter::successors(Some(1), |start| Some(start + (start / 2_u64).max(1)));
    let point = |start: u64| {
        let end = (start + (start / 2).max(1)).min(largest + 1);
        let count: u64 = counts.range(start..end).map(|(_, count)| count).sum();
        let density = count as f64 / (drops as f64 * (end - start) as f64);
        (count > 0).then(|| ((start as f64 * (end - 1) as f64).log10() / 2.0, density.log10()))
    };
    starts.take_while(|&start| start <= largest).filter_map(point).collect()
}

/// A log-log plot of the three distributions.
pub(crate) fn avalanches(avalanches: &Avalanches, out: &mut dyn Write) -> io::Result<()> {
    let curves =
        series(avalanches).map(|(name, counts)| (name, binned(counts, avalanches.drops())));
    let points = || curves.iter().flat_map(|(_, points)| points);
    let across = [0.0, points().map(|point| point.0).fold(1.0, f64::max).ceil()];
    let up = [points().map(|point| point.1).fold(-1.0, f64::min).floor(), 0.0];
    let frame = Frame { top: 44.0, bottom: 408.0, across, up };

    begin(&format!("Avalanches from {}", text::counted(avalanches.drops(), "grain")), 464, out)?;
    let axes = [("topplings, vertices or rounds", decades(across)), ("probability", decades(up))];
    frame.draw(axes, out)?;
    for (row, (name, points)) in curves.iter().enumerate() {
        let points = points.iter().map(|&point| frame.place(point));
        let points = text::join(points.map(|(x, y)| format!("{x:.1},{y:.1}")), " ");
        let (color, dashes, y) = (COLORS[row], ["none", "7 4", "2 4"][row], 66 + 20 * row);
        let style = format!(
            r#"fill="none" stroke="{color}" stroke-width="2.5" stroke-linecap="round" stroke-dasharray="{dashes}""#
        );
        writeln!(out, r#"<polyline points="{points}" {style}/>"#)?;
        writeln!(
            out,
            r#"<path d="M506 {y}h34" {style}/><text x="548" y="{}">{name}</text>"#,
            y + 4
        )?;
    }
    writeln!(out, "</svg>")
}

/// The three ways to find odds, as the legend names them.
const METHODS: [&str; 3] = ["exact", "proved bounds", "trials, with a 95% interval"];

/// A point in the shape and colour of one of the [`METHODS`], and a bar between two heights.
fn mark(method: usize, (x, y): (f64, f64), bar: [f64; 2], out: &mut dyn Write) -> io::Result<()> {
    let shape = [
        "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        "m-3.5-3.5h7v7h-7z",
        "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
    ][method];
    let (color, [from, to]) = (COLORS[method], bar);
    writeln!(out, r#"<path d="M{x:.1} {from:.1}V{to:.1}" stroke="{color}" stroke-width="2"/>"#)?;
    writeln!(out, r#"<path d="M{x:.1} {y:.1}{shape}" fill="{color}"/>"#)
}

/// Round values that span `low` to `high` in at most eight steps, none finer than `finest`.
fn round_values([low, high]: [f64; 2], finest: f64) -> Vec<f64> {
    let mut steps =
        (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|m| finest * m * 10_f64.powi(power)));
    let step = steps.find(|step| high - low <= 8.0 * step).expect("the steps grow without end");
    let first = (low / step).floor() as i64;
    (first..=((high / step).ceil() as i64).max(first + 1)).map(|at| at as f64 * step).collect()
}

/// The odds of each stack against 1/3; and below that, their distance from it where that is proved.
pub(crate) fn sweep(rows: &[(usize, Estimate)], play: &str, out: &mut dyn Write) -> io::Result<()> {
    // Each point is its method, its bubbles, and its low, middle and high values.
    type Point = (usize, f64, [f64; 3]);
    let method = |estimate: &Estimate| match estimate {
        Estimate::Exact(_) => 0,
        Estimate::Bounds(_) => 1,
        Estimate::Trials(_) => 2,
    };
    let chances = Vec::from_iter(rows.iter().map(|(bubbles, estimate)| {
        let [low, high] = estimate.range().map(|end| end.to_f64());
        (method(estimate), *bubbles as f64, [low, estimate.middle().to_f64(), high])
    }));
    let distances = Vec::from_iter(rows.iter().filter_map(|(bubbles, estimate)| {
        let [low, high] = estimate.below_a_third()?.map(|end| end.to_f64().log10());
        low.is_finite()
            .then(|| (method(estimate), *bubbles as f64, [low, (low + high) / 2.0, high]))
    }));
    let span = |values: &mut dyn Iterator<Item = f64>| {
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
    };
    let ends = |values: &[(f64, String)]| span(&mut values.iter().map(|(value, _)| *value));
    let panel = |points: &[Point], [top, bottom]: [f64; 2], axis, out: &mut dyn Write| {
        let [least, most] = span(&mut points.iter().map(|point| point.1));
        let across = round_values([least - 0.5, most + 0.5], 1.0);
        let across = Vec::from_iter(across.into_iter().map(|x| (x, x.to_string())));
        let (name, up, values): (&str, [f64; 2], _) = axis;
        let frame = Frame { top, bottom, across: ends(&across), up };
        frame.draw([("bubbles", across), (name, values)], out)?;
        for &(method, x, [low, middle, high]) in points {
            let bar = [low, high].map(|y| frame.place((x, y)).1);
            mark(method, frame.place((x, middle)), bar, out)?;
        }
        io::Result::Ok(frame)
    };

    let height = if distances.is_empty() { 400 } else { 680 };
    begin(&format!("The chance that a stack sorts: {play}"), height, out)?;
    for (method, name) in METHODS.iter().enumerate() {
        let x = [78.0, 160.0, 300.0][method];
        mark(method, (x, 48.0), [48.0; 2], out)?;
        writeln!(out, r#"<text x="{}" y="52">{name}</text>"#, x + 12.0)?;
    }
    if !chances.is_empty() {
        let up = span(&mut chances.iter().flat_map(|point| point.2).chain([1.0 / 3.0]));
        let values = Vec::from_iter(round_values(up, 0.01).iter().map(|&y| (y, format!("{y:.2}"))));
        let frame = panel(&chances, [68.0, 344.0], ("probability", ends(&values), values), out)?;
        let y = frame.place((0.0, 1.0 / 3.0)).1;
        writeln!(
            out,
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#222" stroke-dasharray="6 4"/>"##
        )?;
        writeln!(out, r#"<text x="618" y="{:.1}">1/3</text>"#, y + 4.0)?;
    }
    if !distances.is_empty() {
        let [low, high] = span(&mut distances.iter().flat_map(|point| point.2));
        let up = [low.floor(), high.floor() + 1.0];
        panel(&distances, [412.0, 624.0], ("distance below 1/3", up, decades(up)), out)?;
    }
    writeln!(out, "</svg>")
}
