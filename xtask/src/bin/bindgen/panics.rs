//! A panic makes a message, has nowhere to print it, and traps. To trap at once looks the same, in less code.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

pub(crate) fn strip(module: &mut Module) {
    trap_at_once(module);
    walrus::passes::gc::run(module);
    for id in module.data.iter().map(walrus::Data::id).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = data.kind {
            clear_locations(&mut data.value, start as usize);
        }
    }
}

fn trap_at_once(module: &mut Module) {
    const NAMES: [&str; 5] = ["panic", "_fail", "handle_error", "handle_alloc_error", "capacity_overflow"];
    let is_panic = |name: &String| NAMES.iter().any(|part| name.contains(part));
    let panics = module.funcs.iter().filter(|function| function.name.as_ref().is_some_and(is_panic));
    let mut panics = Panics(panics.map(walrus::Function::id).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut panics, function, entry);
    }
}

struct Panics(HashSet<FunctionId>);

impl VisitorMut for Panics {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let [before @ .., (Instr::Call(call), _), (Instr::Unreachable(_), _)] = &block.instrs[..] else {
            return;
        };
        if self.0.contains(&call.func) {
            let is_argument = |instr: &Instr| matches!(instr, Instr::Const(_) | Instr::LocalGet(_));
            let (end, arguments) = (before.len(), before.iter().rev().take_while(|(it, _)| is_argument(it)));
            let start = end - arguments.count();
            block.instrs.drain(start..=end);
        }
    }
}

/// Zeroes each `panic::Location`: the address and length of a name that ends in `.rs`, a line and a column.
fn clear_locations(data: &mut [u8], start: usize) {
    let word = |at: usize| data[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes) as usize);
    let places = (0..data.len().saturating_sub(15)).filter(|at| (start + at).is_multiple_of(4));
    let found = places.filter_map(|at| {
        let name = word(at).checked_sub(start).map(|name| name..name + word(at + 4))?;
        let is_path =
            |text: &[u8]| text.ends_with(b".rs\0") && text[..name.len()].iter().all(u8::is_ascii_graphic);
        is_path(data.get(name.start..=name.end)?).then_some([at..at + 16, name])
    });
    for range in found.flatten().collect::<Vec<_>>() {
        data[range].fill(0);
    }
}
