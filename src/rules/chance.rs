//! What the rules may ask of chance. Real dice give one answer; the exact engine gives every one.

use model::scenario::{Pool, Roll};

pub trait Chance: Sized {
    fn successes(&mut self, pool: Pool) -> i32;

    /// Whether the roll just made with this pool, which had no successes, is botched.
    fn botched(&mut self, pool: Pool) -> bool;

    /// Whether the roll just made with this pool, which had these successes, glitched.
    fn glitched(&mut self, pool: Pool, successes: i32) -> bool;

    /// The faces of some dice, added up.
    fn total(&mut self, dice: i32, sides: i32) -> i32;

    /// One of `count` things, uniformly.
    fn pick(&mut self, count: usize) -> usize;

    /// Several rolls of which only the joint answer matters. The same question must always stand for
    /// the same rolls, so that its answers can be worked out once.
    fn whole(&mut self, _question: Question, answer: impl Fn(&mut Self) -> [i32; 2]) -> [i32; 2] {
        answer(self)
    }

    /// The successes of one roll beyond those of another and its `bonus`.
    fn hits(&mut self, roll: Roll, against: Roll, bonus: i32) -> i32 {
        let counted = |chance: &mut Self, roll: Roll| roll.counted(chance.successes(roll.pool));
        self.whole(Question::Hits(roll, against, bonus), |chance| {
            [(counted(chance, roll) - counted(chance, against) - bonus).max(0), 0]
        })[0]
    }

    /// The same, where any more than `_enough` come to the same. Real dice still give them all.
    fn hits_up_to(&mut self, _enough: i32, roll: Roll, against: Roll, bonus: i32) -> i32 {
        self.hits(roll, against, bonus)
    }

    /// An unopposed check.
    fn verdict(&mut self, pool: Pool, need: i32) -> Verdict {
        let [passed, botched] = self.whole(Question::Verdict(pool, need), |chance| {
            let successes = chance.successes(pool);
            [(successes >= need).into(), (successes == 0 && chance.botched(pool)).into()]
        });
        match (passed, botched) {
            (1, _) => Verdict::Success,
            (_, 0) => Verdict::PartialFailure,
            _ => Verdict::CriticalFailure,
        }
    }

    /// Whether a pool has so many successes, where a botch is no worse than any failure.
    fn passes(&mut self, pool: Pool, need: i32) -> bool {
        self.whole(Question::Passes(pool, need), |chance| [(chance.successes(pool) >= need).into(), 0])[0]
            == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Success,
    PartialFailure,
    CriticalFailure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Hits(Roll, Roll, i32),
    HitsUpTo(i32, Roll, Roll, i32),
    Verdict(Pool, i32),
    Passes(Pool, i32),
    Total(i32, i32),
    /// The best initiative among so many of the infiltrators.
    TeamInitiative(usize),
    /// What so many of a plan's supporters give.
    Support {
        target: usize,
        plan: usize,
        supporters: usize,
    },
    /// The leader's net hits, support and all.
    Lead {
        target: usize,
        plan: usize,
        interrupt: i32,
    },
}
