/** The library trusts a file's lengths, offsets and dictionary indexes, and kernels would follow them out of their buffers. */

import { type Data, DataType as Is, Type } from 'apache-arrow';

const WITH_VIEWS = [Type.Utf8View, Type.BinaryView];

/** Throws unless every row of a column, and of those below it, lies within its buffers. Batches share their dictionaries' terms. */
export function validate(data: Data, rowCount: number, knownTerms: WeakSet<Data>): void {
  const { type, length, stride, values, valueOffsets, nullBitmap, children, dictionary } = data;
  const insist = (holds: boolean, what: string): void => {
    if (!holds) throw new Error(`a column's ${what}`);
  };
  insist(children.every(Boolean), 'parts are missing');
  for (const child of children) validate(child, valueOffsets ? 0 : length * stride, knownTerms);
  if (Is.isNull(type) || Is.isUnion(type)) return;
  insist(length >= rowCount, 'rows are fewer than it claims');
  if (length === 0) return;
  insist(!nullBitmap?.length || 8 * nullBitmap.length >= length, 'NULLs end early');
  if (valueOffsets) {
    const end = children.length > 0 ? children[0].length : values.length;
    let isOrdered = valueOffsets[0] >= 0 && valueOffsets[length] <= end;
    for (let row = 0; isOrdered && row < length; row++) isOrdered = valueOffsets[row] <= valueOffsets[row + 1];
    insist(isOrdered, 'offsets are out of range');
  } else if (values && !WITH_VIEWS.includes(type.typeId)) {
    insist(values.length >= (Is.isBool(type) ? length / 8 : length * stride), 'values end early');
  }
  for (let row = 0; dictionary && row < length; row++)
    insist(
      (values[row] >= 0 && values[row] < dictionary.length) || !data.getValid(row),
      'value is not in its dictionary',
    );
  for (const terms of dictionary?.data ?? []) {
    if (!knownTerms.has(terms)) validate(terms, 0, knownTerms);
    knownTerms.add(terms);
  }
}
