import inspect
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import FIXTURES, LINES, SEGMENT, WALLET, lines
from pyarrow import parquet

from fastk1 import RowError, spark
from fastk1.silent_payments import Row, Scanner


@pytest.fixture(scope="module")
def opencl():
    # The library is not asked, so that a fault in its loading of the runtime fails instead of skipping.
    if not any(Path("/etc/OpenCL/vendors").glob("*")):
        pytest.skip("for lack of an OpenCL runtime: `apt-get install pocl-opencl-icd`")
    return Scanner(*WALLET, backend="opencl")


def test_opencl_gives_the_cpus_results(opencl):
    assert opencl.backend == "opencl"
    for result in (opencl.scan_arrow(parquet.read_table(SEGMENT)), opencl.scan_index(FIXTURES / "v1/index")):
        assert (lines(result), result.backends) == (LINES, {"opencl"})
    frigate = parquet.read_table(FIXTURES / "v1/frigate.parquet")
    candidates = Scanner(*WALLET, backend="cpu").scan_arrow(frigate).payments
    assert opencl.scan_arrow(frigate).payments == candidates != []


def test_opencl_names_a_tweak_that_is_no_point(opencl):
    good = Row(bytes(32), 1, WALLET[1].to_bytes(), [bytes(32)])
    with pytest.raises(RowError, match="row 2: tweak_key: .* not on the curve"):
        opencl.scan([good, good._replace(tweak_key=b"\x02" + bytes(32))])


def test_the_cpu_is_the_default():
    for call in (Scanner, spark.scan_index, spark.scan_frame):
        assert inspect.signature(call).parameters["backend"].default == "cpu"
    assert Scanner(*WALLET).backend == "cpu"


def test_without_a_device_auto_is_the_cpu_and_the_others_are_errors(tmp_path):
    program = """
from fastk1 import SecretKey, silent_payments
key = SecretKey.generate()
for backend in ("auto", "cuda", "opencl", "hip"):
    try:
        print(silent_payments.Scanner(key, key.public_key(), backend=backend).backend)
    except RuntimeError as error:
        print(backend in str(error).lower())
"""
    hidden = {"OCL_ICD_VENDORS": str(tmp_path), "CUDA_VISIBLE_DEVICES": "-1", "HIP_VISIBLE_DEVICES": "-1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=os.environ | hidden, text=True)
    assert printed.split() == ["cpu", "True", "True", "True"]
