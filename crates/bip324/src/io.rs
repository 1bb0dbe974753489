//! The transport on blocking streams.
//!
//! A fault of the protocol is an [`io::Error`] of the kind `InvalidData`, whose `downcast` gives an
//! [`Error`](crate::Error). The end of the stream is `UnexpectedEof`, even between packets, as BIP-324 has no
//! authenticated way to close.
//!
//! ```no_run
//! use fastk1_bip324::{Config, MessageType, Role, io};
//! use std::{io::BufReader, net::TcpStream};
//!
//! # fn ping(stream: TcpStream, fresh_random_bytes: [u8; 32]) -> Result<(), Box<dyn std::error::Error>> {
//! let (mut reader, mut writer) =
//!     io::handshake(Role::Initiator, &Config::mainnet(), &fresh_random_bytes, BufReader::new(&stream), &stream)?;
//! writer.send(&[MessageType::new("ping")?.as_bytes(), &[7; 8]].concat())?;
//! let (kind, payload) = MessageType::split(reader.receive()?)?;
//! # Ok(()) }
//! ```

use crate::outbox::Outbox;
use crate::{Assembler, Config, Handshake, PacketKind, Role};
use alloc::vec::Vec;
use std::io::{self, BufRead, Write};

/// Runs a [`Handshake`] on a stream's two halves. `entropy` must be 32 **fresh, secret** random bytes.
///
/// Both ends write before they read, so the stream must buffer the garbage and the decoys, as a TCP socket does. To go
/// on in v1 after [`V1Peer`](crate::Error::V1Peer), pass the reader by `&mut`.
pub fn handshake<R: BufRead, W: Write>(
    role: Role,
    config: &Config,
    entropy: &[u8; 32],
    mut reader: R,
    mut writer: W,
) -> io::Result<(Reader<R>, Writer<W>)> {
    let mut output = Vec::new();
    let (mut handshake, mut session) = (Handshake::new(role, config, entropy, &mut output), None);
    loop {
        writer.write_all(&core::mem::take(&mut output))?;
        writer.flush()?;
        match session {
            None => session = feed(&mut reader, |input| handshake.receive(input, &mut output))?,
            Some(session) => {
                let (session_id, (sender, receiver)) = (session.id(), session.split());
                let reader = Reader { stream: reader, assembler: Assembler::new(receiver), session_id };
                return Ok((reader, Writer { stream: writer, outbox: Outbox::new(sender) }));
            }
        }
    }
}

/// Waits for bytes, offers them, and consumes those that were taken.
fn feed<T>(
    stream: &mut impl BufRead,
    take: impl FnOnce(&mut &[u8]) -> Result<T, crate::Error>,
) -> io::Result<T> {
    loop {
        let (taken, result) = match stream.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            bytes => offer(bytes?, take),
        };
        stream.consume(taken);
        return result;
    }
}

/// Offers what a stream has read, and says how much was taken.
pub(crate) fn offer<T>(
    bytes: &[u8],
    take: impl FnOnce(&mut &[u8]) -> Result<T, crate::Error>,
) -> (usize, io::Result<T>) {
    if bytes.is_empty() {
        return (0, Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the peer closed the connection")));
    }
    let mut rest = bytes;
    let result = take(&mut rest);
    (bytes.len() - rest.len(), result.map_err(Into::into))
}

/// The receiving half of a connection.
#[derive(Debug)]
pub struct Reader<R> {
    stream: R,
    assembler: Assembler,
    session_id: [u8; 32],
}

impl<R: BufRead> Reader<R> {
    /// The next genuine packet's contents. After a time-out it can be called again, and nothing is lost. After a
    /// fault of the protocol it always fails.
    pub fn receive(&mut self) -> io::Result<&[u8]> {
        self.assembler.receiver.awaited_rest()?;
        while !feed(&mut self.stream, |input| Ok(self.assembler.receive(input)?.is_some()))? {}
        Ok(self.assembler.contents())
    }

    /// [`Session::id`](crate::Session::id).
    pub fn session_id(&self) -> [u8; 32] {
        self.session_id
    }
}

/// The sending half of a connection.
#[derive(Debug)]
pub struct Writer<W> {
    stream: W,
    outbox: Outbox,
}

impl<W: Write> Writer<W> {
    /// Sends a packet. Contents that are too long are refused as `InvalidInput`. After any other error the packet
    /// stays queued: to try again call [`flush`](Self::flush), as a second `send` would send it twice.
    pub fn send(&mut self, contents: &[u8]) -> io::Result<()> {
        self.outbox.push(contents, PacketKind::Genuine)?;
        self.flush()
    }

    /// [`send`](Self::send), for a packet that the peer will skip.
    pub fn send_decoy(&mut self, contents: &[u8]) -> io::Result<()> {
        self.outbox.push(contents, PacketKind::Decoy)?;
        self.flush()
    }

    /// Writes what is queued, and flushes the stream.
    pub fn flush(&mut self) -> io::Result<()> {
        while let Some(bytes) = self.outbox.pending() {
            let result = self.stream.write(bytes);
            self.outbox.advance(result)?;
        }
        self.stream.flush()
    }
}
