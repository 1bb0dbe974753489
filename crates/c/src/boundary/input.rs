use super::{Failure, Handle, Result};
use fastk1_keys::{PublicKey, SecretKey, XOnlyPublicKey};
use std::ffi::c_void;

/// What can be read from a C array.
pub trait Input<'a>: Sized {
    /// An integer type, for which any bits are a value.
    type Element: 'a;

    fn read(elements: &'a [Self::Element]) -> Result<Self>;
}

/// # Safety
///
/// If the pointer and the length could be an array's, they are one's, which nothing changes during `'a`.
pub unsafe fn array<'a, T: Input<'a>>(pointer: *const c_void, length: usize) -> Result<T> {
    // SAFETY: the caller vouches for it.
    T::read(unsafe { fastk1_boundary::array(pointer.cast(), length) }.map_err(Failure::argument)?)
}

/// # Safety
///
/// The pointer is null, or a handle that is not freed during `'a`.
pub unsafe fn handle<'a, T: Handle>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: the caller vouches for it, and `T` is `Sync`.
    unsafe { pointer.as_ref() }.ok_or_else(|| Failure::argument("the handle is null"))
}

/// Reads each item of a list, and names the first that fails. The vector never grows, so it leaves no copy of a
/// secret behind.
pub fn each<I, T, E: Into<Failure>>(
    name: &str,
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator>,
    read: impl Fn(I) -> std::result::Result<T, E>,
) -> Result<Vec<T>> {
    let items = items.into_iter();
    let mut values = Vec::with_capacity(items.len());
    for (index, item) in items.enumerate() {
        values.push(read(item).map_err(|error| error.into().of(format_args!("{name}, item {index}")))?);
    }
    Ok(values)
}

/// Requires lists, given by name and count, to have as many items each.
pub fn same_count(lists: &[(&str, usize)]) -> Result<()> {
    match lists.windows(2).find(|pair| pair[0].1 != pair[1].1) {
        Some([(first, count), (second, other)]) => {
            Err(Failure::argument(format!("{first} has {count} items, but {second} has {other}")))
        }
        _ => Ok(()),
    }
}

/// Cuts a list into parts of these lengths, which must use it up.
pub fn parts<'a, T>(name: &str, mut items: &'a [T], lengths: &[u32]) -> Result<Vec<&'a [T]>> {
    let (count, sum) = (items.len(), lengths.iter().map(|&length| u128::from(length)).sum::<u128>());
    if sum != count as u128 {
        return Err(Failure::argument(format!("{name} has {count} items, but its parts add up to {sum}")));
    }
    Ok(lengths.iter().filter_map(|&length| items.split_off(..length as usize)).collect())
}

macro_rules! inputs {
    ($([$($generics:tt)*] $type:ty, from $element:ty: |$elements:ident| $read:expr;)*) => {$(
        impl<'a, $($generics)*> Input<'a> for $type {
            type Element = $element;

            fn read($elements: &'a [$element]) -> Result<Self> {
                $read
            }
        }
    )*};
}

inputs! {
    [] &'a [u8], from u8: |bytes| Ok(bytes);
    [] &'a [u32], from u32: |numbers| Ok(numbers);
    [] &'a [u64], from u64: |numbers| Ok(numbers);
    [] &'a str, from u8: |bytes| str::from_utf8(bytes).map_err(|_| Failure::argument("it is not UTF-8"));
    [const N: usize] &'a [u8; N], from u8: |bytes| {
        bytes.try_into().map_err(|_| Failure::argument(format!("it has {} bytes, not {N}", bytes.len())))
    };
    [const N: usize] &'a [[u8; N]], from u8: |bytes| match bytes.as_chunks() {
        (items, []) => Ok(items),
        _ => Err(Failure::argument(format!("it has {} bytes, not a multiple of {N}", bytes.len()))),
    };
    [T: Input<'a>] Option<T>, from T::Element: |elements| {
        (!elements.is_empty()).then(|| T::read(elements)).transpose()
    };
    [] SecretKey, from u8: |bytes| Ok(Self::from_bytes(Input::read(bytes)?)?);
    [] XOnlyPublicKey, from u8: |bytes| Ok(Self::from_bytes(Input::read(bytes)?)?);
    [] PublicKey, from u8: |bytes| match bytes.len() {
        33 | 65 => Ok(Self::from_bytes(bytes)?),
        length => Err(Failure::argument(format!("it has {length} bytes, not 33 or 65"))),
    };
    [] fastk1_ecdsa::Signature, from u8: |bytes| Ok(Self::from_bytes(Input::read(bytes)?)?);
    [] fastk1_schnorr::Signature, from u8: |bytes| Ok(Self::from_bytes(Input::read(bytes)?)?);
    [] fastk1_frost::Share, from u8: |bytes| Ok(Self::from_bytes(bytes)?);
    [] fastk1_zk::pedersen::BlindingFactor, from u8: |bytes| Ok(Self::from_bytes(Input::read(bytes)?)?);
}
