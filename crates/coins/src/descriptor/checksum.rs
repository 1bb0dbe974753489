//! The eight characters after a descriptor's `#` (BIP-380).

use super::Error;
use crate::checksum::Bch;

const GENERATOR: [u64; 5] = [0xf5dee51989, 0xa9fdca3312, 0x1bab10e32d, 0x3706b1677a, 0x644d626ffd];

/// Three groups of 32.
const CHARACTERS: &str =
    "0123456789()[],'/*abcdefgh@:$%{}IJKLMNOPQRSTUVWXYZ&+-.;<=>?!^_|~ijklmnopqrstuvwxyzABCDEFGH`#\"\\ ";

/// Each character's place in its group is a symbol, and so are the groups of each three characters.
pub fn of(body: &str) -> Result<impl Iterator<Item = char>, Error> {
    let mut code = Bch::new(&GENERATOR);
    for (i, three) in body.as_bytes().chunks(3).enumerate() {
        let mut groups = 0;
        for (j, &byte) in three.iter().enumerate() {
            let place = CHARACTERS.find(char::from(byte)).ok_or(Error::Character(3 * i + j + 1))? as u8;
            code.push(place);
            groups = 3 * groups + (place >> 5);
        }
        code.push(groups);
    }
    Ok(code.finish())
}

/// The text before its checksum, which must match if it is there.
pub fn strip(text: &str) -> Result<&str, Error> {
    let (body, found) = text.split_once('#').map_or((text, None), |(body, found)| (body, Some(found)));
    let expected = of(body)?;
    if found.is_none_or(|found| found.chars().eq(expected)) { Ok(body) } else { Err(Error::Checksum) }
}
