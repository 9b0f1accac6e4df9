//! Putting a module's functions in another order, which changes nothing that it does.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, FromReader, FunctionSectionReader, Parser, Payload, SectionLimited, TypeRef,
};

/// The module with its own functions in the order that `choose` gives for their code.
pub(crate) fn functions(module: &[u8], choose: impl FnOnce(&[&[u8]]) -> Vec<usize>) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = choose(&bodies);
    // Imported functions have the first indices, and keep them.
    let mut new_indices: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (new, old) in order.iter().enumerate() {
        new_indices[imported + old] = (imported + new).try_into()?;
    }
    let mut output = Module::new();
    Reorder { order, new_indices }.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

struct Reorder {
    order: Vec<usize>,
    new_indices: Vec<u32>,
}

impl Reorder {
    fn items<'a, T: FromReader<'a> + Clone>(&self, section: SectionLimited<'a, T>) -> Result<Vec<T>, Error> {
        let items = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(self.order.iter().map(|&old| items[old].clone()).collect())
    }
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        output: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        for signature in self.items(section)? {
            output.function(signature);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        output: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        self.items(section)?.into_iter().try_for_each(|body| self.parse_function_body(output, body))
    }
}
