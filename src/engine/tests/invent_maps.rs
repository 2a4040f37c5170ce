//! Random maps, for the random scenarios.

use super::draw::Draw;
use serde_json::{Value as Json, json};

impl Draw {
    /// Moves a battle of several squads onto a map. The zone `w` is small, so that arrivals may have to wait.
    pub fn add_map(&mut self, keys: &mut Json) {
        let (width, height, clutter) =
            (self.among(8..=22) as usize, self.among(6..=18) as usize, self.among(3..=12));
        let mut square =
            || if self.one_in(clutter) { self.pick(&['#', '#', '#', '~', '-', '=']) } else { '.' };
        let mut rows: Vec<Vec<_>> = (0..height).map(|_| (0..width).map(|_| square()).collect()).collect();
        let (middle, low) = (width / 2, self.among(0..=height as i32 - 4) as usize);
        for (sign, across, down) in [
            ('a', 0..3, 0..4),
            ('b', width - 3..width, low..low + 4),
            ('X', middle - 1..middle + 1, height / 2 - 1..height / 2 + 1),
            ('w', 0..3, height - 1..height),
        ] {
            rows[down].iter_mut().for_each(|row| row[across.clone()].fill(sign));
        }
        keys["map"] =
            json!({ "grid": rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>() });
        for side in ["a", "b"] {
            for table in [format!("/{side}"), format!("/{side}/squads/wing")] {
                let ways = [
                    json!({}),
                    json!({ "stance": "cautious" }),
                    json!({ "goes_to": "X" }),
                    json!({ "goes_to": "X", "stance": "rush" }),
                ];
                for (key, value) in self.pick(&ways.each_ref()).as_object().unwrap() {
                    keys.pointer_mut(&table).unwrap()[key] = value.clone();
                }
            }
            if self.one_in(2) {
                keys[side]["squads"]["wing"]["at"] = "w".into();
            }
            for id in Vec::from_iter(keys[side]["units"].as_object().unwrap().keys().cloned()) {
                keys[side]["plan"][&id]["goes_round"] = self.one_in(2).into();
            }
            if self.one_in(3) {
                (keys[side]["goal"]["take"], keys[side]["goal"]["rounds"]) =
                    ("X".into(), self.among(1..=3).into());
            }
        }
    }
}
