//! A server on loopback that answers as Bitcoin Core's REST interface does.

use crate::chain::Mined;
use serde_json::json;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

pub enum Mishap {
    WarmingUp,
    HangUp,
    HalfABody,
    Silence,
    /// A reply that claims to be whole, but has only this many halves of its body.
    Halves(usize),
    /// A status without any text.
    Bare(u16),
    Nothing,
}

#[derive(Default)]
pub struct Script {
    pub chain: Vec<Mined>,
    /// The chain that takes over once this path has been asked for.
    pub fork: Option<(String, Vec<Mined>)>,
    /// What happens to the next requests.
    pub mishaps: VecDeque<Mishap>,
    /// Paths that start so are not found.
    pub lacking: Vec<String>,
    pub requests: usize,
    /// The blocks that it has outside its chain.
    pub stale: Vec<Mined>,
    /// How many more headers than blocks it has.
    pub headers_ahead: u32,
    pub is_in_initial_download: bool,
    silent: Vec<TcpStream>,
}

pub struct MockNode {
    pub address: String,
    script: Arc<Mutex<Script>>,
}

impl MockNode {
    /// Serves until the test binary ends.
    pub fn start(chain: Vec<Mined>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let script = Arc::new(Mutex::new(Script { chain, ..Script::default() }));
        let node = MockNode {
            address: format!("http://{}", listener.local_addr().unwrap()),
            script: script.clone(),
        };
        thread::spawn(move || {
            listener.incoming().for_each(|stream| script.lock().unwrap().serve(stream.unwrap()))
        });
        node
    }

    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap()
    }
}

impl Script {
    fn serve(&mut self, mut stream: TcpStream) {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)?.strip_prefix("/rest/")) else {
            return;
        };
        self.requests += 1;
        let (status, body) = self.answer(path).map_or((404, b"not available\r\n".into()), |body| (200, body));
        let (status, body, halves) = match self.mishaps.pop_front() {
            None | Some(Mishap::Nothing) => (status, body, 2),
            Some(Mishap::WarmingUp) => {
                (503, b"Service temporarily unavailable: Verifying blocks\r\n".into(), 2)
            }
            Some(Mishap::HalfABody) => (status, body, 1),
            Some(Mishap::Halves(halves)) => (status, body[..body.len() * halves / 2].into(), 2),
            Some(Mishap::Bare(status)) => (status, Vec::new(), 2),
            Some(Mishap::HangUp) => return,
            Some(Mishap::Silence) => return self.silent.push(stream),
        };
        let head =
            format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
        let _ = stream.write_all(&[head.as_bytes(), &body[..body.len() * halves / 2]].concat());
        if let Some((_, chain)) = self.fork.take_if(|fork| fork.0 == path) {
            self.stale = std::mem::replace(&mut self.chain, chain);
        }
    }

    fn answer(&self, path: &str) -> Option<Vec<u8>> {
        if self.lacking.iter().any(|start| path.starts_with(start)) {
            return None;
        }
        let block = |hash| self.chain.iter().chain(&self.stale).find(|block| block.hash() == hash);
        Some(match Vec::from_iter(path.split(['/', '.']))[..] {
            ["chaininfo", "json"] => {
                let tip = self.chain.last()?.height;
                let info = json!({"chain": "regtest", "blocks": tip, "headers": tip + self.headers_ahead,
                    "initialblockdownload": self.is_in_initial_download});
                info.to_string().into()
            }
            ["blockhashbyheight", height, "hex"] => {
                (self.chain.iter().find(|block| block.height.to_string() == height)?.hash() + "\n").into()
            }
            ["block", hash, "bin"] => block(hash)?.raw.clone(),
            ["block", hash, "json"] => block(hash)?.json().to_string().into(),
            ["spenttxouts", hash, "bin"] => block(hash)?.spent(),
            _ => return None,
        })
    }
}
