//! Indexing from a node.

use crate::chain::{assert_says, found, grow, payments};
use crate::mock_node::{Mishap, MockNode};
use crate::place::{Place, dropped};
use fastk1_index::{Change, Error, Network, Node, Writer};
use std::path::Path;
use std::time::Duration;
use tempfile::tempdir;

fn update(node: &Node, path: &Path, from: Option<u32>, to: Option<u32>) -> Result<Change, Error> {
    let mut total = Change::default();
    node.update(&mut Writer::open(path, Some(Network::Regtest), None)?, from, to, |change| total += change)?;
    Ok(total)
}

#[test]
fn an_index_follows_growth_and_reorganisations() {
    let (folder, old) = (tempdir().unwrap(), grow(vec![], 0, 9));
    let (path, mock) = (folder.path(), MockNode::start(old.clone()));
    let node = Node::new(&format!("{}/rest/", mock.address)).unwrap();
    assert_eq!(node.chain().unwrap(), (Network::Regtest, 1008));
    assert_eq!(update(&node, path, Some(1000), Some(1003)).unwrap().added(), 4);
    assert_eq!(update(&node, path, None, None).unwrap().added(), 5);
    assert_eq!(found(path), payments(&old));

    mock.script().requests = 0;
    assert_eq!(update(&node, path, Some(1000), None).unwrap().added(), 0);
    assert_eq!(mock.script().requests, 2);

    // A node that is behind drops nothing.
    mock.script().chain.truncate(5);
    assert_says(update(&node, path, None, None), "behind the index, at height 1004");
    assert_eq!(found(path), payments(&old));
    let new = grow(old[..3].to_vec(), 1, 4);
    mock.script().chain = new.clone();
    assert_eq!(update(&node, path, None, None).unwrap().dropped(), 6);
    assert_eq!(found(path), payments(&new));
}

#[test]
fn a_reorganisation_during_a_pass_never_mixes_two_chains() {
    let (folder, old) = (tempdir().unwrap(), grow(vec![], 0, 6));
    let (mock, new) = (MockNode::start(old.clone()), grow(old[..2].to_vec(), 1, 5));
    mock.script().fork = Some(("blockhashbyheight/1003.hex".into(), new.clone()));
    update(&Node::new(&mock.address).unwrap(), folder.path(), Some(1000), None).unwrap();
    assert_eq!(found(folder.path()), payments(&new));
}

#[test]
fn a_node_without_spenttxouts_is_read_through_its_json() {
    let (folder, chain) = (tempdir().unwrap(), grow(vec![], 0, 3));
    let mock = MockNode::start(chain.clone());
    mock.script().lacking.push("spenttxouts".into());
    update(&Node::new(&mock.address).unwrap(), folder.path(), Some(1000), None).unwrap();
    assert_eq!(found(folder.path()), payments(&chain));
}

#[test]
fn each_mishap_is_retried_until_the_retries_run_out() {
    let mock = MockNode::start(grow(vec![], 0, 1));
    let node = |retries| Node::new(&mock.address).unwrap().with_retries(retries);
    for mishap in [Mishap::WarmingUp, Mishap::HangUp, Mishap::HalfABody] {
        mock.script().mishaps.push_back(mishap);
        assert_eq!(node(1).chain().unwrap().1, 1000);
    }
    assert_eq!(mock.script().requests, 6);
    mock.script().mishaps.extend([Mishap::WarmingUp, Mishap::WarmingUp]);
    let words = "/rest/chaininfo.json, after 1 retries: status 503: Service temporarily unavailable: Verifying blocks";
    assert_says(node(1).chain(), words);
    mock.script().mishaps.extend([Mishap::Silence, Mishap::Silence]);
    assert_says(node(1).with_timeout(Duration::from_millis(200)).chain(), "after 1 retries: timeout");
}

#[test]
fn a_refusal_is_reported_and_the_blocks_before_it_are_kept() {
    let (folder, chain) = (tempdir().unwrap(), grow(vec![], 0, 4));
    let (path, mock) = (folder.path(), MockNode::start(chain.clone()));
    let node = Node::new(&mock.address).unwrap();
    assert_says(update(&node, path, Some(1000), Some(1004)), "ends at height 1003");
    mock.script().lacking.push(format!("block/{}", chain[3].hash()));
    assert_says(update(&node, path, Some(1000), None), "status 404: not available");
    assert_eq!(found(path), payments(&chain[..3]));

    let other = tempdir().unwrap();
    let mut mainnet = Writer::open(other.path(), None, None).unwrap();
    assert_says(node.update(&mut mainnet, None, None, drop), "the node is on regtest, and the index on main");
    for address in ["", "node:8332", &mock.address.replace("http", "https")] {
        assert_says(Node::new(address), "http://HOST:PORT");
    }
}

#[test]
fn a_roll_back_without_a_new_block_drops_its_payments_until_they_return() {
    let chain = grow(vec![], 0, 6);
    for name in ["index", "index.parquet"] {
        let (place, mock) = (Place::new(name), MockNode::start(chain.clone()));
        let node = Node::new(&mock.address).unwrap();
        update(&node, &place.index, Some(1000), None).unwrap();
        place.scan().unwrap();

        // A node that is connecting its blocks again has them too.
        mock.script().chain.truncate(3);
        mock.script().stale = chain.clone();
        mock.script().headers_ahead = 3;
        assert_says(update(&node, &place.index, None, None), "still syncing");
        assert_eq!(found(&place.index), payments(&chain));

        mock.script().headers_ahead = 0;
        let change = update(&node, &place.index, None, None).unwrap();
        assert_eq!(change.to_string(), "no new block, blocks dropped by a reorganisation: 3");
        assert_eq!(found(&place.index), payments(&chain[..3]));
        assert_eq!(place.scan().unwrap().dropped(), 5);

        mock.script().chain = chain.clone();
        update(&node, &place.index, None, None).unwrap();
        place.scan().unwrap();
        let upper = payments(&chain[3..]);
        assert_eq!(place.lines(), [payments(&chain), dropped(upper.clone()), upper].concat());
    }
}

#[test]
fn a_node_that_is_syncing_is_indexed_but_is_an_error_without_a_last_height() {
    let chain = grow(vec![], 0, 3);
    for (headers_ahead, is_in_initial_download) in [(0, true), (7, false)] {
        let (folder, mock) = (tempdir().unwrap(), MockNode::start(chain.clone()));
        mock.script().headers_ahead = headers_ahead;
        mock.script().is_in_initial_download = is_in_initial_download;
        let node = Node::new(&mock.address).unwrap();
        update(&node, folder.path(), Some(1000), Some(1000)).unwrap();
        let error = update(&node, folder.path(), None, None).unwrap_err();
        assert!(
            error.is_transient() && error.to_string().contains("still syncing, at height 1002"),
            "{error}"
        );
        assert_eq!(found(folder.path()), payments(&chain));
    }
}

#[test]
fn a_chain_that_shrinks_between_two_requests_is_followed() {
    let chain = grow(vec![], 0, 6);
    for after in ["chaininfo.json", "blockhashbyheight/1003.hex"] {
        let (folder, mock) = (tempdir().unwrap(), MockNode::start(chain.clone()));
        mock.script().fork = Some((after.into(), chain[..3].into()));
        update(&Node::new(&mock.address).unwrap(), folder.path(), Some(1000), None).unwrap();
        assert_eq!(found(folder.path()), payments(&chain[..3]));
    }
}

#[test]
fn an_empty_or_cut_reply_to_any_request_is_asked_for_again() {
    let chain = grow(vec![], 0, 1);
    // The chain, a hash, the spent outputs, and the block raw or in JSON.
    for (request, lacking) in [(0, "none"), (1, "none"), (2, "none"), (3, "none"), (3, "spenttxouts")] {
        for (halves, retries) in [(0, 0), (1, 0), (1, 1)] {
            let (folder, mock) = (tempdir().unwrap(), MockNode::start(chain.clone()));
            mock.script().lacking.push(lacking.into());
            mock.script()
                .mishaps
                .extend((0..request).map(|_| Mishap::Nothing).chain([Mishap::Halves(halves)]));
            let node = Node::new(&mock.address).unwrap().with_retries(retries);
            let outcome =
                update(&node, folder.path(), Some(1000), None).map_err(|error| error.is_transient());
            assert_eq!(outcome.map(|change| change.added()), if retries == 0 { Err(true) } else { Ok(1) });
        }
    }
}

#[test]
fn a_refusal_without_text_names_cores_option() {
    let mock = MockNode::start(grow(vec![], 0, 1));
    for (status, option) in [(403, "-rpcallowip"), (404, "-rest")] {
        mock.script().mishaps.push_back(Mishap::Bare(status));
        assert_says(Node::new(&mock.address).unwrap().chain(), option);
    }
}
