//! Copies test values out of a specification's text, by a template in `vectors/extracts`.

use anyhow::{Context, Result};

/// The template, with the text's bytes for each `<start+length>`, and their hex for each `<start+length hex>`.
pub fn fill(template: &str, text: &[u8]) -> Result<Vec<u8>> {
    let mut parts = template.split('<');
    let mut filled = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let (place, rest) = part.split_once('>').context("the template lacks a `>`")?;
        filled.extend(value(place, text).with_context(|| format!("<{place}> is no place in the text"))?);
        filled.extend(rest.bytes());
    }
    Ok(filled)
}

fn value(place: &str, text: &[u8]) -> Option<Vec<u8>> {
    if let Some(place) = place.strip_suffix(" hex") {
        return Some(base16ct::lower::encode_string(&value(place, text)?).into());
    }
    let (start, length) = place.split_once('+')?;
    Some(text.get(start.parse().ok()?..)?.get(..length.parse().ok()?)?.into())
}

#[test]
fn each_place_is_filled_or_refused() {
    assert_eq!(fill("[<1+2>, <0+1 hex>]", b"abc").unwrap(), b"[bc, 61]");
    for (template, cause) in
        [("<1+3>", "<1+3> is no place"), ("<1>", "<1> is no place"), ("<1+1", "lacks a `>`")]
    {
        assert!(fill(template, b"abc").unwrap_err().to_string().contains(cause), "{template}");
    }
}
