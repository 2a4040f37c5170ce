//! The double oracle solves a game of too many strategies to list: it solves the game among a few, adds the best
//! responses to their mixes, and so on until there are none.

use super::Equilibrium;
use crate::Result;
use stats::Measure;
use std::collections::BTreeSet;

/// Two players who gain no more than this together by leaving a pair of strategies do not mix.
const TOLERANCE: f64 = 0.015;

pub trait Game {
    type Strategy: Clone + PartialEq;
    /// Both players have the first one's strategies, and the same chances.
    const IS_SYMMETRIC: bool;
    /// Pairs get a rough score first, and a close one only where the equilibrium hangs on it.
    const SCREENS: bool = false;

    /// The first player's score in each pair. The indices are into the pools.
    fn play(
        &mut self,
        pools: &[Vec<Self::Strategy>; 2],
        pairs: &[[usize; 2]],
        is_close: bool,
    ) -> Result<Vec<Measure>>;

    /// For each player, strategies that gain against the other's mix. With none that is new, the search ends.
    fn best_responses(&mut self, subgame: &Subgame<Self::Strategy>) -> Result<[Vec<Self::Strategy>; 2]>;
}

/// The game among the strategies that have been found.
pub struct Subgame<S> {
    pub pools: [Vec<S>; 2],
    /// The first player's, by both players' strategies.
    pub scores: Vec<Vec<Measure>>,
    pub mixes: [Equilibrium; 2],
    /// The pairs that have a score, and whether it is the close one.
    played: BTreeSet<([usize; 2], bool)>,
}

/// Gives the last subgame whose best responses were sought.
pub fn double_oracle<G: Game>(game: &mut G, first: [Vec<G::Strategy>; 2]) -> Result<Subgame<G::Strategy>> {
    let mut subgame = Subgame {
        pools: [vec![], vec![]],
        scores: vec![],
        mixes: Default::default(),
        played: BTreeSet::new(),
    };
    let mut newcomers = first;
    while subgame.admit(newcomers, G::IS_SYMMETRIC) {
        subgame.solve(game)?;
        newcomers = game.best_responses(&subgame)?;
    }
    Ok(subgame)
}

impl<S: Clone + PartialEq> Subgame<S> {
    /// A player's strategies that have weight, with it.
    pub fn mix(&self, player: usize) -> Vec<(S, f64)> {
        self.mixes[player]
            .members()
            .map(|(index, weight)| (self.pools[player][index].clone(), weight))
            .collect()
    }

    /// The first player's score, where both play their mixes.
    pub fn value(&self) -> f64 {
        let against = |row: usize| {
            self.mixes[1].members().map(|(it, weight)| weight * self.scores[row][it].value).sum::<f64>()
        };
        self.mixes[0].members().map(|(row, weight)| weight * against(row)).sum()
    }

    /// Says whether any was new.
    fn admit(&mut self, newcomers: [Vec<S>; 2], is_symmetric: bool) -> bool {
        let before = self.pools.each_ref().map(Vec::len);
        for (player, pool) in self.pools.iter_mut().enumerate() {
            for strategy in &newcomers[if is_symmetric { 0 } else { player }] {
                if !pool.contains(strategy) {
                    pool.push(strategy.clone());
                }
            }
        }
        self.scores.resize(self.pools[0].len(), Vec::new());
        self.scores.iter_mut().for_each(|row| row.resize(self.pools[1].len(), Measure::exact(0.5, true)));
        before != self.pools.each_ref().map(Vec::len)
    }

    fn solve<G: Game<Strategy = S>>(&mut self, game: &mut G) -> Result<()> {
        let all = self.pools.each_ref().map(|pool| Vec::from_iter(0..pool.len()));
        self.score(game, &all, !G::SCREENS)?;
        if G::IS_SYMMETRIC { self.solve_for_both(game) } else { self.solve_for_each(game) }
    }

    fn solve_for_each<G: Game<Strategy = S>>(&mut self, game: &mut G) -> Result<()> {
        loop {
            self.mixes = Equilibrium::solve_each(&self.scores, TOLERANCE)?;
            let [a, b] = [0, 1].map(|player| self.mixes[player].groups.concat());
            let [near_a, near_b] = [0, 1].map(|player| self.near_misses(player));
            if !(self.score(game, &[near_a, b], true)? | self.score(game, &[a, near_b], true)?) {
                return Ok(());
            }
        }
    }

    fn solve_for_both<G: Game<Strategy = S>>(&mut self, game: &mut G) -> Result<()> {
        loop {
            let mix = Equilibrium::solve(&self.scores)?;
            let members = mix.groups.concat();
            let near = [members.clone(), mix.near_misses(&self.scores)].concat();
            if !self.score(game, &[near, members], true)? {
                self.mixes = [mix.clone(), mix];
                return Ok(());
            }
        }
    }

    /// A player's strategies that may do as well against the other's mix as its own mix does.
    fn near_misses(&self, player: usize) -> Vec<usize> {
        let against_mix = |own: usize| {
            let score = |other: usize| {
                if player == 0 { self.scores[own][other] } else { self.scores[other][own].complement() }
            };
            Measure::blend(self.mixes[1 - player].members().map(|(other, weight)| (weight, score(other))))
        };
        let least = self.mixes[player].members().map(|(own, _)| against_mix(own).value).fold(1.0, f64::min);
        Vec::from_iter((0..self.pools[player].len()).filter(|own| against_mix(*own).estimate().high >= least))
    }

    /// Plays the pairs that lack such a score, and says whether there were any.
    fn score<G: Game<Strategy = S>>(
        &mut self,
        game: &mut G,
        among: &[Vec<usize>; 2],
        is_close: bool,
    ) -> Result<bool> {
        let pairs = among[0].iter().flat_map(|&a| among[1].iter().map(move |&b| [a, b]));
        let pairs = pairs.filter_map(|[a, b]| {
            if G::IS_SYMMETRIC { (a != b).then_some([a.max(b), a.min(b)]) } else { Some([a, b]) }
        });
        let pairs = Vec::from_iter(pairs.filter(|pair| self.played.insert((*pair, is_close))));
        for (&[a, b], score) in pairs.iter().zip(game.play(&self.pools, &pairs, is_close)?) {
            self.scores[a][b] = score;
            if G::IS_SYMMETRIC {
                self.scores[b][a] = score.complement();
            }
        }
        Ok(!pairs.is_empty())
    }
}
