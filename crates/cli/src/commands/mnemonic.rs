//! `fastk1 mnemonic`.

use crate::{failure::Failure, secret, stdio};
use fastk1_bip32::{Language, Mnemonic};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a new mnemonic, from the operating system's randomness
    New {
        /// 12, 15, 18, 21 or 24
        #[arg(long, value_name = "N", default_value = "24", value_parser = words)]
        words: usize,
        /// One of BIP-39's ten, such as spanish or simplified-chinese
        #[arg(long, default_value = "english", value_parser = language)]
        language: Language,
    },
}

fn words(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|words| [12, 15, 18, 21, 24].contains(words))
        .ok_or("it must be 12, 15, 18, 21 or 24")
}

/// A name of two words may have them in either order.
fn language(text: &str) -> Result<Language, String> {
    let name = |language: &Language| language.to_string().to_lowercase().replace(' ', "-");
    let typed = text.trim().to_lowercase().replace([' ', '_'], "-");
    let is_named =
        |language: &&Language| name(language) == typed || name(language).rsplit('-').eq(typed.split('-'));
    let names = Vec::from_iter(Language::ALL.iter().map(name));
    Language::ALL
        .iter()
        .find(is_named)
        .copied()
        .ok_or_else(|| format!("it must be one of: {}", names.join(", ")))
}

pub fn run(&Command::New { words, language }: &Command) -> Result<String, Failure> {
    let mnemonic = Mnemonic::generate(language, words, &*secret::random()?).map_err(Failure::error)?;
    stdio::write(mnemonic.phrase().as_bytes())?;
    stdio::write(b"\n").map(|()| String::new())
}
