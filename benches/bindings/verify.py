"""The two sides of the benchmark row `python_verify`: one ECDSA call from Python.

For each input line, `ours` or `peer`, it verifies 1,024 signatures with fastk1 or with coincurve, and prints
how many were valid. Both start from a parsed key, a digest and DER.
"""

import hashlib
import sys

import coincurve

from fastk1 import PublicKey, ecdsa

COUNT = 1024


def main() -> None:
    ours: list[tuple[PublicKey, bytes, bytes]] = []
    peers: list[tuple[coincurve.PublicKey, bytes, bytes]] = []
    for i in range(COUNT):
        signer = coincurve.PrivateKey(hashlib.sha256(b"key %d" % i).digest())
        digest = hashlib.sha256(b"message %d" % i).digest()
        der = signer.sign(digest, hasher=None)
        ours.append((PublicKey(signer.public_key.format()), digest, der))
        peers.append((signer.public_key, digest, der))

    sides = {
        "ours": lambda: sum(ecdsa.verify(key, digest, der) for key, digest, der in ours),
        "peer": lambda: sum(key.verify(der, digest, None) for key, digest, der in peers),
    }
    for line in sys.stdin:
        print(sides[line.strip()](), flush=True)


if __name__ == "__main__":
    main()
