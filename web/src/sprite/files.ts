/** Which of the files that came together are to be measured. */

export function isAtlas({ name }: File): boolean {
  return /\.(json|xml|atlas|pack|txt)$/i.test(name);
}

/** The atlases, whose pictures are the other files. With no atlas, all are frames, in the order of their numbers. */
export function mainFiles(files: File[]): File[] {
  const atlases = files.filter(isAtlas);
  return [...(atlases.length > 0 ? atlases : files)].sort((a, b) =>
    a.name.localeCompare(b.name, "en", { numeric: true }),
  );
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
