//! Tokio's streams.

use fastk1_bip324::tokio::{Reader, Writer, handshake};
use fastk1_bip324::{Config, Role};
use std::task::{Context, Waker};
use tokio::io::{BufReader, DuplexStream, ReadHalf, WriteHalf};

type End = (Reader<BufReader<ReadHalf<DuplexStream>>>, Writer<WriteHalf<DuplexStream>>);

const CAPACITY: usize = 5000;

/// Runs a test on the two ends of a connection. Spawning shows that the futures are `Send`.
fn with_ends(test: impl AsyncFnOnce(End, End)) {
    let start = |role: Role, stream| {
        let (reader, writer) = tokio::io::split(stream);
        tokio::spawn(async move {
            handshake(role, &Config::mainnet(), &[role as u8; 32], BufReader::new(reader), writer)
                .await
                .unwrap()
        })
    };
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let (a, b) = tokio::io::duplex(CAPACITY);
        let (a, b) = (start(Role::Initiator, a), start(Role::Responder, b));
        test(a.await.unwrap(), b.await.unwrap()).await;
    });
}

/// Polls a future once, and cancels it.
fn cancel(future: impl Future) {
    assert!(std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())).is_pending());
}

#[test]
fn both_ends_talk_past_a_rekey_until_one_closes() {
    with_ends(async |mut a, mut b| {
        assert_eq!(a.0.session_id(), b.0.session_id());
        for i in 0..230 {
            a.1.send_decoy(&[0; 5]).await.unwrap();
            a.1.send(&vec![1; i]).await.unwrap();
            b.1.send(b.0.receive().await.unwrap()).await.unwrap();
            assert_eq!(a.0.receive().await.unwrap(), vec![1; i]);
        }
        drop(b);
        assert_eq!(a.0.receive().await.unwrap_err().kind(), std::io::ErrorKind::UnexpectedEof);
    });
}

#[test]
fn cancelling_a_call_in_the_middle_of_a_packet_loses_nothing() {
    with_ends(async |(_, mut writer), (mut reader, _)| {
        let contents = fastk1_testkit::Rng::new(1).vec(CAPACITY * 3 / 2);
        cancel(writer.send(&contents));
        cancel(reader.receive());
        writer.send(b"next").await.unwrap();
        assert_eq!(reader.receive().await.unwrap(), contents);
        assert_eq!(reader.receive().await.unwrap(), b"next");
    });
}
