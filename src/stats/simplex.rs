//! The simplex method, for the one small, dense kind of problem that an equilibrium needs. A general
//! solver brings sparse matrices and n-dimensional arrays, which are slow to compile.

/// Anything smaller is rounding noise.
const NOISE: f64 = 1e-10;

/// The solution of the dual problem, and then the `x` with the greatest sum for which `x >= 0` and
/// `matrix * x <= 1`. The matrix is positive. Rounding can defeat the method, so check the answer.
pub fn maximise(mut matrix: Vec<Vec<f64>>) -> Option<[Vec<f64>; 2]> {
    let height = matrix.len();
    let size = matrix.first()?.len();
    // The last column holds the limits. Making them differ a little keeps the method from going in circles.
    for (index, row) in matrix.iter_mut().enumerate() {
        row.push(1.0 + NOISE * ((index + 2) as f64).sqrt());
    }
    let mut gains = vec![1.0; size + 1];
    // What each column and row stands for: the parts of `x` are numbered first, and then the limits' slacks.
    let mut columns = Vec::from_iter(0..size);
    let mut rows = Vec::from_iter(size..size + height);
    for _ in 0..=100 * size.max(height) {
        let best = (0..size).filter(|&at| gains[at] > NOISE).max_by(|&a, &b| gains[a].total_cmp(&gains[b]));
        let Some(column) = best else {
            let value = |part| rows.iter().position(|&row| row == part).map_or(0.0, |at| matrix[at][size]);
            let price = |slack| columns.iter().position(|&it| it == slack).map_or(0.0, |at| -gains[at]);
            return Some([(size..size + height).map(price).collect(), (0..size).map(value).collect()]);
        };
        let room = |at: &usize| matrix[*at][size].max(0.0) / matrix[*at][column];
        let row = (0..height)
            .filter(|&at| matrix[at][column] > NOISE)
            .min_by(|a, b| room(a).total_cmp(&room(b)))?;

        let mut pivot_row = matrix[row].clone();
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for other in matrix.iter_mut().chain([&mut gains]) {
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&pivot_row).for_each(|(entry, step)| *entry -= factor * step);
        }
        matrix[row] = pivot_row;
        std::mem::swap(&mut rows[row], &mut columns[column]);
    }
    None
}
