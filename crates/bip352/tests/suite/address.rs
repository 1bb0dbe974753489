//! The text of an address.

use crate::wallet::Wallet;
use bech32::{Bech32, Bech32m, ByteIterExt, Checksum, Fe32, Fe32IterExt, Hrp};
use fastk1_bip352::{Address, AddressError, Network};
use fastk1_testkit::Rng;

fn address() -> Address {
    Wallet::new(&mut Rng::new(1)).address(None)
}

/// The two keys, cut or filled to `length` bytes, in groups of five bits.
fn groups(length: usize) -> Vec<Fe32> {
    let keys = [address().scan_key(), address().spend_key()].map(|key| key.to_bytes());
    keys.into_iter().flatten().cycle().take(length).bytes_to_fes().collect()
}

fn parse<C: Checksum>(prefix: &str, version: u8, groups: Vec<Fe32>) -> Result<Address, AddressError> {
    let prefix = Hrp::parse(prefix).unwrap();
    let encoder = groups.into_iter().with_checksum::<C>(&prefix);
    String::from_iter(encoder.with_witness_version(version.try_into().unwrap()).chars()).parse()
}

#[test]
fn each_network_has_its_prefix_and_either_case_reads_back() {
    let networks = [
        ("mainnet", "sp1q"),
        ("testnet", "tsp1q"),
        ("testnet4", "tsp1q"),
        ("signet", "tsp1q"),
        ("regtest", "sprt1q"),
    ]
    .map(|(name, start)| (name.parse::<Network>().unwrap(), start));
    for (network, start) in networks {
        let address = Address::new(network, address().scan_key(), address().spend_key());
        let text = address.to_string();
        assert!(text.starts_with(start));
        assert_eq!([text.parse(), text.to_uppercase().parse()], [Ok(address); 2]);
        networks.iter().for_each(|&(other, its_start)| assert_eq!(address.is_for(other), its_start == start));
        assert_eq!(network.to_string().to_uppercase().parse(), Ok(network));
    }
    assert_eq!(["main", "Bitcoin", " BTC"].map(str::parse), [Ok(Network::Mainnet); 3]);
    assert!("liquid".parse::<Network>().unwrap_err().to_string().contains("one of: mainnet"));
}

#[test]
fn later_versions_are_read_by_their_first_66_bytes_and_31_fails() {
    for version in 1..=30 {
        for length in [66, 67, 600] {
            assert_eq!(parse::<Bech32m>("sp", version, groups(length)), Ok(address()));
        }
        assert_eq!(parse::<Bech32m>("sp", version, groups(65)), Err(AddressError::Length(65)));
    }
    assert_eq!(parse::<Bech32m>("sp", 31, groups(66)), Err(AddressError::Version31));
    assert_eq!(parse::<Bech32m>("sp", 1, groups(640)), Err(AddressError::TooLong));
    for length in [0, 65, 67] {
        assert_eq!(parse::<Bech32m>("sp", 0, groups(length)), Err(AddressError::Length(length)));
    }
}

#[test]
fn each_fault_is_named() {
    assert_eq!(parse::<Bech32>("sp", 0, groups(66)), Err(AddressError::Checksum));
    assert_eq!(parse::<Bech32m>("bc", 0, groups(66)), Err(AddressError::Prefix));
    let changed = |place: usize, change| {
        let mut groups = groups(66);
        groups[place] += change;
        parse::<Bech32m>("sp", 0, groups)
    };
    assert_eq!(changed(105, Fe32::P), Err(AddressError::Padding));
    assert!(matches!(changed(0, Fe32::P), Err(AddressError::ScanKey(_))));
    assert!(matches!(changed(53, Fe32::S), Err(AddressError::SpendKey(_))));
    assert_eq!(parse::<Bech32m>("sp", 0, [groups(66), vec![Fe32::Q]].concat()), Err(AddressError::Padding));

    let text = address().to_string();
    for text in ["", "sp1", "sp1é", &text.replacen("sp", "SP", 1), &format!("{text} ")] {
        assert_eq!(text.parse::<Address>(), Err(AddressError::NotBech32), "{text}");
    }
    assert!((0..text.len()).all(|end| text[..end].parse::<Address>().is_err()));
}
