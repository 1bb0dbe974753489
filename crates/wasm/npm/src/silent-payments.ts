// Receiving silent payments (BIP-352), in a module of its own.

import * as check from "./check.js";
import { Fastk1Error } from "./error.js";
import { ABSENT, type Field, Module, readNumber, textOf, writeNumber } from "./module.js";
import { HEX } from "./silent-payments.wasm.js";

/** What finds a wallet's payments, and is not enough to spend them. */
export interface Wallet {
  readonly scanSecretKey: Uint8Array;
  readonly spendPublicKey: Uint8Array;
  /**
   * The labels to look for, besides 0, which is change. A payment to a label that is left out is not found, and
   * hides the later payments of its transaction.
   */
  readonly labels?: readonly number[] | undefined;
}

/** The testnets and signet have the same addresses. */
export type Network = "mainnet" | "testnet" | "regtest" | "testnet4" | "signet";

/** One input of a transaction, with the output that it spends. */
export interface Input {
  /** As it is serialised: the txid, in the reverse of its displayed order, then the little-endian index. */
  readonly outpoint: Uint8Array;
  readonly scriptSig: Uint8Array;
  /** The witness stack, bottom first. */
  readonly witness: readonly Uint8Array[];
  readonly prevoutScript: Uint8Array;
}

/** One transaction to scan. */
export interface Row {
  /** From {@link transactionTweak}, or from an index. */
  readonly tweak: Uint8Array;
  /** The x-only key of **every** Taproot output, spent or dust. */
  readonly outputs: readonly Uint8Array[];
}

/** An output that the wallet can spend. */
export interface Payment {
  /** The transaction's index among the rows. */
  row: number;
  /** The output's index in its row, which need not be its `vout`. */
  outputIndex: number;
  outputKey: Uint8Array;
  /** `null` for the address without a label. */
  label: number | null;
  /** `keys.addSecretTweak(spendSecretKey, tweak)` signs for the output. Keep it private. */
  tweak: Uint8Array;
}

const NETWORKS: readonly Network[] = ["mainnet", "testnet", "regtest", "testnet4", "signet"];
const MAX_LABELS = 1_000_000;

const scanner = new Module(HEX);

/** The wallet's address. A label must be among the wallet's, or be 0, which is for its own change only. */
export function address(wallet: Wallet, network: Network, label?: number): string {
  if (!NETWORKS.includes(network)) throw new TypeError(`network must be one of ${NETWORKS.join(", ")}`);
  const request = [...walletKeys(wallet), NETWORKS.indexOf(network)];
  if (label !== undefined && check.integer("label", label) !== 0 && !labels(wallet).includes(label)) {
    throw new TypeError("label must be in wallet.labels, or a scan would miss its payments");
  }
  return textOf(scanner.call("silent.address", [...request, label ?? ABSENT])[0]);
}

/** The tweak of a transaction with **all** these inputs, or `null` if it can hold no silent payment. */
export function transactionTweak(inputs: readonly Input[]): Uint8Array | null {
  const fields = check.list("inputs", inputs, (input, name): Field[] => {
    const witness = check.list(`${name}.witness`, check.record(name, input).witness, (item, name) =>
      check.bytes(name, item),
    );
    return [
      check.bytes(`${name}.outpoint`, input.outpoint, 36),
      check.bytes(`${name}.scriptSig`, input.scriptSig),
      check.bytes(`${name}.prevoutScript`, input.prevoutScript),
      witness.length,
      ...witness,
    ];
  });
  const [tweak] = scanner.call("silent.tweak", fields.flat());
  return tweak.length > 0 ? tweak : null;
}

/** Every payment in the rows, in their order. Each call computes the labels again, so pass many rows at once. */
export function scan(wallet: Wallet, rows: readonly Row[]): Payment[] {
  const [keys, numbers] = [walletKeys(wallet), labels(wallet)];
  const packedLabels = new Uint8Array(4 * numbers.length);
  for (const [index, label] of numbers.entries()) writeNumber(packedLabels, 4 * index, label);
  const reply = scanner.call("silent.scan", [...keys, packedLabels, ...check.list("rows", rows, rowFields).flat()]);

  return Array.from({ length: reply.length / 5 }, (_, index) => {
    const [row, outputIndex, outputKey, label, tweak] = reply.slice(5 * index, 5 * index + 5);
    return {
      row: readNumber(row),
      outputIndex: readNumber(outputIndex),
      outputKey,
      label: label.length > 0 ? readNumber(label) : null,
      tweak,
    };
  });
}

function walletKeys(wallet: Wallet): Uint8Array[] {
  return [
    check.secretKey(check.record("wallet", wallet).scanSecretKey, "wallet.scanSecretKey"),
    check.publicKey(wallet.spendPublicKey, "wallet.spendPublicKey"),
  ];
}

function labels({ labels = [] }: Wallet): number[] {
  if (Array.isArray(labels) && labels.length > MAX_LABELS) {
    throw new Fastk1Error("TOO_LARGE", `a wallet has at most ${MAX_LABELS} labels, not ${labels.length}`);
  }
  return check.list("wallet.labels", labels, (label, name) => check.integer(name, label));
}

function rowFields(row: Row, name: string): Uint8Array[] {
  const tweak = check.publicKey(check.record(name, row).tweak, `${name}.tweak`);
  const outputs = check.list(`${name}.outputs`, row.outputs, (output, name) => check.bytes(name, output, 32));
  const packed = new Uint8Array(32 * outputs.length);
  for (const [index, output] of outputs.entries()) packed.set(output, 32 * index);
  return [tweak, packed];
}
