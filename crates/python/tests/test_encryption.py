"""The scan key goes only to a cluster that encrypts it. These tests need no Spark."""

from types import SimpleNamespace

import pytest
from conftest import FIXTURES, LINES, WALLET, Worker, lines

from fastk1 import Error
from fastk1.spark import scan_frame, scan_index

INDEX = FIXTURES / "v1/index"
DISK, SECRET, AES = "io.encryption.enabled", "authenticate", "network.crypto.enabled"


def session(master, *switches):
    return Worker(settings={"spark.master": master} | {f"spark.{name}": "True" for name in switches})


@pytest.mark.parametrize("master", ["spark://localhost:7077", "yarn", "local-cluster[2,1,1024]"])
@pytest.mark.parametrize("missing", [DISK, SECRET, AES])
def test_a_cluster_without_encryption_gets_no_task_unless_the_caller_allows_it(master, missing):
    spark = session(master, *{DISK, SECRET, AES} - {missing})
    words = f"start Spark with spark.{missing}=true, or give allow_unencrypted=True"
    with pytest.raises(Error, match=words):
        scan_index(spark, INDEX, *WALLET)
    with pytest.raises(Error, match=words):
        scan_frame(SimpleNamespace(sparkSession=spark), *WALLET)
    assert spark.files is None
    assert lines(scan_index(spark, INDEX, *WALLET, allow_unencrypted=True)) == LINES


@pytest.mark.parametrize(
    "settings",
    [
        ["local"],
        ["local[*]"],
        ["yarn", DISK, SECRET, AES],
        ["yarn", DISK, SECRET, "authenticate.enableSaslEncryption"],
        ["yarn", DISK, "ssl.rpc.enabled"],
    ],
)
def test_one_process_or_any_of_sparks_ciphers_will_do(settings):
    assert lines(scan_index(session(*settings), INDEX, *WALLET)) == LINES


def test_a_session_whose_settings_cannot_be_read_is_refused():
    with pytest.raises(Error, match="cannot tell whether"):
        scan_frame(SimpleNamespace(sparkSession=object()), *WALLET)
