/**
 * Reads sqllogictest files. Blank lines part the records, and `#` starts a comment.
 *
 *   statement ok          statement error [CODE]      query [rowsort]
 *   SQL                   SQL                         SQL
 *                         ----                        ----
 *                         parts of the message,       the rows, with tabs between cells
 *                         one to a line
 */

export function parseRecords(text) {
  const records = [];
  let record = null;
  text.split('\n').forEach((content, index) => {
    if (content === '') record = null;
    else if (record?.expected) record.expected.push(content);
    else if (record && content === '----') record.expected = [];
    else if (record) record.sql += record.sql ? `\n${content}` : content;
    else if (!content.startsWith('#')) {
      record = { ...parseHeader(content, index + 1), sql: '' };
      records.push(record);
    }
  });
  return records;
}

function parseHeader(header, line) {
  if (header === 'statement ok') return { kind: 'ok', line };
  if (/^statement error( [A-Z_]+)?$/.test(header)) return { kind: 'error', code: header.split(' ')[2], line };
  if (/^query( rowsort)?$/.test(header)) return { kind: 'query', sorted: header !== 'query', line };
  throw new Error(`Line ${line} starts no record: ${header}`);
}

/** The last digits of a DOUBLE depend on the order of a sum, so only twelve are shown. */
function formatCell(cell) {
  if (cell === null) return 'NULL';
  if (cell === '') return '(empty)';
  if (Array.isArray(cell)) return `[${cell.map(formatCell).join(', ')}]`;
  if (cell instanceof Uint8Array) return `x${Buffer.from(cell).toString('hex')}`;
  if (cell.constructor === Object) return JSON.stringify(cell);
  if (cell instanceof Date)
    return cell
      .toISOString()
      .replace('T', ' ')
      .replace(/(\.000)?Z/, '');
  return String(typeof cell === 'number' && !Number.isInteger(cell) ? Number(cell.toPrecision(12)) : cell);
}

export function formatRows(tuples, sorted) {
  const lines = tuples.map((cells) => cells.map(formatCell).join('\t'));
  return sorted ? lines.sort() : lines;
}
