//! Cuts machine code into steps: one branch, or a stretch whose every address follows from the registers at its start.
//!
//! An address is a sum of registers and a constant. So two runs of a stretch touch the same memory if they agree on
//! those registers, on the mask of each masked access, and on the count of each `rep`. A stretch ends before an
//! instruction that needs one of those after the stretch has computed it.

#![allow(unsafe_code)]

use super::taint::Modelled;
use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfo, InstructionInfoFactory, Mnemonic,
    OpAccess, OpKind, Register,
};
use std::{ffi::CStr, process::Command};

pub enum Step {
    Branch(Modelled),
    Stretch(Stretch),
    /// A request to taint or to declassify, which ends here.
    Request(u64),
    /// The `int3` that ends a trace.
    End,
    /// A gather or the like, whose addresses depend on a vector; a system call; or an unknown instruction.
    Refused,
}

#[derive(Default)]
pub struct Stretch {
    /// The address after its last instruction.
    pub end: u64,
    /// Each register that decides an access, with the first instruction that it does so for.
    pub watched: Vec<(u64, Register)>,
    pub instructions: Vec<Modelled>,
    pub ifma: u64,
}

/// The step that starts at an address.
///
/// # Safety
///
/// The program must be about to run the code there.
pub unsafe fn step(start: u64) -> Step {
    let (mut stretch, mut computed) = (Stretch { end: start, ..Stretch::default() }, Vec::new());
    let mut factory = InstructionInfoFactory::new();
    loop {
        // SAFETY: no branch comes before it, so it is about to run too.
        let instruction = unsafe { decode(stretch.end) };
        if let Some(step) = on_its_own(&instruction) {
            return if stretch.end == start { step } else { Step::Stretch(stretch) };
        }
        let info = factory.info(&instruction);
        let deciding = deciding_registers(&instruction, info);
        let valued = fastk1_shadow::x86::valued(&instruction).into_iter().flatten();
        if deciding
            .iter()
            .copied()
            .chain(valued.map(Register::full_register))
            .any(|it| computed.contains(&it))
        {
            return Step::Stretch(stretch);
        }
        for register in deciding {
            if stretch.watched.iter().all(|watched| watched.1 != register) {
                stretch.watched.push((instruction.ip(), register));
            }
        }
        let written = info.used_registers().iter().filter(|used| {
            !matches!(used.access(), OpAccess::Read | OpAccess::CondRead)
                && Some(used.register()) != moved_by_a_constant(&instruction)
        });
        computed.extend(written.map(|used| used.register().full_register()));
        stretch.end = instruction.next_ip();
        stretch.instructions.push(Modelled::new(&instruction));
        stretch.ifma +=
            u64::from(matches!(instruction.mnemonic(), Mnemonic::Vpmadd52luq | Mnemonic::Vpmadd52huq));
    }
}

/// # Safety
///
/// An instruction of a loaded program must start at the address.
unsafe fn decode(address: u64) -> Instruction {
    // SAFETY: no instruction is longer, and a program's code is followed by more of its image.
    let bytes = unsafe { std::slice::from_raw_parts(address as *const u8, 15) };
    Decoder::with_ip(64, bytes, address, DecoderOptions::NONE).decode()
}

/// The step for an instruction that cannot be part of a stretch.
fn on_its_own(instruction: &Instruction) -> Option<Step> {
    use Mnemonic::*;
    let scans = instruction.is_string_instruction() && instruction.rflags_modified() != 0;
    match instruction.mnemonic() {
        Int3 => Some(Step::End),
        Xchg if [0, 1].map(|i| instruction.op_register(i)) == [Register::RBX; 2] => {
            Some(Step::Request(instruction.next_ip()))
        }
        Call | Jmp => Some(Step::Branch(Modelled::new(instruction))),
        Ret if instruction.op_count() == 0 => Some(Step::Branch(Modelled::new(instruction))),
        _ if instruction.is_jcc_short_or_near() => Some(Step::Branch(Modelled::new(instruction))),
        Maskmovq | Maskmovdqu | Vmaskmovdqu | Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq => {
            Some(Step::Refused)
        }
        _ if instruction.is_vsib() || scans || instruction.flow_control() != FlowControl::Next => {
            Some(Step::Refused)
        }
        _ => None,
    }
}

/// The registers that decide which memory an instruction touches or prefetches.
pub fn deciding_registers(instruction: &Instruction, info: &InstructionInfo) -> Vec<Register> {
    use Mnemonic::*;
    let mut registers =
        Vec::from_iter(info.used_memory().iter().flat_map(|used| [used.base(), used.index()]));
    if instruction.op_kinds().any(|kind| kind == OpKind::Memory)
        && !matches!(instruction.mnemonic(), Lea | Nop)
    {
        registers.extend([instruction.memory_base(), instruction.memory_index(), instruction.op_mask()]);
        // A bit's number can reach past the operand.
        if matches!(instruction.mnemonic(), Bt | Btc | Btr | Bts) {
            registers.push(instruction.op1_register());
        }
    }
    if instruction.is_string_instruction() && (instruction.has_rep_prefix() || instruction.has_repne_prefix())
    {
        registers.push(Register::RCX);
    }
    registers.retain(|register| register.is_gpr() || register.is_k());
    registers.into_iter().map(Register::full_register).collect()
}

/// A register to which the instruction only adds a constant. Two runs agree on it afterwards if they did before.
pub fn moved_by_a_constant(instruction: &Instruction) -> Option<Register> {
    let has_constant = matches!(instruction.op1_kind(), OpKind::Immediate8to64 | OpKind::Immediate32to64);
    match instruction.mnemonic() {
        Mnemonic::Add | Mnemonic::Sub if has_constant => Some(instruction.op0_register()),
        Mnemonic::Push | Mnemonic::Pop if instruction.op0_register() != Register::RSP => Some(Register::RSP),
        _ => None,
    }
}

/// An instruction of a trace: its form, its offset in its file, and its function if `addr2line` is installed.
pub fn describe(address: u64) -> String {
    // SAFETY: the address is in the code of a loaded file, so `dladdr` gives that file's name.
    let (code, file, offset) = unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        assert_ne!(libc::dladdr(address as *const _, &mut found), 0, "{address:#x} is in no file");
        let file = CStr::from_ptr(found.dli_fname).to_string_lossy();
        (decode(address).code(), file, format!("{:#x}", address - found.dli_fbase as u64))
    };
    let names = Command::new("addr2line").args(["-Cfe", &file, &offset]).output();
    let names = names.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    let file = file.rsplit('/').next().unwrap_or_default();
    format!("{code:?}, {file}+{offset} in {}", names.lines().next().unwrap_or("an unknown function"))
}
