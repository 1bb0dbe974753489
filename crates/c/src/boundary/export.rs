// Turns safe functions into C's. The generator in `xtask` reads the same declarations by the same rules.

/// Exports each function. A `u32` or a `u64` is passed as it is, a `&Name` is a handle, and any other
/// [`Input`](super::input::Input) is a pointer and a length. `#[outputs]` names the parts of the result, each of
/// which is an [`Output`](super::output::Output) and gets a pointer.
macro_rules! export {
    ($(
        $(#[doc = $doc:literal])*
        $(#[outputs($($output:ident),+)])?
        fn $name:ident($($inputs:tt)*) -> $result:ty $body:block
    )*) => {$(
        export!(@inputs {$name [$($($output)+)?] $result, $body} [] [] $($inputs)*);
    )*};

    // These move one input to the lists of C's parameters and of the expressions that read them.
    (@inputs $f:tt [$($c:tt)*] $reads:tt $input:ident: u32 $(, $($rest:tt)*)?) => {
        export!(@inputs $f [$($c)* $input: u32,] $reads $($($rest)*)?);
    };
    (@inputs $f:tt [$($c:tt)*] $reads:tt $input:ident: u64 $(, $($rest:tt)*)?) => {
        export!(@inputs $f [$($c)* $input: u64,] $reads $($($rest)*)?);
    };
    (@inputs $f:tt $c:tt $reads:tt $input:ident: &str $(, $($rest:tt)*)?) => {
        export!(@inputs $f $c $reads $input: &'_ str $(, $($rest)*)?);
    };
    (@inputs $f:tt [$($c:tt)*] [$($reads:tt)*] $input:ident: &$handle:ident $(, $($rest:tt)*)?) => {
        export!(@inputs $f [$($c)* $input: *const $handle,]
            [$($reads)* $input: &$handle = $crate::boundary::input::handle($input);] $($($rest)*)?);
    };
    (@inputs $f:tt [$($c:tt)*] [$($reads:tt)*] $input:ident: $type:ty $(, $($rest:tt)*)?) => {
        export!(@inputs $f [$($c)* $input: *const std::ffi::c_void, length: usize,]
            [$($reads)* $input: $type = $crate::boundary::input::array($input, length);] $($($rest)*)?);
    };

    (@inputs {$name:ident [$($output:ident)*] $result:ty, $body:block} [$($c:tt)*]
        [$($input:ident: $type:ty = $read:expr;)*]
    ) => {
        // SAFETY: the caller must ensure this.
        // Each pointer that is not null points to as many items as the header says, and each handle is live.
        #[allow(unsafe_code, clippy::too_many_arguments, clippy::type_complexity)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            $($c)* $($output: *mut std::ffi::c_void,)* error: *mut $crate::boundary::status::fastk1_error,
        ) -> i32 {
            let body = || -> $result {
                // SAFETY: C's caller keeps to the header, so an input is null or can be read during the call.
                $(let $input: $type = unsafe { $read }.map_err(|failure| failure.of(stringify!($input)))?;)*
                $body
            };
            // SAFETY: likewise an output is null or can be written, with the type that the header gives it.
            unsafe { $crate::boundary::call([$((stringify!($output), $output)),*], error, body) }
        }
    };
}

/// Lets C hold a type by a pointer, and names the function that frees it. Its C name is that without `_free`.
macro_rules! handle {
    ($(#[doc = $doc:literal])* $type:ident, $free:ident) => {
        impl $crate::boundary::Handle for $type {}

        // SAFETY: the caller must ensure this. The handle is null, or came from this library and is not used again.
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $free(handle: *mut $type) {
            // SAFETY: C got the pointer from `Box::into_raw`, and gives it back once.
            unsafe { fastk1_boundary::free(handle) }
        }
    };
}
