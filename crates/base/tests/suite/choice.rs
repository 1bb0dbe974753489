//! Back ends' names, errors and selection.

use fastk1_base::{Backend, BackendError};
use fastk1_testkit::on_default_dispatch;

#[test]
fn names_print_and_parse_in_either_case() {
    let names: Vec<_> = Backend::ALL.iter().map(Backend::to_string).collect();
    assert_eq!(names, ["portable64", "portable32", "adx", "avx2"]);
    for (name, &backend) in names.iter().zip(Backend::ALL) {
        assert_eq!([name.parse(), name.to_uppercase().parse()], [Ok(backend); 2]);
    }
    assert_eq!(format!("{:>5}", Backend::Adx), "  adx");
}

#[test]
fn an_unknown_name_is_refused_with_the_list_of_names() {
    for name in ["", "avx", "adx ", "portable"] {
        assert_eq!(name.parse::<Backend>(), Err(BackendError::UnknownName));
    }
    let message = BackendError::UnknownName.to_string();
    assert!(Backend::ALL.iter().all(|backend| message.contains(&backend.to_string())), "{message}");
}

#[test]
fn only_an_available_back_end_can_be_forced() {
    for &backend in Backend::ALL {
        let error = BackendError::Unavailable(backend);
        assert!(error.to_string().contains(&backend.to_string()));
        let expected = if backend.is_available() { Ok(()) } else { Err(error) };
        assert_eq!(on_default_dispatch(|| Backend::force(Some(backend))), expected);
    }
}

#[test]
fn the_automatic_choice_is_the_fastest_that_the_cpu_has() {
    #[cfg(target_arch = "x86_64")]
    let (avx2, adx) = {
        use std::arch::is_x86_feature_detected as has;
        (has!("avx2"), has!("avx2") && has!("adx") && has!("bmi1") && has!("bmi2"))
    };
    #[cfg(not(target_arch = "x86_64"))]
    let (avx2, adx) = (false, false);

    let portable = if usize::BITS == 64 { Backend::Portable64 } else { Backend::Portable32 };
    let single = if adx { Backend::Adx } else { portable };
    let batch = if avx2 { Backend::Avx2 } else { single };
    assert_eq!([Backend::Avx2.is_available(), Backend::Adx.is_available()], [avx2, adx]);
    assert_eq!(on_default_dispatch(|| [Backend::single(), Backend::batch()]), [single, batch]);
}
