use super::driver::Block;
use crate::model::Scenario;
use crate::stats::Tally;
#[derive(Clone, Copy)]
pub struct InstructionSet;
impl InstructionSet {
    pub fn best() -> Self {
        Self
    }
}
pub fn random_bits() {}
pub struct Kernel<'a>(&'a Scenario);
impl<'a> Kernel<'a> {
    pub fn new(_: &'a Scenario, _: InstructionSet) -> Option<Self> {
        None
    }
    pub fn play(&self, _: Block) -> Option<Tally> {
        None
    }
}
