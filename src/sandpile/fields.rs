//! The fields of a line, and the numbers in them.

use dashu_int::IBig;

use crate::{Error, text};

pub(super) const MOST_MULTIPLICITY: u64 = 1_000_000_000;
const MOST_DIGITS: usize = 10_000;

/// The column where a field starts, and its text.
pub(super) type Field = (usize, String);

/// Splits a line at tabs, semicolons or commas, or else at spaces. Double quotes protect a field.
/// Empty fields at the end are dropped.
pub(super) fn fields(line: &str) -> Vec<Field> {
    let unquoted = || line.split('"').step_by(2);
    let is_between = |separator: &char| {
        unquoted().any(|part| part.contains(*separator)) && line.trim_end().contains(*separator)
    };
    // Cells of a grid are called `1,2`, so a comma with no space after it yields to spaces.
    let is_spaced = line.split_whitespace().count() > 1
        && line.split_whitespace().all(|word| word.trim_matches(',') == word)
        && !line.contains('"');
    let words_are_cells = is_spaced
        && line
            .split_whitespace()
            .take(2)
            .all(|word| word.split(',').all(|part| part.parse::<i64>().is_ok()) || word == "sink");
    let separator = ['\t', ';', ',']
        .into_iter()
        .find(is_between)
        .filter(|&found| found != ',' || !words_are_cells);
    let (mut all, mut is_quoted, mut previous) = (vec![(1, String::new())], false, ' ');
    for (column, c) in (1..).zip(line.chars()) {
        let last = all.len() - 1;
        if c == '"' {
            all[last].1.extend((!is_quoted && previous == '"').then_some(c));
            is_quoted = !is_quoted;
        } else if !is_quoted && separator.map_or(c.is_whitespace(), |separator| c == separator) {
            all.push((column + 1, String::new()));
        } else {
            all[last].1.push(c);
        }
        previous = c;
    }
    all.iter_mut()
        .filter(|field| field.1.trim().len() < field.1.len())
        .for_each(|field| field.1 = field.1.trim().to_owned());
    all.retain(|field| separator.is_some() || !field.1.is_empty());
    all.truncate(all.iter().rposition(|field| !field.1.is_empty()).map_or(0, |last| last + 1));
    all
}

/// A whole number, written as `1048576`, `1,048,576`, `2^20`, `2**20`, `1e6`, `1.5e6` or `3.0`.
pub(crate) fn read_number(typed: &str) -> Result<IBig, Error> {
    if let Ok(small) = typed.parse::<i64>() {
        return Ok(small.into());
    }
    let mut plain = text::plain(typed).trim().to_lowercase().replace("**", "^");
    if plain.split([',', '_', ' ']).skip(1).all(|group| group.len() == 3) {
        plain = plain.replace([',', '_', ' '], "");
    }
    let (sign, body) =
        plain.strip_prefix('-').map_or((1, plain.trim_start_matches('+')), |rest| (-1, rest));
    let digits =
        |part: &str| part.bytes().all(|b| b.is_ascii_digit()).then(|| part.parse::<IBig>().ok())?;
    let fault = |why: &str| Error::new(format!("{} {why}", text::quote(typed)));
    let too_long = || fault(&format!("has more than {} digits", text::grouped(MOST_DIGITS)));
    let value = if body.len() > MOST_DIGITS {
        return Err(too_long());
    } else if body.split_once('.').is_some_and(|(whole, rest)| rest == "000" && whole != "0") {
        return Err(fault("could be ones or thousands; write it with no point"));
    } else if let Some((base, power)) = body.split_once('^') {
        let power = power.trim().parse::<u32>().ok();
        if power.is_some_and(|power| (power as usize).saturating_mul(base.len()) > 2 * MOST_DIGITS)
        {
            return Err(too_long());
        }
        digits(base.trim()).zip(power).map(|(base, power)| base.pow(power as usize))
    } else {
        let (mantissa, power) = body.split_once('e').unwrap_or((body, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (power, fraction) = (power.parse::<usize>().ok(), fraction.trim_end_matches('0'));
        if power.is_some_and(|power| power > MOST_DIGITS) {
            return Err(too_long());
        }
        let zeros = power.and_then(|power| power.checked_sub(fraction.len()));
        digits(&format!("{whole}{fraction}"))
            .zip(zeros)
            .map(|(value, zeros)| value * IBig::from(10).pow(zeros))
    };
    value.map(|value| value * sign).ok_or_else(|| fault("is not a whole number"))
}

/// The fields of one line, and its number.
pub(super) type Record = (usize, Vec<Field>);

pub(super) fn multiplicity((column, typed): &Field, line: usize) -> Result<i64, Error> {
    let value = read_number(typed).ok().and_then(|number| u64::try_from(number).ok());
    value.filter(|&value| value <= MOST_MULTIPLICITY).map(|value| value as i64).ok_or_else(|| {
        let (typed, most) = (text::quote(typed), text::grouped(MOST_MULTIPLICITY));
        Error::new(format!("{typed} is not a multiplicity: a whole number from 0 to {most}"))
            .on_line(line)
            .at_column(*column)
    })
}
