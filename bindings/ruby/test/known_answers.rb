# frozen_string_literal: true

require 'fastk1'

ANSWERS = File.read(ENV.fetch('KNOWN_ANSWERS'), encoding: 'UTF-8').scan(/^(\w+) = (.*)$/).to_h
def text(name) = ANSWERS.fetch(name)
def bytes(name) = [text(name)].pack('H*')
def same(found, expected) = found == expected || abort("found #{found.inspect}, expected #{expected.inspect}")

def failure(type = Fastk1::Error)
  yield
  abort 'it did not fail'
rescue type => e
  e
end

signature = Fastk1.ecdsa_sign(bytes('secret_key'), bytes('digest'))
same Fastk1.ecdsa_from_der(Fastk1.ecdsa_to_der(signature)), bytes('ecdsa_signature')
Fastk1.ecdsa_verify(bytes('public_key'), bytes('digest'), signature)
signature = Fastk1.schnorr_sign(bytes('secret_key'), bytes('message'), bytes('entropy'))
same signature, bytes('schnorr_signature')
Fastk1.schnorr_verify(bytes('x_only_key'), bytes('message'), signature)
same failure { Fastk1.schnorr_verify(bytes('x_only_key'), '', signature) }.code, Fastk1::ERROR_VERIFY

master = Fastk1.xpriv_from_seed(Fastk1.mnemonic_to_seed(text('mnemonic'), text('passphrase')))
same Fastk1.address_from_key('BTC', 'p2wpkh', master.derive(text('path')).to_xpub.public_key), text('address')

scanner = Fastk1.scanner_new(bytes('scan_secret_key'), bytes('spend_public_key'), [5])
payments = scanner.scan(bytes('tweaks'), [1, 2], bytes('outputs'))
GC.start
same [payments.count, *payments.get(0)], [1, 1, 1, bytes('outputs')[64..], bytes('payment_tweak'), true, 5]
failure(RangeError) { scanner.labelled_address('BTC', 2**32 + 5) }
failure(RangeError) { payments.get(-1) }

same Fastk1.pedersen_commit(2**64 - 2, bytes('secret_key')), bytes('commitment')
tables = Fastk1.bulletproofs_new(64)
tables.verify(bytes('commitment'), 64, '', tables.prove([2**64 - 2], bytes('secret_key'), 64, ''))

nonce, = Fastk1.frost_nonce_new(Fastk1.frost_deal(bytes('secret_key'), 2, 2).last[0, 79])
failure(TypeError) { nonce.sign(master, '', [], '', '') }
error = failure { Fastk1.ecdsa_sign(bytes('secret_key')[0, 31], bytes('digest')) }
same [error.code, error.message], [Fastk1::ERROR_ARGUMENT, text('error')]

# No native memory keeps a secret, whether Ruby refuses a later input, the library does, or the call succeeds.
GC.disable
failure(TypeError) { Fastk1.ecdsa_sign(bytes('secret_key'), nil) }
failure { Fastk1.ecdsa_sign(bytes('secret_key'), '') }
Fastk1.ecdsa_sign(bytes('secret_key'), bytes('digest'))
copies = ObjectSpace.each_object(Fiddle::Pointer).select { _1.size == 32 }
same copies.map { _1[0, 32] }.uniq, ["\0" * 32]
puts "Ruby gives the known answers on libfastk1 #{Fastk1.version}"
