//! How a batch is cut into chunks, which bound its memory, and which threads share under the `rayon` feature.

use alloc::vec::Vec;
use fastk1_field::backend::MAX_LANES;

/// The results of `work` on each chunk of at most `most` items, in order. `work` gives one result for each item.
pub fn map_chunks<T: Sync, R: Send>(
    items: &[T],
    most: usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    if !items.is_empty() && chunk_size(items.len(), most) >= items.len() {
        return work(items);
    }
    let mut results = Vec::with_capacity(items.len());
    for_each_chunk(items, most, work, |chunk| results.extend(chunk));
    results
}

/// Gives `take` the result of `work` on each chunk of at most `most` items, in order.
pub fn for_each_chunk<T: Sync, R: Send>(
    items: &[T],
    most: usize,
    work: impl Fn(&[T]) -> R + Sync,
    mut take: impl FnMut(R),
) {
    let size = chunk_size(items.len(), most);
    #[cfg(feature = "rayon")]
    if size < items.len() && threads() > 1 {
        use rayon::prelude::*;
        // Enough chunks at a time to even out the threads' speeds, and few enough to hold their results.
        for wave in items.chunks((16_384 / size).clamp(1, 16) * threads() * size) {
            wave.par_chunks(size)
                .map(|chunk| pool::alone(|| work(chunk)))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(&mut take);
        }
        return;
    }
    items.chunks(size).for_each(|chunk| take(work(chunk)));
}

/// The result of `batch` for each item that was parsed, in its place among the errors of those that were not.
pub fn where_ok<T, R, E, Results: IntoIterator<Item = R>>(
    parsed: impl IntoIterator<Item = Result<T, E>>,
    batch: impl FnOnce(&[T]) -> Results,
) -> Vec<Result<R, E>> {
    let parsed = parsed.into_iter();
    let mut items = Vec::with_capacity(parsed.size_hint().0);
    let places = Vec::from_iter(parsed.map(|item| item.map(|item| items.push(item))));
    let mut results = batch(&items).into_iter();
    places
        .into_iter()
        .map(|place| place.map(|()| results.next().expect("a batch gives each item a result")))
        .collect()
}

/// [`where_ok`], where no cause is asked for: `None` for an item that was not parsed, or that the batch refused.
pub fn where_parsed<T, R, E>(
    parsed: impl IntoIterator<Item = Option<T>>,
    batch: impl FnOnce(&[T]) -> Vec<Result<R, E>>,
) -> Vec<Option<R>> {
    where_ok(parsed.into_iter().map(|item| item.ok_or(())), batch)
        .into_iter()
        .map(|result| result.ok()?.ok())
        .collect()
}

/// Calls `work`, whose batches all stay on this thread: for a caller that keeps the cores busy by itself.
pub fn on_this_thread<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(feature = "rayon")]
    return pool::alone(work);
    #[cfg(not(feature = "rayon"))]
    work()
}

/// The fewest items that are worth a thread.
const SHARE_MIN: usize = 32;

/// Chunks are nearly equal, hold whole vectors, and divide evenly among the threads.
fn chunk_size(count: usize, most: usize) -> usize {
    // A short batch must not start rayon's global pool.
    let threads = if count < 2 * SHARE_MIN { 1 } else { threads().min(count / SHARE_MIN) };
    let chunks = count.div_ceil(most).max(1).next_multiple_of(threads);
    count.div_ceil(chunks).next_multiple_of(MAX_LANES).clamp(1, most)
}

/// How many threads may share a batch.
fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return pool::threads();
    #[cfg(not(feature = "rayon"))]
    1
}

#[cfg(feature = "rayon")]
mod pool {
    extern crate std;

    std::thread_local! {
        /// Whether this thread is working on its share of a batch.
        static IN_CHUNK: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
    }

    /// The size of the caller's pool. Within a chunk it is 1: the others are busy, and smaller pieces are slower.
    pub fn threads() -> usize {
        if IN_CHUNK.get() { 1 } else { rayon::current_num_threads() }
    }

    pub fn alone<R>(work: impl FnOnce() -> R) -> R {
        struct Restore(bool);
        impl Drop for Restore {
            fn drop(&mut self) {
                IN_CHUNK.set(self.0);
            }
        }
        let _restore = Restore(IN_CHUNK.replace(true));
        work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks the order of the results, and returns the size of each item's chunk.
    fn sizes(count: usize) -> Vec<usize> {
        let items = Vec::from_iter(0..count);
        let found = map_chunks(&items, 64, |chunk| chunk.iter().map(|&item| (item, chunk.len())).collect());
        assert!(found.iter().map(|found| found.0).eq(0..count));
        found.into_iter().map(|found| found.1).collect()
    }

    #[test]
    fn results_keep_their_order_and_no_chunk_is_too_long() {
        for count in (0..300).chain([10_000]) {
            assert!(sizes(count).iter().all(|&size| size <= 64), "{count} items");
        }
    }

    #[cfg(feature = "rayon")]
    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "WebAssembly has no threads")]
    fn chunks_run_on_the_callers_pool_and_each_thread_has_a_share() {
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool(1).install(|| sizes(64)), [64; 64]);
        assert_eq!(pool(1).install(|| sizes(80)), [40; 80]);
        assert_eq!(pool(3).install(|| sizes(64)), [32; 64]);
        assert_eq!(pool(3).install(|| sizes(56)), [56; 56]);
        let three = pool(3);
        let inside = |chunk: &[u8]| alloc::vec![three.current_thread_index().is_some(); chunk.len()];
        assert_eq!(three.install(|| map_chunks(&[0; 5000], 64, inside)), [true; 5000]);
        let nested = |chunk: &[u8]| alloc::vec![threads(); chunk.len()];
        assert_eq!(three.install(|| (map_chunks(&[0; 500], 64, nested), threads())), ([1; 500].into(), 3));
        assert_eq!(three.install(|| (on_this_thread(threads), threads())), (1, 3));
    }
}
