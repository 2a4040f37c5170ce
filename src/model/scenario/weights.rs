//! What a smart unit on a map scores squares by.

/// The armor and health that attacks remove on average, in sixteenths. All are empty for too many kinds of unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Harm {
    /// By own unit and enemy unit, with the plain weapon: at gap 0, beyond it, and against cover.
    pub attack: Vec<Vec<[i32; 3]>>,
    /// The same for the enemy's attacks: by enemy unit and own unit.
    pub taken: Vec<Vec<[i32; 3]>>,
    /// A whole turn's, by side and unit, with the own side first.
    pub turn: [Vec<i32>; 2],
    /// The mean of those.
    pub usual_turn: i32,
}

/// What each [`Concern`] counts for in the score of a square.
pub type Weights = [i8; Concern::COUNT];

/// What makes a square good or bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    /// The harm that it can do from there in this turn, and in its next.
    Attack,
    Position,
    /// It has the weakest enemy within reach.
    Focus,
    /// The harm of the enemies that have the square within reach; of those that would then have it for their
    /// weakest target, the more as it is hurt; and of those that have yet to come up.
    Danger,
    Marked,
    Approach,
    /// Each aura that it gets or gives there.
    Aura,
    /// Each step to the nearest enemy, and to the zone that either side must take.
    Enemy,
    Zone,
    /// It stands there already.
    Rest,
    /// With a weight above 0, it may move once before its attacks. Otherwise only its last action is in doubt.
    Early,
}

impl Concern {
    pub const COUNT: usize = Self::Early as usize + 1;
}
