//! `fastk1 sp address`.

use crate::run::{SECRET, public_key, run_with};
use crate::wallet::Folder;
use fastk1_testkit::{hex, libsecp, vectors};

#[test]
fn the_vectors_addresses_are_printed_with_and_without_labels() {
    let Some(file) = vectors::json("bip352/send_and_receive_test_vectors.json") else { return };
    let case = &file[12]["receiving"][0];
    let key = |name: &str| case["given"]["key_material"][name].as_str().unwrap();
    let spend =
        hex::encode(libsecp::PublicKey::create(&hex::array(key("spend_priv_key"))).unwrap().serialize());
    let printed = ["", "--label 2 --label 3 --label 1001337"].map(|labels| {
        run_with(&format!("sp address --spend-pubkey {spend} {labels}"), key("scan_priv_key"))
            .printed()
            .to_owned()
    });
    assert_eq!(
        Vec::from_iter(printed.join("\n").lines()),
        *case["expected"]["addresses"].as_array().unwrap()
    );
}

#[test]
fn a_public_scan_key_will_do_without_a_label() {
    let (folder, public) = (Folder::new(), format!("address SPEND --scan-pubkey {}", public_key()));
    assert_eq!(folder.run(&public).printed(), folder.run("address SPEND").printed());
    assert!(folder.run(&format!("{public} --network signet")).printed().starts_with("tsp1q"));
    assert_eq!(folder.run(&format!("{public} --label 1")).code, 2);
    assert!(folder.succeed("address SPEND --label 0").stderr.contains("never hand"));
}

#[test]
fn a_secret_in_the_wrong_place_is_not_repeated() {
    for (arguments, cause) in [
        ("address SPEND --label", "bad --label"),
        ("address SPEND --network", "bad --network"),
        ("address --spend-pubkey", "invalid public key"),
        ("scan SPEND --index", "cannot open what --index names"),
        ("index --out index --block", "cannot open file 1 of --block"),
        ("index --out index --rest", "http://HOST:PORT"),
    ] {
        Folder::new().run(&format!("{arguments} {SECRET}")).assert_fails(2, cause);
    }
}
