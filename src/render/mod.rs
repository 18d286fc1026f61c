//! Answers as pictures, and as text for people: the answer first, then the boards, then the reason.

pub(crate) mod boards;
pub(crate) mod chipchip;
pub(crate) mod columns;
pub(crate) mod dots;
mod grid;
pub(crate) mod in_play;
mod page;
pub(crate) mod picture;
pub(crate) mod plots;
pub(crate) mod sandpile;
pub(crate) mod solitaire;
pub(crate) mod sorting;
pub(crate) mod swine;
pub(crate) mod tables;

pub(crate) use page::Page;

use crate::{Limit, Verdict, Verification};

pub(crate) fn verification(page: &mut Page, verification: &Verification) {
    match verification.verdict() {
        Verdict::Verified => page.headline("Verified."),
        Verdict::Rejected { reason } => page.headline(&format!("Rejected: {reason}.")),
        Verdict::Unknown { limit: Some(limit) } => unknown(page, *limit),
        Verdict::Unknown { limit: None } => {
            page.headline("Unknown: the answer is itself \"unknown\".");
        }
    }
    for (heading, items) in
        [("Checked:", verification.checked()), ("Not checked:", verification.not_checked())]
    {
        if !items.is_empty() {
            page.paragraph(heading);
            items.iter().for_each(|item| page.bullet(item));
        }
    }
}

/// The headline of an answer that met a limit.
pub(crate) fn unknown(page: &mut Page, limit: Limit) {
    let advice = match limit {
        Limit::Time => " Raise --time-limit to go further.",
        Limit::Memory => " Raise --memory-limit to go further.",
        Limit::Cancelled => "",
    };
    page.headline(&format!("Unknown: {limit}.{}", page.tip(advice)));
}
