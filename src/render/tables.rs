//! Sandpile results as CSV, and the plot of avalanche statistics.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::sandpile::{Avalanches, Config};

/// Bare rows for a grid, and otherwise a line for each vertex under a header.
pub(crate) fn chips(config: &Config, out: &mut dyn Write) -> io::Result<()> {
    let (graph, counts) = (config.graph(), config.counts());
    if let Some(tiling) = graph.tiling().filter(|_| graph.is_grid()) {
        let mut line = Vec::new();
        for y in 0..tiling.rows {
            line.clear();
            for vertex in y * tiling.columns..(y + 1) * tiling.columns {
                match counts.clamped(vertex) {
                    digit @ 0..10 => line.extend([b'0' + digit as u8, b',']),
                    _ => write!(line, "{},", counts.get(vertex))?,
                }
            }
            line.pop();
            line.push(b'\n');
            out.write_all(&line)?;
        }
        return Ok(());
    }
    writeln!(out, "vertex,chips")?;
    for (vertex, chips) in counts.iter().enumerate() {
        let name = graph.name(vertex).unwrap_or_default();
        // The apostrophe keeps a spreadsheet from running a name as a formula.
        let is_risky = name.starts_with(['=', '+', '-', '@', '\'']) && name.parse::<i64>().is_err();
        let name = if is_risky { format!("'{name}") } else { name };
        match name.contains([',', '"', ';', ' ', '\t']) {
            true => writeln!(out, "\"{}\",{chips}", name.replace('"', "\"\"")),
            false => writeln!(out, "{name},{chips}"),
        }?;
    }
    Ok(())
}

fn series(avalanches: &Avalanches) -> [(&'static str, &BTreeMap<u64, u64>); 3] {
    [
        ("size", avalanches.sizes()),
        ("area", avalanches.areas()),
        ("duration", avalanches.durations()),
    ]
}

/// For each value, how many avalanches had it as their size, their area and their duration.
pub(crate) fn histogram(avalanches: &Avalanches, out: &mut dyn Write) -> io::Result<()> {
    let series = series(avalanches);
    writeln!(out, "value,size,area,duration")?;
    for value in series.iter().flat_map(|(_, counts)| counts.keys()).collect::<BTreeSet<_>>() {
        let [size, area, duration] = series.map(|(_, counts)| counts.get(value).unwrap_or(&0));
        writeln!(out, "{value},{size},{area},{duration}")?;
    }
    Ok(())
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
pub(crate) fn plot(avalanches: &Avalanches, out: &mut dyn Write) -> io::Result<()> {
    const STYLES: [(&str, &str); 3] = [("#0072b2", "none"), ("#d55e00", "7 4"), ("#009e73", "2 4")];
    let [left, top, right, bottom] = [72.0, 44.0, 616.0, 408.0];
    let curves =
        series(avalanches).map(|(name, counts)| (name, binned(counts, avalanches.drops())));
    let points = || curves.iter().flat_map(|(_, points)| points);
    let across = points().map(|point| point.0).fold(1.0, f64::max).ceil();
    let down = points().map(|point| -point.1).fold(1.0, f64::max).ceil();
    let place =
        |(x, y): (f64, f64)| (left + (right - left) * x / across, top - (bottom - top) * y / down);
    let power = |exponent: String| format!(r#"10<tspan dy="-6" font-size="10">{exponent}</tspan>"#);

    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="464" font-family="sans-serif" font-size="13" fill="#222">"##
    )?;
    writeln!(out, r##"<rect width="640" height="464" fill="#fff"/>"##)?;
    let drops = crate::text::counted(avalanches.drops(), "grain");
    writeln!(
        out,
        r#"<text x="{left}" y="26" font-size="15" font-weight="bold">Avalanches from {drops}</text>"#
    )?;
    for decade in 0..=across as u32 {
        let (x, label) = (place((decade.into(), 0.0)).0, power(decade.to_string()));
        writeln!(
            out,
            r##"<path d="M{x:.1} {top}V{bottom}" stroke="#ddd"/><text x="{:.1}" y="428">{label}</text>"##,
            x - 10.0
        )?;
    }
    for decade in 0..=down as u32 {
        let y = place((0.0, -f64::from(decade))).1;
        let label = power(if decade == 0 { "0".to_owned() } else { format!("−{decade}") });
        writeln!(
            out,
            r##"<path d="M{left} {y:.1}H{right}" stroke="#ddd"/><text x="32" y="{:.1}">{label}</text>"##,
            y + 5.0
        )?;
    }
    writeln!(
        out,
        r#"<text x="344" y="452" text-anchor="middle">topplings, vertices or rounds</text>"#
    )?;
    writeln!(
        out,
        r#"<text transform="translate(18 226) rotate(-90)" text-anchor="middle">probability</text>"#
    )?;
    for (row, ((name, points), (color, dashes))) in (0..).zip(curves.iter().zip(STYLES)) {
        let points: Vec<_> = points
            .iter()
            .map(|&point| place(point))
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        let style = format!(
            r#"fill="none" stroke="{color}" stroke-width="2.5" stroke-linecap="round" stroke-dasharray="{dashes}""#
        );
        let y = 66 + 20 * row;
        writeln!(out, r#"<polyline points="{}" {style}/>"#, points.join(" "))?;
        writeln!(
            out,
            r#"<path d="M506 {y}h34" {style}/><text x="548" y="{}">{name}</text>"#,
            y + 4
        )?;
    }
    writeln!(out, "</svg>")
}
