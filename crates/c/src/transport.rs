//! BIP-324, Bitcoin's encrypted transport. The caller moves the bytes, and gives the handshake a deadline.

use crate::boundary::{Failure, Result, lock, status::FASTK1_ERROR_V1_PEER};
use crate::random;
use fastk1_bip324::{Assembler, Config, Error, HEADER_LEN, Handshake, MAX_CONTENTS_LEN};
use fastk1_bip324::{PacketKind, Role, Sender, TAG_LEN};
use std::sync::Mutex;

/// The end that connected.
pub const FASTK1_ROLE_INITIATOR: u32 = 1;
/// The end that accepted.
pub const FASTK1_ROLE_RESPONDER: u32 = 2;

type Transport = Mutex<Connection>;

struct Connection {
    handshake: Handshake,
    /// Boxed, so that the ciphers stay in one place until they are wiped.
    open: Option<Box<Open>>,
}

struct Open {
    id: [u8; 32],
    sender: Sender,
    assembler: Assembler,
}

fn failure(error: Error) -> Failure {
    match error {
        Error::V1Peer => Failure::new(FASTK1_ERROR_V1_PEER, error),
        Error::Tampered => Failure::verify(error),
        Error::Closed => Failure::state(error),
        _ => error.into(),
    }
}

fn when_open<T>(transport: &Transport, step: impl FnOnce(&mut Open) -> Result<T>) -> Result<T> {
    step(lock(transport)?.open.as_mut().ok_or_else(|| Failure::state("the handshake is not complete"))?)
}

fn seal(transport: &Transport, contents: &[u8], kind: PacketKind) -> Result<Vec<u8>> {
    if contents.len() > MAX_CONTENTS_LEN {
        return Err(Failure::argument(Error::PacketTooLong {
            length: contents.len(),
            limit: MAX_CONTENTS_LEN,
        }));
    }
    let mut packet = [&[0; HEADER_LEN], contents, &[0; TAG_LEN]].concat();
    when_open(transport, |open| open.sender.seal_with(&mut packet, kind, &[]).map_err(failure))?;
    Ok(packet)
}

handle!(
    /// One end of a BIP-324 connection. It hides the traffic, but does not authenticate the peer.
    Transport,
    fastk1_transport_free
);

export!(
    /// Starts a handshake in a `FASTK1_ROLE_`, and gives the bytes to send first, which may be none. `magic` is the
    /// network's four bytes: f9 be b4 d9 for Bitcoin.
    #[outputs(transport, to_send)]
    fn fastk1_transport_new(role: u32, magic: &[u8; 4]) -> Result<(Box<Transport>, Vec<u8>)> {
        let role = match role {
            FASTK1_ROLE_INITIATOR => Role::Initiator,
            FASTK1_ROLE_RESPONDER => Role::Responder,
            _ => return Err(Failure::argument("role: it is not a FASTK1_ROLE_ constant")),
        };
        let mut to_send = Vec::new();
        let handshake = Handshake::new(role, &Config::new(*magic), &*random::fresh()?, &mut to_send);
        Ok((Box::new(Mutex::new(Connection { handshake, open: None })), to_send))
    }

    /// Takes received bytes, split anywhere, and gives the bytes to send in reply, even as it completes. Until then
    /// it takes them all; those that it leaves belong to packets. After `FASTK1_ERROR_V1_PEER` nothing has been
    /// sent, and the caller may go on in v1 from the first byte that it received.
    #[outputs(taken, to_send, is_complete)]
    fn fastk1_transport_handshake(transport: &Transport, received: &[u8]) -> Result<(u64, Vec<u8>, bool)> {
        let (mut connection, mut rest, mut to_send) = (lock(transport)?, received, Vec::new());
        if let Some(session) = connection.handshake.receive(&mut rest, &mut to_send).map_err(failure)? {
            let (id, (sender, receiver)) = (session.id(), session.split());
            connection.open = Some(Box::new(Open { id, sender, assembler: Assembler::new(receiver) }));
        }
        Ok(((received.len() - rest.len()) as u64, to_send, connection.open.is_some()))
    }

    /// Gives the session's id. If both ends find theirs equal, by some other channel, nobody is in the middle.
    #[outputs(id)]
    fn fastk1_transport_session_id(transport: &Transport) -> Result<[u8; 32]> {
        when_open(transport, |open| Ok(open.id))
    }

    /// Encrypts contents of up to 16,777,215 bytes. Every packet must be sent, in the order of the calls.
    #[outputs(packet)]
    fn fastk1_transport_encrypt(transport: &Transport, contents: &[u8]) -> Result<Vec<u8>> {
        seal(transport, contents, PacketKind::Genuine)
    }

    /// Encrypts a packet that the peer will skip. It must be sent in its turn like any other.
    #[outputs(packet)]
    fn fastk1_transport_encrypt_decoy(transport: &Transport, contents: &[u8]) -> Result<Vec<u8>> {
        seal(transport, contents, PacketKind::Decoy)
    }

    /// Takes received bytes, split anywhere, until they complete a packet that is no decoy. Call it again with those
    /// that it leaves. Contents over 4,000,013 bytes are refused. Once it has refused a packet, it refuses all.
    #[outputs(taken, contents, is_complete)]
    fn fastk1_transport_decrypt(transport: &Transport, received: &[u8]) -> Result<(u64, Vec<u8>, bool)> {
        when_open(transport, |open| {
            let mut rest = received;
            let contents = open.assembler.receive(&mut rest).map_err(failure)?;
            Ok((
                (received.len() - rest.len()) as u64,
                contents.unwrap_or_default().into(),
                contents.is_some(),
            ))
        })
    }
);
