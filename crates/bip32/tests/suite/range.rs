//! Ranges of children against single steps.

use fastk1_bip32::{ChildNumber, Error, Xpriv};
use fastk1_testkit::for_each_backend;

#[test]
fn a_range_equals_single_steps_on_every_back_end() {
    let parent = Xpriv::from_seed(&[3; 32]).unwrap();
    let singly = |step: fn(u32) -> Result<ChildNumber, Error>| -> Vec<_> {
        (0..1100).map(|i| parent.child(step(i)?).map(|child| (child.clone(), child.xpub()))).collect()
    };
    let (normal, hardened) = (singly(ChildNumber::normal), singly(ChildNumber::hardened));
    for_each_backend(|_| {
        for range in [0..0, 0..1, 5..8, 9..74, 3..1100] {
            let places = range.start as usize..range.end as usize;
            assert!(parent.children(range.clone()).eq(normal[places.clone()].iter().cloned()));
            assert!(parent.hardened_children(range.clone()).eq(hardened[places.clone()].iter().cloned()));
            let public = normal[places].iter().map(|pair| Ok(pair.as_ref().unwrap().1));
            assert!(parent.xpub().children(range).eq(public));
        }
    });
}

#[test]
fn a_range_never_runs_into_the_hardened_children() {
    let (parent, end) = (Xpriv::from_seed(&[3; 32]).unwrap().xpub(), 1 << 31);
    let expected = [parent.child((end - 1).into()), Err(Error::IndexTooLarge(end))];
    assert_eq!(Vec::from_iter(parent.children(end - 1..u32::MAX).take(2)), expected);
    assert_eq!(parent.children(u32::MAX - 1..u32::MAX).next(), Some(Err(Error::IndexTooLarge(u32::MAX - 1))));
    assert_eq!(parent.children(0..u32::MAX).nth(2000), Some(parent.child(2000.into())));
}
