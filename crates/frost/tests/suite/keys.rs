//! Groups, shares, the dealer and the stored forms.

use crate::{dealt, framed, pair};
use fastk1_frost::*;
use fastk1_testkit::{Rng, hex};

#[test]
fn thresholds_out_of_range_are_refused_everywhere() {
    let (secret, key) = (SecretKey::from_bytes(&[1; 32]).unwrap(), pair(&[1; 32]).public_key());
    for (threshold, participants) in [(0, 0), (0, 3), (1, 0), (4, 3), (2, MAX_PARTICIPANTS + 1)] {
        let expected = Error::Threshold { threshold, participants };
        assert_eq!(deal(&secret, threshold, participants, &[0; 32]).unwrap_err(), expected);
        assert_eq!(Group::new(threshold, key, vec![key; participants]), Err(expected));
        assert_eq!(Group::from_commitment(&vec![key; threshold], participants), Err(expected));
    }
    assert!(deal(&secret, usize::MAX, usize::MAX, &[0; 32]).is_err());
    assert!(Group::new(1, key, vec![key; MAX_PARTICIPANTS]).is_ok());
}

#[test]
fn a_group_with_any_wrong_point_or_too_low_a_threshold_is_refused() {
    let mut rng = Rng::new(1);
    for (t, n) in [(1, 1), (1, 4), (2, 2), (2, 3), (3, 5), (5, 5), (7, 12)] {
        let (group, _) = dealt(&mut rng, t, n);
        let (key, shares) = (group.public_key(), group.public_shares().to_vec());
        assert_eq!(Group::new(t, key, shares.clone()).as_ref(), Ok(&group));
        assert_eq!(Group::new(t, key.negate(), shares.clone()), Err(Error::InconsistentGroup));
        for i in 0..n {
            let mut wrong = shares.clone();
            wrong[i] = wrong[i].add_tweak(&rng.secret()).unwrap();
            assert_eq!(Group::new(t, key, wrong), Err(Error::InconsistentGroup));
        }
        (1..t).for_each(|lower| {
            assert_eq!(Group::new(lower, key, shares.clone()), Err(Error::InconsistentGroup))
        });
    }
}

#[test]
fn a_commitment_with_a_zero_share_names_the_participant() {
    let slope = pair(&[1; 32]).public_key().negate();
    let commitment = [pair(&[2; 32]).public_key(), slope];
    assert_eq!(Group::from_commitment(&commitment, 3), Err(Error::InvalidPublicShare(1)));
}

#[test]
fn a_share_fits_one_participant_of_one_group() {
    let mut rng = Rng::new(2);
    let ((group, shares), (other, _)) = (dealt(&mut rng, 2, 3), dealt(&mut rng, 2, 3));
    let secret = shares[1].secret_key();
    assert_eq!(Share::new(&group, 1, secret).as_ref(), Ok(&shares[1]));
    assert_eq!(Share::new(&group, 2, secret), Err(Error::InvalidShare(2)));
    assert_eq!(Share::new(&group, 3, secret), Err(Error::UnknownParticipant(3)));
    assert_eq!(shares[1].verify(&other), Err(Error::InvalidShare(1)));
    let stricter = Group::new(3, group.public_key(), group.public_shares().to_vec()).unwrap();
    assert_eq!(shares[1].verify(&stricter), Err(Error::InvalidShare(1)));
}

#[test]
fn the_dealers_shares_change_with_its_entropy_and_the_groups_size() {
    let secret = SecretKey::from_bytes(&[1; 32]).unwrap();
    let first = |n, entropy| deal(&secret, 2, n, &[entropy; 32]).unwrap().1[0].public_share();
    assert_ne!(first(3, 0), first(3, 1));
    assert_ne!(first(3, 0), first(4, 0));
}

/// Opens a fixture with `reopen`, which must give its bytes back and refuse every change to them.
pub fn fixture(text: &str, reopen: fn(&[u8]) -> Result<Vec<u8>, Error>) -> Vec<u8> {
    let stored = hex::decode(text.trim());
    assert_eq!(reopen(&stored).as_ref(), Ok(&stored));
    for i in 0..stored.len() {
        let mut damaged = stored.clone();
        damaged[i] ^= 2;
        let expected = [Error::StoredKind, Error::StoredVersion(3), Error::StoredDamaged][i.clamp(2, 4) - 2];
        assert_eq!(reopen(&damaged), Err(expected));
        assert!(reopen(&stored[..i]).is_err());
    }
    let (kind, body) = (stored.first_chunk().unwrap(), &stored[4..stored.len() - 4]);
    assert_eq!(reopen(&framed(kind, &[body, &[0]].concat())), Err(Error::StoredDamaged));
    (0..body.len()).for_each(|length| assert!(reopen(&framed(kind, &body[..length])).is_err()));
    stored
}

#[test]
fn a_group_and_a_share_stored_in_version_1_open() {
    let group =
        fixture(include_str!("../fixtures/group-v1.hex"), |bytes| Ok(Group::from_bytes(bytes)?.to_bytes()));
    let share = fixture(include_str!("../fixtures/share-v1.hex"), |bytes| {
        Ok(Share::from_bytes(bytes)?.to_bytes().as_bytes().into())
    });
    let expected = Group::from_commitment(&[1, 2].map(|byte| pair(&[byte; 32]).public_key()), 3).unwrap();
    assert_eq!(Group::from_bytes(&group).as_ref(), Ok(&expected));
    assert_eq!(
        Share::from_bytes(&share).unwrap(),
        Share::new(&expected, 1, pair(&[5; 32]).secret_key()).unwrap()
    );

    let renumbered = [&share[4..9], &[3], &share[10..75]].concat();
    assert_eq!(Share::from_bytes(&framed(b"frs", &renumbered)), Err(Error::UnknownParticipant(3)));
}

#[test]
fn nonces_stored_in_version_1_open_each_for_its_own_protocol() {
    let rfc = fixture(include_str!("../fixtures/rfc9591-nonce-v1.hex"), |bytes| {
        Ok(rfc9591::SecretNonce::dangerous_from_bytes(bytes)?.dangerous_into_bytes().as_bytes().into())
    });
    let bip = fixture(include_str!("../fixtures/bip445-nonce-v1.hex"), |bytes| {
        Ok(bip445_v0_8::SecretNonce::dangerous_from_bytes(bytes)?.dangerous_into_bytes().as_bytes().into())
    });
    let points = [1, 2].map(|byte| pair(&[byte; 32]).public_key().to_bytes()).concat();
    assert_eq!(
        rfc9591::SecretNonce::dangerous_from_bytes(&rfc).unwrap().public_nonce().to_bytes()[..],
        points
    );
    assert_eq!(
        bip445_v0_8::SecretNonce::dangerous_from_bytes(&bip).unwrap().public_nonce().to_bytes()[..],
        points
    );
    assert_eq!(rfc9591::SecretNonce::dangerous_from_bytes(&bip).unwrap_err(), Error::StoredKind);
}
