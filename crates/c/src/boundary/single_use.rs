use super::{Result, lock};
use std::sync::Mutex;
use zeroize::Zeroize;

/// A handle's secret, which one call takes away. `Option::take` would leave its bytes on the heap, where no
/// destructor wipes them. A vector's spare room can be wiped.
pub struct SingleUse<T>(Mutex<Vec<T>>);

impl<T> SingleUse<T> {
    pub fn new(secret: T) -> Self {
        SingleUse(Mutex::new(vec![secret]))
    }

    /// The secret, unless it has been taken.
    pub fn take(&self) -> Result<Option<T>> {
        let mut slot = lock(&self.0)?;
        let secret = slot.pop();
        slot.spare_capacity_mut().zeroize();
        Ok(secret)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_taken_once_and_leaves_zeros() {
        let once = SingleUse::new([7u8; 64]);
        assert_eq!(once.take().ok(), Some(Some([7; 64])));
        // SAFETY: the room held bytes, and only bytes have been written there since.
        assert_eq!(unsafe { once.0.lock().unwrap().spare_capacity_mut()[0].assume_init() }, [0; 64]);
        assert_eq!(once.take().ok(), Some(None));
    }
}
