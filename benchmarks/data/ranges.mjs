/** A range of rows is `{ from, count }`. */

const COMMIT_COUNT = 20;

export function* split({ from, count }, rowCount) {
  for (let done = 0; done < count; done += rowCount) {
    yield { from: from + done, count: Math.min(rowCount, count - done) };
  }
}

/** The ranges in which every engine loads a data set, a commit each. A file is one commit. */
export function commitsOf({ rowCount, file }) {
  return split({ from: 0, count: rowCount }, file ? rowCount : Math.ceil(rowCount / COMMIT_COUNT));
}
