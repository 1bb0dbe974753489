//! Blocking streams, over loopback TCP.

use crate::MAINNET;
use bip324::io::{Payload, Protocol};
use fastk1_bip324::{Config, Error, Role, io};
use fastk1_testkit::Rng;
use std::cell::Cell;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{thread, time::Duration};

/// Enough for three rekeys, without counting decoys.
const MESSAGES: usize = 3 * 224 + 10;

fn sockets() -> [TcpStream; 2] {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let sockets = [TcpStream::connect(listener.local_addr().unwrap()).unwrap(), listener.accept().unwrap().0];
    for socket in &sockets {
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    }
    sockets
}

/// The `bip324` crate, sending each genuine packet back reversed and after a decoy.
fn peer(socket: TcpStream, role: bip324::Role, garbage: usize, messages: usize) -> thread::JoinHandle<()> {
    thread::spawn(move || {
        let decoys = (garbage > 0).then(|| vec![vec![1; 30], vec![]]);
        let mut peer =
            Protocol::new(MAINNET, role, Some(vec![7; garbage]), decoys, &socket, &socket).unwrap();
        for _ in 0..messages {
            let mut packets = std::iter::repeat_with(|| peer.read().unwrap());
            let packet = packets.find(|packet| packet.packet_type() == bip324::PacketType::Genuine).unwrap();
            peer.write(&Payload::decoy([0; 3])).unwrap();
            peer.write(&Payload::genuine(Vec::from_iter(packet.contents().iter().rev().copied()))).unwrap();
        }
    })
}

#[test]
fn in_both_roles_we_talk_to_the_bip324_crate_past_three_rekeys() {
    let mut rng = Rng::new(1);
    let roles = [(Role::Initiator, bip324::Role::Responder), (Role::Responder, bip324::Role::Initiator)];
    for ((role, their_role), garbage) in roles.into_iter().flat_map(|roles| [(roles, 0), (roles, 4095)]) {
        let [ours, theirs] = sockets();
        let peer = peer(theirs, their_role, garbage, MESSAGES);
        let config =
            Config::mainnet().garbage(garbage).unwrap().decoys(if garbage > 0 { &[0, 99] } else { &[] });
        let (mut reader, mut writer) =
            io::handshake(role, &config, &rng.bytes(), BufReader::new(&ours), &ours).unwrap();
        for i in 0..MESSAGES {
            let contents = rng.vec(if i == 9 { 70_000 } else { i % 90 });
            if i % 5 == 0 {
                writer.send_decoy(&contents).unwrap();
            }
            writer.send(&contents).unwrap();
            assert!(reader.receive().unwrap().iter().eq(contents.iter().rev()), "message {i}");
        }
        peer.join().unwrap();
        assert_eq!(reader.receive().unwrap_err().kind(), ErrorKind::UnexpectedEof);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// One byte at a time, with interruptions and time-outs in between.
    Stalling(usize),
    Corrupting,
}

struct Faulty<'a>(&'a TcpStream, &'a Cell<Fault>);

impl Faulty<'_> {
    fn allowed(&self, length: usize) -> std::io::Result<usize> {
        let Fault::Stalling(calls) = self.1.get() else { return Ok(length) };
        self.1.set(Fault::Stalling(calls + 1));
        [Ok(1), Err(ErrorKind::Interrupted), Err(ErrorKind::TimedOut)][calls % 3].map_err(Into::into)
    }
}

impl Read for Faulty<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let allowed = self.allowed(buffer.len())?;
        let count = self.0.read(&mut buffer[..allowed])?;
        buffer[0] ^= u8::from(self.1.get() == Fault::Corrupting);
        Ok(count)
    }
}

impl Write for Faulty<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let allowed = self.allowed(bytes.len())?;
        self.0.write(&bytes[..allowed])
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_time_out_loses_nothing_and_a_changed_byte_ends_the_connection() {
    let ([ours, theirs], fault) = (sockets(), Cell::new(Fault::None));
    let peer = peer(theirs, bip324::Role::Responder, 0, 2);
    let (reader, writer) = (BufReader::new(Faulty(&ours, &fault)), Faulty(&ours, &fault));
    let (mut reader, mut writer) =
        io::handshake(Role::Initiator, &Config::mainnet(), &[1; 32], reader, writer).unwrap();

    fault.set(Fault::Stalling(0));
    assert_eq!(writer.send(b"stop").unwrap_err().kind(), ErrorKind::TimedOut);
    while let Err(error) = writer.flush() {
        assert_eq!(error.kind(), ErrorKind::TimedOut);
    }
    loop {
        match reader.receive() {
            Ok(contents) => break assert_eq!(contents, b"pots"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::TimedOut),
        }
    }

    fault.set(Fault::Corrupting);
    assert_eq!(writer.send(&vec![0; 1 << 24]).unwrap_err().kind(), ErrorKind::InvalidInput);
    writer.send(b"more").unwrap();
    peer.join().unwrap();
    for expected in [Error::Tampered, Error::Closed] {
        assert_eq!(reader.receive().unwrap_err().downcast::<Error>().unwrap(), expected);
    }
}

#[test]
fn after_a_v1_peer_the_reader_stands_at_its_17th_byte() {
    let v1 = [&MAINNET[..], b"version\0\0\0\0\0", b"the rest"].concat();
    let (mut reader, mut sent) = (&v1[..], Vec::new());
    let error =
        io::handshake(Role::Responder, &Config::mainnet(), &[1; 32], &mut reader, &mut sent).unwrap_err();
    assert_eq!((error.downcast().unwrap(), reader, sent), (Error::V1Peer, &b"the rest"[..], vec![]));
}

#[test]
fn a_stream_that_ends_in_the_handshake_is_an_error() {
    let result = io::handshake(Role::Initiator, &Config::mainnet(), &[1; 32], &[5; 70][..], Vec::new());
    assert_eq!(result.unwrap_err().kind(), ErrorKind::UnexpectedEof);
}
