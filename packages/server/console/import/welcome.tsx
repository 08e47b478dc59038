import { server } from '../catalog.ts';
import { ImportButton } from './intake.tsx';

/** What an empty database shows. */
export function Welcome() {
  return (
    <div class="welcome">
      <h2>This database has no tables yet</h2>
      {server.value?.isReadOnly ? (
        <p>The server is read-only. Add a table with the command ordinaldb import, and come back.</p>
      ) : (
        <>
          <p>Drop a CSV, Excel, JSON or Parquet file on this page, or write CREATE TABLE in the SQL editor.</p>
          <ImportButton label="Choose a file" class="primary" />
        </>
      )}
    </div>
  );
}
