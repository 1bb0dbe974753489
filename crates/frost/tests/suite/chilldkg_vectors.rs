//! ChillDKG's vectors. A failure must be of the kind that the file names, with the same suspect.

use crate::json::{cases, picked};
use fastk1_frost::chilldkg_v0_3::*;
use fastk1_frost::{Keypair, PublicKey, SecretKey, Share};
use fastk1_testkit::json::{array, bytes, list, number};
use fastk1_testkit::serde_json::{Value, json};
use fastk1_testkit::{hex, vectors};

/// An error as the files write it, without its message.
#[derive(Debug)]
struct Failure(Value);

fn kind(name: &str) -> Failure {
    Failure(json!({"type": name}))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let blame =
            |name: &str, participant: usize| Failure(json!({"type": name, "participantId": participant}));
        match error {
            // The reference blames nobody for a wrong length.
            Error::MessageCount { .. }
            | Error::FaultyParticipant(_, Fault::Length)
            | Error::FaultyCoordinator(Fault::Length) => kind("ValueError"),
            Error::Group(fastk1_frost::Error::Threshold { .. }) => kind("ThresholdOrCountError"),
            Error::InvalidHostKey(i) => blame("InvalidHostPubkeyError", i),
            Error::RepeatedHostKey(i, j) => {
                Failure(json!({"type": "DuplicateHostPubkeyError", "participantId1": i, "participantId2": j}))
            }
            Error::WrongHostKey => kind("HostSeckeyError"),
            Error::ZeroEntropy => kind("RandomnessError"),
            Error::FaultyParticipant(i, _) => blame("FaultyParticipantError", i),
            Error::FaultyParticipantOrCoordinator(i, _) => blame("FaultyParticipantOrCoordinatorError", i),
            Error::FaultyCoordinator(_) => kind("FaultyCoordinatorError"),
            Error::UnknownFaultyParty => kind("UnknownFaultyParticipantOrCoordinatorError"),
            Error::InvalidRecoveryData(_) => kind("RecoveryDataError"),
            other => panic!("no vector has {other:?}"),
        }
    }
}

/// A case, which falls back on its group's values.
struct Case<'a>(&'a Value, &'a Value);

impl Case<'_> {
    fn get(&self, name: &str) -> &Value {
        self.1.get(name).unwrap_or(&self.0[name])
    }

    fn host(&self) -> Result<Keypair, Failure> {
        Ok(Keypair::new(
            SecretKey::from_bytes(&sized(self.get("hostseckey"))?).map_err(|_| kind("HostSeckeyError"))?,
        ))
    }

    fn parameters(&self) -> Result<Parameters, Error> {
        let value = self.get("params");
        Parameters::from_compressed(
            number(&value["t"]),
            &Vec::from_iter(list(&value["hostpubkeys"]).map(array)),
        )
    }

    fn step1(&self) -> Result<(ParticipantRound1, Vec<u8>), Failure> {
        Ok(ParticipantRound1::new(&self.host()?, &self.parameters()?, &mut sized(self.get("random"))?)?)
    }

    /// Step 1 with the group's values, and step 2 with the case's.
    fn step2(&self, broadcast: &Value) -> Result<Result<(ParticipantRound2, [u8; 64]), Abort>, Failure> {
        let (round, message) = Case(self.0, self.0).step1().unwrap();
        assert_eq!(message, bytes(self.get("pmsg1")));
        Ok(round.advance(&self.host()?, &bytes(broadcast), &sized(self.get("auxRand"))?))
    }

    fn contributions(&self) -> Vec<Vec<u8>> {
        list(self.get("pmsgs1"))
            .chain(picked(self.get("pmsg1Pool"), self.get("pmsg1Indices")))
            .map(bytes)
            .collect()
    }
}

/// Where the API takes an array, its type rules out another length.
fn sized<const N: usize>(value: &Value) -> Result<[u8; N], Failure> {
    bytes(value).try_into().map_err(|_| kind("ValueError"))
}

fn text(bytes: impl AsRef<[u8]>) -> Value {
    hex::encode(bytes).to_uppercase().into()
}

fn keys(keys: &[PublicKey]) -> Value {
    keys.iter().map(|key| text(key.to_bytes())).collect()
}

fn output(share: Option<Share>, recovery: &RecoveryData) -> Value {
    let (secret, group) =
        (share.map(|share| text(share.secret_key().to_bytes().as_bytes())), recovery.group());
    json!({"secshare": secret, "threshPk": text(group.public_key().to_bytes()), "pubshares": keys(group.public_shares())})
}

fn check(name: &str, expected: &str, run: fn(&Case<'_>) -> Result<Value, Failure>) {
    let Some(file) = vectors::json(&format!("chilldkg/{name}_vectors.json")) else { return };
    let cases = cases(&file, "testGroups", &["validTestCases", "errorTestCases"]);
    assert_eq!(cases.len(), number(&file["totalTests"]));
    for (group, case) in cases {
        let expected = match case["expectedError"].as_object() {
            Some(error) => {
                Err(Value::from_iter(error.clone().into_iter().filter(|(key, _)| key != "message")))
            }
            None => Ok(case[expected].clone()),
        };
        assert_eq!(run(&Case(group, case)).map_err(|failure| failure.0), expected, "{case}");
    }
}

#[test]
fn host_keys_are_computed() {
    check("hostpubkey_gen", "expectedHostpubkey", |case| Ok(text(case.host()?.public_key().to_bytes())));
}

#[test]
fn parameters_are_hashed() {
    check("params_hash", "expectedParamsHash", |case| Ok(text(case.parameters()?.hash())));
}

#[test]
fn a_participant_contributes() {
    check("participant_step1", "expectedPmsg1", |case| Ok(text(case.step1()?.1)));
}

#[test]
fn a_participant_advances() {
    check("participant_step2", "expectedPmsg2", |case| {
        Ok(text(case.step2(case.get("cmsg1"))?.map_err(Error::from)?.1))
    });
}

#[test]
fn a_participant_finalizes() {
    check("participant_finalize", "expectedOutput", |case| {
        let (round, signature) = case.step2(case.get("cmsg1"))?.unwrap();
        assert_eq!(signature, array(case.get("pmsg2")));
        let (share, recovery) = round.finalize(&bytes(case.get("cmsg2")))?;
        Ok(
            json!({"dkgOutput": output(Some(share), &recovery), "recoveryData": text(recovery.as_draft_bytes())}),
        )
    });
}

#[test]
fn a_participant_investigates() {
    check("participant_investigate", "", |case| {
        let abort = case.step2(&case.get("cmsg1Pool")[number(case.get("cmsg1Index"))])?.unwrap_err();
        assert_eq!(abort.error(), Error::UnknownFaultyParty);
        Err(abort.investigate(&bytes(case.get("cinvMsg"))).into())
    });
}

#[test]
fn the_coordinator_broadcasts() {
    check("coordinator_step1", "expectedCmsg1", |case| {
        Ok(text(Coordinator::new(&case.parameters()?, &case.contributions())?.1))
    });
}

#[test]
fn the_coordinator_finalizes() {
    check("coordinator_finalize", "expectedOutput", |case| {
        let (coordinator, broadcast) = Coordinator::new(&case.parameters()?, &case.contributions()).unwrap();
        assert_eq!(broadcast, bytes(case.get("cmsg1")));
        let signatures = picked(case.get("pmsg2Pool"), case.get("pmsg2Indices")).map(sized);
        let (recovery, certificate) = coordinator.finalize(&signatures.collect::<Result<Vec<_>, _>>()?)?;
        let (output, data) = (output(None, &recovery), text(recovery.as_draft_bytes()));
        Ok(json!({"cmsg2": text(certificate), "dkgOutput": output, "recoveryData": data}))
    });
}

#[test]
fn the_coordinator_helps_to_investigate() {
    check("coordinator_investigate", "expectedCinvMsgs", |case| {
        Ok(investigation_messages(&case.parameters()?, &case.contributions())?.iter().map(text).collect())
    });
}

#[test]
fn shares_and_groups_are_recovered() {
    check("recover", "expectedOutput", |case| {
        let recovery = RecoveryData::from_draft_bytes(&bytes(case.get("recoveryData")))?;
        let share =
            if case.get("hostseckey").is_null() { None } else { Some(recovery.recover(&case.host()?)?) };
        let (t, hosts) = (recovery.parameters().threshold(), keys(recovery.parameters().host_keys()));
        Ok(json!({"dkgOutput": output(share, &recovery), "params": {"hostpubkeys": hosts, "t": t}}))
    });
}
