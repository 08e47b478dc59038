/**
 * Cells of ours that must be kept, though in another's workbook they would be skipped: an empty text, or a row of NULLs.
 *
 * In the workbook each is a shared string with an XML comment in front, which other programs ignore, and drop when they
 * save it. Our libraries leave out empty strings, so on the way to and from them a character stands for the comment.
 * No value that we write has either character.
 */

import { unzipSync, zipSync } from 'fflate';

export const KEPT_TEXT = '\ufffe';
export const KEPT_NULL = '\uffff';

const SHARED_STRINGS = 'xl/sharedStrings.xml';
const COMMENTS = { [KEPT_TEXT]: '<!--text-->', [KEPT_NULL]: '<!--null-->' };

/** How a workbook spells a character that XML cannot hold. */
export const escaped = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

export const marksAsComments = (workbook: Buffer): Buffer =>
  respell(workbook, (xml, mark, comment) => xml.replaceAll(mark, comment));

export const commentsAsMarks = (workbook: Buffer): Buffer =>
  respell(workbook, (xml, mark, comment) => xml.replaceAll(comment, mark));

function respell(workbook: Buffer, replace: (xml: string, mark: string, comment: string) => string): Buffer {
  const { [SHARED_STRINGS]: strings = [] } = unzipSync(workbook, { filter: ({ name }) => name === SHARED_STRINGS });
  const before = Buffer.from(strings).toString();
  const after = Object.entries(COMMENTS).reduce(
    (xml, [mark, comment]) => replace(xml, `>${escaped(mark)}`, `>${comment}`),
    before,
  );
  if (after === before) return workbook;
  return Buffer.from(zipSync({ ...unzipSync(workbook), [SHARED_STRINGS]: Buffer.from(after) }, { level: 1 }));
}
