//! An encrypted ping over loopback TCP: `cargo run -p fastk1-bip324 --features std --example ping`.

use fastk1_bip324::io::{self, Reader, Writer};
use fastk1_bip324::{Config, MessageType, Role};
use std::io::BufReader;
use std::net::{TcpListener, TcpStream};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn open(role: Role, stream: &TcpStream) -> Result<(Reader<BufReader<&TcpStream>>, Writer<&TcpStream>)> {
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60)))?;
    Ok(io::handshake(role, &Config::mainnet(), &random()?, BufReader::new(stream), stream)?)
}

/// Answers one ping, and gives the session's id.
fn node(listener: TcpListener) -> Result<[u8; 32]> {
    let (stream, _) = listener.accept()?;
    let (mut reader, mut writer) = open(Role::Responder, &stream)?;
    let (kind, nonce) = MessageType::split(reader.receive()?)?;
    assert_eq!(kind.name(), Some("ping"));
    writer.send(&[MessageType::new("pong")?.as_bytes(), nonce].concat())?;
    Ok(reader.session_id())
}

fn main() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let stream = TcpStream::connect(listener.local_addr()?)?;
    let node = std::thread::spawn(|| node(listener));

    let (mut reader, mut writer) = open(Role::Initiator, &stream)?;
    let nonce: [u8; 8] = random()?;
    writer.send(&[MessageType::new("ping")?.as_bytes(), &nonce].concat())?;
    assert_eq!(MessageType::split(reader.receive()?)?, (MessageType::new("pong")?, &nonce[..]));

    // Equal ids show that nobody is in the middle.
    assert_eq!(node.join().expect("the node does not panic")?, reader.session_id());
    println!("pong {:016x}", u64::from_le_bytes(nonce));
    Ok(())
}

#[test]
fn the_ping_is_answered() -> Result<()> {
    main()
}
