//! Results as CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::chipchip::Estimate;
use crate::fraction::Rounding;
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
        writeln!(out, "{},{chips}", cell(graph.name(vertex).unwrap_or_default()))?;
    }
    Ok(())
}

/// A name as text, in any spreadsheet. An apostrophe keeps it from being run as a formula.
fn cell(name: String) -> String {
    let start = crate::text::plain(&name);
    let is_risky = start.starts_with(|c: char| c.is_whitespace() || "=+-@'".contains(c));
    let name = if is_risky && name.parse::<i64>().is_err() { format!("'{name}") } else { name };
    match name.contains(|c: char| !c.is_alphanumeric() && !"'=+-@_.!".contains(c)) {
        true => format!("\"{}\"", name.replace('"', "\"\"")),
        false => name,
    }
}

pub(super) fn series(avalanches: &Avalanches) -> [(&'static str, &BTreeMap<u64, u64>); 3] {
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

/// For each stack: how its odds were found, and the bounds or the confidence interval.
pub(crate) fn sweep(rows: &[(usize, Estimate)], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "bubbles,method,probability,low,high,trials,successes,fraction")?;
    for (bubbles, estimate) in rows {
        let ([low, high], middle) = (estimate.range(), estimate.middle());
        let [middle, low, high] =
            [(middle, Rounding::Nearest), (low, Rounding::Down), (high, Rounding::Up)]
                .map(|(number, rounding)| number.decimal(15, rounding));
        write!(out, "{bubbles},{},{middle},{low},{high},", estimate.method())?;
        match estimate {
            Estimate::Exact(chance) => writeln!(out, ",,{chance}"),
            Estimate::Bounds(_) => writeln!(out, ",,"),
            Estimate::Trials(trials) => {
                writeln!(out, "{},{},", trials.trials(), trials.successes())
            }
        }?;
    }
    Ok(())
}
