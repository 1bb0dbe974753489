package fastk1;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the generated class {@link Fastk1} rests on. Use its members through that class. */
public abstract class Base {
    private static final NativeLibrary LIBRARY = NativeLibrary.getInstance("fastk1");
    private static final Cleaner CLEANER = Cleaner.create();

    Base() {}

    /** Gives the version of libfastk1. */
    public static String version() {
        return LIBRARY.getFunction("fastk1_version").invokeString(new Object[0], false);
    }

    /** Memory of the library's, which threads may share. */
    public abstract static class Handle implements AutoCloseable {
        private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();
        private final Cleaner.Cleanable cleanable;
        /** Null once closed, which the library refuses. */
        private Pointer pointer;

        Handle(Pointer pointer, String free) {
            this.pointer = pointer;
            cleanable = CLEANER.register(this, () -> LIBRARY.getFunction(free).invokeVoid(new Object[] {pointer}));
        }

        /** Wipes and frees it now, rather than when it is collected. */
        @Override
        public final void close() {
            inUse.writeLock().lock();
            pointer = null;
            inUse.writeLock().unlock();
            cleanable.clean();
        }
    }

    /** Gathers one call's inputs, and then its outputs. */
    static final class Call {
        private final List<Object> arguments = new ArrayList<>();
        private final List<Handle> handles = new ArrayList<>();
        private final List<Supplier<Object>> outputs = new ArrayList<>();

        Call bytes(byte[] bytes) { return array(bytes, bytes.length); }
        Call u32s(int[] numbers) { return array(numbers, numbers.length); }
        Call u64s(long[] numbers) { return array(numbers, numbers.length); }
        Call u32(int number) { return add(number); }
        Call u64(long number) { return add(number); }

        Call text(String text) {
            // `getBytes` would quietly write a question mark, and so open another wallet.
            if (!UTF_8.newEncoder().canEncode(text)) throw new IllegalArgumentException("a text has a lone surrogate");
            return bytes(text.getBytes(UTF_8));
        }

        Call handle(Handle handle) {
            handles.add(Objects.requireNonNull(handle));
            return add(handle);
        }

        Call givesArray(int length) { return gives(new byte[length], bytes -> bytes); }
        Call givesBytes() { return gives(new Memory(2L * Native.POINTER_SIZE), Call::take); }
        Call givesText() { return gives(new Memory(2L * Native.POINTER_SIZE), out -> new String(take(out), UTF_8)); }
        Call givesFlag() { return gives(new byte[1], out -> out[0] != 0); }
        Call givesU32() { return gives(new int[1], out -> out[0]); }
        Call givesU64() { return gives(new long[1], out -> out[0]); }

        Call givesHandle(Function<Pointer, Handle> make) {
            return gives(new PointerByReference(), out -> make.apply(out.getValue()));
        }

        Object[] run(String name) {
            byte[] cause = new byte[256];
            int status;
            add(cause);
            handles.forEach(handle -> handle.inUse.readLock().lock());
            try {
                arguments.replaceAll(argument -> argument instanceof Handle handle ? handle.pointer : argument);
                status = LIBRARY.getFunction(name).invokeInt(arguments.toArray());
            } finally {
                handles.forEach(handle -> handle.inUse.readLock().unlock());
                Reference.reachabilityFence(handles);
            }
            if (status != 0) throw new Fastk1Exception(status, Native.toString(cause, UTF_8));
            return outputs.stream().map(Supplier::get).toArray();
        }

        private Call add(Object argument) {
            arguments.add(argument);
            return this;
        }

        private Call array(Object array, int length) {
            return Native.SIZE_T_SIZE == 8 ? add(array).u64(length) : add(array).u32(length);
        }

        private <T> Call gives(T slot, Function<T, Object> read) {
            outputs.add(() -> read.apply(slot));
            return add(slot);
        }

        private static byte[] take(Memory buffer) {
            try (buffer) {
                long length = Native.SIZE_T_SIZE == 8 ? buffer.getLong(8) : buffer.getInt(4);
                byte[] bytes = buffer.getPointer(0).getByteArray(0, Math.toIntExact(length));
                LIBRARY.getFunction("fastk1_buffer_free").invokeVoid(new Object[] {buffer});
                return bytes;
            }
        }
    }
}
