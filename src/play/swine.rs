//! Swine at the prompt, on a line or on a graph, for two people or against the computer.

use super::{Advice, Game};
use crate::random::Block;
use crate::render::{self, Page};
use crate::swine::{Choices, State, TurnResult, Variant};
use crate::{Budget, Error, Limit, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Perfect,
    /// Half the time, it looks only one move ahead.
    Fallible,
    Human,
}

pub(crate) struct Swine {
    pub(crate) start: State,
    pub(crate) opponent: Opponent,
    /// Whether the computer has the first move.
    pub(crate) is_second: bool,
}

impl State {
    fn name(&self, choice: usize) -> String {
        if let Self::Graph(position) = self {
            position.name(choice)
        } else {
            (choice + 1).to_string()
        }
    }

    /// `a pig in pen 7`.
    fn phrase(&self, choice: usize) -> String {
        let start = if let Self::Graph(_) = self { "a chip on vertex" } else { "a pig in pen" };
        format!("{start} {}", self.name(choice))
    }
}

impl Swine {
    /// Who makes the move with this number, counted from 0, with a verb in each of its forms.
    fn mover(&self, number: usize, [plain, third]: [&str; 2]) -> String {
        match self.opponent {
            Opponent::Human => format!("Player {} {third}", number % 2 + 1),
            _ if self.is_computer(number) => format!("The computer {third}"),
            _ => format!("You {plain}"),
        }
    }

    fn is_computer(&self, number: usize) -> bool {
        self.opponent != Opponent::Human && number.is_multiple_of(2) == self.is_second
    }
}

impl Game for Swine {
    type State = State;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn rules(&self) -> String {
        let Some(rules) = self.start.row().map(|row| row.rules()) else {
            return format!(
                "Take turns to add a chip. A vertex with as many chips as edges sends one along each. \
                 Whoever makes the position recurrent loses. Type a vertex, as in {}.",
                self.start.name(0)
            );
        };
        let jumps = match rules.variant {
            Variant::Carry => {
                format!("Of {} pigs in a pen, one jumps left and the rest go out.", rules.base)
            }
            _ => "Of two pigs in a pen, one jumps left and one right.".to_owned(),
        };
        let loss =
            if rules.variant == Variant::Classic { "" } else { ", and whoever crowds pen 1 loses" };
        format!(
            "Take turns to put a pig in a pen. {jumps} Whoever fills the board wins{loss}. Type the number of a pen."
        )
    }

    fn draw(&self, page: &mut Page, states: &[State]) {
        match &states[states.len() - 1] {
            State::Line(position) => render::in_play::swine(page, position.pigs(), 0),
            State::After(turn) => render::in_play::swine(page, turn.pigs(), turn.firings()),
            State::Graph(position) => render::swine::on_graph(page, position, &[]),
        }
    }

    fn prompt(&self, states: &[State]) -> String {
        match self.opponent {
            Opponent::Human => format!("Player {}", (states.len() - 1) % 2 + 1),
            _ => "Your move".to_owned(),
        }
    }

    fn moves(&self, state: &State) -> Vec<String> {
        (0..state.choices()).map(|choice| state.name(choice)).collect()
    }

    fn play(&self, state: &State, typed: &str) -> Result<Vec<State>, Error> {
        let choice = match state {
            State::Graph(position) => {
                let find = position.graph.finder();
                let vertex =
                    find(typed).or_else(|| find(&text::join(typed.split_whitespace(), ",")));
                let vertex = vertex.ok_or_else(|| position.graph.no_such_vertex(typed))?;
                vertex.ok_or_else(|| Error::new("the sink takes no chips"))?
            }
            _ => {
                let pen = typed.to_lowercase().trim_start_matches("pen").trim().parse::<usize>();
                pen.map_err(|_| {
                    Error::new(format!("{} is not the number of a pen", text::quote(typed)))
                })?
                .wrapping_sub(1)
            }
        };
        Ok(vec![state.after(choice)?])
    }

    fn ending(&self, states: &[State], _: &Budget) -> Option<String> {
        let (state, moves) = (states.last()?, states.len() - 1);
        let (why, winner) = match (state.result(), state) {
            (TurnResult::Continues, _) => return None,
            (TurnResult::Wins, _) => ("The board is full", moves + 1),
            (_, State::Graph(_)) => ("The position is recurrent", moves),
            _ => ("Pen 1 is crowded", moves),
        };
        Some(match moves {
            0 => format!("{why}, so the game is already over."),
            _ => format!("{why}. {}.", self.mover(winner, ["win", "wins"])),
        })
    }

    fn advice(&self, state: &State, budget: &Budget) -> Result<Advice, Limit> {
        let Choices { best, winning } = state.judge(budget)?;
        Ok(match winning.is_empty() {
            true => Advice::Lost,
            false => Advice::Win(format!("You can win. Put {}.", state.phrase(best[0]))),
        })
    }

    fn reply(
        &self,
        states: &[State],
        random: &mut Block,
        budget: &Budget,
    ) -> Option<(String, State)> {
        let state = states.last().filter(|_| self.is_computer(states.len() - 1))?;
        let thinks = self.opponent == Opponent::Perfect || random.below(2) == 0;
        let (choice, limit) = state.choose(thinks, random, budget);
        let excuse = limit.map_or(String::new(), |limit| format!(" It had to guess: {limit}."));
        Some((
            format!("The computer puts {}.{excuse}", state.phrase(choice)),
            state.after(choice).ok()?,
        ))
    }

    fn players(&self) -> usize {
        2
    }
}
