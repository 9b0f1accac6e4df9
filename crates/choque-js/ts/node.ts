/** One of Node's modules, if this is Node. It is reached without an import, so bundlers for the browser never see it. */
export function nodeModule<Module>(name: string): Module | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): Module } };
  return process?.getBuiltinModule?.(name);
}
