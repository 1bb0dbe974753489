//! Judges a case by its two runs.

use super::{heap::Freed, probe::Probe};

/// What a case without a leak measured.
pub struct Measures {
    /// Freed blocks searched.
    pub blocks: usize,
    /// Their size.
    pub bytes: usize,
    /// Whether the case dropped a value, which has no stack to report.
    pub is_value: bool,
    /// Bytes of stack used.
    pub stack: usize,
    /// For each secret's name, how many of its 64-bit words stayed on the stack.
    pub on_stack: Vec<(&'static str, usize)>,
}

/// Runs a case with two sets of secrets, and describes the first leak.
pub fn judge(case: fn(&mut Probe)) -> Result<Measures, String> {
    let [first, second] = [1, 2].map(|run| {
        let mut probe = Probe::new(run);
        case(&mut probe);
        probe
    });
    let (Some(freed), Some(other)) = (&first.freed, &second.freed) else {
        return Err("the case watches nothing".into());
    };
    if let Some((name, words)) = first.secrets.find(&freed.bytes).pop_first() {
        return Err(format!("freed memory holds {words} words of the {name}"));
    }
    if freed.bytes.len() != other.bytes.len() {
        return Err("the amount of freed memory depends on the secret".into());
    }
    let dependent = dependent_words(&first, freed, other);
    if dependent > 0 {
        return Err(format!("freed memory holds {dependent} words that depend on the secret"));
    }
    if let (Some(dropped), Some(other)) = (&first.dropped, &second.dropped) {
        if dependent_words(&first, &dropped.unwiped, &other.unwiped) == 0 {
            return Err("the value shows no secret even without its wipe".into());
        }
        if dropped.printed != other.printed {
            return Err(format!("the printed form depends on the secret: {}", dropped.printed));
        }
    }
    let found = first.secrets.find(&first.stack);
    let count = |name| (name, found.get(name).copied().unwrap_or(0));
    Ok(Measures {
        blocks: freed.blocks,
        bytes: freed.bytes.len(),
        is_value: first.dropped.is_some(),
        stack: first.stack.len(),
        on_stack: first.secrets.names().into_iter().map(count).collect(),
    })
}

/// How many words differ between the runs, public keys aside.
fn dependent_words(probe: &Probe, freed: &Freed, other: &Freed) -> usize {
    let pairs = freed.bytes.as_chunks().0.iter().zip(other.bytes.as_chunks().0);
    pairs.filter(|(word, other)| word != other && !probe.public.contains(word)).count()
}
