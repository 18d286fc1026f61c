//! An answer in words, as JSON and as a picture, each made only when it is asked for.

use crate::render::{self, Page, boards};
use crate::{Invariant, chipchip, solitaire, swine};

/// A way to show an answer.
#[derive(Clone, Copy)]
pub enum Form {
    /// As the program prints it, without its tips.
    Text,
    /// As [`verify`](crate::verify()) reads it.
    Json,
    /// Not every answer has a picture.
    Svg,
}

/// Holds an answer of any game.
pub struct Report(Box<dyn Fn(Form) -> Option<String> + Send + Sync>);

pub(super) fn words(write: impl FnOnce(&mut Page)) -> String {
    let mut page = Page::without_tips();
    write(&mut page);
    page.into_text().trim_end().to_owned()
}

pub(super) fn drawn(figures: &[boards::Figure]) -> String {
    let mut svg = Vec::new();
    boards::svg(figures, &mut svg).expect("memory takes any bytes");
    String::from_utf8_lossy(&svg).into_owned()
}

impl Report {
    /// The answer in one form, if it has that.
    pub fn get(&self, form: Form) -> Option<String> {
        (self.0)(form)
    }

    /// A report of which only the forms are left, in the order of [`Form`].
    pub fn fixed(forms: [Option<String>; 3]) -> Self {
        Self(Box::new(move |form| forms[form as usize].clone()))
    }

    fn new<A: Send + Sync + 'static>(
        answer: A,
        text: impl Fn(&mut Page, &A) + Send + Sync + 'static,
        json: fn(&A) -> String,
        svg: fn(&A) -> Option<String>,
    ) -> Self {
        Self(Box::new(move |form| match form {
            Form::Text => Some(words(|page| text(page, &answer))),
            Form::Json => Some(json(&answer)),
            Form::Svg => svg(&answer),
        }))
    }

    /// Its picture shows the solution or the proof.
    pub fn solitaire(answer: solitaire::Answer) -> Self {
        let text = |page: &mut Page, answer: &_| render::solitaire::answer(page, answer, false);
        Self::new(answer, text, solitaire::Answer::to_json, |own| Some(drawn(&boards::answer(own))))
    }

    /// It is only a picture: the board, and the place values of each count.
    pub fn place_values(board: solitaire::Position, basis: Vec<Invariant>) -> Self {
        let draw = move || drawn(&boards::invariants(&board, &basis));
        Self(Box::new(move |form| matches!(form, Form::Svg).then(&draw)))
    }

    /// It has no picture.
    pub fn chipchip(answer: chipchip::Answer) -> Self {
        Self::new(answer, render::chipchip::answer, chipchip::Answer::to_json, |_| None)
    }

    /// It has no picture.
    pub fn swine(answer: swine::Answer) -> Self {
        Self::new(answer, render::swine::answer, swine::Answer::to_json, |_| None)
    }

    /// It has no picture.
    pub fn swine_on_graph(answer: swine::GraphAnswer) -> Self {
        Self::new(answer, render::swine::graph_answer, swine::GraphAnswer::to_json, |_| None)
    }
}
