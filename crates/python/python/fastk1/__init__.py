"""Fast secp256k1: keys, ECDSA, Schnorr, wallets, MuSig2 and silent payments."""

from ._native import Error, PublicKey, RowError, SecretKey, XOnlyPublicKey, __version__, public_key_batch

# The native module has just registered these, but for `silent_payments`.
# isort: split
from . import ecdsa, musig2, schnorr, silent_payments, wallet

__all__ = [
    "Error",
    "PublicKey",
    "RowError",
    "SecretKey",
    "XOnlyPublicKey",
    "__version__",
    "ecdsa",
    "musig2",
    "public_key_batch",
    "schnorr",
    "silent_payments",
    "wallet",
]
