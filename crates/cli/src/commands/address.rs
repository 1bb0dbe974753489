//! `fastk1 address`.

use crate::{coin, failure::Failure, hex, record::Records, stdio};
use fastk1_coins::{Address, AddressType, Coin, Error};

#[derive(clap::Args)]
pub struct Options {
    /// The address
    address: String,
    /// The coin or test network
    #[arg(long, value_name = "TICKER", default_value = "BTC", value_parser = coin::ticker)]
    coin: Coin,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let coin = match Address::parse(&options.coin, &options.address) {
        Err(Error::TaprootUnconfirmed) => coin::allowing(&options.coin, AddressType::P2tr)?,
        _ => options.coin,
    };
    let address = Address::parse(&coin, &options.address).map_err(|error| coin::bad_address(&coin, error))?;
    if address.kind() == AddressType::WitnessUnknown {
        stdio::tell(
            "warning: this witness program has no rules yet, so anyone can take what is sent to it\n",
        );
    }
    let (text, script) = (address.to_string(), address.script_pubkey().map(|script| hex::encode(&script)));
    if script.is_none() && coin.check(AddressType::P2pkh).is_ok() {
        stdio::tell(&format!(
            "note: no script is printed: one of {} also names a block of its chain\n",
            coin.name()
        ));
    }
    let fields = [
        ("address", Some(&text[..])),
        ("type", Some(address.kind().name())),
        ("script_pubkey", script.as_deref()),
    ];
    let mut records = Records::new(options.json);
    records.push(if options.json { &fields[2..] } else { &fields })?;
    records.finish()
}
