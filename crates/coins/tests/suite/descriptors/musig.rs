//! `musig()` against `fastk1-musig2`, which signs for its keys.

use super::{body, expand, parse, scripts};
use fastk1_bip32::{Fingerprint, Xpub};
use fastk1_coins::{Coin, descriptor::Multipath};
use fastk1_musig2::{AggregateKey, sort_keys};
use fastk1_testkit::hex;

#[test]
fn ranged_participants_are_sorted_and_aggregated_at_each_index() {
    let [a, b]: [Xpub; 2] = ["XPUB", "CHILD"].map(|name| expand(name).parse().unwrap());
    let descriptor = parse("tr(musig(XPUB/*,CHILD/*,XPUB,CHILD/*))").unwrap();
    for (index, script) in (0..).zip(scripts(&descriptor, 70)) {
        let child = |key: Xpub| key.child(index.into()).unwrap().public_key();
        let mut keys = [child(a), child(b), a.public_key(), child(b)];
        sort_keys(&mut keys);
        let key = AggregateKey::new(keys).unwrap().add_taproot_tweak(None).unwrap().public_key();
        assert_eq!(script, format!("5120{}", hex::encode(key.x_only().0.to_bytes())), "{index}");
    }
}

#[test]
fn an_output_says_how_to_sign_for_each_aggregate_key() {
    let text =
        "tr(musig([00000001/1h]XPUB/2,[00000002/3h]CHILD)/<0;1>/*,{pk(HEX),pk(musig(XPUB/<4;5>/*,WIF))})";
    let wallet = Multipath::parse(&Coin::BTC, &expand(text)).unwrap();
    assert_eq!(body(wallet.private_form().as_str()), expand(text));
    let output = wallet.branches()[1].output(9).unwrap();
    assert!(output.keys[1].musig.is_none());
    for (key, path, origins) in [
        (&output.keys[0], &[1.into(), 9.into()][..], ["1h/2]", "3h]"]),
        (&output.keys[2], &[], ["/5/9]", "[9a1c78a5]"]),
    ] {
        let musig = key.musig.as_ref().unwrap();
        let participants = Vec::from_iter(musig.participants.iter().map(|participant| participant.key));
        let aggregate = AggregateKey::new(participants).unwrap();
        assert_eq!(aggregate.public_key(), musig.aggregate);
        assert_eq!((key.origin.fingerprint, &key.origin.path[..]), (Fingerprint::of(&musig.aggregate), path));
        assert_eq!(aggregate.derive(path).unwrap().public_key(), key.key);
        let has = |end| musig.participants.iter().any(|one| one.origin.to_string().ends_with(end));
        assert!(origins.into_iter().all(has), "{musig:?}");
    }
}
