//! Where on a map things happen: histograms with a bin for each square.

use model::SideId;
use model::map::Grid;
use rules::battle::{Event, State};
use stats::{Evidence, Record};

/// For each square in reading order, a side's mean over the trials.
#[derive(Clone, Debug)]
pub struct Heat {
    /// The turns that its units began there.
    pub turns: Vec<f64>,
    /// Its units that went down there.
    pub downs: Vec<f64>,
    /// The armor and health that its units removed while they stood there.
    pub damage: Vec<f64>,
}

impl Heat {
    pub fn layers(&self) -> [&[f64]; 3] {
        [&self.turns, &self.downs, &self.damage]
    }
}

#[derive(Clone, Copy)]
pub enum Layer {
    Turns,
    Downs,
    Damage,
}

pub const LAYERS: usize = 3;
/// Side `a`'s layers, and then side `b`'s.
pub const HISTOGRAMS: usize = 2 * LAYERS;

/// `first` is the first of the histograms.
#[inline(always)]
pub fn record(grid: &Grid, first: usize, state: &State, event: &Event, record: &mut impl Record) {
    let (layer, who, times) = match *event {
        Event::Turn { who } => (Layer::Turns, who, 1),
        Event::Down { who } => (Layer::Downs, who, 1),
        _ if let Some(dealt) = event.dealt(state) => (Layer::Damage, dealt.by, dealt.amount),
        _ => return,
    };
    let fighter = &state.fighters[who];
    record.count_times(
        first + LAYERS * fighter.side.index() + layer as usize,
        grid.number(fighter.square()),
        times.unsigned_abs(),
    );
}

pub fn of_sides(evidence: &Evidence, first: usize) -> Vec<Heat> {
    let of_side = |side: SideId| {
        let [turns, downs, damage] =
            [0, 1, 2].map(|layer| evidence.weights(first + LAYERS * side.index() + layer));
        Heat { turns, downs, damage }
    };
    vec![of_side(SideId::A), of_side(SideId::B)]
}
