//! From a mnemonic to a signed Ethereum transaction, whose sender `alloy` recovers: first by its own `k256`, then by
//! fastk1.

use alloy_consensus::transaction::SignerRecoverable;
use alloy_consensus::{SignableTransaction, Signed, TxEip1559, crypto};
use alloy_primitives::{U256, address, hex};
use fastk1_bip32::{DerivationPath, Mnemonic, Xpriv};
use fastk1_ethereum::{Provider, SigningKey, sign};
use std::{error::Error, sync::Arc};

fn main() -> Result<(), Box<dyn Error>> {
    // A well-known mnemonic: never send it real money.
    let mnemonic: Mnemonic = "test test test test test test test test test test test junk".parse()?;
    let path: DerivationPath = "m/44'/60'/0'/0/0".parse()?;
    let account = Xpriv::from_seed(mnemonic.to_seed("").as_bytes())?.derive(&path)?;
    let key = SigningKey::from(account.secret_key());
    let sender = fastk1_ethereum::address(&key.verifying_key());
    assert_eq!(sender, address!("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"));

    let transfer = TxEip1559 {
        chain_id: 11_155_111,
        gas_limit: 21_000,
        max_fee_per_gas: 20_000_000_000,
        max_priority_fee_per_gas: 1_000_000_000,
        to: address!("0x70997970C51812dc3A010C7d01b50e0d17dc79C8").into(),
        value: U256::from(10u64.pow(18)),
        ..TxEip1559::default()
    };
    let (signature, mut raw) = (sign(&key, &transfer.signature_hash()), Vec::new());
    transfer.into_signed(signature).eip2718_encode(&mut raw);
    println!("{sender} sends {}", hex::encode_prefixed(&raw));

    let received = Signed::<TxEip1559>::eip2718_decode(&mut &raw[..]).map_err(|error| error.to_string())?;
    assert_eq!(SignerRecoverable::recover_signer(&received)?, sender);
    crypto::install_default_provider(Arc::new(Provider))?;
    assert_eq!(SignerRecoverable::recover_signer(&received)?, sender);
    Ok(())
}

#[test]
fn alloy_recovers_the_sender() {
    main().unwrap();
}
