// TetGen writes a mesh as two files, which may be opened together or one after the other.

export const tetgenEnding = /\.(node|ele)(\.txt)?$/i;

export interface TetgenFiles {
  node: File;
  ele: File;
}

function stemOf({ name }: File): string {
  return name.replace(tetgenEnding, "");
}

function isNodeFile({ name }: File): boolean {
  return /\.node(\.txt)?$/i.test(name);
}

/** What the other file of its pair is called. */
export function partnerName(file: File): string {
  return `${stemOf(file)}${isNodeFile(file) ? ".ele" : ".node"}`;
}

/**
 * Two of one name, which may be among TetGen's input and other output. Only if they came together
 * may their names differ, since a file that has been waiting could be of another mesh.
 */
export function findPair(
  files: readonly File[],
  waiting: readonly File[],
): TetgenFiles | undefined {
  const [nodes, eles] = [files.filter(isNodeFile), files.filter((file) => !isNodeFile(file))];
  const all = [...files, ...waiting];
  const pairs = all
    .filter((file) => !isNodeFile(file))
    .flatMap((ele) => {
      const node = all.find((file) => isNodeFile(file) && stemOf(file) === stemOf(ele));
      return node && (files.includes(node) || files.includes(ele)) ? { node, ele } : [];
    });
  const [[node], [ele]] = [nodes, eles];
  return files.length === 2 && node && ele ? { node, ele } : pairs[0];
}
