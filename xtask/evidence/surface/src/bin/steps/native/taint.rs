//! Follows the taint through the instructions that the CPU is about to run.

use super::decode;
use fastk1_shadow::{Effect, Run, Shadow, x86};
use iced_x86::{Instruction, InstructionInfoFactory, Mnemonic, Register, UsedMemory};

/// Stands for the start of thread-local memory, as the taint needs only an address that nothing else has.
const THREAD: u64 = 1 << 60;

/// An instruction, and what it does to the taint.
pub struct Modelled {
    pub instruction: Instruction,
    accesses: Vec<UsedMemory>,
    effects: Option<Vec<Effect>>,
}

impl Modelled {
    pub fn new(instruction: &Instruction) -> Self {
        let (mut factory, mut turn) = (InstructionInfoFactory::new(), *instruction);
        let deciding = decode::deciding_registers(instruction, factory.info(instruction));
        turn.set_has_rep_prefix(instruction.has_rep_prefix() && !instruction.is_string_instruction());
        let info = factory.info(&turn);
        Modelled {
            instruction: *instruction,
            accesses: info.used_memory().into(),
            effects: x86::effects(&turn, info, &deciding),
        }
    }
}

/// Follows one step, given the registers at its start. Those that decide an address change only by constants within it.
pub fn follow(shadow: &mut Shadow, step: &[Modelled], at_start: impl Fn(Register) -> u64) {
    let mut moved = [0u64; 16];
    for Modelled { instruction, accesses, effects } in step {
        let read = |register: Register| match register.full_register() {
            whole if whole.is_gpr() => at_start(whole).wrapping_add(moved[whole.number()]),
            Register::FS => THREAD,
            other if other.is_k() => at_start(other),
            _ => 0,
        };
        let turns = if instruction.is_string_instruction() && instruction.has_rep_prefix() {
            read(Register::RCX)
        } else {
            1
        };
        let operands = x86::valued(instruction).map_or([0; 2], |registers| registers.map(read));
        let value =
            if instruction.mnemonic() == Mnemonic::Shl { operands[1] } else { read(instruction.op_mask()) };
        for turn in 0..turns {
            let mut run = Run { value, operands, ..Run::default() };
            for (address, access) in run.addresses.iter_mut().zip(accesses) {
                let first = access.virtual_address(0, |register, _, _| Some(read(register)));
                *address =
                    first.expect("each register has a value") + turn * access.memory_size().size() as u64;
            }
            shadow.apply(instruction.ip(), effects.as_deref(), &run);
        }
        if let Some(register) = decode::moved_by_a_constant(instruction).filter(|register| register.is_gpr())
        {
            let by = match instruction.mnemonic() {
                Mnemonic::Add => instruction.immediate(1),
                Mnemonic::Sub => instruction.immediate(1).wrapping_neg(),
                _ => instruction.stack_pointer_increment() as u64,
            };
            moved[register.number()] = moved[register.number()].wrapping_add(by);
        }
    }
}
