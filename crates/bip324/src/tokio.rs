//! The transport on tokio's streams. Its calls and errors are those of [`io`](crate::io).

use crate::io::offer;
use crate::outbox::Outbox;
use crate::{Assembler, Config, Handshake, PacketKind, Role};
use alloc::vec::Vec;
use std::io;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncWrite, AsyncWriteExt};

/// [`io::handshake`](crate::io::handshake). `entropy` must be 32 **fresh, secret** random bytes. If it is cancelled,
/// close the stream.
pub async fn handshake<R: AsyncBufRead + Unpin, W: AsyncWrite + Unpin>(
    role: Role,
    config: &Config,
    entropy: &[u8; 32],
    mut reader: R,
    mut writer: W,
) -> io::Result<(Reader<R>, Writer<W>)> {
    let mut output = Vec::new();
    let (mut handshake, mut session) = (Handshake::new(role, config, entropy, &mut output), None);
    loop {
        writer.write_all(&core::mem::take(&mut output)).await?;
        writer.flush().await?;
        match session {
            None => session = feed(&mut reader, |input| handshake.receive(input, &mut output)).await?,
            Some(session) => {
                let (session_id, (sender, receiver)) = (session.id(), session.split());
                let reader = Reader { stream: reader, assembler: Assembler::new(receiver), session_id };
                return Ok((reader, Writer { stream: writer, outbox: Outbox::new(sender) }));
            }
        }
    }
}

/// Waits for bytes, offers them, and consumes those that were taken.
async fn feed<T>(
    stream: &mut (impl AsyncBufRead + Unpin),
    take: impl FnOnce(&mut &[u8]) -> Result<T, crate::Error>,
) -> io::Result<T> {
    let (taken, result) = offer(stream.fill_buf().await?, take);
    stream.consume(taken);
    result
}

/// The receiving half of a connection.
#[derive(Debug)]
pub struct Reader<R> {
    stream: R,
    assembler: Assembler,
    session_id: [u8; 32],
}

impl<R: AsyncBufRead + Unpin> Reader<R> {
    /// The next genuine packet's contents. If it is cancelled, as in `select!`, nothing is lost. After a fault of the
    /// protocol it always fails.
    pub async fn receive(&mut self) -> io::Result<&[u8]> {
        self.assembler.receiver.awaited_rest()?;
        while !feed(&mut self.stream, |input| Ok(self.assembler.receive(input)?.is_some())).await? {}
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

impl<W: AsyncWrite + Unpin> Writer<W> {
    /// [`io::Writer::send`](crate::io::Writer::send). If it is cancelled after its first poll, the packet stays
    /// queued, and the next `send` or [`flush`](Self::flush) completes it.
    pub async fn send(&mut self, contents: &[u8]) -> io::Result<()> {
        self.outbox.push(contents, PacketKind::Genuine)?;
        self.flush().await
    }

    /// [`send`](Self::send), for a packet that the peer will skip.
    pub async fn send_decoy(&mut self, contents: &[u8]) -> io::Result<()> {
        self.outbox.push(contents, PacketKind::Decoy)?;
        self.flush().await
    }

    /// Writes what is queued, and flushes the stream. If it is cancelled, nothing is lost.
    pub async fn flush(&mut self) -> io::Result<()> {
        while let Some(bytes) = self.outbox.pending() {
            let result = self.stream.write(bytes).await;
            self.outbox.advance(result)?;
        }
        self.stream.flush().await
    }
}
