//! Message types.

use fastk1_bip324::{Error, MessageType};

fn long(name: &str) -> Vec<u8> {
    format!("\0{name:\0<12}").into_bytes()
}

#[test]
fn a_short_id_and_its_long_form_are_one_type() {
    for id in 1..=28 {
        let contents = [id, 9];
        let (kind, payload) = MessageType::split(&contents).unwrap();
        assert_eq!((kind.as_bytes(), payload), (&[id][..], &[9][..]));
        assert_eq!(MessageType::split(&long(kind.name().unwrap())), Ok((kind, &[][..])));
    }
    // The first column of the BIP's table, and its first entry.
    let names = [
        "addr",
        "cmpctblock",
        "filterload",
        "getheaders",
        "merkleblock",
        "sendcmpct",
        "getcfheaders",
        "addrv2",
    ];
    for (name, id) in names.into_iter().zip([1, 4, 8, 12, 16, 20, 24, 28]) {
        assert_eq!(MessageType::new(name).unwrap().as_bytes(), [id]);
    }
}

#[test]
fn other_names_take_13_bytes_and_other_ids_have_no_name() {
    for name in ["version", "PING", "x", "twelve_chars"] {
        let kind = MessageType::new(name).unwrap();
        assert_eq!((kind.name(), kind.as_bytes()), (Some(name), &long(name)[..]));
    }
    for id in 29..=255 {
        let kind = MessageType::split(&[id]).unwrap().0;
        assert_eq!((kind.name(), kind.as_bytes()), (None, &[id][..]));
    }
}

#[test]
fn a_malformed_type_is_refused() {
    for name in ["", "thirteen_char", "ping\0", "pi\ng", "pïng"] {
        assert_eq!(MessageType::new(name), Err(Error::MessageType), "{name:?}");
    }
    for contents in
        [vec![], long("ping")[..12].to_vec(), long(""), long("pi\0ng"), [&[0][..], &[0xff; 12]].concat()]
    {
        assert_eq!(MessageType::split(&contents), Err(Error::MessageType), "{contents:?}");
    }
}
