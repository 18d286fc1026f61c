//! Boxes and their values as text.

use std::fmt;

use dashu_base::Abs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Machine;
use super::boxes::{Boxes, MAX_BOXES, power, too_large};
use crate::{Error, text};

impl Boxes {
    /// Reads counts from the left: `3|12|-4`, with a point as in `1|2.5`. Commas or spaces may
    /// stand for the bars. With none, each digit is a box in machines up to `a←10`: `2101`, `-0.25`.
    ///
    /// # Errors
    /// If a count is not an integer, or there are over a million. `1←x` also takes fractions.
    pub fn parse(text: &str, machine: Machine) -> Result<Self, Error> {
        match Self::parse_repeating(text, machine)? {
            (boxes, 0) => Ok(boxes),
            _ => Err(Error::new("a row of boxes cannot repeat for ever")),
        }
    }

    /// Also gives how many of the last boxes were in brackets, and so repeat.
    pub(crate) fn parse_repeating(typed: &str, machine: Machine) -> Result<(Self, usize), Error> {
        let plain = text::plain(typed).replace(['│', '∣', '¦'], "|");
        let chars = Vec::from_iter(plain.chars());
        let is_gap = |c: char| c.is_whitespace() || "|,;[]\"".contains(c);
        let inner = plain.trim_matches(|c: char| c.is_whitespace() || "[]\"".contains(c));
        let by_digits = machine.has_digits() && !inner.contains(is_gap) && !plain.contains('[');
        let mut groups = inner.trim_start_matches('-').split([',', ' ']);
        let is_group = |group: &str, fewest| {
            (fewest..=3).contains(&group.len()) && group.bytes().all(|c| c.is_ascii_digit())
        };
        if inner.len() == plain.trim().len()
            && groups
                .next()
                .is_some_and(|first| is_group(first, 1) && first.len() + 1 < inner.len())
            && groups.all(|group| is_group(group, 3))
        {
            return Err(Error::new(
                "this may be one number in thousands; write 1024, or 1|24 for two boxes",
            ));
        }
        let (mut counts, mut point, mut bracket) = (Vec::new(), None, None);
        let has_bars = plain.contains('|');
        let (mut at, mut sign, mut has_box, mut is_closed) = (0, 1, true, false);
        while let Some(&c) = chars.get(at) {
            let fault = |what: &str| Err(Error::new(what).at_column(at + 1));
            let mut length = 1;
            match c {
                '|' | ',' | ';' if !std::mem::take(&mut has_box) && !is_closed => {
                    return fault("a box has no count; write 0 for an empty one");
                }
                _ if is_gap(c) => {}
                _ if is_closed => return fault("nothing can follow the part that repeats"),
                '.' if point.is_some() => return fault("there is only one point"),
                '.' => (point, has_box) = (Some(counts.len()), true),
                '(' if point.is_some() && bracket.is_none() && machine != Machine::X => {
                    bracket = Some(counts.len());
                }
                ')' if bracket.is_some_and(|first| first < counts.len()) => is_closed = true,
                '-' if by_digits && counts.is_empty() && sign == 1 => sign = -1,
                '0'..='9' if by_digits => counts.push(RBig::from(sign * (c as i32 - '0' as i32))),
                '0'..='9' | '-' | '+' if has_bars && lacks_bar(&chars[..at]) => {
                    return fault(
                        "a bar is missing before this; write a count with no commas or spaces",
                    );
                }
                '0'..='9' | '-' | '+' if !by_digits => {
                    let goes_on =
                        |c: &&char| c.is_ascii_digit() || (**c == '/' && machine == Machine::X);
                    length += chars[at + 1..].iter().take_while(goes_on).count();
                    let word = String::from_iter(&chars[at..at + length]);
                    let (top, bottom) = word.split_once('/').unwrap_or((&word, "1"));
                    let follows_count = at > 0 && chars[at - 1].is_ascii_digit();
                    match (top.parse::<IBig>(), bottom.parse::<UBig>()) {
                        (Ok(top), Ok(bottom)) if !bottom.is_zero() && !follows_count => {
                            counts.push(RBig::from_parts(top, bottom));
                        }
                        _ => {
                            return fault(&format!(
                                "{} is not a count of dots",
                                text::quote(&word)
                            ));
                        }
                    }
                    has_box = true;
                }
                _ => {
                    let c = text::quote(&c.to_string());
                    return fault(&format!("{c} has no place here; write boxes as in 3|12|-4"));
                }
            }
            if counts.len() > MAX_BOXES {
                return Err(too_large());
            }
            at += length;
        }
        if counts.is_empty() {
            return Err(Error::new("there are no boxes; write them as in 3|12|-4"));
        } else if bracket.is_some() && !is_closed {
            return Err(Error::new("the bracket is not closed").at_column(chars.len()));
        }
        let after = |first: Option<usize>| first.map_or(0, |first| counts.len() - first);
        let (lowest, repeating) = (-(after(point) as i64), after(bracket));
        counts.reverse();
        let boxes = Self { machine, counts, lowest };
        Ok((if repeating == 0 { boxes.trimmed() } else { boxes }, repeating))
    }

    /// What the boxes are worth: an integer, a fraction such as `3/2`, or a polynomial in `x`.
    pub fn value(&self) -> String {
        self.value_repeating(0)
    }

    /// The same, if the `repeating` last boxes go on for ever.
    pub(crate) fn value_repeating(&self, repeating: usize) -> String {
        let (Some(mut value), Some(base)) = (self.number(), self.machine.base()) else {
            return polynomial(self.terms().rev());
        };
        if repeating > 0 {
            let part = Self { counts: self.counts[..repeating].to_vec(), ..*self }.number();
            value += part.unwrap_or_default() / (power(&base, repeating as i64) - RBig::ONE);
        }
        value.to_string()
    }

    /// The value as a class would write it: in `1←10`, with a decimal point.
    pub(crate) fn spoken(&self) -> String {
        match self.number() {
            Some(value) if self.machine == Machine::DECIMAL && self.lowest < 0 => {
                let places = self.lowest.unsigned_abs() as usize;
                let scaled = (&value * power(&10.into(), places as i64)).into_parts().0.abs();
                let digits = format!("{}{scaled}", "0".repeat(places));
                let (whole, part) = digits.split_at(digits.len() - places);
                let whole =
                    Some(whole.trim_start_matches('0')).filter(|w| !w.is_empty()).unwrap_or("0");
                let sign = if value < RBig::ZERO { "-" } else { "" };
                format!("{sign}{whole}.{part}")
                    .trim_end_matches('0')
                    .trim_end_matches('.')
                    .to_owned()
            }
            Some(value) => value.to_string(),
            None => self.value(),
        }
    }

    /// The boxes down to `last`, with the `repeating` last ones in brackets. Digits have no bars.
    pub(crate) fn numeral(&self, last: i64, repeating: usize) -> String {
        let fit = |digits: std::ops::RangeInclusive<i32>| {
            let (least, most) = (RBig::from(*digits.start()), RBig::from(*digits.end()));
            self.machine.has_digits() && self.terms().all(|(_, n)| least <= *n && *n <= most)
        };
        match (fit(0..=9), fit(-9..=0)) {
            (true, _) => self.joined("", last, repeating),
            (_, true) => format!("-{}", self.clone().negated().joined("", last, repeating)),
            _ => self.joined("|", last, repeating),
        }
    }

    fn joined(&self, bar: &str, last: i64, repeating: usize) -> String {
        let (mut text, mut top) = (String::new(), *self.places().end());
        // With no bar at all, 12 would be read back as two boxes.
        let is_digit = |place| self.at(place).to_string().len() == 1;
        let is_plain =
            (last..=0).all(is_digit) || (last == 0 && self.at(0).clone().abs() < 10.into());
        if top == 0 && last >= -1 && self.machine.has_digits() && !is_plain {
            top = 1;
        }
        for place in (last..=top).rev() {
            text += if place == -1 {
                "."
            } else if place < top {
                bar
            } else {
                ""
            };
            text += if place + 1 == last + repeating as i64 { "(" } else { "" };
            text += &self.at(place).to_string();
        }
        text + if repeating > 0 { ")" } else { "" }
    }
}

/// Whether only commas and spaces stand between the last count and the end of `before`.
fn lacks_bar(before: &[char]) -> bool {
    let mut back = before.iter().rev().skip_while(|c| c.is_whitespace() || ",;".contains(**c));
    before.last().is_some_and(|c| !c.is_ascii_digit())
        && back.next().is_some_and(char::is_ascii_digit)
}

/// `x^2 - (1/2)x + 1`, in the order given. An expression can read it back.
pub(super) fn polynomial<'a>(terms: impl Iterator<Item = (i64, &'a RBig)>) -> String {
    let mut text = String::new();
    for (place, count) in terms {
        text += match (text.is_empty(), *count < RBig::ZERO) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        match count.clone().abs() {
            size if place == 0 || (size.is_int() && !size.is_one()) => text += &size.to_string(),
            size if !size.is_int() => text += &format!("({size})"),
            _ => {}
        }
        match place {
            0 => {}
            1 => text += "x",
            _ => text += &format!("x^{place}"),
        }
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.joined("|", *self.places().start(), 0))
    }
}
