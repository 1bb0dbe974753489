//! BIP-445's vectors. A case runs from bytes to bytes, and a failure must be the one that the file names.

use crate::json::{cases, picked};
use crate::{framed, pair};
use fastk1_frost::bip445_v0_8::*;
use fastk1_frost::*;
use fastk1_testkit::json::{array, bytes, list, number};
use fastk1_testkit::{hex, serde_json::Value, vectors};

#[derive(Debug, PartialEq)]
enum Failure {
    Session(Error),
    AggregateNonce,
    SecretShare,
    /// A tweak without a mode, or not of 32 bytes, which the types rule out.
    Untypable,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error == Error::NoncesCancel { Failure::AggregateNonce } else { Failure::Session(error) }
    }
}

fn ids(case: &Value) -> Vec<usize> {
    list(&case["ids"]).map(number).collect()
}

fn failure(group: &Value, case: &Value) -> Failure {
    let (error, ids) = (&case["error"], ids(case));
    // The file names a position in the list of signers.
    let at = |position: usize| ids.get(position).copied().unwrap_or(position);
    let text = error["contrib"].as_str().or(error["message"].as_str()).unwrap();
    let named = || at(text.chars().find_map(|digit| digit.to_digit(10)).unwrap() as usize);
    Failure::Session(match text {
        "aggnonce" | "aggothernonce" => return Failure::AggregateNonce,
        "pubnonce" => Error::InvalidNonce(at(number(&error["signer_index"]))),
        "psig" => Error::InvalidPartialSignature(at(number(&error["signer_index"]))),
        _ if text.contains("secret share value") => return Failure::SecretShare,
        _ if text.contains("tweaks and is_xonly") || text.contains("32-byte") => return Failure::Untypable,
        _ if text.contains("id must be present") => Error::NotASigner(number(&case["my_id"])),
        _ if text.contains("duplicate") => Error::Repeated(*ids.last().unwrap()),
        _ if text.contains("pubshare must be included") => Error::InvalidShare(number(&case["my_id"])),
        _ if text.contains("Invalid pubshare") => Error::InvalidPublicShare(named()),
        _ if text.contains("identifier at index") => Error::UnknownParticipant(named()),
        _ if text.contains("key material") || text.contains("threshold pubkey") => Error::InconsistentGroup,
        _ if text.contains("number of signers") => {
            Error::TooFewSigners { threshold: number(&group["t"]), signers: ids.len() }
        }
        _ if text.contains("secnonce") => Error::StoredDamaged,
        _ if text.contains("tweak value") => Error::Tweak(KeyError::TweakOutOfRange),
        _ if text.contains("result of tweaking") => Error::Tweak(KeyError::Cancelled),
        _ if text.contains("psigs and ids") => Error::Missing(*ids.last().unwrap()),
        _ => panic!("unknown error {text}"),
    })
}

/// Runs the cases of the named lists, which must number `count`.
fn check(name: &str, lists: &[&str], count: usize, run: fn(&Value, &Value) -> Result<Vec<u8>, Failure>) {
    let Some(file) = vectors::json(&format!("bip445/{name}_vectors.json")) else { return };
    let cases = cases(&file, "test_groups", lists);
    for &(group, case) in &cases {
        let expected = match &case["expected"] {
            _ if case["error"].is_object() => Err(failure(group, case)),
            Value::Null => {
                Err(Error::InvalidPartialSignature(ids(case)[number(&case["signer_index"])]).into())
            }
            Value::Array(parts) => Ok(parts.iter().flat_map(bytes).collect()),
            value => Ok(bytes(value)),
        };
        assert_eq!(run(group, case), expected, "{case}");
    }
    assert_eq!(cases.len(), count);
}

const BOTH: &[&str] = &["valid_tests", "error_tests"];

/// A case gives the signers' public shares only. The others' are the group's true ones.
fn group(pools: &Value, case: &Value) -> Result<Group, Error> {
    let mut shares: Vec<_> = list(&pools["pubshares"]).take(number(&pools["n"])).map(array).collect();
    for (id, share) in ids(case).into_iter().zip(picked(&pools["pubshares"], &case["pubshare_indices"])) {
        shares.get_mut(id).into_iter().for_each(|slot| *slot = array(share));
    }
    let key = PublicKey::from_bytes(&bytes(&pools["thresh_pk"])).unwrap();
    Group::new(number(&pools["t"]), key, read_public_shares(&shares)?)
}

fn key<'a>(group: &'a Group, pools: &Value, case: &Value) -> Result<GroupKey<'a>, Failure> {
    let mut tweaks =
        list(&case["tweaks"]).chain(picked(&pools["tweaks"], &case["tweak_indices"])).enumerate();
    tweaks.try_fold(GroupKey::new(group), |key, (i, tweak)| {
        match (bytes(tweak).try_into(), case["is_xonly"][i].as_bool()) {
            (Ok(tweak), Some(true)) => Ok(key.add_x_only_tweak(&tweak)?),
            (Ok(tweak), Some(false)) => Ok(key.add_plain_tweak(&tweak)?),
            _ => Err(Failure::Untypable),
        }
    })
}

/// The file's "absent" signer keeps another's secret, which is refused earlier. With its own, the session must
/// refuse it.
fn share(group: &Group, pools: &Value, case: &Value) -> Result<Share, Failure> {
    let me = number(&case["my_id"]);
    let secret =
        &pools["secshares"][if ids(case).contains(&me) { number(&case["secshare_index"]) } else { me }];
    let secret = SecretKey::from_bytes(&array(secret)).map_err(|_| Failure::SecretShare)?;
    Ok(Share::new(group, me, &secret)?)
}

fn aggregate_nonce(value: &Value) -> Result<AggregateNonce, Failure> {
    AggregateNonce::from_bytes(&array(value)).map_err(|_| Failure::AggregateNonce)
}

fn verify(pools: &Value, case: &Value, signer: usize, partial: [u8; 32]) -> Result<Vec<u8>, Failure> {
    let (group, ids) = (group(pools, case)?, ids(case));
    let nonces = picked(&pools["pubnonces"], &case["pubnonce_indices"]).map(array);
    let nonces = read_nonces(&Vec::from_iter(ids.iter().copied().zip(nonces)))?;
    let sum = AggregateNonce::new(nonces.iter().map(|(_, nonce)| nonce));
    let session = Session::new(&key(&group, pools, case)?, &ids, &sum, &bytes(&case["msg"]))?;
    let (_, nonce) = nonces.iter().find(|(id, _)| *id == signer).unwrap();
    session.verify_partial(signer, nonce, &read_partial_signatures(&[(signer, partial)])?[0].1)?;
    Ok(partial.into())
}

fn sign(pools: &Value, case: &Value) -> Result<Vec<u8>, Failure> {
    let (group, sum) = (group(pools, case)?, aggregate_nonce(&case["aggnonce"])?);
    let session = Session::new(&key(&group, pools, case)?, &ids(case), &sum, &bytes(&case["msg"]))?;
    let stored = framed(b"frt", &bytes(&pools["secnonces"][number(&case["secnonce_index"])]));
    let partial = session.sign(SecretNonce::dangerous_from_bytes(&stored)?, &share(&group, pools, case)?)?;
    verify(pools, case, number(&case["my_id"]), partial.to_bytes())
}

#[test]
fn nonces_generate() {
    check("nonce_gen", BOTH, 5, |_, case| {
        let given = |name: &str| Some(&case[name]).filter(|value| !value.is_null());
        let share = given("secshare").map(|secret| {
            let own = pair(&array(secret));
            assert_eq!(own.public_key().to_bytes(), array(&case["pubshare"]));
            Share::new(&Group::from_commitment(&[own.public_key()], 1).unwrap(), 0, own.secret_key()).unwrap()
        });
        let key =
            given("thresh_pk_xonly").map(|key| VerifyingKey::from_bytes(&array(key)).unwrap().public_key());
        let (message, extra) = (given("msg").map(bytes), given("extra_in").map(bytes).unwrap_or_default());
        let inputs = key.into_iter().fold(NonceInputs::new().extra(&extra), NonceInputs::group_key);
        let inputs = message.as_deref().into_iter().fold(inputs, NonceInputs::message);
        let nonce = SecretNonce::new(&mut array(&case["rand"]), share.as_ref(), inputs)?;
        let public = nonce.public_nonce().to_bytes();
        Ok([&nonce.dangerous_into_bytes().as_bytes()[4..68], &public].concat())
    });
}

#[test]
fn nonces_aggregate() {
    check("nonce_agg", BOTH, 5, |file, case| {
        let sent: Vec<_> =
            picked(&file["pubnonces"], &case["pubnonce_indices"]).map(array).enumerate().collect();
        Ok(AggregateNonce::new(read_nonces(&sent)?.iter().map(|(_, nonce)| nonce)).to_bytes().into())
    });
}

#[test]
fn partial_signatures_are_made() {
    check("sign_verify", &["valid_tests", "sign_error_tests"], 77, sign);
}

#[test]
fn wrong_partial_signatures_are_refused() {
    check("sign_verify", &["verify_fail_tests", "verify_error_tests"], 20, |pools, case| {
        verify(pools, case, ids(case)[number(&case["signer_index"])], array(&case["psig"]))
    });
}

#[test]
fn tweaks_enter_partial_signatures() {
    check("tweak", BOTH, 44, sign);
}

#[test]
fn deterministic_signatures_are_made() {
    check("det_sign", BOTH, 81, |pools, case| {
        let group = group(pools, case)?;
        let (key, share) = (key(&group, pools, case)?, share(&group, pools, case)?);
        let others =
            Some(&case["aggothernonce"]).filter(|value| !value.is_null()).map(aggregate_nonce).transpose()?;
        let (message, entropy) = (bytes(&case["msg"]), case["aux_rand"].as_str().map(hex::array));
        let (nonce, partial) =
            sign_deterministically(&key, &ids(case), others.as_ref(), &message, &share, entropy.as_ref())?;
        Ok([&nonce.to_bytes()[..], &partial.to_bytes()].concat())
    });
}

#[test]
fn partial_signatures_aggregate() {
    check("sig_agg", BOTH, 22, |pools, case| {
        let (group, sum) = (group(pools, case)?, aggregate_nonce(&case["aggnonce"])?);
        let session = Session::new(&key(&group, pools, case)?, &ids(case), &sum, &bytes(&case["msg"]))?;
        let sent: Vec<_> = ids(case).into_iter().zip(list(&case["psigs"]).map(array)).collect();
        Ok(session.aggregate(&read_partial_signatures(&sent)?, None)?.to_bytes().into())
    });
}
