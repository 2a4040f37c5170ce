//! A source of chance that gives every answer in turn. The rules are run again and again, and the
//! answers advance like an odometer, the last question first.

use indexmap::IndexMap;
use ledger::Ledger;
use model::scenario::{Pool, Roll};
use rules::{Chance, Observer, Question, odds};
use rustc_hash::{FxBuildHasher, FxHashMap};
use stats::Record;
use std::mem::take;

type Answer = [i32; 2];

/// An amount of the ledger, or a bin of one of its histograms.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Amount(u32),
    Bin(u16, u32),
}

/// What is added to each slot on average.
pub type Gains = Vec<(Slot, f64)>;

pub struct Enumerator<'a, G> {
    game: &'a G,
    known: FxHashMap<Ask, usize>,
    tables: Vec<Answers>,
    glitches: FxHashMap<Pool, Vec<f64>>,
    path: Path,
    /// The work that may still be done. Once it is used up, answers are incomplete.
    pub budget: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ask {
    Successes(Pool),
    Botched(Pool),
    Glitched(Pool, i32),
    Pick(usize),
    Whole(Question),
}

/// Every answer to a question, with its chance.
struct Answers {
    answers: Vec<(Answer, f64)>,
    gains: Gains,
}

/// One way through the questions of a step.
#[derive(Default)]
struct Path {
    /// Each question's table, and the answer that is taken from it.
    choices: Vec<(usize, usize)>,
    asked: usize,
    chance: f64,
    gains: Gains,
}

impl<'a, G: Ledger> Enumerator<'a, G> {
    pub fn new(game: &'a G, budget: i64) -> Self {
        Self {
            game,
            known: FxHashMap::default(),
            tables: Vec::new(),
            glitches: FxHashMap::default(),
            path: Path::default(),
            budget,
        }
    }

    /// Runs `play` once for each way that its dice can fall, and adds what is gained on average to `gains`.
    pub fn explore(&mut self, gains: &mut Gains, mut play: impl FnMut(&mut Self)) {
        loop {
            (self.path.asked, self.path.chance) = (0, 1.0);
            play(self);
            for (slot, by) in self.path.gains.drain(..) {
                match gains.iter_mut().find(|(known, _)| *known == slot) {
                    Some((_, mean)) => *mean += self.path.chance * by,
                    None => gains.push((slot, self.path.chance * by)),
                }
            }
            self.budget -= 1 + self.path.asked as i64 / 4;
            while self
                .path
                .choices
                .pop_if(|(table, at)| *at + 1 == self.tables[*table].answers.len())
                .is_some()
            {}
            match self.path.choices.last_mut() {
                Some((_, at)) if self.budget > 0 => *at += 1,
                _ => return self.path.choices.clear(),
            }
        }
    }

    /// The chance of the answers given so far.
    pub fn chance(&self) -> f64 {
        self.path.chance
    }

    #[inline(always)]
    fn ask(&mut self, ask: Ask, work_out: impl FnOnce(&mut Self) -> Answers) -> Answer {
        if self.path.asked == self.path.choices.len() {
            let table = self.known.get(&ask).copied().unwrap_or_else(|| {
                let table = work_out(self);
                self.known.insert(ask, self.tables.len());
                self.tables.push(table);
                self.tables.len() - 1
            });
            self.path.choices.push((table, 0));
        }
        let (table, at) = self.path.choices[self.path.asked];
        let (answer, chance) = self.tables[table].answers[at];
        self.path.asked += 1;
        self.path.chance *= chance;
        // Over all its answers this adds the mean once, as it should.
        self.path.gains.extend(&self.tables[table].gains);
        answer
    }

    fn ask_number(&mut self, ask: Ask, chances: impl FnOnce() -> Vec<f64>) -> i32 {
        self.ask(ask, |this| {
            let chances = chances();
            this.budget -= (chances.len() * chances.len() / 100) as i64;
            let answers = (0..).zip(chances).filter(|(_, chance)| *chance > 0.0);
            Answers {
                answers: answers.map(|(number, chance)| ([number, 0], chance)).collect(),
                gains: Gains::new(),
            }
        })[0]
    }
}

impl<G: Ledger> Chance for Enumerator<'_, G> {
    fn successes(&mut self, pool: Pool) -> i32 {
        let sixes = self.game.dice().sixes;
        self.ask_number(Ask::Successes(pool), || odds::successes(pool, sixes))
    }

    fn botched(&mut self, pool: Pool) -> bool {
        let rules = self.game.dice();
        let chances = || {
            let botch = odds::botch(pool, rules);
            vec![1.0 - botch, botch]
        };
        self.ask_number(Ask::Botched(pool), chances) == 1
    }

    fn glitched(&mut self, pool: Pool, successes: i32) -> bool {
        let chances = self.glitches.entry(pool).or_insert_with(|| odds::glitches(pool, self.game.dice()));
        let chance = chances[successes as usize];
        self.ask_number(Ask::Glitched(pool, successes), || vec![1.0 - chance, chance]) == 1
    }

    fn total(&mut self, dice: i32, sides: i32) -> i32 {
        if dice == 0 {
            return 0;
        }
        let one_more =
            |this: &mut Self| [this.total(dice - 1, sides) + this.pick(sides as usize) as i32 + 1, 0];
        self.whole(Question::Total(dice, sides), one_more)[0]
    }

    fn pick(&mut self, count: usize) -> usize {
        self.ask_number(Ask::Pick(count), || vec![1.0 / count as f64; count]) as usize
    }

    #[inline(always)]
    fn hits_up_to(&mut self, enough: i32, roll: Roll, against: Roll, bonus: i32) -> i32 {
        // A tough unit would otherwise need a table for each point of its health, and gain nothing by it.
        let enough = if enough > 2 * roll.pool.dice { i32::MAX } else { enough };
        let question = Question::HitsUpTo(enough, roll, against, bonus);
        self.whole(question, |this| [this.hits(roll, against, bonus).min(enough), 0])[0]
    }

    #[inline(always)]
    fn whole(&mut self, question: Question, answer: impl Fn(&mut Self) -> Answer) -> Answer {
        self.ask(Ask::Whole(question), |this| {
            let (outer, mut gains) = (take(&mut this.path), Gains::new());
            let mut answers = IndexMap::<Answer, f64, FxBuildHasher>::default();
            this.explore(&mut gains, |this| {
                let answer = answer(this);
                *answers.entry(answer).or_default() += this.chance();
            });
            this.path = outer;
            Answers { answers: answers.into_iter().collect(), gains }
        })
    }
}

impl<G: Ledger> Observer<G::State, G::Event> for Enumerator<'_, G> {
    #[inline(always)]
    fn see(&mut self, state: &G::State, event: G::Event) {
        self.game.record_event(state, &event, &mut self.path);
    }
}

impl Record for Path {
    fn add(&mut self, amount: usize, by: i32) {
        self.gains.push((Slot::Amount(amount as u32), by.into()));
    }

    fn count_times(&mut self, histogram: usize, bin: usize, times: u32) {
        self.gains.push((Slot::Bin(histogram as u16, bin as u32), times.into()));
    }
}
