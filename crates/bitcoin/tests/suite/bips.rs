//! The PSBTs in a BIP's own text.

use fastk1_testkit::{hex, vectors};

pub struct Case {
    /// The last line of prose before it.
    pub section: String,
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The BIP's text and its cases.
pub fn cases(number: u32) -> Option<(String, Vec<Case>)> {
    let text = vectors::text(&format!("bips/bip-{number:04}.mediawiki"))?;
    let (mut section, mut name, mut cases) = ("", "", Vec::new());
    for line in text.split_once("==Test Vectors==").unwrap().1.lines() {
        if let Some((_, rest)) = line.split_once("<pre>").filter(|_| line.contains("Bytes in H")) {
            let bytes = hex::decode(rest.trim_end().trim_end_matches("</pre>"));
            cases.push(Case { section: section.into(), name: name.into(), bytes });
        } else if let Some(case) = line.strip_prefix("* Case: ") {
            name = case;
        } else if line.starts_with(char::is_alphabetic) {
            section = line;
        }
    }
    Some((text, cases))
}

pub fn in_section<'a>(cases: &'a [Case], words: &str) -> Vec<&'a Case> {
    cases.iter().filter(|case| case.section.contains(words)).collect()
}
