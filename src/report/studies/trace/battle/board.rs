//! A round on a map: the grid as text, and a picture of the moves and attacks.

use super::names::Names;
use crate::chart::{MapPlot, Symbol};
use crate::studies::map;
use crate::{Block, Chart, Plot};
use engine::trace::Moment;
use model::map::{Map, Square};
use model::scenario::Battle;
use model::{SideId, Spec};
use rules::battle::{Event, State};
use std::collections::HashMap;
use std::sync::Arc;

/// In characters. A wider grid gives each square only one.
const WIDEST: usize = 160;

pub struct Board<'a> {
    map: &'a Map,
    backdrop: MapPlot,
    aims: Vec<char>,
    /// By fighter: a letter for its unit, capital on side `a`, and the number of its copy.
    pub tags: Vec<String>,
}

impl<'a> Board<'a> {
    pub fn new(spec: &Spec, map: &'a Arc<Map>, names: &Names, state: &State) -> Self {
        let (aims, mut letters) = (map::aims(spec, map), HashMap::<_, char>::new());
        let tags = state.fighters.iter().enumerate().map(|(who, fighter)| {
            let name = &names.listed(who).name;
            let cased = |letter: char| {
                if fighter.side == SideId::B {
                    letter.to_ascii_lowercase()
                } else {
                    letter.to_ascii_uppercase()
                }
            };
            let mut choices = name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z').map(cased);
            let free =
                choices.find(|letter| !aims.contains(letter) && !letters.values().any(|used| used == letter));
            let letter = *letters.entry((fighter.side, name)).or_insert(free.unwrap_or('?'));
            format!("{letter}{}", names.numbers[who].map_or(String::new(), |number| number.to_string()))
        });
        let tags = tags.collect();
        let mut backdrop = map::backdrop(spec, map);
        let sides = SideId::each(spec.side_names()).map(|(side, name)| (name, Symbol::Unit(side)));
        let marks = [
            ("move", Symbol::Move(SideId::A)),
            ("hit", Symbol::Hit(SideId::A)),
            ("miss", Symbol::Miss(SideId::A)),
            ("down or fled", Symbol::Out(SideId::A)),
        ];
        backdrop.legend.splice(0..0, sides.chain(marks.map(|(name, symbol)| (name.into(), symbol))));
        Self { map, backdrop, aims, tags }
    }

    fn standing(&self, state: &State) -> impl Iterator<Item = (Square, SideId, &str)> {
        let fighters = state.fighters.iter().zip(&self.tags).filter(|(fighter, _)| fighter.fights());
        fighters.map(|(fighter, tag)| (fighter.square(), fighter.side, tag.as_str()))
    }

    pub fn text(&self, state: &State) -> Block {
        let (grid, widest) = (self.map.grid(), self.tags.iter().map(String::len).fold(2, usize::max));
        let width = if widest * grid.width() > WIDEST { 1 } else { widest };
        let units: HashMap<_, _> = self.standing(state).map(|(square, _, tag)| (square, tag)).collect();
        let cell = |square: Square| match (units.get(&square), grid.terrain(square).sign()) {
            (Some(tag), _) => format!("{tag:width$.width$}"),
            (None, '.') => format!(
                "{:width$}",
                grid.zone_at(square).filter(|zone| self.aims.contains(zone)).unwrap_or('.')
            ),
            (None, sign) => sign.to_string().repeat(width),
        };
        let rows = (0..grid.height()).map(|y| (0..grid.width()).map(|x| cell(Square::new(x, y))).collect());
        map::numbered(self.map, rows, width)
    }

    /// The units as they stand `after` these moments. An attack is drawn where the two stood at the time.
    pub fn picture(
        &self,
        round: i32,
        subtitle: &str,
        [before, after]: [&State; 2],
        moments: &[Moment<Battle>],
    ) -> Chart {
        let mut plot = self.backdrop.clone();
        let mut squares: Vec<_> = before.fighters.iter().map(|fighter| fighter.square()).collect();
        for Moment { event, state, .. } in moments {
            let (square, side) = (state.subject.square(), state.subject.side);
            match *event {
                Event::Arrived { who } => squares[who] = square,
                Event::Move { who, .. } => plot.arrows.push((
                    std::mem::replace(&mut squares[who], square),
                    square,
                    Symbol::Move(side),
                )),
                Event::Attack { target, hits, .. } => {
                    plot.arrows.push((
                        square,
                        squares[target],
                        if hits > 0 { Symbol::Hit(side) } else { Symbol::Miss(side) },
                    ));
                }
                _ => {}
            }
        }
        let left = before
            .fighters
            .iter()
            .zip(&after.fighters)
            .filter(|(before, after)| before.fate != after.fate && !after.fights());
        plot.pieces
            .extend(left.map(|(_, fighter)| (fighter.square(), Symbol::Out(fighter.side), String::new())));
        plot.pieces
            .extend(self.standing(after).map(|(square, side, tag)| (square, Symbol::Unit(side), tag.into())));
        let title = if round == 0 { "Where they start".into() } else { format!("Round {round}") };
        Chart::new(format!("round-{round:02}"), title, subtitle, Plot::Map(plot))
    }
}
