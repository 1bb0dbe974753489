//! No secret type can be copied or displayed.
//!
//! Each refusal stands beside a twin that differs in one token and compiles, so a wrong path cannot pass for a
//! refusal. Stable rustdoc ignores the error codes; the audit sets `RUSTC_BOOTSTRAP`, which makes it check them.

macro_rules! secret_types {
    ($($feature:literal, $module:ident: $type:ty;)*) => {$(
        #[cfg(all(doctest, feature = $feature))]
        #[doc = concat!(
            "```compile_fail,E0382\n",
            "fn keep(secret: ", stringify!($type), ") { let _other = secret; drop(secret); }\n",
            "```\n```\n",
            "fn keep(secret: ", stringify!($type), ") { let _other = &secret; drop(secret); }\n",
            "```\n```compile_fail,E0277\n",
            "fn show(secret: ", stringify!($type), ") { println!(\"{secret}\"); }\n",
            "```\n```compile_fail,E0277\n",
            "fn show(secret: ", stringify!($type), ") { println!(\"{secret:x}\"); }\n",
            "```\n```\n",
            "fn show(secret: ", stringify!($type), ") { println!(\"{secret:?}\"); }\n",
            "```",
        )]
        mod $module {}
    )*};
}

secret_types! {
    "hash", sha256: fastk1_hash::Sha256;
    "hash", hmac: fastk1_hash::HmacSha256;
    "hash", drbg: fastk1_hash::HmacDrbg;
    "ct", blinding: fastk1_ct::Blinding;
    "keys", secret_key: fastk1_keys::SecretKey;
    "keys", secret_bytes: fastk1_keys::SecretBytes<32>;
    "keys", keypair: fastk1_keys::Keypair;
    "ecdsa", ecdsa_key: fastk1_ecdsa::SigningKey;
    "ecdsa", sign_options: fastk1_ecdsa::SignOptions;
    "schnorr", schnorr_key: fastk1_schnorr::SigningKey;
    "bip352", scanner: fastk1_bip352::Scanner;
}
