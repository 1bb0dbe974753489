//! Welch's t-test between two classes of times.

/// The shares of the fastest samples that are tested. The slow tail is mostly other processes' doing.
const CROPS: [f64; 4] = [0.5, 0.75, 0.9, 0.99];

/// The tests on all the crops.
pub struct Comparison {
    /// The greatest absolute value of t.
    pub t: f64,
    /// The number of samples before cropping.
    pub samples: usize,
    /// The mean time of the second class, in the narrowest crop.
    pub mean: f64,
}

/// Compares the samples marked `true` with the others.
pub fn compare(samples: &mut [(bool, f64)]) -> Comparison {
    samples.sort_by(|a, b| a.1.total_cmp(&b.1));
    let test = |share: f64| {
        let limit = samples[(samples.len() as f64 * share) as usize].1;
        let kept = &samples[..samples.partition_point(|sample| sample.1 <= limit)];
        let ((first, first_variance), (mean, variance)) = (estimate(kept, true)?, estimate(kept, false)?);
        let error = (first_variance + variance).sqrt();
        // A coarse clock can make every sample equal.
        let t = if first == mean { 0.0 } else { (first - mean).abs() / error };
        Some(Comparison { t, samples: samples.len(), mean })
    };
    let tests = CROPS.into_iter().filter_map(test);
    let best = tests.reduce(|a, b| Comparison { t: a.t.max(b.t), ..a });
    best.expect("the widest crop holds both classes")
}

/// One class's mean and the variance of that mean, unless the crop left too little of the class.
fn estimate(samples: &[(bool, f64)], class: bool) -> Option<(f64, f64)> {
    let times = || samples.iter().filter(|sample| sample.0 == class).map(|sample| sample.1);
    let count = times().count() as f64;
    let mean = times().sum::<f64>() / count;
    (count >= 30.0)
        .then(|| (mean, times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count))
}
