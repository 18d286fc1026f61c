//! Text as people type and paste it, and the phrases that messages share.

use std::fmt::Display;

/// The ASCII character that `c` stands for. Invisible marks become spaces, so columns keep count.
fn ascii(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => ' ',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\t' | '\n' | '\r' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// `text` with typographic dashes, quotes and spaces made plain, character for character.
pub(crate) fn plain(text: &str) -> String {
    text.chars().map(ascii).collect()
}

/// `text` with no byte-order mark, and `\n` for every kind of line ending.
pub(crate) fn unix(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines that say something, each with its number, made [`plain`] and cut at a comment.
pub(crate) fn lines(text: &str) -> Vec<(usize, String)> {
    lines_sparing(text, |_| false)
}

/// As [`lines`], but leaves in a comment that `may_be_data`, for the reader to refuse.
pub(crate) fn lines_sparing(text: &str, may_be_data: fn(&str) -> bool) -> Vec<(usize, String)> {
    let content = |line: &str| {
        let mut line = plain(line);
        let comment = comment_start(&line).filter(|&at| !may_be_data(&line[at..]));
        line.truncate(comment.unwrap_or(line.len()));
        line
    };
    // A code fence comes along with pasted text, and `sep=;` heads some spreadsheets' files.
    let is_noise = |line: &str| {
        line.is_empty() || line.starts_with("```") || (line.starts_with("sep=") && line.len() <= 5)
    };
    let text = unix(text);
    (1..).zip(text.lines().map(content)).filter(|(_, line)| !is_noise(line.trim())).collect()
}

/// A `#` starts a comment at the start of a word. One that may be data is left for the reader to
/// refuse: a wall, as in `##111##`, or a spreadsheet's `#N/A`.
fn comment_start(line: &str) -> Option<usize> {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    let at = line.find('#')?;
    let rest = line[at..].trim_start_matches('#');
    let is_data = rest.starts_with(|c: char| c.is_ascii_digit())
        || ERRORS.iter().any(|e| rest.starts_with(e));
    (!is_data && line[..at].chars().next_back().is_none_or(char::is_whitespace)).then_some(at)
}

/// A name as it is looked up: in lower case, with hyphens between its words.
pub(crate) fn keyword(typed: &str) -> String {
    plain(typed).trim().to_lowercase().replace(['_', ' '], "-")
}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
pub(crate) fn suggest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, name);
    match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) > 0.8 => format!("did you mean `{name}`?"),
        _ => format!("choose from {}", list(&names)),
    }
}

/// `text` in backticks, shortened and with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    let head: String = text.chars().take(LONGEST).map(shown).collect();
    let tail = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{head}{tail}`")
}

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The items with `separator` between them.
pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    join(groups, ",")
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_numbers_whatever_the_ending() {
        let expected = [(1, "a - b".to_owned()), (4, "c ".to_owned())];
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["\u{feff}a\u{a0}− b", "", "# note", "c # more"].join(ending);
            assert_eq!(lines(&text), expected);
        }
    }

    #[test]
    fn phrases() {
        assert_eq!(counted(1, "move"), "1 move");
        assert_eq!(counted(1_234_567, "move"), "1,234,567 moves");
        assert_eq!(list([1, 2, 3]), "1, 2 and 3");
        assert_eq!(suggest("Cros", ["cross", "diamond"]), "did you mean `cross`?");
        assert_eq!(suggest("zzz", ["cross", "diamond"]), "choose from cross and diamond");
        assert_eq!(quote("a\u{1b}"), "`a\\u{1b}`");
    }
}
