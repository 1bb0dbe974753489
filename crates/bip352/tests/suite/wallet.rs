//! Seeded wallets and transactions.

use fastk1_bip352::{Address, EligibleInputs, InputKey, Network, PublicKey, Row, Scanner, SecretKey, Sender};
use fastk1_testkit::Rng;

pub fn secret(rng: &mut Rng) -> SecretKey {
    SecretKey::from_bytes(&rng.secret()).unwrap()
}

pub struct Wallet {
    pub scan_key: SecretKey,
    pub spend_key: SecretKey,
}

impl Wallet {
    pub fn new(rng: &mut Rng) -> Self {
        Wallet { scan_key: secret(rng), spend_key: secret(rng) }
    }

    pub fn scanner(&self) -> Scanner {
        Scanner::new(self.scan_key.clone(), self.spend_key.public_key())
    }

    pub fn address(&self, label: Option<u32>) -> Address {
        match label {
            None => self.scanner().address(Network::Mainnet),
            Some(m) => self.scanner().labelled_address(Network::Mainnet, m).unwrap(),
        }
    }
}

#[derive(Clone)]
pub struct Transaction {
    pub tweak: PublicKey,
    pub outputs: Vec<[u8; 32]>,
}

impl Transaction {
    /// One that pays these addresses, in this order, from one input.
    pub fn paying(rng: &mut Rng, recipients: &[Address]) -> Self {
        let (outpoint, key) = (rng.bytes(), secret(rng));
        let outputs = Sender::new([(outpoint, InputKey::Compressed(&key))]).unwrap().outputs(recipients);
        Transaction {
            tweak: EligibleInputs::from_keys(outpoint, vec![key.public_key().to_bytes()]).tweak().unwrap(),
            outputs: outputs.unwrap().iter().map(|key| key.to_bytes()).collect(),
        }
    }

    pub fn row(&self) -> Row<'_> {
        Row { tweak: self.tweak, outputs: &self.outputs }
    }

    pub fn prefixes(&self) -> Vec<[u8; 8]> {
        self.outputs.iter().map(|output| *output.first_chunk().unwrap()).collect()
    }
}
