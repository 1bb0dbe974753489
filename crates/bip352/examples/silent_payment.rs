//! From a mnemonic through an address, a payment and a scan, to a spend that libsecp256k1 verifies.

use fastk1_bip32::{DerivationPath, Language, Mnemonic, Xpriv};
use fastk1_bip352::{EligibleInputs, Input, InputKey, Network, Row, Scanner, SecretKey, Sender};
use fastk1_schnorr::SigningKey;
use fastk1_testkit::libsecp;
use fastk1_tx::{Output, SighashType, Sighasher, Transaction};

/// A test phrase that everyone knows. Never send money to it.
const PHRASE: &str =
    "abandon abandon abandon abandon abandon abandon abandon abandon abandon abandon abandon about";

fn taproot_script(key: &[u8; 32]) -> Vec<u8> {
    [&[0x51, 32][..], key].concat()
}

/// A transaction with one input and one output, before its witness.
fn unsigned(outpoint: &[u8; 36], amount: u64, script: &[u8]) -> Vec<u8> {
    let input = [&outpoint[..], &[0], &[0xff; 4]].concat();
    let output = [&amount.to_le_bytes()[..], &[script.len() as u8], script].concat();
    [&[2, 0, 0, 0, 1][..], &input, &[1], &output, &[0; 4]].concat()
}

/// The digest that spends `coin` by its key path, and its signature.
fn sign(
    tx: &[u8],
    coin: Output<'_>,
    key: &SecretKey,
) -> Result<([u8; 32], [u8; 64]), Box<dyn std::error::Error>> {
    let coins = [coin];
    let mut sighasher = Sighasher::with_spent_outputs(Transaction::from_bytes(tx)?, &coins)?;
    let digest = sighasher.taproot_key_path(0, None, SighashType::DEFAULT)?;
    // A real signer passes 32 fresh random bytes.
    Ok((digest, SigningKey::from_bytes(key.to_bytes().as_bytes())?.sign(&digest, &[0; 32]).to_bytes()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The wallet derives BIP-352's two keys, and hands out an address with label 1.
    let master = Xpriv::from_seed(Mnemonic::parse_in(Language::English, PHRASE)?.to_seed("").as_bytes())?;
    let scan = master.derive(&"m/352'/0'/0'/1'/0".parse::<DerivationPath>()?)?;
    let spend = master.derive(&"m/352'/0'/0'/0'/0".parse::<DerivationPath>()?)?;
    let scanner = Scanner::new(scan.secret_key().clone(), spend.public_key()).with_labels([1]);
    let address = scanner.labelled_address(Network::Mainnet, 1)?.to_string();
    println!("address {address}");

    // The payer spends a Taproot coin to it.
    let (outpoint, coin_key) = ([7; 36], SecretKey::from_bytes(&[8; 32])?);
    let coin_script = taproot_script(&coin_key.public_key().x_only().0.to_bytes());
    let output = Sender::new([(outpoint, InputKey::Taproot(&coin_key))])?.outputs(&[address.parse()?])?[0];
    let raw = unsigned(&outpoint, 50_000, &taproot_script(&output.to_bytes()));
    let (_, signature) = sign(&raw, Output::new(51_000, &coin_script), &coin_key)?;

    // An indexer computes the transaction's tweak, and the wallet scans it.
    let tx = Transaction::from_bytes(&raw)?;
    let input = Input { outpoint, script_sig: &[], witness: &[signature], prevout_script: &coin_script };
    let outputs = Vec::from_iter(tx.outputs().filter_map(|output| output.taproot_key().copied()));
    let payments = scanner.scan(&[Row { tweak: EligibleInputs::new([input])?.tweak()?, outputs: &outputs }]);
    let [payment] = &payments[..] else { panic!("one payment was made") };
    assert_eq!(payment.label(), Some(1));
    println!("paid by {}", tx.txid());

    // Only spending needs the secret spend key.
    let found: [u8; 36] = [&tx.txid().to_bytes()[..], &[0; 4]].concat()[..].try_into()?;
    let coin = tx.outputs().next().ok_or("the transaction has an output")?;
    let keypair = payment.keypair(spend.secret_key())?;
    let (digest, signature) = sign(&unsigned(&found, 49_000, &coin_script), coin, keypair.secret_key())?;
    assert!(libsecp::XOnlyKey::parse(&outputs[0]).is_some_and(|key| key.verify(&digest, &signature)));
    println!("libsecp256k1 accepts the spend");
    Ok(())
}

#[test]
fn the_payment_is_found_and_spent() {
    main().unwrap();
}
