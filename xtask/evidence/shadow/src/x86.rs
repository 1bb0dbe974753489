//! x86-64 with AVX-512. `iced-x86` says which registers, flags and memory an instruction reads and writes.

use crate::Effect::{self, Absorb, Masked, Mix, Move, Public, Shift};
use crate::{Place, SCRATCH, is_in};
use iced_x86::{FlowControl, Instruction, InstructionInfo, Mnemonic, OpAccess, OpKind, Register, RflagsBits};

/// These copy their last operand, and fill the rest of the first with zeros.
const MOVES: &str = "mov movzx movd movq movaps movapd movups movupd movdqa movdqu movsb movsq stosb stosq vmovd vmovq vmovaps \
    vmovapd vmovups vmovdqa vmovdqu vmovdqa32 vmovdqa64 vmovdqu8 vmovdqu32 vmovdqu64 kmovb kmovw kmovd kmovq";
/// Each bit of the result comes from the same bit of the sources.
const BITWISE: &str = "and or xor not andn test pand pandn por pxor andps andnps orps xorps andpd andnpd orpd xorpd vpand \
    vpandn vpor vpxor vandps vandnps vorps vxorps vandpd vandnpd vorpd vxorpd vpandnd vpandd vpandq vpandnq vpord vporq vpxord \
    vpxorq vpternlogd vpternlogq";
/// Any bit of the results may come from any bit of the sources.
const MIXING: &str = "add adc adcx adox sub sbb cmp neg inc dec lea mul mulx imul movsx movsxd cwde cdqe cqo shl shr sar rol ror \
    shlx shrx sarx rorx shld shrd bswap movbe bt bts btr btc bsf bsr tzcnt lzcnt popcnt bextr bzhi blsr blsi blsmsk \
    movss movsd movlps movhps movlhps movhlps shufps shufpd unpcklps unpcklpd unpckhpd movmskps movmskpd vmovlhps vmovmskps vmovmskpd \
    sha256rnds2 sha256msg1 sha256msg2";
/// So it is for the vector instructions on integers, which start with one of these, or with `v` and one of these.
const FAMILIES: &str = "padd psub pmul pmadd52 psll psrl psra prol pror pshuf punpck pack palignr pblend pcmp ptest pmov pinsr \
    pextr pbroadcast perm pmin pmax psad align shuf unpck blend broadcast insert extract movddup kand kor kxor kxnor knot \
    kshift kunpck ktest kortest aes pclmul";
/// With two sources that are one register, the result does not depend on its value.
const CANCELLING: &str = "sbb pcmpeqb pcmpeqd vpcmpeqb vpcmpeqd kxorw kxnorb kxnorw";

fn bytes(register: Register, offset: usize, length: usize) -> Place {
    let before = if register.is_gpr() {
        0
    } else if register.is_k() {
        16
    } else {
        24
    };
    Place::Register(64 * (before + register.full_register().number()) + offset, length)
}

fn place(register: Register) -> Place {
    let is_high = matches!(register, Register::AH | Register::BH | Register::CH | Register::DH);
    bytes(register, is_high.into(), register.size())
}

/// A byte for each flag, past the registers.
fn flags(bits: u32) -> Vec<Place> {
    (0..32).filter(|bit| bits >> bit & 1 == 1).map(|bit| Place::Register(64 * 56 + bit, 1)).collect()
}

fn is_data(register: Register) -> bool {
    register.is_gpr() || register.is_k() || register.is_vector_register()
}

/// The registers whose values [`effects`] needs: those of a test for a mask, of an `or` of two truth values, and of a shift by `cl`.
pub fn valued(instruction: &Instruction) -> Option<[Register; 2]> {
    let [a, b] = [instruction.op0_register(), instruction.op1_register()];
    let is_low = |it: Register| it.is_gpr() && place(it) == bytes(it, 0, it.size());
    let is_valued = match instruction.mnemonic() {
        Mnemonic::Test => true,
        Mnemonic::Shl => a.size() == 4,
        mnemonic => mnemonic == Mnemonic::Or && a.size() == 1,
    };
    (is_valued && a != b && is_low(a) && is_low(b)).then_some([a, b])
}

/// The effects of an instruction, or of one turn of a `rep`. The `deciding` registers choose the memory that it touches.
pub fn effects(
    instruction: &Instruction,
    info: &InstructionInfo,
    deciding: &[Register],
) -> Option<Vec<Effect>> {
    let name = format!("{:?}", instruction.mnemonic()).to_lowercase();
    let mut effects =
        vec![Public(deciding.iter().copied().map(place).collect(), "an address, a length or a mask")];
    let (mut read, mut written) = (flags(instruction.rflags_read()), Vec::new());
    let mut note = |place: Place, access: OpAccess| {
        read.extend((access != OpAccess::Write).then_some(place));
        written.extend((!matches!(access, OpAccess::Read | OpAccess::CondRead)).then_some(place));
    };
    let memory = |i: usize| Place::Memory(i, 0, info.used_memory()[i].memory_size().size());
    info.used_registers()
        .iter()
        .filter(|it| is_data(it.register()))
        .for_each(|it| note(place(it.register()), it.access()));
    info.used_memory().iter().enumerate().for_each(|(i, it)| note(memory(i), it.access()));

    let operand = |i: u32| match instruction.op_kind(i) {
        OpKind::Register => Some(place(instruction.op_register(i))),
        _ if instruction.try_immediate(i).is_ok() => Some(Place::Register(0, 0)),
        OpKind::Memory | OpKind::MemoryESRDI => (!info.used_memory().is_empty()).then(|| memory(0)),
        OpKind::MemorySegRSI => Some(memory(1)),
        _ => None,
    };
    let operands = Vec::from_iter((0..instruction.op_count()).map_while(operand));
    let constant = instruction.try_immediate(instruction.op_count().max(1) - 1).ok();
    let (is_masked, stack) =
        (instruction.op_mask() != Register::None, || memory(info.used_memory().len() - 1));
    let computed = flags(instruction.rflags_written() | instruction.rflags_undefined());
    let sources = Vec::from_iter(
        (0..)
            .zip(&operands)
            .filter(|&(i, _)| !matches!(info.op_access(i), OpAccess::Write | OpAccess::None))
            .map(|it| *it.1),
    );
    let is_in_family =
        FAMILIES.split_whitespace().any(|family| name.trim_start_matches('v').starts_with(family));

    // The flags of a result, whose first operand has this size. Its sign is its top bit.
    let set_flags = |result: Place, (Place::Register(_, size) | Place::Memory(_, _, size)): Place| {
        let sign = flags(instruction.rflags_written() & RflagsBits::SF).into_iter();
        let sign = sign.map(move |flag| Effect::map(flag, result, move |bits| bits >> (8 * size - 1)));
        [Mix(computed.clone(), vec![result])].into_iter().chain(sign)
    };

    match (&*name, &operands[..], constant) {
        ("nop" | "endbr64" | "prefetcht0" | "prefetcht1" | "prefetchnta", ..) => {}
        _ if instruction.flow_control() != FlowControl::Next => {
            effects.push(Public(read, "a branch"));
            effects.extend((name == "call").then(|| Effect::clear(stack())));
        }
        ("push", &[from], _) => effects.push(Move(stack(), vec![from])),
        ("pop", &[to @ Place::Register(..)], _) => effects.push(Move(to, vec![stack()])),
        ("xchg", &[a, b], _) => {
            effects.extend([Move(SCRATCH, vec![a]), Move(a, vec![b]), Move(b, vec![SCRATCH])])
        }
        ("vzeroupper", ..) => {
            effects.extend((0..16).map(|i| Effect::clear(bytes(Register::ZMM0 + i, 16, 48))))
        }
        ("div" | "idiv", ..) => effects
            .extend([Public(read.clone(), "a division's time"), Mix([written, computed].concat(), read)]),
        (_, &[to, from], _) if is_in(MOVES, &name) && !is_masked => effects.push(Move(to, vec![from])),
        (_, &[to, from], _) if is_in(MOVES, &name) && !info.used_memory().is_empty() => {
            effects.extend(instruction.zeroing_masking().then(|| Effect::clear(to)));
            effects.push(Masked(to, from, instruction.memory_size().element_size()));
        }
        ("and" | "test", &[a, _], Some(mask)) => {
            let to = if name == "and" { a } else { SCRATCH };
            effects.push(Effect::map(to, a, move |bits| bits & mask));
            effects.extend(set_flags(to, a));
        }
        ("cmp", &[a, _], Some(0)) => effects.extend(set_flags(a, a)),
        ("shl", &[to, count], _) if valued(instruction).is_some() => effects.extend([
            // A count of 0 keeps the flags.
            Mix(computed.clone(), [read, computed].concat()),
            Mix(vec![SCRATCH], vec![count]),
            Shift(to, to, 0, |bits, count| bits << (count % 32)),
            Move(to, vec![to, SCRATCH]),
        ]),
        (_, &[a, b], _) if valued(instruction).is_some() => {
            let (to, absorbing) = if name == "or" { (a, !0) } else { (SCRATCH, 0) };
            effects.push(Absorb(to, [a, b], absorbing));
            effects.extend(set_flags(to, a));
        }
        ("shl" | "shr" | "rol", &[to @ Place::Register(_, size), _], Some(count))
            if (1..8 * size as u64).contains(&count) =>
        {
            let (left, right) = (
                name != "shr",
                if name == "rol" { Some(8 * size as u64 - count) } else { (name == "shr").then_some(count) },
            );
            let shift = move |bits: u64| {
                (if left { bits << count } else { 0 }) | right.map_or(0, |count| bits >> count)
            };
            effects.extend([Mix(computed, vec![to]), Effect::map(to, to, shift)]);
        }
        (_, &[to, from], _) if name.starts_with("cmov") => effects.extend([
            Mix(vec![SCRATCH], flags(instruction.rflags_read())),
            Move(to, vec![to, from, SCRATCH]),
        ]),
        ("vpternlogd" | "vpternlogq", &[to, ..], Some(0 | 0xff)) if !is_masked => {
            effects.push(Effect::clear(to))
        }
        (_, &[.., a, b], _) if is_in(CANCELLING, &name) && a == b && !is_masked => {
            effects.push(Mix([written, computed].concat(), flags(instruction.rflags_read())))
        }
        (_, &[first, ..], _) if is_in(BITWISE, &name) && !is_masked && !instruction.is_broadcast() => {
            let to = if name == "test" { SCRATCH } else { first };
            effects.push(Move(to, sources));
            effects.extend(set_flags(to, first));
        }
        (_, &[to], _) if name.starts_with("set") => {
            effects.extend([Mix(vec![to], read), Effect::map(to, to, |bits| bits & 1)])
        }
        _ if is_in_family || [MOVES, BITWISE, MIXING].iter().any(|list| is_in(list, &name)) => {
            effects.push(Mix([written, computed].concat(), read));
        }
        _ => return None,
    }
    effects.extend(
        flags(instruction.rflags_cleared() | instruction.rflags_set()).into_iter().map(Effect::clear),
    );
    // A write of 32 bits clears the rest of its register, and so does any write of a vector or a mask but SSE's.
    let first = instruction.op0_register();
    let is_sse = first.is_vector_register() && !name.starts_with('v');
    if is_data(first)
        && first.size() >= 4
        && !is_sse
        && !matches!(info.op0_access(), OpAccess::Read | OpAccess::CondRead | OpAccess::None)
    {
        effects.push(Effect::clear(bytes(first, first.size(), 64 - first.size())));
    }
    let is_known = instruction.rflags_modified() & RflagsBits::DF == 0 && info.used_memory().len() <= 2;
    is_known.then_some(effects)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Fault, Run, Shadow};
    use iced_x86::{Decoder, InstructionInfoFactory};

    const JZ: &[u8] = &[0x74, 0];
    const JS: &[u8] = &[0x78, 0];

    /// Whether the code branches on a secret, where these bits of `rax` are one and `rcx` has this public value.
    fn leaks(secret: u64, rcx: u64, code: &[&[u8]]) -> bool {
        let (mut shadow, mut factory, code) =
            (Shadow::default(), InstructionInfoFactory::new(), code.concat());
        let rax = place(Register::RAX);
        shadow.apply(0, Some(&[Effect::map(rax, rax, move |_| secret)]), &Run::default());
        for instruction in Decoder::new(64, &code, 0) {
            let value = |register: Register| if register.full_register() == Register::RCX { rcx } else { 0 };
            let operands = valued(&instruction).map_or([0; 2], |registers| registers.map(value));
            let effects = effects(&instruction, factory.info(&instruction), &[]);
            shadow.apply(0, effects.as_deref(), &Run { value: rcx, operands, ..Run::default() });
        }
        assert!(shadow.faults.iter().all(|fault| fault.1 == Fault::Leak("a branch")));
        !shadow.faults.is_empty()
    }

    #[test]
    fn only_a_public_bit_that_decides_the_result_absorbs_a_secret_one() {
        let (test_rax_rcx, test_rcx_rax, or_al_cl) =
            (&[0x48, 0x85, 0xc8], &[0x48, 0x85, 0xc1], &[0x08, 0xc8]);
        for test in [test_rax_rcx, test_rcx_rax] {
            assert!(leaks(4, 4, &[test, JZ]));
            assert!(!leaks(4, !4, &[test, JZ]));
        }
        assert!(leaks(1, 0xfe, &[or_al_cl, JZ]));
        assert!(!leaks(1, 1, &[or_al_cl, JZ]));
        // The value of a secret bit absorbs nothing.
        let mov_rcx_rax = &[0x48, 0x89, 0xc1];
        assert!(leaks(4, 0, &[mov_rcx_rax, test_rax_rcx, JZ]));
        assert!(leaks(1, 1, &[mov_rcx_rax, or_al_cl, JZ]));
    }

    #[test]
    fn the_sign_flag_has_the_taint_of_the_top_bit_alone() {
        let (test_al_al, test_rax_rax, cmp_eax_0) = (&[0x84, 0xc0], &[0x48, 0x85, 0xc0], &[0x83, 0xf8, 0]);
        for (code, top) in [(&test_al_al[..], 1 << 7), (cmp_eax_0, 1 << 31), (test_rax_rax, 1 << 63)] {
            assert!(leaks(top, 0, &[code, JS]));
            assert!(!leaks(!top, 0, &[code, JS]));
            assert!(leaks(1, 0, &[code, JZ]));
        }
    }

    #[test]
    fn a_condition_that_is_set_taints_its_lowest_bit() {
        let (cmp_eax_3, sete_dl) = (&[0x83, 0xf8, 3], &[0x0f, 0x94, 0xc2]);
        let test_dl = |mask| [0xf6, 0xc2, mask];
        assert!(leaks(8, 0, &[cmp_eax_3, sete_dl, &test_dl(1), JZ]));
        assert!(!leaks(8, 0, &[cmp_eax_3, sete_dl, &test_dl(0xfe), JZ]));
    }

    #[test]
    fn a_shift_moves_the_taint_by_a_public_count_and_spreads_that_of_a_secret_count() {
        let (shl_eax_cl, shl_edx_cl, mov_ecx_eax) = (&[0xd3, 0xe0], &[0xd3, 0xe2], &[0x89, 0xc1]);
        let (test_al, test_dl_1) = (|mask| [0xa8, mask], &[0xf6, 0xc2, 1]);
        for count in [3, 35] {
            assert!(leaks(1, count, &[shl_eax_cl, &test_al(8), JZ]));
            assert!(!leaks(1, count, &[shl_eax_cl, &test_al(!8), JZ]));
        }
        assert!(leaks(1, 3, &[mov_ecx_eax, shl_edx_cl, test_dl_1, JZ]));
        // A count of 0 keeps the flags of the test before it.
        assert!(leaks(1, 0, &[&test_al(1), shl_edx_cl, JZ]));
    }
}
