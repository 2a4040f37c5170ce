//! Parts a fight on a map into its actions.

use crate::Step;
use engine::trace::Moment;
use model::map::Square;
use model::scenario::Battle;
use rules::battle::{Event, Fighter, State};

/// A page gets no more.
const MOST: usize = 5_000;

pub struct Steps {
    pub all: Vec<Step>,
    places: Vec<Option<Square>>,
    /// The last step has its action already.
    has_action: bool,
}

impl Steps {
    pub fn new(start: &State) -> Self {
        let mut steps =
            Self { all: vec![Step::default()], places: vec![None; start.fighters.len()], has_action: false };
        steps.catch_up(start);
        steps
    }

    pub fn add(&mut self, Moment { round, event, state, .. }: &Moment<Battle>, lines: &[String]) {
        use Event::*;
        let is_action =
            matches!(event, Move { .. } | Attack { .. } | Used { .. } | Medkit { .. } | Order { .. });
        let leads_up = is_action || matches!(event, Turn { .. } | Modified { .. });
        if *round != self.last().round || self.has_action && leads_up {
            self.all.push(Step { round: *round, ..Step::default() });
            self.has_action = false;
        }
        self.has_action |= is_action;
        let here = Some(state.subject.square());
        let arrow = match *event {
            Move { who, .. } | Pushed { who, .. } => Some((who, [self.places[who], here], "move")),
            Attack { who, target, hits, .. } => {
                Some((who, [here, self.places[target]], if hits > 0 { "hit" } else { "miss" }))
            }
            _ => None,
        };
        self.last().arrows.extend(arrow.and_then(|(who, [from, to], kind)| Some((who, [from?, to?], kind))));
        self.last().lines.extend_from_slice(lines);
        event.subject().into_iter().for_each(|who| self.place(who, &state.subject));
    }

    /// Not every change of a piece has an event of its own.
    pub fn catch_up(&mut self, state: &State) {
        state.fighters.iter().enumerate().for_each(|(who, fighter)| self.place(who, fighter));
    }

    pub fn finish(mut self) -> Vec<Step> {
        if self.all.len() > MOST {
            self.all.truncate(MOST);
            self.last().lines.push("The steps end here. The whole story is below.".into());
        }
        self.all
    }

    fn place(&mut self, who: usize, fighter: &Fighter) {
        let place = fighter.fights().then(|| fighter.square());
        if std::mem::replace(&mut self.places[who], place) != place {
            self.last().places.push((who, place));
        }
    }

    fn last(&mut self) -> &mut Step {
        self.all.last_mut().expect("there is a first step")
    }
}
