//! BIP-327's vectors. A case runs from bytes to bytes, and a failure must be the one that the file names.

use fastk1_musig2::*;
use fastk1_testkit::json::{array, bytes, list, number};
use fastk1_testkit::{hex, serde_json::Value, vectors};

/// The aggregator's own bytes are read apart, and have no signer to name.
#[derive(Debug, PartialEq)]
enum Failure {
    Session(Error),
    AggregateNonce,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error == Error::NoncesCancel { Failure::AggregateNonce } else { Failure::Session(error) }
    }
}

fn picked<const N: usize>(pool: &Value, indices: &Value) -> Vec<[u8; N]> {
    list(indices).map(|i| array(&pool[number(i)])).collect()
}

fn failure(error: &Value) -> Failure {
    Failure::Session(match error["contrib"].as_str().or(error["message"].as_str()).unwrap() {
        "aggnonce" | "aggothernonce" => return Failure::AggregateNonce,
        "pubkey" => Error::InvalidKey(number(&error["signer"])),
        "pubnonce" => Error::InvalidNonce(number(&error["signer"])),
        "psig" => Error::InvalidPartialSignature(number(&error["signer"])),
        "The tweak must be less than n." => Error::Tweak(KeyError::TweakOutOfRange),
        "The result of tweaking cannot be infinity." => Error::Tweak(KeyError::Cancelled),
        "The signer's pubkey must be included in the list of pubkeys." => Error::NotASigner,
        "first secnonce value is out of range." => Error::StoredDamaged,
        other => panic!("unknown error {other}"),
    })
}

/// Runs the cases of the named lists, which must number `count`.
fn check(name: &str, lists: &[&str], count: usize, run: fn(&Value, &Value) -> Result<Vec<u8>, Failure>) {
    let Some(file) = vectors::json(&format!("bip327/{name}_vectors.json")) else { return };
    let cases: Vec<_> = lists.iter().flat_map(|list| file[list].as_array().unwrap()).collect();
    assert_eq!(cases.len(), count);
    for case in cases {
        let expected = match &case["expected"] {
            _ if case["error"].is_object() => Err(failure(&case["error"])),
            Value::Null => Err(Error::InvalidPartialSignature(number(&case["signer_index"])).into()),
            Value::Array(parts) => Ok(parts.iter().flat_map(bytes).collect()),
            value => Ok(bytes(value)),
        };
        assert_eq!(run(&file, case), expected, "{case}");
    }
}

const BOTH: &[&str] = &["valid_test_cases", "error_test_cases"];

fn key(file: &Value, case: &Value) -> Result<AggregateKey<Vec<PublicKey>>, Error> {
    let key = AggregateKey::new(read_keys(&picked(&file["pubkeys"], &case["key_indices"]))?)?;
    let listed = case["tweaks"].as_array().into_iter().flatten().map(array);
    let mut tweaks = listed.chain(picked(&file["tweaks"], &case["tweak_indices"])).enumerate();
    tweaks.try_fold(key, |key, (i, tweak)| {
        if case["is_xonly"][i] == true { key.add_x_only_tweak(&tweak) } else { key.add_plain_tweak(&tweak) }
    })
}

/// A value that a file has once, or in a list from which each case picks.
fn chosen<'a>(file: &'a Value, case: &Value, name: &str) -> &'a Value {
    let number = case[format!("{name}_index")].as_u64().unwrap_or(0) as usize;
    file.get(name).unwrap_or_else(|| &file[format!("{name}s")][number])
}

fn aggregate_nonce(value: &Value) -> Result<AggregateNonce, Failure> {
    AggregateNonce::from_bytes(&array(value)).map_err(|_| Failure::AggregateNonce)
}

fn verify(file: &Value, case: &Value, partial: [u8; 32]) -> Result<Vec<u8>, Failure> {
    let (key, signer) = (key(file, case)?, number(&case["signer_index"]));
    let nonces = read_nonces(&picked(&file["pnonces"], &case["nonce_indices"]))?;
    let mut partials = vec![[0; 32]; nonces.len()];
    partials[signer] = partial;
    let session = Session::new(&key, &AggregateNonce::new(&nonces), &bytes(chosen(file, case, "msg")));
    session.verify_partial(signer, &nonces[signer], &read_partial_signatures(&partials)?[signer])?;
    Ok(partial.into())
}

fn sign(file: &Value, case: &Value) -> Result<Vec<u8>, Failure> {
    let (key, sum) = (key(file, case)?, aggregate_nonce(chosen(file, case, "aggnonce"))?);
    let stored = crate::framed(&bytes(chosen(file, case, "secnonce")));
    let session = Session::new(&key, &sum, &bytes(chosen(file, case, "msg")));
    let partial =
        session.sign(SecretNonce::dangerous_from_bytes(&stored)?, &crate::pair(&array(&file["sk"])))?;
    verify(file, case, partial.to_bytes())
}

#[test]
fn keys_sort() {
    let Some(file) = vectors::json("bip327/key_sort_vectors.json") else { return };
    let keys =
        |name: &str| read_keys(&Vec::from_iter(file[name].as_array().unwrap().iter().map(array))).unwrap();
    let mut sorted = keys("pubkeys");
    sort_keys(&mut sorted);
    assert_eq!(sorted, keys("sorted_pubkeys"));
}

#[test]
fn keys_aggregate() {
    check("key_agg", BOTH, 9, |file, case| Ok(key(file, case)?.verifying_key().to_bytes().into()));
}

#[test]
fn nonces_generate() {
    let Some(file) = vectors::json("bip327/nonce_gen_vectors.json") else { return };
    let cases = file["test_cases"].as_array().unwrap();
    assert_eq!(cases.len(), 4);
    for case in cases {
        let given = |name: &str| Some(&case[name]).filter(|value| !value.is_null());
        let secret = given("sk").map(|secret| SecretKey::from_bytes(&array(secret)).unwrap());
        let key = given("aggpk").map(|key| VerifyingKey::from_bytes(&array(key)).unwrap().public_key());
        let (message, extra) = (given("msg").map(bytes), given("extra_in").map(bytes));
        let inputs = secret.iter().fold(NonceInputs::new(), NonceInputs::secret_key);
        let inputs = key.into_iter().fold(inputs, NonceInputs::group_key);
        let inputs = message.as_deref().into_iter().fold(inputs, NonceInputs::message);
        let inputs = extra.as_deref().into_iter().fold(inputs, NonceInputs::extra);
        let signer = PublicKey::from_bytes(&bytes(&case["pk"])).unwrap();
        let nonce = SecretNonce::new(&mut array(&case["rand_"]), &signer, inputs).unwrap();
        assert_eq!(nonce.public_nonce().to_bytes(), array(&case["expected_pubnonce"]));
        assert_eq!(nonce.dangerous_into_bytes().as_bytes()[4..101], bytes(&case["expected_secnonce"]));
    }
}

#[test]
fn nonces_aggregate() {
    check("nonce_agg", BOTH, 5, |file, case| {
        Ok(AggregateNonce::new(&read_nonces(&picked(&file["pnonces"], &case["pnonce_indices"]))?)
            .to_bytes()
            .into())
    });
}

#[test]
fn partial_signatures_are_made() {
    check("sign_verify", &["valid_test_cases", "sign_error_test_cases"], 12, sign);
}

#[test]
fn wrong_partial_signatures_are_refused() {
    let lists = ["verify_fail_test_cases", "verify_error_test_cases"];
    check("sign_verify", &lists, 5, |file, case| verify(file, case, array(&case["sig"])));
}

#[test]
fn tweaks_enter_partial_signatures() {
    check("tweak", BOTH, 6, sign);
}

#[test]
fn deterministic_signatures_are_made() {
    check("det_sign", BOTH, 9, |file, case| {
        let (key, others) = (key(file, case)?, aggregate_nonce(&case["aggothernonce"])?);
        let (message, signer) = (bytes(chosen(file, case, "msg")), crate::pair(&array(&file["sk"])));
        let entropy = case["rand"].as_str().map(hex::array);
        let (nonce, partial) = sign_deterministically(&key, &others, &message, &signer, entropy.as_ref())?;
        Ok([&nonce.to_bytes()[..], &partial.to_bytes()].concat())
    });
}

#[test]
fn partial_signatures_aggregate() {
    check("sig_agg", BOTH, 5, |file, case| {
        let (key, sum) = (key(file, case)?, aggregate_nonce(&case["aggnonce"])?);
        let partials = read_partial_signatures(&picked(&file["psigs"], &case["psig_indices"]))?;
        Ok(Session::new(&key, &sum, &bytes(&file["msg"])).aggregate(&partials, None)?.to_bytes().into())
    });
}
