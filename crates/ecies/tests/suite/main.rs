//! ECIES against the `ecies` crate and `eciespy`.

use fastk1_ecies::{Error, HEADER_LEN, SecretKey, decrypt_in_place, encrypt_in_place};
use fastk1_testkit::{Rng, edges, for_each_backend, hex};

fn key() -> SecretKey {
    SecretKey::from_bytes(&[7; 32]).unwrap()
}

fn encrypted(key: &SecretKey, message: &[u8], entropy: &[u8; 32]) -> Vec<u8> {
    let mut text = message.to_vec();
    let header = encrypt_in_place(&key.public_key(), &mut text, entropy).unwrap();
    let ciphertext = [&header[..], &text].concat();
    #[cfg(feature = "alloc")]
    assert_eq!(fastk1_ecies::encrypt(&key.public_key(), message, entropy).as_ref(), Ok(&ciphertext));
    ciphertext
}

fn decrypted(key: &SecretKey, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut buffer = ciphertext.to_vec();
    let result = decrypt_in_place(key, &mut buffer).map(|message| message.to_vec());
    assert!(result.is_ok() || buffer == ciphertext, "a refusal changed the buffer");
    #[cfg(feature = "alloc")]
    assert_eq!(fastk1_ecies::decrypt(key, ciphertext), result);
    result
}

#[test]
fn we_and_the_ecies_crate_read_each_other() {
    let (secrets, mut rng) = (edges::secrets(), Rng::new(1));
    for_each_backend(|_| {
        for (i, length) in [0, 1, 15, 16, 17, 127, 128, 129, 5000].into_iter().enumerate() {
            let (secret, message) =
                (if i % 2 == 0 { rng.secret() } else { *rng.pick(&secrets) }, rng.vec(length));
            let key = SecretKey::from_bytes(&secret).unwrap();
            assert_eq!(ecies::decrypt(&secret, &encrypted(&key, &message, &rng.bytes())).unwrap(), message);
            let theirs = ecies::encrypt(&key.public_key().to_bytes(), &message).unwrap();
            assert_eq!(decrypted(&key, &theirs), Ok(message), "{}", hex::encode(&theirs));
        }
    });
}

/// `eciespy` 0.4.7 made the first line, and decrypted the second, for the key of 32 sevens.
#[test]
fn we_and_eciespy_read_each_other() {
    let lines = Vec::from_iter(include_str!("eciespy.txt").lines().map(hex::decode));
    assert_eq!(decrypted(&key(), &lines[0]).unwrap(), b"from eciespy");
    assert_eq!(hex::encode(encrypted(&key(), b"from fastk1", &[9; 32])), hex::encode(&lines[1]));
}

#[test]
fn any_changed_byte_and_any_other_key_is_refused() {
    let ciphertext = encrypted(&key(), b"a message", &[9; 32]);
    assert_eq!(decrypted(&key().negate(), &ciphertext), Err(Error::Mismatch));
    for i in 0..ciphertext.len() {
        let mut changed = ciphertext.clone();
        changed[i] ^= 1;
        let error = decrypted(&key(), &changed).unwrap_err();
        assert!(
            if i < 65 { matches!(error, Error::OneTimeKey(_)) } else { error == Error::Mismatch },
            "byte {i}"
        );
    }
    let mut hybrid = ciphertext.clone();
    hybrid[0] = 6 | hybrid[64] & 1;
    assert_eq!(decrypted(&key(), &hybrid), Err(Error::Mismatch));
}

#[test]
fn a_ciphertext_that_is_cut_short_is_refused() {
    let ciphertext = encrypted(&key(), b"a message", &[9; 32]);
    for length in 0..ciphertext.len() {
        let expected = if length < HEADER_LEN { Error::TooShort(length) } else { Error::Mismatch };
        assert_eq!(decrypted(&key(), &ciphertext[..length]), Err(expected));
    }
}

#[test]
fn the_one_time_key_changes_with_the_entropy_the_message_and_the_recipient() {
    let ciphertexts = [
        encrypted(&key(), b"a", &[0; 32]),
        encrypted(&key(), b"a", &[1; 32]),
        encrypted(&key(), b"b", &[0; 32]),
        encrypted(&key().negate(), b"a", &[0; 32]),
    ];
    assert_eq!(std::collections::BTreeSet::from_iter(ciphertexts.iter().map(|bytes| &bytes[1..33])).len(), 4);
}
