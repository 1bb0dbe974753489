"""BIP-352's sender on Python's integers, so that the tests' payments owe nothing to fastk1."""

import hashlib

P = 2**256 - 2**32 - 977
N = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
G = (
    0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
    0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
)


def add(a, b):
    if a is None:
        return b
    rise, run = (3 * a[0] ** 2, 2 * a[1]) if a == b else (b[1] - a[1], b[0] - a[0])
    slope = rise * pow(run, -1, P)
    x = (slope**2 - a[0] - b[0]) % P
    return x, (slope * (a[0] - x) - a[1]) % P


POWERS = [G]
for _ in range(255):
    POWERS.append(add(POWERS[-1], POWERS[-1]))


def times_g(k):
    total = None
    for i, power in enumerate(POWERS):
        if k % N >> i & 1:
            total = add(total, power)
    return total


def be(number, length=32):
    return number.to_bytes(length, "big")


def compressed(point):
    return bytes([2 + point[1] % 2]) + be(point[0])


def frigate(point):
    return be(point[0])[::-1] + be(point[1])[::-1]


def prefix(output):
    return int.from_bytes(output[:8], "big", signed=True)


def tagged(tag, message):
    return int.from_bytes(hashlib.sha256(2 * hashlib.sha256(tag.encode()).digest() + message).digest(), "big")


class Wallet:
    def __init__(self, name):
        self.scan, self.spend = tagged("scan", name), tagged("spend", name)

    def label(self, m):
        return 0 if m is None else tagged("BIP0352/Label", be(self.scan) + be(m, 4))

    def keys(self, labels):
        """The last three arguments of fastk1_payments."""
        return [be(self.scan), compressed(times_g(self.spend)), labels]

    def frigate_keys(self, labels):
        """The last three arguments of fastk1_scan."""
        label_keys = [frigate(times_g(self.label(m))) for m in labels]
        return [be(self.scan)[::-1], frigate(times_g(self.spend)), label_keys]

    def pay(self, secret, labels):
        """The payments of a transaction whose tweak is secret·G: each one's output, label and tweak."""
        shared = compressed(times_g(secret * self.scan))
        tweaks = [
            tagged("BIP0352/SharedSecret", shared + be(k, 4)) + self.label(m) for k, m in enumerate(labels)
        ]
        return [(be(times_g(self.spend + t)[0]), m, be(t % N)) for t, m in zip(tweaks, labels, strict=True)]
