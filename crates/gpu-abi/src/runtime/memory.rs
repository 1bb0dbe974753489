//! Owners of a driver's memory, which check every length.
#![allow(unsafe_code)]

use super::drivers::{Driver, Handle};
use crate::Error;
use std::{slice, sync::Arc};

/// Memory on a device.
pub(super) struct Buffer {
    driver: Arc<dyn Driver>,
    handle: Handle,
    len: usize,
}

impl Buffer {
    /// Drivers refuse an empty buffer, and kernels read whole words.
    pub fn new(driver: &Arc<dyn Driver>, len: usize) -> Result<Self, Error> {
        let len = len.max(1).next_multiple_of(16);
        Ok(Self { handle: driver.allocate(len)?, driver: driver.clone(), len })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn handle(&self) -> Handle {
        self.handle
    }

    fn on<'a>(&'a self, stream: &Stream, len: usize) -> Option<&'a dyn Driver> {
        assert!(len <= self.len && Arc::ptr_eq(&self.driver, &stream.driver));
        (len > 0).then_some(&*self.driver)
    }

    pub fn write(&self, stream: &Stream, bytes: &[u8]) -> Result<(), Error> {
        let Some(driver) = self.on(stream, bytes.len()) else { return Ok(()) };
        // SAFETY: `on` has checked the length, and that both handles are this driver's.
        unsafe { driver.write(stream.handle, self.handle, bytes) }
    }

    pub fn read(&self, stream: &Stream, bytes: &mut [u8]) -> Result<(), Error> {
        let Some(driver) = self.on(stream, bytes.len()) else { return Ok(()) };
        // SAFETY: as in `write`.
        unsafe { driver.read(stream.handle, self.handle, bytes) }
    }

    pub fn fill(&self, stream: &Stream, byte: u8, len: usize) -> Result<(), Error> {
        let len = len.next_multiple_of(4);
        let Some(driver) = self.on(stream, len) else { return Ok(()) };
        // SAFETY: as in `write`.
        unsafe { driver.fill(stream.handle, self.handle, byte, len) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and this is its last use.
        unsafe { self.driver.free(self.handle) }
    }
}

/// A driver's stream of commands, which lasts as long as the driver.
pub(super) struct Stream {
    driver: Arc<dyn Driver>,
    handle: Handle,
}

impl Stream {
    pub fn new(driver: &Arc<dyn Driver>) -> Result<Self, Error> {
        Ok(Self { handle: driver.new_stream()?, driver: driver.clone() })
    }

    pub fn driver(&self) -> &Arc<dyn Driver> {
        &self.driver
    }

    pub fn handle(&self) -> Handle {
        self.handle
    }
}

/// Host memory that a device copies at full speed, and that is never paged to disk.
pub(super) struct Pinned {
    driver: Arc<dyn Driver>,
    handle: Handle,
    start: *mut u8,
    len: usize,
}

// SAFETY: the memory belongs to this value alone, and to no thread.
unsafe impl Send for Pinned {}

impl Pinned {
    pub fn new(driver: &Arc<dyn Driver>, len: usize) -> Result<Self, Error> {
        let (handle, start) = driver.pin(len)?;
        // SAFETY: `pin` returns `len` writable bytes.
        unsafe { start.write_bytes(0, len) };
        Ok(Self { driver: driver.clone(), handle, start, len })
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: `new` has initialised them, and the driver touches them only while it is lent this slice.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: these came from `pin`, and this is their last use.
        unsafe { self.driver.unpin(self.handle, self.start) }
    }
}
