/** The parts of a path. A last argument says what separates them: `forward_slash`, `backslash`, or by default `both_slash`. */

import { BOOLEAN, type DataType, listOf, VARCHAR } from '@ordinaldb/columns';
import type { Expression } from '../../../plan/expression.ts';
import { constantText, define, overloaded, takes } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import type { Text, TextListWriter } from '../text.ts';

const [SLASH, BACKSLASH, DOT] = Buffer.from('/\\.');

/** For each byte, whether it separates. */
type Separators = Uint8Array;

function separatorsOf(arg: Expression | undefined): Separators {
  const name = constantText(arg, 'The separator of a path');
  const separators = new Uint8Array(256);
  separators[SLASH] = +(name !== 'backslash');
  separators[BACKSLASH] = +(name !== 'forward_slash' && name !== 'system');
  return separators;
}

/** The separator follows `parameters`. The implementation is not given it, so a NULL there means the default. */
function ofPath(
  parameters: readonly DataType[],
  returns: DataType,
  make: (separators: Separators) => Implementation,
): ScalarFunction {
  const { length } = parameters;
  return define(
    takes([...parameters, VARCHAR], returns, length),
    (call) => {
      const apply = make(separatorsOf(call.args[length]))({ ...call, args: call.args.slice(0, length) });
      return (space, args, rowCount) => apply(space, args.slice(0, length), rowCount);
    },
    { takesNulls: true },
  );
}

/** Where the last part starts. */
function lastPart({ bytes, start, end }: Text, separators: Separators): number {
  let at = end;
  while (at > start && !separators[bytes[at - 1]]) at--;
  return at;
}

function fileName(path: Text, separators: Separators, trimsExtension: number): Text {
  path.narrow(lastPart(path, separators), path.end);
  for (let at = path.end - 1; trimsExtension && at >= path.start; at--)
    if (path.bytes[at] === DOT) return path.narrow(path.start, at);
  return path;
}

/** The root counts as a folder. */
function topFolder(path: Text, separators: Separators): Text {
  const { bytes, start, end } = path;
  for (let at = start; at < end; at++) if (separators[bytes[at]]) return path.narrow(start, Math.max(at, start + 1));
  return path.narrow(start, start);
}

function folder(path: Text, separators: Separators): Text {
  const last = lastPart(path, separators);
  return path.narrow(path.start, path.byteLength === 1 ? last : Math.max(path.start, last - 1));
}

function parts(out: TextListWriter, { bytes, start, end }: Text, separators: Separators): TextListWriter {
  if (start < end && separators[bytes[start]]) out.push(start, start + 1);
  for (let at = start, first = start; at <= end; at++) {
    if (at < end && !separators[bytes[at]]) continue;
    if (at > first) out.push(first, at);
    first = at + 1;
  }
  return out;
}

const fileNames = (separators: Separators): Implementation =>
  eachRow((path: Text, trimsExtension = 0) => fileName(path, separators, trimsExtension));

export const PATHS: Functions = {
  parse_filename: overloaded(ofPath([VARCHAR], VARCHAR, fileNames), ofPath([VARCHAR, BOOLEAN], VARCHAR, fileNames)),
  parse_dirname: ofPath([VARCHAR], VARCHAR, (separators) => eachRow((path: Text) => topFolder(path, separators))),
  parse_dirpath: ofPath([VARCHAR], VARCHAR, (separators) => eachRow((path: Text) => folder(path, separators))),
  parse_path: ofPath([VARCHAR], listOf(VARCHAR), (separators) =>
    writing((out: TextListWriter, path: Text) => parts(out, path, separators)),
  ),
};
