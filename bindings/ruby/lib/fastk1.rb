# frozen_string_literal: true

require 'fiddle'

# secp256k1 signatures, batches, wallets and protocols, on libfastk1. Bytes are binary strings. A call that fails
# raises a Fastk1::Error.
module Fastk1
  LIBRARY = Fiddle.dlopen(
    case RUBY_PLATFORM
    when /darwin/ then 'libfastk1.dylib'
    when /mingw|mswin/ then 'fastk1.dll'
    else 'libfastk1.so'
    end
  )

  # Gives the version of libfastk1.
  def self.version = Fiddle::Function.new(LIBRARY['fastk1_version'], [], Fiddle::TYPE_VOIDP).call.to_s

  # Why a call failed. The code is one of the ERROR_ constants.
  class Error < StandardError
    attr_reader :code

    def initialize(code, message)
      super(message)
      @code = code
    end
  end

  # Memory of the library's, which threads may share. It is wiped and freed when it is collected.
  class Handle
    private_class_method :new

    def initialize(address)
      @pointer = Fiddle::Pointer.new(address, 0, self.class.const_get(:FREE))
    end
  end

  # Gathers one call's inputs, and then its outputs. Other threads run during the call, so the library gets copies.
  # Only `run` makes those, and it wipes them however it ends.
  class Call
    WORD = Fiddle::SIZEOF_VOIDP
    FREE_BUFFER = Fiddle::Function.new(LIBRARY['fastk1_buffer_free'], [Fiddle::TYPE_VOIDP], Fiddle::TYPE_VOID)
    FUNCTIONS = {}

    def initialize
      @types, @arguments, @memory, @outputs, @inputs = Array.new(5) { [] }
    end

    def bytes(string) = array(typed(string, String), 1)
    def u32(number) = add(Fiddle::TYPE_INT, [unsigned(number, 32)].pack('L').unpack1('l'))
    def u64(number) = add(Fiddle::TYPE_LONG_LONG, [unsigned(number, 64)].pack('Q').unpack1('q'))
    def u32s(numbers) = array(numbers.map { unsigned(_1, 32) }.pack('L*'), 4)
    def u64s(numbers) = array(numbers.map { unsigned(_1, 64) }.pack('Q*'), 8)
    def handle(handle, type) = add(Fiddle::TYPE_VOIDP, typed(handle, type).instance_variable_get(:@pointer))

    # Ruby labels UTF-8 as binary or as ASCII where it has no locale.
    def text(string)
      unlabelled = [Encoding::BINARY, Encoding::US_ASCII].include?(typed(string, String).encoding)
      bytes(unlabelled ? string : string.encode(Encoding::UTF_8))
    end

    def gives_array(length) = gives(length) { _1[0, length] }
    def gives_bytes = gives(2 * WORD) { take(_1) }
    def gives_text = gives(2 * WORD) { take(_1).force_encoding(Encoding::UTF_8) }
    def gives_flag = gives(1) { _1[0] != 0 }
    def gives_u32 = gives(4) { _1[0, 4].unpack1('L') }
    def gives_u64 = gives(8) { _1[0, 8].unpack1('Q') }
    def gives_handle(type) = gives(WORD) { type.send(:new, _1.ptr.to_i) }

    def run(name)
      @inputs.each { |copy, string| copy[0, [copy.size, string.bytesize].min] = string }
      cause = allocate(256)
      add(Fiddle::TYPE_VOIDP, cause)
      status = (FUNCTIONS[name] ||= Fiddle::Function.new(LIBRARY[name], @types, Fiddle::TYPE_INT)).call(*@arguments)
      raise Error.new(status, cause.to_s.force_encoding(Encoding::UTF_8)) unless status == OK

      results = @outputs.map(&:call)
      results.size > 1 ? results : results.first
    ensure
      @memory.each { _1[0, _1.size] = "\0" * _1.size }
    end

    private

    def typed(value, type) = value.is_a?(type) ? value : raise(TypeError, "expected #{type}, not #{value.class}")

    def unsigned(number, bits)
      (typed(number, Integer) >> bits).zero? ? number : raise(RangeError, "a number is not from 0 to 2**#{bits} - 1")
    end

    def allocate(size) = @memory.push(Fiddle::Pointer.malloc([size, 1].max, Fiddle::RUBY_FREE)).last

    def add(type, argument)
      @types << type
      @arguments << argument
      self
    end

    def array(string, item_size)
      copy = allocate(string.bytesize)
      @inputs << [copy, string]
      add(Fiddle::TYPE_VOIDP, copy).add(Fiddle::TYPE_SIZE_T, string.bytesize / item_size)
    end

    def gives(size, &read)
      slot = allocate(size)
      @outputs << -> { read.call(slot) }
      add(Fiddle::TYPE_VOIDP, slot)
    end

    def take(buffer) = buffer.ptr[0, buffer[WORD, WORD].unpack1('J')].tap { FREE_BUFFER.call(buffer) }

    protected :add
  end

  private_constant :LIBRARY, :Call
end

require_relative 'fastk1/api'
