/// Sorts by a score, the highest first. Equals keep their order.
pub fn rank<T>(items: &mut Vec<T>, score: impl Fn(&T) -> f64) {
    let mut scores = Vec::with_capacity(items.len());
    let mut unranked = Vec::with_capacity(items.len());
    for item in std::mem::take(items) {
        scores.push(score(&item));
        unranked.push(Some(item));
    }
    for index in order(&scores) {
        items.push(unranked[index].take().expect("each index comes once"));
    }
}

/// Not generic, since each copy of a sort is slow to compile.
fn order(scores: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
    order
}
