//! Playing a game by typed lines. One playthrough gives every game undo, hints and a way out.

mod chipchip;
mod solitaire;
mod swine;

pub(crate) use chipchip::ChipChip;
pub(crate) use solitaire::Solitaire;
pub(crate) use swine::{Opponent, Swine};

use crate::random::Block;
use crate::render::Page;
use crate::{Budget, Error, Limit, text};

const COMMANDS: &str = "Type hint, moves, undo, restart, help or quit at any time.";

/// A longer list of legal moves is cut short.
const MAX_LISTED: usize = 120;

/// The part of a playthrough that is a game's own. `states` run from the start to the present.
pub(crate) trait Game {
    type State: Clone;

    fn start(&self) -> Self::State;

    /// The aim, the rules, and how to type a move.
    fn rules(&self) -> String;

    fn draw(&self, page: &mut Page, states: &[Self::State]);

    fn prompt(&self, states: &[Self::State]) -> String {
        format!("Move {}", states.len())
    }

    /// Each as it would be typed.
    fn moves(&self, state: &Self::State) -> Vec<String>;

    /// The state after each move of a typed line.
    fn play(&self, state: &Self::State, typed: &str) -> Result<Vec<Self::State>, Error>;

    /// How the game ended, if it has.
    fn ending(&self, states: &[Self::State], budget: &Budget) -> Option<String>;

    /// Whether the player to move can still win, and with what move.
    fn advice(&self, state: &Self::State, budget: &Budget) -> Result<Advice, Limit>;

    /// The move of the computer, if it has a part and it is its turn: in words, and played.
    fn reply(&self, _: &[Self::State], _: &mut Block, _: &Budget) -> Option<(String, Self::State)> {
        None
    }

    /// How many take turns.
    fn players(&self) -> usize {
        1
    }
}

pub(crate) enum Advice {
    /// A sentence that names a move.
    Win(String),
    Lost,
}

/// A playthrough, whatever its game.
pub(crate) trait Table {
    /// Each of these writes what there is to see, and gives the next prompt unless play is over.
    fn open(&mut self, page: &mut Page, budget: &Budget) -> Option<String>;
    fn hear(&mut self, line: &str, page: &mut Page, budget: &Budget) -> Option<String>;
}

pub(crate) struct Playthrough<G: Game> {
    game: G,
    states: Vec<G::State>,
    /// How many states there were before each move that a person made.
    marks: Vec<usize>,
    random: Block,
}

impl<G: Game> Playthrough<G> {
    pub(crate) fn new(game: G, seed: u64) -> Self {
        Self { states: vec![game.start()], game, marks: Vec::new(), random: Block::new(seed, 0) }
    }

    fn state(&self) -> &G::State {
        &self.states[self.states.len() - 1]
    }

    /// Shows the position, and lets the computer move.
    fn go_on(&mut self, page: &mut Page, budget: &Budget) -> Option<String> {
        loop {
            self.game.draw(page, &self.states);
            if let Some(ending) = self.game.ending(&self.states, budget) {
                page.headline(&ending);
                return None;
            }
            let Some((told, next)) = self.game.reply(&self.states, &mut self.random, budget) else {
                break;
            };
            page.paragraph(&told);
            self.states.push(next);
        }
        if self.game.moves(self.state()).is_empty() {
            page.paragraph("No move is left. Type undo, restart or quit.");
        }
        Some(self.game.prompt(&self.states))
    }

    fn hint(&self, budget: &Budget) -> Result<String, Limit> {
        if let Advice::Win(told) = self.game.advice(self.state(), budget)? {
            return Ok(told);
        }
        let lost = match self.game.players() {
            1 => "It cannot be solved from here.",
            _ => "No move wins against best play.",
        };
        // The latest turn of the same player at which there was still a win.
        let is_own = |mark: usize| (self.states.len() - mark).is_multiple_of(self.game.players());
        for (undos, &mark) in (1..).zip(self.marks.iter().rev()).filter(|&(_, &mark)| is_own(mark))
        {
            match self.game.advice(&self.states[mark - 1], budget) {
                Ok(Advice::Win(_)) => {
                    let times =
                        if undos == 1 { "once".to_owned() } else { format!("{undos} times") };
                    return Ok(format!("{lost} It went wrong at move {mark}: undo {times}."));
                }
                Ok(Advice::Lost) => {}
                Err(_) => return Ok(lost.to_owned()),
            }
        }
        let since = match self.game.players() {
            _ if self.marks.is_empty() => "",
            1 => " That was so from the start.",
            _ => " None did at any earlier turn of yours.",
        };
        Ok(format!("{lost}{since}"))
    }
}

impl<G: Game> Table for Playthrough<G> {
    fn open(&mut self, page: &mut Page, budget: &Budget) -> Option<String> {
        page.paragraph(&self.game.rules());
        page.paragraph(COMMANDS);
        self.go_on(page, budget)
    }

    fn hear(&mut self, line: &str, page: &mut Page, budget: &Budget) -> Option<String> {
        let typed = text::content(line).unwrap_or_default();
        // A vertex may be called `u` or `quit`, and is then a move first.
        match (self.game.play(self.state(), typed.trim()), text::keyword(&typed).as_str()) {
            (_, "") => {}
            (Ok(states), _) => {
                for state in states {
                    self.marks.push(self.states.len());
                    self.states.push(state);
                }
                return self.go_on(page, budget);
            }
            (_, "quit" | "q" | "exit") => return None,
            (_, "undo" | "u" | "back" | "restart" | "r") if self.marks.is_empty() => {
                page.paragraph("There is no move to take back.");
            }
            (_, word @ ("undo" | "u" | "back" | "restart" | "r")) => {
                let kept = if word.starts_with('r') { 0 } else { self.marks.len() - 1 };
                self.states.truncate(self.marks[kept]);
                self.marks.truncate(kept);
                return self.go_on(page, budget);
            }
            (_, "hint" | "h") => {
                page.paragraph(
                    &self.hint(budget).unwrap_or_else(|limit| format!("No hint: {limit}.")),
                );
            }
            (_, "moves" | "m") => {
                let moves = self.game.moves(self.state());
                let more = if moves.len() > MAX_LISTED { " …" } else { "" };
                let listed = text::join(moves.iter().take(MAX_LISTED), "; ");
                page.paragraph(&format!(
                    "{}: {listed}{more}",
                    text::counted(moves.len(), "legal move")
                ));
            }
            (_, "help" | "?") => {
                page.paragraph(&self.game.rules());
                page.paragraph(COMMANDS);
            }
            (Err(error), _) => page
                .paragraph(&format!("Not played: {}. Type help for the rules.", error.message())),
        }
        Some(self.game.prompt(&self.states))
    }
}
