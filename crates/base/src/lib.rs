//! The lowest tier of fastk1.

#![no_std]
