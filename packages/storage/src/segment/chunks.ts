import type { Workspace } from '@ordinaldb/runtime';
import { ByteWriter } from '../encoding/bytes.ts';
import type { Chunk, ContainerWriter } from '../fs/container.ts';

export function addChunk(space: Workspace, file: ContainerWriter, write: (out: ByteWriter) => void): Chunk {
  const out = new ByteWriter(space);
  write(out);
  return file.add(space.heap, out.finish());
}
